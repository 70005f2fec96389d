#include "blas1/norm_steps.h"
#include "blas1/reduce_steps.h"
#include "blas1/update_steps.h"
