/* Products of tall blocks of vectors, in the job's memory, with small matrices of `wide` elements
 * on the host. Both calls wait. */
#ifndef PM_EIGEN_BLOCKS_H
#define PM_EIGEN_BLOCKS_H

#include "dense/lapack/blas_threads.h"
#include "dense/view.h"
#include "runtime/job.h"
#include "runtime/scalar.h"

static inline pm_view columns_of(pm_view block, int first, int count)
{
    return BLOCK(block, 0, first, block.rows, count);
}

static inline scalar *column_of(pm_view block, int j)
{
    return columns_of(block, j, 1).data;
}

/* U'V, which is known to be Hermitian. Each entry is taken with the earlier column from V. */
void PM(gram)(pm_job *job, pm_view U, pm_view V, wide *product);

/* `result` = basis * coefficients, and shares no memory with the basis. */
void PM(combine)(pm_job *job, pm_view basis, const wide *coefficients, pm_view result);

#endif
