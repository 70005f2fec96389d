/* The vector arguments of a BLAS call. */
#ifndef PM_OPERANDS_H
#define PM_OPERANDS_H

#include "runtime/job.h"
#include "runtime/public_scalar.h"

/* The first of n > 0 elements, which a negative increment puts last in memory. */
static inline scalar *first_element(pm_job *job, const char *call, const public_scalar *vector,
                                    pm_index n, pm_index increment)
{
    if (vector)
        return (scalar *)vector + (increment < 0 ? (1 - n) * increment : 0);
    pm_job_fail(job, MAGMA_ERR_INVALID_PTR, "%s: a vector of %lld elements is NULL", call,
                (long long)n);
    return NULL;
}

#endif
