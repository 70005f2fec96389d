/* The methods and preconditioners that exist, by their constants. */
#ifndef PM_CATALOGUE_H
#define PM_CATALOGUE_H

#include "solvers/krylov/method.h"

/* What one of the solver constants stands for. */
typedef struct {
    magma_solver_type constant;
    const pm_method *method; /* NULL if it is chosen automatically */
    bool preconditioned;     /* in MAGMA's calls; the others ignore precond_par there */
    magma_solver_type own_preconditioner; /* that a relaxation consists of; otherwise 0 */
} pm_variant;

typedef struct {
    magma_solver_type constant;
    pm_precond_builder *build; /* NULL for none */
    bool multiplies;           /* by the request's packed operator */
} pm_precond_kind;

/* These two give NULL, with the job failed, if there is none. The preconditioner 0 is none. */
const pm_variant *PM(find_variant)(pm_job *job, magma_solver_type constant);
const pm_precond_kind *PM(find_preconditioner)(pm_job *job, magma_solver_type constant);

/* Those of the method that a constant names, if any. */
const char *PM(method_name)(magma_solver_type constant);
unsigned PM(traits_of)(magma_solver_type constant);

/* Whether a preconditioner's constant is that of a method, which then runs as an inner solve. */
bool PM(is_inner_solver)(magma_solver_type constant);

#endif
