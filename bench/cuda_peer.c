#include "bench/cuda_peer.h"

#include "bench/measure.h"

#include <cublas_v2.h>
#include <cusparse.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A timed run is this many iterations from x = 0, which for GMRES is one cycle. */
enum { ITERATIONS = 30, VECTORS = ITERATIONS + 4, PRODUCTS = 20, SAMPLES = 5 };

typedef struct {
    int n;
    cublasHandle_t blas;
    cusparseHandle_t sparse;
    cusparseSpMatDescr_t A;
    cusparseDnVecDescr_t in, out;
    void *buffer;
    double *b, *inverse_diagonal, *vectors, *coefficients;
} peer;

static const double one = 1;
static const double zero = 0;

static void require(int status)
{
    if (status) {
        fprintf(stderr, "cuBLAS or cuSPARSE failed with status %d\n", status);
        exit(EXIT_FAILURE);
    }
}

static double *vector(const peer *p, int number)
{
    return p->vectors + (size_t)number * magma_roundup(p->n, 32);
}

static void product(const peer *p, double *x, double *y)
{
    require(cusparseDnVecSetValues(p->in, x));
    require(cusparseDnVecSetValues(p->out, y));
    require(cusparseSpMV(p->sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, p->A, p->in, &zero,
                         p->out, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, p->buffer));
}

static void jacobi(const peer *p, const double *x, double *y)
{
    require(
        cublasDdgmm(p->blas, CUBLAS_SIDE_LEFT, p->n, 1, x, p->n, p->inverse_diagonal, 1, y, p->n));
}

static double dot(const peer *p, const double *x, const double *y)
{
    double result = 0;
    require(cublasDdot(p->blas, p->n, x, 1, y, 1, &result));
    return result;
}

/* y = a x + b y */
static void combine(const peer *p, double a, const double *x, double b, double *y)
{
    if (b == 1)
        require(cublasDaxpy(p->blas, p->n, &a, x, 1, y, 1));
    else
        require(cublasDgeam(p->blas, CUBLAS_OP_N, CUBLAS_OP_N, p->n, 1, &a, x, p->n, &b, y, p->n, y,
                            p->n));
}

static void run_product(void *context)
{
    const peer *p = context;
    product(p, p->b, vector(p, 0));
}

static void run_cg(void *context)
{
    const peer *p = context;
    double *x = vector(p, 0), *r = vector(p, 1), *z = vector(p, 2), *d = vector(p, 3),
           *q = vector(p, 4);
    double old_rho = INFINITY;
    combine(p, 1, p->b, 0, r);
    for (int k = 0; k < ITERATIONS && dot(p, r, r) > 0; k++) {
        jacobi(p, r, z);
        double rho = dot(p, r, z);
        combine(p, 1, z, rho / old_rho, d);
        product(p, d, q);
        double alpha = rho / dot(p, d, q);
        combine(p, alpha, d, 1, x);
        combine(p, -alpha, q, 1, r);
        old_rho = rho;
    }
}

static void run_bicgstab(void *context)
{
    const peer *p = context;
    double *x = vector(p, 0), *r = vector(p, 1), *z = vector(p, 2), *d = vector(p, 3),
           *v = vector(p, 4), *t = vector(p, 5);
    double old_rho = 1, alpha = 0, omega = 1;
    combine(p, 1, p->b, 0, r);
    for (int k = 0; k < ITERATIONS && dot(p, r, r) > 0; k++) {
        double rho = dot(p, p->b, r);
        combine(p, -omega, v, 1, d);
        combine(p, 1, r, rho / old_rho * alpha / omega, d);
        jacobi(p, d, z);
        product(p, z, v);
        alpha = rho / dot(p, p->b, v);
        combine(p, alpha, z, 1, x);
        combine(p, -alpha, v, 1, r);
        jacobi(p, r, z);
        product(p, z, t);
        omega = dot(p, t, r) / dot(p, t, t);
        combine(p, omega, z, 1, x);
        combine(p, -omega, t, 1, r);
        old_rho = rho;
    }
}

/* The Arnoldi process with one pass of classical Gram-Schmidt, which is nearly all of GMRES. */
static void run_gmres(void *context)
{
    const peer *p = context;
    const double minus_one = -1;
    double *z = vector(p, 0), *V = vector(p, 1);
    int stride = magma_roundup(p->n, 32);
    combine(p, 1 / sqrt(dot(p, p->b, p->b)), p->b, 0, V);
    for (int k = 1; k <= ITERATIONS; k++) {
        double *w = vector(p, k + 1);
        jacobi(p, vector(p, k), z);
        product(p, z, w);
        require(cublasDgemv(p->blas, CUBLAS_OP_T, p->n, k, &one, V, stride, w, 1, &zero,
                            p->coefficients, 1));
        require(cublasDgemv(p->blas, CUBLAS_OP_N, p->n, k, &minus_one, V, stride, p->coefficients,
                            1, &one, w, 1));
        double scale = 1 / sqrt(dot(p, w, w));
        require(cublasDscal(p->blas, p->n, &scale, w, 1));
    }
}

/* The product gets its preprocessing, which is not timed. */
static void describe_product(peer *p, magma_d_matrix A)
{
    size_t bytes = 0;
    require(cusparseCreateCsr(&p->A, p->n, p->n, A.nnz, A.drow, A.dcol, A.dval, CUSPARSE_INDEX_32I,
                              CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
    require(cusparseCreateDnVec(&p->in, p->n, p->b, CUDA_R_64F));
    require(cusparseCreateDnVec(&p->out, p->n, p->vectors, CUDA_R_64F));
    require(cusparseSpMV_bufferSize(p->sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, p->A, p->in,
                                    &zero, p->out, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, &bytes));
    require_success(magma_malloc(&p->buffer, bytes));
    require(cusparseSpMV_preprocess(p->sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, p->A, p->in,
                                    &zero, p->out, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT,
                                    p->buffer));
}

peer_times time_cuda_peer(magma_d_matrix A, magma_d_matrix b, const char *method,
                          magma_queue_t queue)
{
    magma_d_preconditioner diagonal = {.solver = Magma_JACOBI};
    require_success(magma_d_precondsetup(A, b, NULL, &diagonal, queue));
    peer p = {.n = A.num_rows,
              .blas = magma_queue_get_cublas_handle(queue),
              .sparse = magma_queue_get_cusparse_handle(queue),
              .b = b.dval,
              .inverse_diagonal = diagonal.d.dval};
    size_t elements = (size_t)VECTORS * magma_roundup(p.n, 32);
    require_success(magma_dmalloc(&p.vectors, elements));
    require_success(magma_memset(p.vectors, 0, elements * sizeof(double)));
    p.coefficients = vector(&p, VECTORS - 1);
    describe_product(&p, A);

    timed_work *run = !strcmp(method, "cg")         ? run_cg
                      : !strcmp(method, "bicgstab") ? run_bicgstab
                                                    : run_gmres;
    peer_times times = {.product = median_seconds(run_product, &p, PRODUCTS, SAMPLES, queue)};
    times.iteration = median_seconds(run, &p, 1, 3, queue) / ITERATIONS;

    cusparseDestroySpMat(p.A);
    cusparseDestroyDnVec(p.in);
    cusparseDestroyDnVec(p.out);
    magma_free(p.buffer);
    magma_free(p.vectors);
    magma_dprecondfree(&diagonal, queue);
    return times;
}
