#ifndef PM_CHEBYSHEV_H
#define PM_CHEBYSHEV_H

#include "solvers/precond/preconditioner.h"

pm_precond_builder PM(chebyshev);

#endif
