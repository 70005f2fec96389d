/* Batched QR. cuBLAS's is slower, and overflows where the squares of the entries do. */
#include "dense/batched/factorizations.h"
#include "dense/batched/small.h"
#include "dense/lapack/parts.h"

#include <lapacke.h>
#include <omp.h>

typedef struct {
    const factor_call *call;
    scalar *work;
    int work_length; /* for each thread */
} qr_loop;

static void factor_member(PM_UNUSED pm_job *job, const void *context, pm_index which)
{
    const qr_loop *loop = context;
    const factor_call *c = loop->call;
    pm_index thread = omp_get_thread_num();
    LAPACKE(geqrf, c->m, c->n, member(&c->A, which), (int)c->A.ld, c->taus[which],
            loop->work + thread * loop->work_length, loop->work_length);
}

static void factor_with_lapack(pm_job *job, const factor_call *c)
{
    qr_loop loop = {c, .work_length = (int)pm_min((pm_index)c->n * LAPACK_NB, INT32_MAX)};
    loop.work = pm_allocate(job, (size_t)omp_get_max_threads() * loop.work_length, sizeof(scalar));
    pm_each_member(job, factor_member, &loop, c->count);
    pm_release(job, loop.work);
}

void PM(geqrf_batch)(pm_job *job, const factor_call *c)
{
    pm_fill_bytes(job, c->infos, 0, c->count * sizeof *c->infos);
    if (job->on_gpu || (c->m <= SMALL && c->n <= SMALL))
        PM(small_qr)
    (job, (factor_state){view_of(c->A, MagmaNoTrans), c->count, c->m, c->n, .taus = c->taus});
    else factor_with_lapack(job, c);
}
