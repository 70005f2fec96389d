#include "dense/batched/each_member.h"

#include "dense/blas_room.h"
#include "dense/lapack/blas_threads.h"

#include <omp.h>

void pm_each_member(pm_job *job, member_body *body, const void *context, pm_index count)
{
    pm_need_blas_buffer(job);
    int threads = pm_blas_threads();
    if (job->status)
        return;
    /* A few members do better with OpenBLAS's own threads. */
    bool forks = threads > 1 && count >= threads;
    if (forks)
        pm_begin_serial_blas();
#pragma omp parallel for schedule(static) num_threads(threads) if (forks)
    for (pm_index k = 0; k < count; k++)
        body(job, context, k);
    if (forks)
        pm_end_serial_blas();
}
