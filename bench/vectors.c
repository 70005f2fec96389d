/* BLAS 1 beside cuBLAS on the GPU, or beside OpenBLAS on the CPU. Arguments replace the lengths. */
#include "bench/measure.h"

#include <cblas.h>
#ifdef MAGMA_HAVE_CUDA
#include <cublas_v2.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { NRM2, DOTC, SCAL, AXPY, COPY, ROUTINES } routine;

static const struct {
    const char *name;
    int passes; /* over a vector */
    double
        target_seconds; /* on an H100 at TARGET_LENGTH; elsewhere the target is the peer's time */
} routines[ROUTINES] = {
    {"dznrm2", 1, 17e-6}, {"zdotc", 2, 17e-6}, {"zscal", 2, 0}, {"zaxpy", 3, 0}, {"zcopy", 2, 0}};

enum { TARGET_LENGTH = 1000000, LONG_LENGTH = 64000000, MOST_CALLS = 20000, SAMPLES = 3 };

/* A batch takes about this long. */
static const double batch_seconds = 0.02;
/* Of modulus 1, so that repeated calls neither overflow nor underflow. */
static const magmaDoubleComplex alpha = {0.6, 0.8};

typedef struct {
    routine which;
    magma_int_t n;
    magmaDoubleComplex *x, *y;
    magma_queue_t queue;
} call;

static void ours(void *context)
{
    const call *c = context;
    if (c->which == NRM2)
        magma_dznrm2(c->n, c->x, 1, c->queue);
    else if (c->which == DOTC)
        magma_zdotc(c->n, c->x, 1, c->y, 1, c->queue);
    else if (c->which == SCAL)
        magma_zscal(c->n, alpha, c->x, 1, c->queue);
    else if (c->which == AXPY)
        magma_zaxpy(c->n, alpha, c->x, 1, c->y, 1, c->queue);
    else
        magma_zcopy(c->n, c->x, 1, c->y, 1, c->queue);
}

#ifdef MAGMA_HAVE_CUDA
static cublasHandle_t handle;

static void cublas(void *context)
{
    const call *c = context;
    cuDoubleComplex *x = (cuDoubleComplex *)c->x;
    cuDoubleComplex *y = (cuDoubleComplex *)c->y;
    cuDoubleComplex factor = {alpha.x, alpha.y};
    cuDoubleComplex result;
    cublasStatus_t status;
    if (c->which == NRM2)
        status = cublasDznrm2(handle, c->n, x, 1, &result.x);
    else if (c->which == DOTC)
        status = cublasZdotc(handle, c->n, x, 1, y, 1, &result);
    else if (c->which == SCAL)
        status = cublasZscal(handle, c->n, &factor, x, 1);
    else if (c->which == AXPY)
        status = cublasZaxpy(handle, c->n, &factor, x, 1, y, 1);
    else
        status = cublasZcopy(handle, c->n, x, 1, y, 1);
    if (status) {
        fprintf(stderr, "cuBLAS failed: %s\n", cublasGetStatusString(status));
        exit(EXIT_FAILURE);
    }
}
#endif

static void openblas(void *context)
{
    const call *c = context;
    magmaDoubleComplex result;
    if (c->which == NRM2)
        cblas_dznrm2(c->n, c->x, 1);
    else if (c->which == DOTC)
        cblas_zdotc_sub(c->n, c->x, 1, c->y, 1, &result);
    else if (c->which == SCAL)
        cblas_zscal(c->n, &alpha, c->x, 1);
    else if (c->which == AXPY)
        cblas_zaxpy(c->n, &alpha, c->x, 1, c->y, 1);
    else
        cblas_zcopy(c->n, c->x, 1, c->y, 1);
}

static bool on_gpu(void)
{
    return !strcmp(pumice_backend(), "cuda");
}

/* NULL if there is none. */
static timed_work *find_peer(magma_queue_t queue)
{
    (void)queue;
#ifdef MAGMA_HAVE_CUDA
    if (on_gpu()) {
        handle = magma_queue_get_cublas_handle(queue);
        return handle ? cublas : NULL;
    }
#endif
    return openblas;
}

static void print_row(call *c, timed_work *peer)
{
    double bytes = (double)routines[c->which].passes * c->n * sizeof *c->x;
    double floor = bytes / copy_rate(c->queue);
    int calls = (int)fmin(ceil(batch_seconds / (floor + (on_gpu() ? 1e-5 : 0))), MOST_CALLS);
    double seconds = median_seconds(ours, c, calls, SAMPLES, c->queue);
    require_success(pumice_take_status());
    double peer_seconds = peer ? median_seconds(peer, c, calls, SAMPLES, c->queue) : NAN;
    double target = routines[c->which].target_seconds;
    if (!on_gpu() || c->n != TARGET_LENGTH || target == 0)
        target = peer_seconds;
    printf("%-8s %9d %11.2f %11.2f %11.2f %11.2f %12.2f\n", routines[c->which].name, c->n,
           1e6 * seconds, 1e6 * peer_seconds, 1e6 * floor, 1e6 * target, seconds / target);
}

static void print_rows(magma_int_t n, timed_work *peer, magma_queue_t queue)
{
    magma_z_matrix x = {0};
    magma_z_matrix y = {0};
    require_success(magma_zvinit_rand(&x, Magma_DEV, n, 1, queue));
    require_success(magma_zvinit(&y, Magma_DEV, n, 1, alpha, queue));
    for (routine which = 0; which < ROUTINES; which++)
        print_row(&(call){which, n, x.dval, y.dval, queue}, peer);
    magma_zmfree(&x, queue);
    magma_zmfree(&y, queue);
}

int main(int argc, char **argv)
{
    magma_queue_t queue = NULL;
    require_success(magma_init());
    magma_queue_create(0, &queue);
    timed_work *peer = find_peer(queue);
    require_success(pumice_take_status());
    printf(
        "BLAS 1 on %s, in microseconds. The floor is at the copy rate of %.0f GB/s, which vectors "
        "in cache can beat.\n",
        pumice_backend(), copy_rate(queue) / 1e9);
    printf("%-8s %9s %11s %11s %11s %11s %12s\n", "routine", "n", "Pumice",
           on_gpu() ? "cuBLAS" : "OpenBLAS", "floor", "target", "ours/target");
    for (int k = 1; k < argc; k++)
        print_rows((magma_int_t)strtol(argv[k], NULL, 10), peer, queue);
    if (argc == 1) {
        print_rows(TARGET_LENGTH, peer, queue);
        print_rows(LONG_LENGTH, peer, queue);
    }
    magma_queue_destroy(queue);
    return magma_finalize();
}
