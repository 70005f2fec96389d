#include "solvers/precond/scaling_steps.h"

#include <stdlib.h>

void PM(invert_diagonal)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts, scalar *factors)
{
    double from_end = 0;
    pm_reduce(job, &invert_diagonal, A->rows, &(inversion){*A, facts->sorted, factors}, &from_end);
    if (from_end > 0)
        pm_job_fail(job, MAGMA_ERR_BADPRECOND,
                    "Jacobi divides by the diagonal, but in row %d (counted from 0) it is zero, "
                    "missing or too small to invert",
                    A->rows - (int)from_end);
}

pm_scaling PM(scaling_by)(pm_job *job, pm_index rows, const scalar *factors)
{
    double total[FACTOR_RESULTS];
    pm_reduce(job, &compare_factors, rows, &(factor_comparison){factors}, total);
    return (pm_scaling){total[OTHER_FACTORS] > 0 ? factors : NULL,
                        narrow(read_sum(total + FIRST_FACTOR))};
}

pm_scaling PM(neutral_scaling)(const pm_csr_facts *facts)
{
    /* The scaled vectors need room in the exponent too. */
    int most = ilogb((double)REAL_MAX) * 3 / 4;
    int exponent = facts->largest > 0 ? ilogb(facts->largest) : 0;
    return (pm_scaling){.uniform =
                            from_real((real)ldexp(1, (int)-pm_max(-most, pm_min(exponent, most))))};
}

typedef struct {
    pm_preconditioner base;
    pm_index rows;
    scalar *factors;
} jacobi;

void PM(scale_by)(pm_job *job, pm_index rows, const scalar *factors, const pm_product *product,
                  bool adjoint)
{
    pm_run(job, &scale_rows, rows, &(row_scaling){*product, factors, adjoint});
    PM(sum_product)(job, rows, product);
}

static void apply(pm_job *job, const pm_preconditioner *base, const pm_product *product)
{
    const jacobi *M = (const jacobi *)base;
    PM(scale_by)(job, M->rows, M->factors, product, false);
}

static void apply_adjoint(pm_job *job, const pm_preconditioner *base, const pm_product *product)
{
    const jacobi *M = (const jacobi *)base;
    PM(scale_by)(job, M->rows, M->factors, product, true);
}

static void destroy(pm_job *job, pm_preconditioner *M)
{
    pm_release(job, ((jacobi *)M)->factors);
    free(M);
}

pm_preconditioner *PM(jacobi)(pm_job *job, const pm_precond_request *request)
{
    int rows = request->A.rows;
    jacobi *M = pm_allocate_host(job, sizeof *M);
    if (!M)
        return NULL;
    *M = (jacobi){{apply, apply_adjoint, NULL, destroy, .bytes = rows * sizeof(scalar)},
                  rows,
                  pm_allocate(job, rows, sizeof(scalar))};
    PM(invert_diagonal)(job, &request->A, &request->facts, M->factors);
    if (!job->status)
        return &M->base;
    destroy(job, &M->base);
    return NULL;
}
