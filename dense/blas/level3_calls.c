/* The public calls of BLAS 3: their checks, and the updates of rank 2k, which only they need. */
#include "dense/blas/level3.h"
#include "dense/blas/wrappers.h"

#include <magmablas.h>

#define HER2K BY_FIELD(syr2k, her2k)

/* The matrix A for which op(A) has the given shape. */
static pm_view operand(magma_trans_t trans, const public_scalar *A, int rows, int columns, int ld)
{
    return trans == MagmaNoTrans ? pm_view_of(A, rows, columns, ld)
                                 : pm_view_of(A, columns, rows, ld);
}

void MAGMA(gemm)(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                 magma_int_t k, public_scalar alpha, const public_scalar *dA, magma_int_t ldda,
                 const public_scalar *dB, magma_int_t lddb, public_scalar beta, public_scalar *dC,
                 magma_int_t lddc, magma_queue_t queue)
{
    pm_view A = operand(transA, dA, m, k, ldda);
    pm_view B = operand(transB, dB, k, n, lddb);
    pm_arguments check = {.call = __func__};
    pm_check_trans(&check, 1, transA);
    pm_check_trans(&check, 2, transB);
    PM_CHECK_SIZE(&check, 3, m);
    PM_CHECK_SIZE(&check, 4, n);
    PM_CHECK_SIZE(&check, 5, k);
    PM_CHECK_MATRIX(&check, 7, dA, ldda, A.rows, A.columns);
    PM_CHECK_MATRIX(&check, 9, dB, lddb, B.rows, B.columns);
    PM_CHECK_MATRIX(&check, 12, dC, lddc, m, n);
    pm_job job;
    if (pm_begin_checked(&job, &check, queue))
        PM(gemm)(&job, transA, transB, from_public(alpha), A, B, from_public(beta),
                 pm_view_of(dC, m, n, lddc));
}
MAGMABLAS_TWIN(gemm);

static void symm(const char *call, bool hermitian, magma_side_t side, magma_uplo_t uplo, int m,
                 int n, public_scalar alpha, const public_scalar *dA, int ldda,
                 const public_scalar *dB, int lddb, public_scalar beta, public_scalar *dC, int lddc,
                 magma_queue_t queue)
{
    int order = side == MagmaLeft ? m : n;
    pm_arguments check = {.call = call};
    pm_check_side(&check, 1, side);
    pm_check_uplo(&check, 2, uplo);
    PM_CHECK_SIZE(&check, 3, m);
    PM_CHECK_SIZE(&check, 4, n);
    PM_CHECK_MATRIX(&check, 6, dA, ldda, order, pm_min(m, n));
    PM_CHECK_MATRIX(&check, 8, dB, lddb, m, n);
    PM_CHECK_MATRIX(&check, 11, dC, lddc, m, n);
    pm_job job;
    if (pm_begin_checked(&job, &check, queue))
        PM(symm)(&job, hermitian, side, uplo, from_public(alpha),
                 pm_view_of(dA, order, order, ldda), pm_view_of(dB, m, n, lddb), from_public(beta),
                 pm_view_of(dC, m, n, lddc));
}

void MAGMA(symm)(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                 public_scalar alpha, const public_scalar *dA, magma_int_t ldda,
                 const public_scalar *dB, magma_int_t lddb, public_scalar beta, public_scalar *dC,
                 magma_int_t lddc, magma_queue_t queue)
{
    symm(__func__, false, side, uplo, m, n, alpha, dA, ldda, dB, lddb, beta, dC, lddc, queue);
}
MAGMABLAS_TWIN(symm);

/* An update of rank k, or of rank 2k with B. A Hermitian one ignores the imaginary part of beta,
 * and without B that of alpha too. */
typedef struct {
    bool hermitian, has_B;
    magma_uplo_t uplo;
    magma_trans_t trans;
    int n, k;
    public_scalar alpha;
    const public_scalar *dA;
    int ldda;
    const public_scalar *dB;
    int lddb;
    public_scalar beta;
    public_scalar *dC;
    int lddc;
} rank_update;

static pm_arguments check_rank_update(const char *call, const rank_update *u)
{
    pm_view A = operand(u->trans, u->dA, u->n, u->k, u->ldda);
    pm_arguments check = {.call = call};
    pm_check_uplo(&check, 1, u->uplo);
    pm_check_trans(&check, 2, u->trans);
    pm_check_that(&check, 2, "trans", u->trans,
                  !PM_COMPLEX || u->trans != (u->hermitian ? MagmaTrans : MagmaConjTrans),
                  u->hermitian ? "MagmaNoTrans or MagmaConjTrans" : "MagmaNoTrans or MagmaTrans");
    pm_check_at_least(&check, 3, "n", u->n, 0);
    pm_check_at_least(&check, 4, "k", u->k, 0);
    pm_check_pointer(&check, 6, "dA", u->dA, !pm_is_empty(A));
    pm_check_at_least(&check, 7, "ldda", u->ldda, pm_max(A.rows, 1));
    if (u->has_B) {
        pm_check_pointer(&check, 8, "dB", u->dB, !pm_is_empty(A));
        pm_check_at_least(&check, 9, "lddb", u->lddb, pm_max(A.rows, 1));
    }
    pm_check_pointer(&check, u->has_B ? 11 : 9, "dC", u->dC, u->n > 0);
    pm_check_at_least(&check, u->has_B ? 12 : 10, "lddc", u->lddc, pm_max(u->n, 1));
    return check;
}

static void update_rank(const char *call, rank_update u, magma_queue_t queue)
{
    pm_arguments check = check_rank_update(call, &u);
    pm_job job;
    if (u.n == 0 || !pm_begin_checked(&job, &check, queue))
        return;
    real real_beta = real_part(from_public(u.beta));
    pm_view A = operand(u.trans, u.dA, u.n, u.k, u.ldda);
    pm_view C = pm_view_of(u.dC, u.n, u.n, u.lddc);
    if (!u.has_B && u.hermitian)
        PM(herk)(&job, u.uplo, u.trans, real_part(from_public(u.alpha)), A, real_beta, C);
    else if (!u.has_B)
        PM(syrk)(&job, u.uplo, u.trans, from_public(u.alpha), A, from_public(u.beta), C);
    else if (job.on_gpu)
        CUBLAS_EITHER(&job, u.hermitian, HER2K, syr2k, cublas_uplo(u.uplo), cublas_trans(u.trans),
                      u.n, u.k, CU(&u.alpha), CU(u.dA), u.ldda, CU(u.dB), u.lddb, CU(&u.beta),
                      CU(u.dC), u.lddc);
    else if (u.hermitian)
        CBLAS(HER2K)(CblasColMajor, cblas_uplo(u.uplo), cblas_trans(u.trans), u.n, u.k,
                     CBLAS_SCALAR(u.alpha), u.dA, u.ldda, u.dB, u.lddb, real_beta, u.dC, u.lddc);
    else
        CBLAS(syr2k)(CblasColMajor, cblas_uplo(u.uplo), cblas_trans(u.trans), u.n, u.k,
                     CBLAS_SCALAR(u.alpha), u.dA, u.ldda, u.dB, u.lddb, CBLAS_SCALAR(u.beta), u.dC,
                     u.lddc);
}

void MAGMA(syrk)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                 public_scalar alpha, const public_scalar *dA, magma_int_t ldda, public_scalar beta,
                 public_scalar *dC, magma_int_t lddc, magma_queue_t queue)
{
    update_rank(
        __func__,
        (rank_update){false, false, uplo, trans, n, k, alpha, dA, ldda, NULL, 0, beta, dC, lddc},
        queue);
}
MAGMABLAS_TWIN(syrk);

void MAGMA(syr2k)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                  public_scalar alpha, const public_scalar *dA, magma_int_t ldda,
                  const public_scalar *dB, magma_int_t lddb, public_scalar beta, public_scalar *dC,
                  magma_int_t lddc, magma_queue_t queue)
{
    update_rank(
        __func__,
        (rank_update){false, true, uplo, trans, n, k, alpha, dA, ldda, dB, lddb, beta, dC, lddc},
        queue);
}
MAGMABLAS_TWIN(syr2k);

#if PM_COMPLEX
void MAGMA(hemm)(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                 public_scalar alpha, const public_scalar *dA, magma_int_t ldda,
                 const public_scalar *dB, magma_int_t lddb, public_scalar beta, public_scalar *dC,
                 magma_int_t lddc, magma_queue_t queue)
{
    symm(__func__, true, side, uplo, m, n, alpha, dA, ldda, dB, lddb, beta, dC, lddc, queue);
}
MAGMABLAS_TWIN(hemm);

void MAGMA(herk)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, real alpha,
                 const public_scalar *dA, magma_int_t ldda, real beta, public_scalar *dC,
                 magma_int_t lddc, magma_queue_t queue)
{
    update_rank(__func__,
                (rank_update){true, false, uplo, trans, n, k, to_public(alpha), dA, ldda, NULL, 0,
                              to_public(beta), dC, lddc},
                queue);
}
MAGMABLAS_TWIN(herk);

void MAGMA(her2k)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                  public_scalar alpha, const public_scalar *dA, magma_int_t ldda,
                  const public_scalar *dB, magma_int_t lddb, real beta, public_scalar *dC,
                  magma_int_t lddc, magma_queue_t queue)
{
    update_rank(__func__,
                (rank_update){true, true, uplo, trans, n, k, alpha, dA, ldda, dB, lddb,
                              to_public(beta), dC, lddc},
                queue);
}
MAGMABLAS_TWIN(her2k);
#endif

static void apply_triangle(const char *call, __typeof__(PM(trsm)) *routine, pm_triangle t, int m,
                           int n, public_scalar alpha, const public_scalar *dA, int ldda,
                           public_scalar *dB, int lddb, magma_queue_t queue)
{
    int order = t.side == MagmaLeft ? m : n;
    pm_arguments check = {.call = call};
    pm_check_side(&check, 1, t.side);
    pm_check_uplo(&check, 2, t.uplo);
    pm_check_trans(&check, 3, t.trans);
    pm_check_diag(&check, 4, t.diag);
    PM_CHECK_SIZE(&check, 5, m);
    PM_CHECK_SIZE(&check, 6, n);
    PM_CHECK_MATRIX(&check, 8, dA, ldda, order, pm_min(m, n));
    PM_CHECK_MATRIX(&check, 10, dB, lddb, m, n);
    pm_job job;
    if (pm_begin_checked(&job, &check, queue))
        routine(&job, t, from_public(alpha), pm_view_of(dA, order, order, ldda),
                pm_view_of(dB, m, n, lddb));
}

void MAGMA(trmm)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag,
                 magma_int_t m, magma_int_t n, public_scalar alpha, const public_scalar *dA,
                 magma_int_t ldda, public_scalar *dB, magma_int_t lddb, magma_queue_t queue)
{
    apply_triangle(__func__, PM(trmm), (pm_triangle){side, uplo, trans, diag}, m, n, alpha, dA,
                   ldda, dB, lddb, queue);
}
MAGMABLAS_TWIN(trmm);

void MAGMA(trsm)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag,
                 magma_int_t m, magma_int_t n, public_scalar alpha, const public_scalar *dA,
                 magma_int_t ldda, public_scalar *dB, magma_int_t lddb, magma_queue_t queue)
{
    apply_triangle(__func__, PM(trsm), (pm_triangle){side, uplo, trans, diag}, m, n, alpha, dA,
                   ldda, dB, lddb, queue);
}
MAGMABLAS_TWIN(trsm);
