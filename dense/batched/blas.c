/* The public batched BLAS: their checks. */
#include "dense/batched/batched.h"
#include "dense/blas/wrappers.h"

#include <pumice.h>

/* A list of matrices and their leading dimension, where op(matrix) is rows x columns. */
static void check_operand(pm_arguments *check, int position, const char *name, const char *ld_name,
                          batch b, magma_trans_t trans, pm_index rows, pm_index columns,
                          bool is_used)
{
    pm_check_batch(check, position, name, ld_name, b, trans == MagmaNoTrans ? rows : columns,
                   is_used && rows > 0 && columns > 0);
}

/* `extra` is the number of arguments that follow each leading dimension. */
static void gemm(const char *call, int extra, product_call c, magma_queue_t queue)
{
    pm_arguments check = {.call = call};
    bool reads = c.count > 0 && c.m > 0 && c.n > 0 && !is_zero(c.alpha);
    pm_check_trans(&check, 1, c.trans_a);
    pm_check_trans(&check, 2, c.trans_b);
    pm_check_at_least(&check, 3, "m", c.m, 0);
    pm_check_at_least(&check, 4, "n", c.n, 0);
    pm_check_at_least(&check, 5, "k", c.k, 0);
    check_operand(&check, 7, "dA", "ldda", c.A, c.trans_a, c.m, c.k, reads);
    check_operand(&check, 9 + extra, "dB", "lddb", c.B, c.trans_b, c.k, c.n, reads);
    check_operand(&check, 12 + 2 * extra, "dC", "lddc", c.C, MagmaNoTrans, c.m, c.n, c.count > 0);
    pm_check_at_least(&check, 14 + 3 * extra, "batchCount", c.count, 0);
    pm_job job;
    if (pm_begin_checked(&job, &check, queue))
        PM(product_batch)(&job, &c);
}

void MAGMA(gemm_batched)(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                         magma_int_t k, public_scalar alpha, const public_scalar *const *dA,
                         magma_int_t ldda, const public_scalar *const *dB, magma_int_t lddb,
                         public_scalar beta, public_scalar **dC, magma_int_t lddc,
                         magma_int_t batchCount, magma_queue_t queue)
{
    gemm(__func__, 0,
         (product_call){transA, transB, m, n, k, from_public(alpha), from_public(beta),
                        listed(dA, ldda), listed(dB, lddb), listed(dC, lddc), batchCount,
                        .part = MagmaFull},
         queue);
}
MAGMABLAS_TWIN(gemm_batched);

static batch strided(const public_scalar *first, int ld, int stride)
{
    return (batch){.first = (scalar *)first, .stride = stride, .ld = ld};
}

void MAGMABLAS(gemm_batched_strided)(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                     magma_int_t n, magma_int_t k, public_scalar alpha,
                                     const public_scalar *dA, magma_int_t ldda, magma_int_t strideA,
                                     const public_scalar *dB, magma_int_t lddb, magma_int_t strideB,
                                     public_scalar beta, public_scalar *dC, magma_int_t lddc,
                                     magma_int_t strideC, magma_int_t batchCount,
                                     magma_queue_t queue)
{
    gemm(__func__, 1,
         (product_call){transA, transB, m, n, k, from_public(alpha), from_public(beta),
                        strided(dA, ldda, strideA), strided(dB, lddb, strideB),
                        strided(dC, lddc, strideC), batchCount, .part = MagmaFull},
         queue);
}

static void rank_update(const char *call, bool hermitian, magma_uplo_t uplo, magma_trans_t trans,
                        int n, int k, scalar alpha, batch A, scalar beta, batch C, int batchCount,
                        magma_queue_t queue)
{
    pm_arguments check = {.call = call};
    magma_trans_t turn = hermitian ? MagmaConjTrans : MagmaTrans;
    pm_check_uplo(&check, 1, uplo);
    pm_check_trans(&check, 2, trans);
    PM_CHECK_THAT(&check, 2, trans, !PM_COMPLEX || trans == MagmaNoTrans || trans == turn,
                  hermitian ? "MagmaNoTrans or MagmaConjTrans" : "MagmaNoTrans or MagmaTrans");
    PM_CHECK_SIZE(&check, 3, n);
    PM_CHECK_SIZE(&check, 4, k);
    check_operand(&check, 6, "dA", "ldda", A, trans, n, k, batchCount > 0 && !is_zero(alpha));
    check_operand(&check, 9, "dC", "lddc", C, MagmaNoTrans, n, n, batchCount > 0);
    PM_CHECK_SIZE(&check, 11, batchCount);
    product_call c = {trans,      trans == MagmaNoTrans ? turn : MagmaNoTrans,
                      n,          n,
                      k,          alpha,
                      beta,       A,
                      A,          C,
                      batchCount, uplo,
                      hermitian};
    pm_job job;
    if (pm_begin_checked(&job, &check, queue))
        PM(product_batch)(&job, &c);
}

void MAGMA(BY_FIELD(syrk_batched, herk_batched))(magma_uplo_t uplo, magma_trans_t trans,
                                                 magma_int_t n, magma_int_t k, real alpha,
                                                 const public_scalar *const *dA, magma_int_t ldda,
                                                 real beta, public_scalar **dC, magma_int_t lddc,
                                                 magma_int_t batchCount, magma_queue_t queue)
{
    rank_update(__func__, true, uplo, trans, n, k, alpha, listed(dA, ldda), beta, listed(dC, lddc),
                batchCount, queue);
}
MAGMABLAS_TWIN(BY_FIELD(syrk_batched, herk_batched));

#if PM_COMPLEX
void MAGMABLAS(syrk_batched)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                             public_scalar alpha, const public_scalar *const *dA, magma_int_t ldda,
                             public_scalar beta, public_scalar **dC, magma_int_t lddc,
                             magma_int_t batchCount, magma_queue_t queue)
{
    rank_update(__func__, false, uplo, trans, n, k, from_public(alpha), listed(dA, ldda),
                from_public(beta), listed(dC, lddc), batchCount, queue);
}
#endif

void MAGMABLAS(gemv_batched)(magma_trans_t trans, magma_int_t m, magma_int_t n, public_scalar alpha,
                             const public_scalar *const *dA, magma_int_t ldda,
                             const public_scalar *const *dx, magma_int_t incx, public_scalar beta,
                             public_scalar **dy, magma_int_t incy, magma_int_t batchCount,
                             magma_queue_t queue)
{
    pm_arguments check = {.call = __func__};
    bool has_work = m > 0 && n > 0 && batchCount > 0;
    pm_check_trans(&check, 1, trans);
    PM_CHECK_SIZE(&check, 2, m);
    PM_CHECK_SIZE(&check, 3, n);
    PM_CHECK_MATRIX(&check, 5, dA, ldda, m, has_work);
    PM_CHECK_VECTOR(&check, 7, dx, incx, has_work);
    PM_CHECK_VECTOR(&check, 10, dy, incy, has_work);
    PM_CHECK_SIZE(&check, 12, batchCount);
    bool plain = trans == MagmaNoTrans;
    product_call c = {trans,
                      MagmaNoTrans,
                      plain ? m : n,
                      1,
                      plain ? n : m,
                      from_public(alpha),
                      from_public(beta),
                      listed(dA, ldda),
                      listed(dx, incx),
                      listed(dy, incy),
                      batchCount,
                      .part = MagmaFull};
    pm_job job;
    if (pm_begin_checked(&job, &check, queue))
        PM(gemv_batch)(&job, &c);
}

static bool has_entries(const triangle_call *c)
{
    return c->m > 0 && c->n > 0 && c->count > 0;
}

static void check_shape(pm_arguments *check, const triangle_call *c)
{
    pm_check_side(check, 1, c->t.side);
    pm_check_uplo(check, 2, c->t.uplo);
    pm_check_trans(check, 3, c->t.trans);
    pm_check_diag(check, 4, c->t.diag);
    pm_check_at_least(check, 5, "m", c->m, 0);
    pm_check_at_least(check, 6, "n", c->n, 0);
}

static void check_triangle_and_b(pm_arguments *check, const triangle_call *c, bool uses_a,
                                 bool uses_b)
{
    pm_check_batch(check, 8, "dA", "ldda", c->A, c->t.side == MagmaLeft ? c->m : c->n,
                   uses_a && has_entries(c));
    pm_check_batch(check, 10, "dB", "lddb", c->B, c->m, uses_b && has_entries(c));
}

static bool begin_in_place(pm_job *job, const char *call, const triangle_call *c,
                           magma_queue_t queue)
{
    pm_arguments check = {.call = call};
    check_shape(&check, c);
    check_triangle_and_b(&check, c, !is_zero(c->alpha), true);
    pm_check_at_least(&check, 12, "batchCount", c->count, 0);
    return pm_begin_checked(job, &check, queue);
}

void MAGMABLAS(trmm_batched)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                             magma_diag_t diag, magma_int_t m, magma_int_t n, public_scalar alpha,
                             public_scalar **dA, magma_int_t ldda, public_scalar **dB,
                             magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue)
{
    triangle_call c = {
        {side, uplo, trans, diag}, m,         n, from_public(alpha), listed(dA, ldda),
        listed(dB, lddb),          batchCount};
    pm_job job;
    if (begin_in_place(&job, __func__, &c, queue))
        PM(trmm_batch)(&job, c, NULL, c.B);
}

void MAGMABLAS(trsm_batched)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                             magma_diag_t diag, magma_int_t m, magma_int_t n, public_scalar alpha,
                             public_scalar **dA, magma_int_t ldda, public_scalar **dB,
                             magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue)
{
    triangle_call c = {
        {side, uplo, trans, diag}, m,         n, from_public(alpha), listed(dA, ldda),
        listed(dB, lddb),          batchCount};
    pm_job job;
    if (begin_in_place(&job, __func__, &c, queue))
        PM(trsm_batch)(&job, c);
}

magma_int_t PUMICE(trmm_batched)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                 magma_diag_t diag, int64_t m, int64_t n,
                                 const public_scalar *alpha, const public_scalar *const *dA,
                                 int64_t ldda, const public_scalar *const *dB, int64_t lddb,
                                 public_scalar *const *dC, int64_t lddc, int64_t batchCount,
                                 magma_queue_t queue)
{
    triangle_call c = {{side, uplo, trans, diag}, m,         n, 1, listed(dA, ldda),
                       listed(dB, lddb),          batchCount};
    pm_arguments check = {.call = __func__};
    pm_job job = pm_job_at(Magma_DEV, queue);
    check_shape(&check, &c);
    PM_CHECK_POINTER(&check, 7, alpha, has_entries(&c));
    const scalar *on_device = NULL;
    if (!check.info && has_entries(&c)) {
        if (!job.on_gpu || magma_is_devptr(alpha) != 1)
            c.alpha = from_public(*alpha);
        else if (dA && dB)
            on_device = (const scalar *)alpha;
        else /* Whether that is an error depends on the value. */
            pm_download(&job, &c.alpha, alpha, sizeof c.alpha);
    }
    if (job.status)
        return job.status;
    check_triangle_and_b(&check, &c, !is_zero(c.alpha), !is_zero(c.alpha));
    pm_check_batch(&check, 12, "dC", "lddc", listed(dC, lddc), m, has_entries(&c));
    PM_CHECK_THAT(&check, 13, lddc, !dC || (const void *)dC != dB || lddc == lddb,
                  "equal to lddb when dC is dB");
    PM_CHECK_SIZE(&check, 14, batchCount);
    if (check.info)
        return check.info;
    PM(trmm_batch)(&job, c, on_device, listed(dC, lddc));
    return job.status;
}
