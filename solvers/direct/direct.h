/* The preconditioners for matrices on which the others fail. */
#ifndef PM_DIRECT_H
#define PM_DIRECT_H

#include "solvers/krylov/method.h"

/* What `build` makes of A once that is permuted and scaled to a large diagonal. */
pm_preconditioner *PM(matched)(pm_job *job, const pm_precond_request *request,
                               pm_precond_builder *build);

/* Exact factors of the matched matrix, or of a nearby one if that is singular. */
pm_precond_builder PM(direct);

/* What that is for a rectangular A. It has no adjoint, and takes no sums. */
pm_precond_builder PM(pseudo_inverse);

extern const pm_method PM(substitution);

#endif
