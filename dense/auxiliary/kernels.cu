#include "dense/auxiliary/entries_steps.h"
#include "dense/auxiliary/mirror.cuh"
#include "dense/auxiliary/norms.cuh"
