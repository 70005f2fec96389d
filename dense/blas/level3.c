/* BLAS 3 by cuBLAS or OpenBLAS. */
#include "dense/blas/level3.h"

#include "dense/blas/wrappers.h"

#define HEMM BY_FIELD(symm, hemm)
#define HERK BY_FIELD(syrk, herk)

static int inner_size(magma_trans_t trans, pm_view A)
{
    return trans == MagmaNoTrans ? A.columns : A.rows;
}

void PM(gemm)(pm_job *job, magma_trans_t transA, magma_trans_t transB, scalar_field alpha,
              pm_view A, pm_view B, scalar_field beta, pm_view C)
{
    /* OpenBLAS's kernels for small matrices would read A and B even so. */
    int k = is_zero(alpha) ? 0 : inner_size(transA, A);
    if (job->status || pm_is_empty(C))
        return;
    if (job->on_gpu)
        CUBLAS(job, gemm, cublas_trans(transA), cublas_trans(transB), C.rows, C.columns, k,
               CU(&alpha), A.data, A.ld, B.data, B.ld, CU(&beta), C.data, C.ld);
    else
        CBLAS(gemm)(CblasColMajor, cblas_trans(transA), cblas_trans(transB), C.rows, C.columns, k,
                    CBLAS_SCALAR(alpha), A.data, A.ld, B.data, B.ld, CBLAS_SCALAR(beta), C.data,
                    C.ld);
}

void PM(symm)(pm_job *job, bool hermitian, magma_side_t side, magma_uplo_t uplo, scalar_field alpha,
              pm_view A, pm_view B, scalar_field beta, pm_view C)
{
    if (job->status || pm_is_empty(C))
        return;
    if (job->on_gpu)
        CUBLAS_EITHER(job, hermitian, HEMM, symm, cublas_side(side), cublas_uplo(uplo), C.rows,
                      C.columns, CU(&alpha), A.data, A.ld, B.data, B.ld, CU(&beta), C.data, C.ld);
    else
        (hermitian ? CBLAS(HEMM) : CBLAS(symm))(CblasColMajor, cblas_side(side), cblas_uplo(uplo),
                                                C.rows, C.columns, CBLAS_SCALAR(alpha), A.data,
                                                A.ld, B.data, B.ld, CBLAS_SCALAR(beta), C.data,
                                                C.ld);
}

void PM(herk)(pm_job *job, magma_uplo_t uplo, magma_trans_t trans, real alpha, pm_view A, real beta,
              pm_view C)
{
    if (job->status || pm_is_empty(C))
        return;
    if (job->on_gpu)
        CUBLAS(job, HERK, cublas_uplo(uplo), cublas_trans(trans), C.rows, inner_size(trans, A),
               &alpha, A.data, A.ld, &beta, C.data, C.ld);
    else
        CBLAS(HERK)(CblasColMajor, cblas_uplo(uplo), cblas_trans(trans), C.rows,
                    inner_size(trans, A), alpha, A.data, A.ld, beta, C.data, C.ld);
}

void PM(syrk)(pm_job *job, magma_uplo_t uplo, magma_trans_t trans, scalar_field alpha, pm_view A,
              scalar_field beta, pm_view C)
{
    if (job->status || pm_is_empty(C))
        return;
    if (job->on_gpu)
        CUBLAS(job, syrk, cublas_uplo(uplo), cublas_trans(trans), C.rows, inner_size(trans, A),
               CU(&alpha), A.data, A.ld, CU(&beta), C.data, C.ld);
    else
        CBLAS(syrk)(CblasColMajor, cblas_uplo(uplo), cblas_trans(trans), C.rows,
                    inner_size(trans, A), CBLAS_SCALAR(alpha), A.data, A.ld, CBLAS_SCALAR(beta),
                    C.data, C.ld);
}

void PM(trmm)(pm_job *job, pm_triangle t, scalar_field alpha, pm_view A, pm_view B)
{
    if (job->status || pm_is_empty(B))
        return;
    if (job->on_gpu)
        CUBLAS(job, trmm, cublas_side(t.side), cublas_uplo(t.uplo), cublas_trans(t.trans),
               cublas_diag(t.diag), B.rows, B.columns, CU(&alpha), A.data, A.ld, B.data, B.ld,
               B.data, B.ld);
    else
        CBLAS(trmm)(CblasColMajor, cblas_side(t.side), cblas_uplo(t.uplo), cblas_trans(t.trans),
                    cblas_diag(t.diag), B.rows, B.columns, CBLAS_SCALAR(alpha), A.data, A.ld,
                    B.data, B.ld);
}

void PM(trsm)(pm_job *job, pm_triangle t, scalar_field alpha, pm_view A, pm_view B)
{
    if (job->status || pm_is_empty(B))
        return;
    if (job->on_gpu)
        CUBLAS(job, trsm, cublas_side(t.side), cublas_uplo(t.uplo), cublas_trans(t.trans),
               cublas_diag(t.diag), B.rows, B.columns, CU(&alpha), A.data, A.ld, B.data, B.ld);
    else
        CBLAS(trsm)(CblasColMajor, cblas_side(t.side), cblas_uplo(t.uplo), cblas_trans(t.trans),
                    cblas_diag(t.diag), B.rows, B.columns, CBLAS_SCALAR(alpha), A.data, A.ld,
                    B.data, B.ld);
}
