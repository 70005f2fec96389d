#include "sparse/times_steps.h"
