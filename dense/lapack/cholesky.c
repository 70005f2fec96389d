/* Cholesky: potrf, potrs and posv; and the calls for potri and trtri. */
#include "dense/lapack/parts.h"

#include <lapacke.h>

static int factor(pm_job *job, magma_uplo_t uplo, pm_view A)
{
    if (USES_CUSOLVER(job))
        return PM(cusolver_potrf)(job, uplo, A);
    int tile_size = PM(cholesky_tile_size)(A.rows);
    return tile_size ? PM(tile_cholesky)(uplo, A, tile_size)
                     : LAPACKE(potrf, lapacke_uplo_const(uplo), A.rows, A.data, A.ld);
}

int PM(potrf)(pm_job *job, magma_uplo_t uplo, pm_view A)
{
    if (job->status)
        return 0;
    int info = factor(job, uplo, A);
    /* LAPACK's potrf stops at a pivot that is NaN, but OpenBLAS's own carries on. */
    int done = info ? info - 1 : A.rows;
    int first_nan = PM(first_nan_on_diagonal)(job, BLOCK(A, 0, 0, done, done));
    return first_nan ? first_nan : info;
}

void PM(potrs)(pm_job *job, magma_uplo_t uplo, pm_view A, pm_view B)
{
    if (job->status || pm_is_empty(B))
        return;
    if (USES_CUSOLVER(job))
        PM(cusolver_potrs)(job, uplo, A, B);
    else
        LAPACKE(potrs, lapacke_uplo_const(uplo), A.rows, B.columns, A.data, A.ld, B.data, B.ld);
}

static pm_view stage_triangle(pm_call *call, magma_uplo_t uplo, int n, public_scalar *A, int lda)
{
    return pm_stage(call, pm_view_of(A, n, n, lda), (pm_access){uplo, uplo});
}

static magma_int_t potrf_or_potri(pm_call *call, bool inverts, magma_uplo_t uplo, int n,
                                  public_scalar *A, int lda, magma_int_t *info)
{
    pm_check_uplo(&call->check, 1, uplo);
    PM_CHECK_SIZE(&call->check, 2, n);
    PM_CHECK_OPERAND(call, 3, A, lda, n, n);
    call->uses_rows = inverts && uplo == MagmaUpper;
    while (pm_next_attempt(call, inverts ? PM_INVERSE : PM_CHOLESKY, n, n))
        call->info = (inverts ? PM(potri) : PM(potrf))(&call->job, uplo,
                                                       stage_triangle(call, uplo, n, A, lda));
    return pm_conclude(call, info);
}

magma_int_t MAGMA(potrf)(magma_uplo_t uplo, magma_int_t n, public_scalar *A, magma_int_t lda,
                         magma_int_t *info)
{
    return potrf_or_potri(HOST_CALL, false, uplo, n, A, lda, info);
}

magma_int_t MAGMA(potrf_gpu)(magma_uplo_t uplo, magma_int_t n, public_scalar *dA, magma_int_t ldda,
                             magma_int_t *info)
{
    return potrf_or_potri(DEVICE_CALL, false, uplo, n, dA, ldda, info);
}
SECOND_NAME(MAGMA(potrf_native), MAGMA(potrf_gpu));

magma_int_t MAGMA(potri)(magma_uplo_t uplo, magma_int_t n, public_scalar *A, magma_int_t lda,
                         magma_int_t *info)
{
    return potrf_or_potri(HOST_CALL, true, uplo, n, A, lda, info);
}

magma_int_t MAGMA(potri_gpu)(magma_uplo_t uplo, magma_int_t n, public_scalar *dA, magma_int_t ldda,
                             magma_int_t *info)
{
    return potrf_or_potri(DEVICE_CALL, true, uplo, n, dA, ldda, info);
}

static magma_int_t posv(pm_call *call, bool factors, magma_uplo_t uplo, int n, int nrhs,
                        public_scalar *A, int lda, public_scalar *B, int ldb, magma_int_t *info)
{
    pm_check_uplo(&call->check, 1, uplo);
    PM_CHECK_SIZE(&call->check, 2, n);
    PM_CHECK_SIZE(&call->check, 3, nrhs);
    PM_CHECK_OPERAND(call, 4, A, lda, n, n);
    PM_CHECK_OPERAND(call, 6, B, ldb, n, nrhs);
    while (pm_next_attempt(call, PM_CHOLESKY, n, n)) {
        pm_view triangle =
            pm_stage(call, pm_view_of(A, n, n, lda), (pm_access){uplo, factors ? uplo : 0});
        call->info = factors ? PM(potrf)(&call->job, uplo, triangle) : 0;
        if (!call->info)
            PM(potrs)(&call->job, uplo, triangle,
                      pm_stage(call, pm_view_of(B, n, nrhs, ldb), PM_UPDATE));
    }
    return pm_conclude(call, info);
}

magma_int_t MAGMA(posv)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, public_scalar *A,
                        magma_int_t lda, public_scalar *B, magma_int_t ldb, magma_int_t *info)
{
    return posv(HOST_CALL, true, uplo, n, nrhs, A, lda, B, ldb, info);
}

magma_int_t MAGMA(posv_gpu)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, public_scalar *dA,
                            magma_int_t ldda, public_scalar *dB, magma_int_t lddb,
                            magma_int_t *info)
{
    return posv(DEVICE_CALL, true, uplo, n, nrhs, dA, ldda, dB, lddb, info);
}

magma_int_t MAGMA(potrs_gpu)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                             const public_scalar *dA, magma_int_t ldda, public_scalar *dB,
                             magma_int_t lddb, magma_int_t *info)
{
    return posv(DEVICE_CALL, false, uplo, n, nrhs, (public_scalar *)dA, ldda, dB, lddb, info);
}

static magma_int_t trtri(pm_call *call, magma_uplo_t uplo, magma_diag_t diag, int n,
                         public_scalar *A, int lda, magma_int_t *info)
{
    pm_check_uplo(&call->check, 1, uplo);
    pm_check_diag(&call->check, 2, diag);
    PM_CHECK_SIZE(&call->check, 3, n);
    PM_CHECK_OPERAND(call, 4, A, lda, n, n);
    while (pm_next_attempt(call, PM_INVERSE, n, n))
        call->info = PM(trtri)(&call->job, uplo, diag, stage_triangle(call, uplo, n, A, lda));
    return pm_conclude(call, info);
}

magma_int_t MAGMA(trtri)(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, public_scalar *A,
                         magma_int_t lda, magma_int_t *info)
{
    return trtri(HOST_CALL, uplo, diag, n, A, lda, info);
}

magma_int_t MAGMA(trtri_gpu)(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, public_scalar *dA,
                             magma_int_t ldda, magma_int_t *info)
{
    return trtri(DEVICE_CALL, uplo, diag, n, dA, ldda, info);
}
