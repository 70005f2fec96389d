#include "blas1/norm_steps.h"
