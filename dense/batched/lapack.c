/* The public batched factorizations and solves: their checks. */
#include "dense/auxiliary/auxiliary.h"
#include "dense/batched/factorizations.h"
#include "dense/libraries.h"

#include <magmablas.h>

static bool has_entries(const factor_call *c)
{
    return c->m > 0 && c->n > 0 && c->count > 0;
}

static void check_factors(pm_arguments *check, int position, const factor_call *c)
{
    pm_check_batch(check, position, "dA", "ldda", c->A, c->m, has_entries(c));
}

static void check_pivots(pm_arguments *check, int position, const factor_call *c)
{
    pm_check_pointer(check, position, "ipiv", c->pivots, has_entries(c));
}

static void check_infos_and_count(pm_arguments *check, int position, const factor_call *c)
{
    pm_check_pointer(check, position, "infos", c->infos, has_entries(c));
    pm_check_at_least(check, position + 1, "batchCount", c->count, 0);
}

/* False if there is nothing to do; the job's status then says whether that is a failure. */
static bool begin(pm_job *job, const pm_arguments *check, const factor_call *c, magma_queue_t queue)
{
    *job = check->info ? (pm_job){.status = check->info} : pm_job_at(Magma_DEV, queue);
    if (!has_entries(c) && c->infos)
        pm_fill_bytes(job, c->infos, 0, c->count * sizeof *c->infos);
    return !job->status && has_entries(c);
}

typedef enum { BY_LU, BY_CHOLESKY, INVERT_LU } solve_kind;

/* A member whose factorization failed is solved in scratch memory, so that its B stays as it is. */
static void solve_unless_failed(pm_job *job, solve_kind kind, const factor_call *c, int columns,
                                batch B)
{
    if (columns == 0)
        return;
    scalar *scratch = pm_allocate(job, B.ld * (columns - 1) + c->n, sizeof *scratch);
    PM(set_entries)(job, MagmaFull, c->n, columns, 0, 0, single(scratch, B.ld), 1);
    void *list = PM(list_unless_failed)(job, B, c->count, c->infos, scratch);
    B = listed(list, B.ld);
    if (kind == INVERT_LU)
        PM(set_entries)(job, MagmaFull, c->n, columns, 0, 1, B, c->count);
    if (kind == BY_CHOLESKY)
        PM(potrs_batch)(job, c, columns, B);
    else
        PM(getrs_batch)(job, c, MagmaNoTrans, columns, B);
    pm_release(job, list);
    pm_release(job, scratch);
}

/* For the calls that start with m, n, dA and ldda. */
static void check_rectangle(pm_arguments *check, const factor_call *c)
{
    pm_check_at_least(check, 1, "m", c->m, 0);
    pm_check_at_least(check, 2, "n", c->n, 0);
    check_factors(check, 3, c);
}

/* n, nrhs, dA and ldda from `position` on, then any pivots, then dB and lddb. */
static void check_system(pm_arguments *check, int position, const factor_call *c, bool has_pivots,
                         int nrhs, batch B)
{
    pm_check_at_least(check, position, "n", c->n, 0);
    PM_CHECK_SIZE(check, position + 1, nrhs);
    check_factors(check, position + 2, c);
    if (has_pivots)
        check_pivots(check, position + 4, c);
    pm_check_batch(check, position + 4 + has_pivots, "dB", "lddb", B, c->n,
                   has_entries(c) && nrhs > 0);
}

magma_int_t MAGMA(getrf_batched)(magma_int_t m, magma_int_t n, public_scalar **dA, magma_int_t ldda,
                                 magma_int_t **ipiv, magma_int_t *infos, magma_int_t batchCount,
                                 magma_queue_t queue)
{
    factor_call c = {listed(dA, ldda), m, n, batchCount, infos, .pivots = ipiv};
    pm_arguments check = {.call = __func__};
    check_rectangle(&check, &c);
    check_pivots(&check, 5, &c);
    check_infos_and_count(&check, 6, &c);
    pm_job job;
    if (begin(&job, &check, &c, queue))
        PM(getrf_batch)(&job, &c);
    return job.status;
}

magma_int_t MAGMA(getrs_batched)(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                 public_scalar **dA, magma_int_t ldda, magma_int_t **ipiv,
                                 public_scalar **dB, magma_int_t lddb, magma_int_t batchCount,
                                 magma_queue_t queue)
{
    factor_call c = {listed(dA, ldda), n, n, batchCount, .pivots = ipiv};
    pm_arguments check = {.call = __func__};
    pm_check_trans(&check, 1, trans);
    check_system(&check, 2, &c, true, nrhs, listed(dB, lddb));
    PM_CHECK_SIZE(&check, 9, batchCount);
    pm_job job;
    if (begin(&job, &check, &c, queue))
        PM(getrs_batch)(&job, &c, trans, nrhs, listed(dB, lddb));
    return job.status;
}

magma_int_t MAGMA(gesv_batched)(magma_int_t n, magma_int_t nrhs, public_scalar **dA,
                                magma_int_t ldda, magma_int_t **ipiv, public_scalar **dB,
                                magma_int_t lddb, magma_int_t *infos, magma_int_t batchCount,
                                magma_queue_t queue)
{
    factor_call c = {listed(dA, ldda), n, n, batchCount, infos, .pivots = ipiv};
    pm_arguments check = {.call = __func__};
    check_system(&check, 1, &c, true, nrhs, listed(dB, lddb));
    check_infos_and_count(&check, 8, &c);
    pm_job job;
    if (!begin(&job, &check, &c, queue))
        return job.status;
    PM(getrf_batch)(&job, &c);
    solve_unless_failed(&job, BY_LU, &c, nrhs, listed(dB, lddb));
    return job.status;
}

magma_int_t MAGMA(getri_outofplace_batched)(magma_int_t n, public_scalar **dA, magma_int_t ldda,
                                            magma_int_t **ipiv, public_scalar **dinvA,
                                            magma_int_t lddia, magma_int_t *infos,
                                            magma_int_t batchCount, magma_queue_t queue)
{
    factor_call c = {listed(dA, ldda), n, n, batchCount, infos, .pivots = ipiv};
    pm_arguments check = {.call = __func__};
    PM_CHECK_SIZE(&check, 1, n);
    check_factors(&check, 2, &c);
    check_pivots(&check, 4, &c);
    PM_CHECK_MATRIX(&check, 5, dinvA, lddia, n, batchCount);
    check_infos_and_count(&check, 7, &c);
    pm_job job;
    if (!begin(&job, &check, &c, queue))
        return job.status;
    PM(find_zero_pivots)(&job, &c);
    solve_unless_failed(&job, INVERT_LU, &c, n, listed(dinvA, lddia));
    return job.status;
}

magma_int_t MAGMA(potrf_batched)(magma_uplo_t uplo, magma_int_t n, public_scalar **dA,
                                 magma_int_t ldda, magma_int_t *infos, magma_int_t batchCount,
                                 magma_queue_t queue)
{
    factor_call c = {listed(dA, ldda), n, n, batchCount, infos, .uplo = uplo};
    pm_arguments check = {.call = __func__};
    pm_check_uplo(&check, 1, uplo);
    PM_CHECK_SIZE(&check, 2, n);
    check_factors(&check, 3, &c);
    check_infos_and_count(&check, 5, &c);
    pm_job job;
    if (begin(&job, &check, &c, queue))
        PM(potrf_batch)(&job, &c);
    return job.status;
}

magma_int_t MAGMA(potrs_batched)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                 public_scalar **dA, magma_int_t ldda, public_scalar **dB,
                                 magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue)
{
    factor_call c = {listed(dA, ldda), n, n, batchCount, .uplo = uplo};
    pm_arguments check = {.call = __func__};
    pm_check_uplo(&check, 1, uplo);
    check_system(&check, 2, &c, false, nrhs, listed(dB, lddb));
    PM_CHECK_SIZE(&check, 8, batchCount);
    pm_job job;
    if (begin(&job, &check, &c, queue))
        PM(potrs_batch)(&job, &c, nrhs, listed(dB, lddb));
    return job.status;
}

magma_int_t MAGMA(posv_batched)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                public_scalar **dA, magma_int_t ldda, public_scalar **dB,
                                magma_int_t lddb, magma_int_t *infos, magma_int_t batchCount,
                                magma_queue_t queue)
{
    factor_call c = {listed(dA, ldda), n, n, batchCount, infos, .uplo = uplo};
    pm_arguments check = {.call = __func__};
    pm_check_uplo(&check, 1, uplo);
    check_system(&check, 2, &c, false, nrhs, listed(dB, lddb));
    check_infos_and_count(&check, 8, &c);
    pm_job job;
    if (!begin(&job, &check, &c, queue))
        return job.status;
    PM(potrf_batch)(&job, &c);
    solve_unless_failed(&job, BY_CHOLESKY, &c, nrhs, listed(dB, lddb));
    return job.status;
}

magma_int_t MAGMA(geqrf_batched)(magma_int_t m, magma_int_t n, public_scalar **dA, magma_int_t ldda,
                                 public_scalar **dtau, magma_int_t *infos, magma_int_t batchCount,
                                 magma_queue_t queue)
{
    factor_call c = {listed(dA, ldda), m, n, batchCount, infos, .taus = (scalar **)dtau};
    pm_arguments check = {.call = __func__};
    check_rectangle(&check, &c);
    PM_CHECK_POINTER(&check, 5, dtau, has_entries(&c));
    check_infos_and_count(&check, 6, &c);
    pm_job job;
    if (begin(&job, &check, &c, queue))
        PM(geqrf_batch)(&job, &c);
    return job.status;
}
