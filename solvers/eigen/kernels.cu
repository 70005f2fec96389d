#include "solvers/eigen/hermitian_steps.h"
#include "solvers/eigen/pairs_steps.h"
#include "solvers/precond/block_jacobi_steps.h"
#include "solvers/precond/chebyshev_steps.h"
