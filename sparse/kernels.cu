#include "sparse/vector_steps.h"
