/* The rows of bench/batched for single matrices. The peer on the CPU is LAPACK or OpenBLAS. On the
 * GPU, only the transpose has one. */
#include "bench/batched.h"
#include "dense/lapack/parts.h"

#include <lapacke.h>

typedef enum { LANGE, LANHE, TRANSPOSE } routine;
typedef enum { SQUARE, TALL, WIDE } shape;

static const struct {
    const char *name;
    routine which;
    magma_norm_t norm;
} rows[] = {{"lange_max", LANGE, MagmaMaxNorm}, {"lange_one", LANGE, MagmaOneNorm},
            {"lange_inf", LANGE, MagmaInfNorm}, {"lange_fro", LANGE, MagmaFrobeniusNorm},
            {"lanhe_max", LANHE, MagmaMaxNorm}, {"lanhe_one", LANHE, MagmaOneNorm},
            {"transpose", TRANSPOSE, 0}};

/* Tall and wide matrices have this many columns or rows, and one row of padding. */
enum { THIN = 15 };

typedef struct {
    routine which;
    magma_norm_t norm;
    int m, n, ld;
    public_scalar *A, *B;
    magma_queue_t queue;
} call;

static void ours(void *context)
{
    const call *c = context;
    if (c->which == LANGE)
        MAGMABLAS(lange)(c->norm, c->m, c->n, c->A, c->ld, NULL, c->m + c->n, c->queue);
    else if (c->which == LANHE)
        MAGMABLAS(BY_FIELD(lansy, lanhe))
    (c->norm, MagmaLower, c->n, c->A, c->ld, NULL, c->n, c->queue);
    else MAGMABLAS(transpose)(c->m, c->n, c->A, c->ld, c->B, c->n, c->queue);
}

static void peer(void *context)
{
    const call *c = context;
    const scalar *A = (const scalar *)c->A;
    scalar_field one = 1;
#ifdef MAGMA_HAVE_CUDA
    if (on_gpu()) {
        scalar_field zero = 0;
        CUDA_NAME(cublas, geam)
        (magma_queue_get_cublas_handle(c->queue), CUBLAS_OP_T, CUBLAS_OP_N, c->n, c->m, CU(&one),
         CU(A), c->ld, CU(&zero), CU(c->B), c->n, CU(c->B), c->n);
        return;
    }
#endif
    if (c->which == LANGE)
        LAPACKE(lange, lapacke_norm_const(c->norm), c->m, c->n, A, c->ld, (real *)c->B);
    else if (c->which == LANHE)
        LAPACKE(BY_FIELD(lansy, lanhe), lapacke_norm_const(c->norm), 'L', c->n, A, c->ld,
                (real *)c->B);
    else
        CBLAS(omatcopy)
    (CblasColMajor, CblasTrans, c->m, c->n, BY_FIELD(one, (real *)&one), (const real *)A, c->ld,
     (real *)c->B, c->n);
}

static double target_of(const call *c, double peer_seconds)
{
    if (c->which != LANGE)
        return NAN;
    if (!on_gpu())
        return peer_seconds / 2;
    bool has_target = PM_DOUBLE && PM_COMPLEX && c->m == c->n;
    return has_target && c->n == 8192 ? 390e-6 : has_target && c->n == 1024 ? 20e-6 : NAN;
}

static void measure_row(const selection *s, int row, call c)
{
    double passes = c.which == TRANSPOSE ? 2 : c.which == LANHE ? 0.5 : 1;
    double floor = passes * c.m * c.n * sizeof(scalar) / copy_rate(c.queue);
    double seconds = seconds_of(ours, &c, floor, c.queue);
    double peer_seconds =
        !on_gpu() || c.which == TRANSPOSE ? seconds_of(peer, &c, floor, c.queue) : NAN;
    print_row(s, rows[row].name, c.m, c.n, 1, seconds, peer_seconds, floor,
              target_of(&c, peer_seconds));
}

static void measure_size(const selection *s, int size, shape last_shape)
{
    MAGMA(_matrix) A = {0};
    MAGMA(_matrix) B = {0};
    int length = (int)pm_max((pm_index)size * size / (THIN + 1) - 1, 0);
    for (shape form = SQUARE; form <= last_shape; form++)
        for (int row = 0; row < (int)(sizeof rows / sizeof *rows); row++) {
            if (!is_selected(s, rows[row].name) || (form != SQUARE && rows[row].which != LANGE))
                continue;
            if (!A.dval) {
                require_success(MAGMA(vinit_rand)(&A, Magma_DEV, size, size, s->queue));
                require_success(MAGMA(vinit_rand)(&B, Magma_DEV, size, size, s->queue));
            }
            int m = form == SQUARE ? size : form == TALL ? length : THIN;
            int n = form == SQUARE ? size : form == TALL ? THIN : length;
            measure_row(s, row,
                        (call){rows[row].which, rows[row].norm, m, n, m + (form != SQUARE), A.dval,
                               B.dval, s->queue});
        }
    MAGMA(mfree)(&A, s->queue);
    MAGMA(mfree)(&B, s->queue);
}

void PM(matrix_rows)(const selection *s)
{
    for (int k = 0; k < s->size_count; k++)
        measure_size(s, s->sizes[k], WIDE);
    if (s->size_count > 0)
        return;
    measure_size(s, 64, SQUARE);
    measure_size(s, on_gpu() ? 1024 : 256, SQUARE);
    measure_size(s, on_gpu() ? 8192 : 2048, WIDE);
}
