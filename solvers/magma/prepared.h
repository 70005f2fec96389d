/* The preconditioners that _precondsetup has built, by the numbers in the caller's structs.
 *
 * Programs copy those structs, free them twice and leave them uninitialised, so the structs hold no
 * pointer, and a number that names nothing is harmless. */
#ifndef PM_MAGMA_PREPARED_H
#define PM_MAGMA_PREPARED_H

#include "solvers/precond/preconditioner.h"

typedef struct pm_prepared {
    uint64_t number;
    struct pm_prepared *next;
    magma_solver_type kind;
    int rows;
    bool on_gpu, hermitian, adjoint;
    pm_operator *packed;
    pm_preconditioner *M;
} pm_prepared;

/* Builds on the device, in place of what the struct had. `request` lacks `packed`. */
void PM(prepare_preconditioner)(pm_job *job, pm_precond_request request,
                                pm_precond_options *precond);

/* What the struct names, if that is of its present kind and in the job's memory; or NULL. */
const pm_prepared *PM(find_prepared)(const pm_job *job, const pm_precond_options *precond);

void PM(free_prepared)(pm_precond_options *precond, magma_queue_t queue);

#endif
