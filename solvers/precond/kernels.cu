#include "solvers/precond/block_jacobi_steps.h"
#include "solvers/precond/chebyshev_steps.h"
#include "solvers/precond/relaxation_steps.h"
