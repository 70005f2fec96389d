/* Block relaxation's M: a few Jacobi sweeps on each diagonal block of A, from zero. */
#ifndef PM_RELAXATION_H
#define PM_RELAXATION_H

#include "solvers/precond/preconditioner.h"

/* For Magma_BAITER and Magma_BAITERO. `maxiter` counts the sweeps. The second widens each block by
 * `levels` rows on either side, and keeps the result in the block's own rows. */
pm_precond_builder PM(block_relaxation);

#endif
