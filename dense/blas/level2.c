/* BLAS 2: checks, then cuBLAS or OpenBLAS. */
#include "dense/blas/wrappers.h"

#include <magma_lapack.h>
#include <magmablas.h>

#define blasf77(name) PM_JOIN(blasf77_, PM_LETTER, name)
#define GERU BY_FIELD(ger, geru)
#define GERC BY_FIELD(ger, gerc)
#define HEMV BY_FIELD(symv, hemv)
#define HER BY_FIELD(syr, her)
#define HER2 BY_FIELD(syr2, her2)

/* OpenBLAS's complex gemv reads one stride past x, so the last column goes on its own. */
static void gemv_on_host(magma_trans_t trans, int m, int n, public_scalar alpha,
                         const public_scalar *A, int lda, const public_scalar *x, int incx,
                         public_scalar beta, public_scalar *y, int incy)
{
    int split = PM_COMPLEX && trans == MagmaNoTrans && incx != 1;
    if (n > split)
        CBLAS(gemv)(CblasColMajor, cblas_trans(trans), m, n - split, CBLAS_SCALAR(alpha), A, lda,
                    split && incx < 0 ? x - incx : x, incx, CBLAS_SCALAR(beta), y, incy);
    if (!split)
        return;
    public_scalar last[2] = {x[incx < 0 ? 0 : (pm_index)(n - 1) * incx]};
    public_scalar keep = n > 1 ? to_public(1) : beta;
    CBLAS(gemv)(CblasColMajor, CblasNoTrans, m, 1, CBLAS_SCALAR(alpha), A + (pm_index)(n - 1) * lda,
                lda, last, 1, CBLAS_SCALAR(keep), y, incy);
}

void MAGMA(gemv)(magma_trans_t trans, magma_int_t m, magma_int_t n, public_scalar alpha,
                 const public_scalar *dA, magma_int_t ldda, const public_scalar *dx,
                 magma_int_t incx, public_scalar beta, public_scalar *dy, magma_int_t incy,
                 magma_queue_t queue)
{
    pm_arguments check = {.call = __func__};
    pm_check_trans(&check, 1, trans);
    PM_CHECK_SIZE(&check, 2, m);
    PM_CHECK_SIZE(&check, 3, n);
    PM_CHECK_MATRIX(&check, 5, dA, ldda, m, n);
    PM_CHECK_VECTOR(&check, 7, dx, incx, pm_min(m, n));
    PM_CHECK_VECTOR(&check, 10, dy, incy, pm_min(m, n));
    pm_job job;
    if (m == 0 || n == 0 || !pm_begin_checked(&job, &check, queue))
        return;
    if (job.on_gpu)
        CUBLAS(&job, gemv, cublas_trans(trans), m, n, CU(&alpha), CU(dA), ldda, CU(dx), incx,
               CU(&beta), CU(dy), incy);
    else
        gemv_on_host(trans, m, n, alpha, dA, ldda, dx, incx, beta, dy, incy);
}
MAGMABLAS_TWIN(gemv);

static void ger(const char *call, bool conjugates, int m, int n, public_scalar alpha,
                const public_scalar *dx, int incx, const public_scalar *dy, int incy,
                public_scalar *dA, int ldda, magma_queue_t queue)
{
    pm_arguments check = {.call = call};
    PM_CHECK_SIZE(&check, 1, m);
    PM_CHECK_SIZE(&check, 2, n);
    PM_CHECK_VECTOR(&check, 4, dx, incx, pm_min(m, n));
    PM_CHECK_VECTOR(&check, 6, dy, incy, pm_min(m, n));
    PM_CHECK_MATRIX(&check, 8, dA, ldda, m, n);
    pm_job job;
    if (m == 0 || n == 0 || !pm_begin_checked(&job, &check, queue))
        return;
    if (job.on_gpu)
        CUBLAS_EITHER(&job, conjugates, GERC, GERU, m, n, CU(&alpha), CU(dx), incx, CU(dy), incy,
                      CU(dA), ldda);
    else
        (conjugates ? CBLAS(GERC) : CBLAS(GERU))(CblasColMajor, m, n, CBLAS_SCALAR(alpha), dx, incx,
                                                 dy, incy, dA, ldda);
}

void MAGMA(GERU)(magma_int_t m, magma_int_t n, public_scalar alpha, const public_scalar *dx,
                 magma_int_t incx, const public_scalar *dy, magma_int_t incy, public_scalar *dA,
                 magma_int_t ldda, magma_queue_t queue)
{
    ger(__func__, false, m, n, alpha, dx, incx, dy, incy, dA, ldda, queue);
}

static magma_int_t symv(const char *call, bool hermitian, magma_uplo_t uplo, int n,
                        public_scalar alpha, const public_scalar *dA, int ldda,
                        const public_scalar *dx, int incx, public_scalar beta, public_scalar *dy,
                        int incy, magma_queue_t queue)
{
    pm_arguments check = {.call = call};
    pm_check_uplo(&check, 1, uplo);
    PM_CHECK_SIZE(&check, 2, n);
    PM_CHECK_MATRIX(&check, 4, dA, ldda, n, n);
    PM_CHECK_VECTOR(&check, 6, dx, incx, n);
    PM_CHECK_VECTOR(&check, 9, dy, incy, n);
    pm_job job = {0};
    if (n == 0 || !pm_begin_checked(&job, &check, queue))
        return check.info ? check.info : job.status;
    if (job.on_gpu)
        CUBLAS_EITHER(&job, hermitian, HEMV, symv, cublas_uplo(uplo), n, CU(&alpha), CU(dA), ldda,
                      CU(dx), incx, CU(&beta), CU(dy), incy);
    else if (hermitian || !PM_COMPLEX)
        CBLAS(HEMV)(CblasColMajor, cblas_uplo(uplo), n, CBLAS_SCALAR(alpha), dA, ldda, dx, incx,
                    CBLAS_SCALAR(beta), dy, incy);
    else /* CBLAS has no complex symv. */
        blasf77(symv)(lapack_uplo_const(uplo), &n, &alpha, dA, &ldda, dx, &incx, &beta, dy, &incy);
    return job.status;
}

void MAGMA(symv)(magma_uplo_t uplo, magma_int_t n, public_scalar alpha, const public_scalar *dA,
                 magma_int_t ldda, const public_scalar *dx, magma_int_t incx, public_scalar beta,
                 public_scalar *dy, magma_int_t incy, magma_queue_t queue)
{
    symv(__func__, false, uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy, queue);
}

magma_int_t MAGMABLAS(symv)(magma_uplo_t uplo, magma_int_t n, public_scalar alpha,
                            const public_scalar *dA, magma_int_t ldda, const public_scalar *dx,
                            magma_int_t incx, public_scalar beta, public_scalar *dy,
                            magma_int_t incy, magma_queue_t queue)
{
    return symv(__func__, false, uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy, queue);
}

#if PM_COMPLEX
void MAGMA(gerc)(magma_int_t m, magma_int_t n, public_scalar alpha, const public_scalar *dx,
                 magma_int_t incx, const public_scalar *dy, magma_int_t incy, public_scalar *dA,
                 magma_int_t ldda, magma_queue_t queue)
{
    ger(__func__, true, m, n, alpha, dx, incx, dy, incy, dA, ldda, queue);
}

void MAGMA(hemv)(magma_uplo_t uplo, magma_int_t n, public_scalar alpha, const public_scalar *dA,
                 magma_int_t ldda, const public_scalar *dx, magma_int_t incx, public_scalar beta,
                 public_scalar *dy, magma_int_t incy, magma_queue_t queue)
{
    symv(__func__, true, uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy, queue);
}

magma_int_t MAGMABLAS(hemv)(magma_uplo_t uplo, magma_int_t n, public_scalar alpha,
                            const public_scalar *dA, magma_int_t ldda, const public_scalar *dx,
                            magma_int_t incx, public_scalar beta, public_scalar *dy,
                            magma_int_t incy, magma_queue_t queue)
{
    return symv(__func__, true, uplo, n, alpha, dA, ldda, dx, incx, beta, dy, incy, queue);
}
#endif

void MAGMA(HER)(magma_uplo_t uplo, magma_int_t n, real alpha, const public_scalar *dx,
                magma_int_t incx, public_scalar *dA, magma_int_t ldda, magma_queue_t queue)
{
    pm_arguments check = {.call = __func__};
    pm_check_uplo(&check, 1, uplo);
    PM_CHECK_SIZE(&check, 2, n);
    PM_CHECK_VECTOR(&check, 4, dx, incx, n);
    PM_CHECK_MATRIX(&check, 6, dA, ldda, n, n);
    pm_job job;
    if (n == 0 || !pm_begin_checked(&job, &check, queue))
        return;
    if (job.on_gpu)
        CUBLAS(&job, HER, cublas_uplo(uplo), n, &alpha, CU(dx), incx, CU(dA), ldda);
    else
        CBLAS(HER)(CblasColMajor, cblas_uplo(uplo), n, alpha, dx, incx, dA, ldda);
}

void MAGMA(HER2)(magma_uplo_t uplo, magma_int_t n, public_scalar alpha, const public_scalar *dx,
                 magma_int_t incx, const public_scalar *dy, magma_int_t incy, public_scalar *dA,
                 magma_int_t ldda, magma_queue_t queue)
{
    pm_arguments check = {.call = __func__};
    pm_check_uplo(&check, 1, uplo);
    PM_CHECK_SIZE(&check, 2, n);
    PM_CHECK_VECTOR(&check, 4, dx, incx, n);
    PM_CHECK_VECTOR(&check, 6, dy, incy, n);
    PM_CHECK_MATRIX(&check, 8, dA, ldda, n, n);
    pm_job job;
    if (n == 0 || !pm_begin_checked(&job, &check, queue))
        return;
    if (job.on_gpu)
        CUBLAS(&job, HER2, cublas_uplo(uplo), n, CU(&alpha), CU(dx), incx, CU(dy), incy, CU(dA),
               ldda);
    else
        CBLAS(HER2)(CblasColMajor, cblas_uplo(uplo), n, CBLAS_SCALAR(alpha), dx, incx, dy, incy, dA,
                    ldda);
}

static void apply_triangle(const char *call, bool solves, magma_uplo_t uplo, magma_trans_t trans,
                           magma_diag_t diag, int n, const public_scalar *dA, int ldda,
                           public_scalar *dx, int incx, magma_queue_t queue)
{
    pm_arguments check = {.call = call};
    pm_check_uplo(&check, 1, uplo);
    pm_check_trans(&check, 2, trans);
    pm_check_diag(&check, 3, diag);
    PM_CHECK_SIZE(&check, 4, n);
    PM_CHECK_MATRIX(&check, 5, dA, ldda, n, n);
    PM_CHECK_VECTOR(&check, 7, dx, incx, n);
    pm_job job;
    if (n == 0 || !pm_begin_checked(&job, &check, queue))
        return;
    if (job.on_gpu)
        CUBLAS_EITHER(&job, solves, trsv, trmv, cublas_uplo(uplo), cublas_trans(trans),
                      cublas_diag(diag), n, CU(dA), ldda, CU(dx), incx);
    else
        (solves ? CBLAS(trsv) : CBLAS(trmv))(CblasColMajor, cblas_uplo(uplo), cblas_trans(trans),
                                             cblas_diag(diag), n, dA, ldda, dx, incx);
}

void MAGMA(trmv)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                 const public_scalar *dA, magma_int_t ldda, public_scalar *dx, magma_int_t incx,
                 magma_queue_t queue)
{
    apply_triangle(__func__, false, uplo, trans, diag, n, dA, ldda, dx, incx, queue);
}
MAGMABLAS_TWIN(trmv);

void MAGMA(trsv)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag, magma_int_t n,
                 const public_scalar *dA, magma_int_t ldda, public_scalar *dx, magma_int_t incx,
                 magma_queue_t queue)
{
    apply_triangle(__func__, true, uplo, trans, diag, n, dA, ldda, dx, incx, queue);
}
MAGMABLAS_TWIN(trsv);
