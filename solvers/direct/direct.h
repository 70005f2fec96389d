/* The preconditioners for matrices on which the others fail. */
#ifndef PM_DIRECT_H
#define PM_DIRECT_H

#include "solvers/krylov/method.h"

/* What `build` makes of A once that is permuted and scaled to a large diagonal. */
pm_preconditioner *PM(matched)(pm_job *job, const pm_precond_request *request,
                               pm_precond_builder *build);

/* What `build` made, or NULL if M is of another kind or NULL. */
const pm_preconditioner *PM(inner_of_matched)(const pm_preconditioner *M);

/* Exact factors of the matched matrix, or of a nearby one if that is singular. */
pm_precond_builder PM(direct);

/* Whether M is that, and its pivots show A to be singular or nearly so. */
bool PM(has_singular_factors)(const pm_preconditioner *M);

/* Exact factors for a rectangular A, and the last resort for a singular one. */
pm_precond_builder PM(pseudo_inverse);

extern const pm_method PM(substitution);

#endif
