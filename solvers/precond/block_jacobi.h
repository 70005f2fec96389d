#ifndef PM_BLOCK_JACOBI_H
#define PM_BLOCK_JACOBI_H

#include "solvers/precond/preconditioner.h"

pm_precond_builder PM(block_jacobi);

#endif
