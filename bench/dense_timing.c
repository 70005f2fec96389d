#include "bench/dense_timing.h"

#include <magma_v2.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef MAGMA_HAVE_CUDA
#include <cusolverDn.h>
#endif

enum { LEAST_SAMPLES = 3, MOST_SAMPLES = 201 };
static const double seconds_a_figure = 0.03;

static magma_queue_t queue;
static void *cusolver;

void start_timing(void)
{
    require_success(magma_init());
    magma_queue_create(0, &queue);
#ifdef MAGMA_HAVE_CUDA
    cusolverDnHandle_t handle = NULL;
    if (on_gpu() && (cusolverDnCreate(&handle) ||
                     cusolverDnSetStream(handle, magma_queue_get_cuda_stream(queue))))
        require_success(MAGMA_ERR_NOT_INITIALIZED);
    cusolver = handle;
#endif
}

magma_int_t end_timing(void)
{
#ifdef MAGMA_HAVE_CUDA
    if (cusolver)
        cusolverDnDestroy(cusolver);
#endif
    magma_queue_destroy(queue);
    return magma_finalize();
}

static void *allocate(memory kind, size_t doubles)
{
    double *array = NULL;
    require_success(kind == DEVICE   ? magma_dmalloc(&array, doubles)
                    : kind == PINNED ? magma_dmalloc_pinned(&array, doubles)
                                     : magma_dmalloc_cpu(&array, doubles));
    return array;
}

static void release(memory kind, void *array)
{
    require_success(kind == DEVICE   ? magma_free(array)
                    : kind == PINNED ? magma_free_pinned(array)
                                     : magma_free_cpu(array));
}

static size_t doubles_in(const row *r)
{
    return (size_t)r->n * r->n * r->parts;
}

/* In [-1, 1), the same for (i, j) and (j, i). */
static double noise(uint64_t i, uint64_t j, uint64_t part)
{
    uint64_t x = ((i > j ? i << 32 | j : j << 32 | i) * 2 + part + 1) * 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 31) * 0xbf58476d1ce4e5b9U;
    return (double)((x ^ x >> 29) >> 11) * 0x1p-52 - 1;
}

/* A Hermitian matrix on the host. As reflectors, its columns are short, so that Q stays bounded. */
static double *new_input(const row *r, input holds)
{
    double *A = allocate(PAGEABLE, doubles_in(r));
    double scale = holds == REFLECTORS ? 1.0 / r->n : 1;
    double shift = holds == DEFINITE ? 3 * sqrt(r->n) + 2 : 0;
    /* Idle OpenMP threads would disturb the short timings that follow. */
#pragma omp parallel for if (r->n > 4096)
    for (int j = 0; j < r->n; j++)
        for (int i = 0; i < r->n; i++) {
            double *entry = A + ((size_t)j * r->n + i) * r->parts;
            entry[0] = scale * noise(i, j, 0) + (i == j ? shift : 0);
            if (r->parts == 2)
                entry[1] = scale * noise(i, j, 1) * ((i > j) - (i < j));
        }
    return A;
}

static void copy(const row *r, const double *from, double *to)
{
    int height = r->n * r->parts;
    magma_dcopymatrix(height, r->n, from, height, to, height, queue);
}

/* One side of a comparison, with its own operands. */
typedef struct {
    dense_call *call;
    memory matrices, arrays;
    double *first_A, *first_B;
    operands o;
} side;

static void restore(const row *r, const side *s)
{
    /* Not with the CPU back end's threads, which would still spin during the call. */
    if (s->matrices == PAGEABLE || !on_gpu()) {
        memcpy(s->o.A, s->first_A, doubles_in(r) * sizeof(double));
        memcpy(s->o.B, s->first_B, doubles_in(r) * sizeof(double));
    } else {
        copy(r, s->first_A, s->o.A);
        copy(r, s->first_B, s->o.B);
    }
}

static double *kept_input(const row *r, const side *s, input holds)
{
    double *on_host = new_input(r, holds);
    if (s->matrices == PAGEABLE)
        return on_host;
    double *kept = allocate(DEVICE, doubles_in(r));
    copy(r, on_host, kept);
    release(PAGEABLE, on_host);
    return kept;
}

/* Seconds for one call on fresh operands. */
static double time_once(const row *r, side *s)
{
    restore(r, s);
    double start = magma_wtime();
    int status = s->call(&s->o);
    double end = s->matrices == DEVICE ? magma_sync_wtime(queue) : magma_wtime();
    if (status) {
        fprintf(stderr, "%s gave %d: %s\n", r->routine->name, status, pumice_last_error());
        exit(EXIT_FAILURE);
    }
    return end - start;
}

static side new_side(const row *r, dense_call *call, memory matrices, memory arrays)
{
    side s = {call, matrices, arrays,
              .o = {r->n, matrices == DEVICE, .queue = queue, .cusolver = cusolver}};
    operands *o = &s.o;
    s.first_A = kept_input(r, &s, r->routine->holds);
    s.first_B = kept_input(r, &s, DEFINITE);
    o->A = allocate(matrices, doubles_in(r));
    o->B = allocate(matrices, doubles_in(r));
    o->C = allocate(matrices == PINNED ? PAGEABLE : matrices, doubles_in(r));
    if (matrices == DEVICE)
        copy(r, s.first_A, o->C);
    o->values = allocate(arrays, (size_t)r->n * r->parts);
    double *tau = allocate(PAGEABLE, (size_t)r->n * r->parts);
    for (int i = 0; i < r->n * r->parts; i++)
        tau[i] = i % r->parts == 0;
    magma_dsetvector(r->n * r->parts, tau, 1, o->values, 1, queue);
    release(PAGEABLE, tau);
    o->lrwork = (int)fmin(5.0 * r->n * (r->n + 2), INT32_MAX);
    o->rwork = allocate(PAGEABLE, (size_t)o->lrwork);
    o->liwork = 8 * r->n + 8;
    o->iwork = allocate(arrays, (size_t)o->liwork);
#ifdef MAGMA_HAVE_CUDA
    o->cublas = arrays == DEVICE ? magma_queue_get_cublas_handle(queue) : NULL;
#endif
    magmaDoubleComplex length = {1, 0};
    o->work = &length;
    o->lwork = -1;
    time_once(r, &s);
    o->lwork = o->lwork < 0 ? (int)length.x : o->lwork;
    o->work = allocate(arrays, (size_t)o->lwork * r->parts);
    return s;
}

static void release_side(const side *s)
{
    release(s->matrices == PAGEABLE ? PAGEABLE : DEVICE, s->first_A);
    release(s->matrices == PAGEABLE ? PAGEABLE : DEVICE, s->first_B);
    release(s->matrices, s->o.A);
    release(s->matrices, s->o.B);
    release(s->matrices == PINNED ? PAGEABLE : s->matrices, s->o.C);
    release(s->arrays, s->o.values);
    release(PAGEABLE, s->o.rwork);
    release(s->arrays, s->o.iwork);
    release(s->arrays, s->o.work);
}

static double time_side(const row *r, side *s)
{
    double seconds[MOST_SAMPLES];
    double total = 0;
    int samples = 0;
    for (; samples < LEAST_SAMPLES || (samples < MOST_SAMPLES && total < seconds_a_figure);
         samples++)
        total += seconds[samples] = time_once(r, s);
    return median_of(seconds, samples);
}

typedef struct {
    double *host, *device;
    int length;
} trip;

static void round_trip(void *context)
{
    const trip *t = context;
    magma_dsetvector(t->length, t->host, 1, t->device, 1, queue);
    magma_dgetvector(t->length, t->device, 1, t->host, 1, queue);
}

/* The least that must travel each way: A, and for hegvd a triangle of B. */
static double transfer_seconds(const row *r, const side *s)
{
    trip t = {s->o.A, s->first_B, (int)doubles_in(r)};
    double matrices = strstr(r->routine->name, "gvd") ? 1.5 : 1;
    return matrices * median_seconds(round_trip, &t, 1, LEAST_SAMPLES, queue);
}

double seconds_a_call(const row *r, dense_call *call, memory matrices, memory arrays)
{
    side s = new_side(r, call, matrices, arrays);
    double seconds = time_side(r, &s);
    if (matrices == PINNED)
        seconds -= transfer_seconds(r, &s);
    release_side(&s);
    return seconds;
}
