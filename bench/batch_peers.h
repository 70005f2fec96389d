/* The operands of a batched row of bench/batched, and its peers. */
#ifndef PUMICE_BENCH_BATCH_PEERS_H
#define PUMICE_BENCH_BATCH_PEERS_H

#include "bench/batched.h"
#include "dense/lapack/parts.h"

#include <lapacke.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { LACPY, TRMM, TRSM, GEMM, HERK, GEMV, GETRF, GETRS, GETRI, POTRF, GEQRF } routine;

typedef struct {
    const char *name;
    routine which;
    double passes; /* over a member's n^2 entries, at the least */
    double flops;  /* real, in n^3 */
    enum { USUAL, RIGHT, TRANSPOSED, NARROW } variant;
} row;

/* A narrow LU has one column less than it has rows, and a narrow solve one right-hand side. */
typedef struct {
    const row *row;
    int n, columns, count;
    magma_side_t side;
    magma_trans_t trans;
    public_scalar *values[2], **A, **B, **C; /* the values of A and B, and lists of members */
    magma_int_t *packed_pivots, **pivots, *infos;
    magma_queue_t queue;
} call;

static const scalar_field one = 1;
static const scalar_field zero = 0;

static void openblas_member(const call *c, pm_index k)
{
    int n = c->n;
    scalar *A = (scalar *)c->A[k], *B = (scalar *)c->B[k], *C = (scalar *)c->C[k];
    switch (c->row->which) {
    case LACPY:
        LAPACKE(lacpy, 'A', n, n, A, n, B, n);
        break;
    case TRMM:
    case TRSM:
        (c->row->which == TRMM ? CBLAS(trmm) : CBLAS(trsm))(CblasColMajor, cblas_side(c->side),
                                                            CblasLower, cblas_trans(c->trans),
                                                            CblasNonUnit, n, n, CBLAS_SCALAR(one),
                                                            A, n, B, n);
        break;
    case GEMM:
        CBLAS(gemm)
        (CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, CBLAS_SCALAR(one), A, n, B, n,
         CBLAS_SCALAR(zero), C, n);
        break;
    case HERK:
        CBLAS(BY_FIELD(syrk, herk))
        (CblasColMajor, CblasLower, CblasNoTrans, n, n, 1, B, n, 0, C, n);
        break;
    case GEMV:
        CBLAS(gemv)
        (CblasColMajor, CblasNoTrans, n, n, CBLAS_SCALAR(one), A, n, B, 1, CBLAS_SCALAR(zero), C,
         1);
        break;
    case GETRF:
        LAPACKE(getrf, n, c->columns, C, n, c->pivots[k]);
        break;
    case GETRS:
        LAPACKE(getrs, 'N', n, c->columns, A, n, c->pivots[k], B, n);
        break;
    case GETRI:
        LAPACKE(lacpy, 'A', n, n, A, n, C, n);
        LAPACKE(getri, n, C, n, c->pivots[k], B, n * n);
        break;
    case POTRF:
        LAPACKE(potrf, 'L', n, C, n);
        break;
    case GEQRF:
        LAPACKE(geqrf, n, n, C, n, B, B + n, (int)pm_max(n * n - n, 1));
    }
}

static void openblas_loop(void *context)
{
    const call *c = context;
    int threads = openblas_get_num_threads();
    if (openblas_get_parallel() == OPENBLAS_THREAD)
        openblas_set_num_threads(1);
#pragma omp parallel for
    for (int k = 0; k < c->count; k++)
        openblas_member(c, k);
    openblas_set_num_threads(threads);
}

#ifdef MAGMA_HAVE_CUDA
#include <cusolverDn.h>

static int cusolver_potrf(const call *c)
{
    static cusolverDnHandle_t handle;
    if (!handle && (cusolverDnCreate(&handle) ||
                    cusolverDnSetStream(handle, magma_queue_get_cuda_stream(c->queue))))
        return -1;
    return CUDA_NAME(cusolverDn, potrfBatched)(handle, CUBLAS_FILL_MODE_LOWER, c->n, CU(c->C), c->n,
                                               c->infos, c->count);
}

/* cuBLAS has no batched trmm or herk, so their peer is its gemm. */
static int nvidia_status(const call *c)
{
    cublasHandle_t handle = magma_queue_get_cublas_handle(c->queue);
    int n = c->n;
    int info;
    switch (c->row->which) {
    case TRSM:
        return CUDA_NAME(cublas, trsmBatched)(handle, cublas_side(c->side), CUBLAS_FILL_MODE_LOWER,
                                              cublas_trans(c->trans), CUBLAS_DIAG_NON_UNIT, n, n,
                                              CU(&one), CU(c->A), n, CU(c->B), n, c->count);
    case GEMV:
        return CUDA_NAME(cublas, gemvBatched)(handle, CUBLAS_OP_N, n, n, CU(&one), CU(c->A), n,
                                              CU(c->B), 1, CU(&zero), CU(c->C), 1, c->count);
    case GETRF:
        return CUDA_NAME(cublas, getrfBatched)(handle, n, CU(c->C), n, c->packed_pivots, c->infos,
                                               c->count);
    case GETRS:
        return CUDA_NAME(cublas, getrsBatched)(handle, CUBLAS_OP_N, n, c->columns, CU(c->A), n,
                                               c->packed_pivots, CU(c->B), n, &info, c->count);
    case GETRI:
        return CUDA_NAME(cublas, getriBatched)(handle, n, CU(c->A), n, c->packed_pivots, CU(c->C),
                                               n, c->infos, c->count);
    case POTRF:
        return cusolver_potrf(c);
    case GEQRF:
        return CUDA_NAME(cublas, geqrfBatched)(handle, n, n, CU(c->C), n, CU(c->B), &info,
                                               c->count);
    default:
        return CUDA_NAME(cublas, gemmBatched)(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, CU(&one),
                                              CU(c->row->which == HERK ? c->B : c->A), n, CU(c->B),
                                              n, CU(&zero), CU(c->C), n, c->count);
    }
}

static void nvidia(void *context)
{
    int status = nvidia_status(context);
    if (status) {
        fprintf(stderr, "the peer failed with status %d\n", status);
        exit(EXIT_FAILURE);
    }
}
#endif

/* NULL if there is none. */
static timed_work *peer_of(PM_UNUSED const row *r)
{
#ifdef MAGMA_HAVE_CUDA
    if (on_gpu())
        return r->which == LACPY ? NULL : nvidia;
#endif
    return openblas_loop;
}

#endif
