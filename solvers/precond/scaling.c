#include "solvers/precond/scaling_steps.h"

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
