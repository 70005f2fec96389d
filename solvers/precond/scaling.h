/* A preconditioner that scales each row, which the methods fuse into their steps. */
#ifndef PM_SCALING_H
#define PM_SCALING_H

#include "sparse/csr.h"

typedef struct {
    const scalar *factors; /* NULL if all are `uniform`, which saves a pass over memory */
    scalar_field uniform;
} pm_scaling;

STEP scalar precondition(const pm_scaling *M, pm_index i, scalar value)
{
    return (M->factors ? M->factors[i] : (scalar)M->uniform) * value;
}

#ifndef __CUDACC__
#include "solvers/precond/preconditioner.h"

/* Jacobi's factors, 1 / a_ii. Fails the job with MAGMA_ERR_BADPRECOND and the row if one does not
 * exist. Waits. */
void PM(invert_diagonal)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts, scalar *factors);

/* Jacobi on its own, for what does not fuse it. */
pm_precond_builder PM(jacobi);
void PM(scale_by)(pm_job *job, pm_index rows, const scalar *factors, const pm_product *product,
                  bool adjoint);

/* The scaling by `factors`, to which it points unless they are all equal. Waits. */
pm_scaling PM(scaling_by)(pm_job *job, pm_index rows, const scalar *factors);

/* No preconditioner: a power of two, which changes no iterate, but keeps the sums of squares in
 * range however large or small the entries are. */
pm_scaling PM(neutral_scaling)(const pm_csr_facts *facts);
#endif

#endif
