/* The rows of bench/batched for batches of square matrices. */
#include "bench/batch_peers.h"

static const row rows[] = {{"lacpy", LACPY, 2, 0, USUAL},
                           {"trmm", TRMM, 2.5, 1, USUAL},
                           {"right_trmm", TRMM, 2.5, 1, RIGHT},
                           {"adjoint_trmm", TRMM, 2.5, 1, TRANSPOSED},
                           {"trsm", TRSM, 2.5, 1, USUAL},
                           {"right_trsm", TRSM, 2.5, 1, RIGHT},
                           {"gemm", GEMM, 3, 2, USUAL},
                           {"herk", HERK, 1.5, 1, USUAL},
                           {"gemv", GEMV, 1, 0, USUAL},
                           {"getrf", GETRF, 2, 2.0 / 3, USUAL},
                           {"tall_getrf", GETRF, 2, 2.0 / 3, NARROW},
                           {"getrs", GETRS, 1, 0, NARROW},
                           {"getri", GETRI, 2, 4.0 / 3, USUAL},
                           {"potrf", POTRF, 1, 1.0 / 3, USUAL},
                           {"geqrf", GEQRF, 2, 4.0 / 3, USUAL}};

/* On an H100, with 2^25 entries but for the 500,000 members of order 8. */
static const struct {
    int n;
    double zlacpy, dtrmm;
} targets[] = {{8, 380e-6, 350e-6},  {16, 380e-6, 300e-6}, {32, NAN, 290e-6},
               {64, 380e-6, 330e-6}, {128, NAN, 450e-6},   {256, NAN, 700e-6}};

enum {
    TARGET_ENTRIES = 1 << 25,
    TARGET_COUNT_AT_8 = 500000,
    TARGETS = sizeof targets / sizeof *targets
};

static void ours(void *context)
{
    const call *c = context;
    int n = c->n;
    const public_scalar *const *A = (const public_scalar *const *)c->A;
    const public_scalar *const *B = (const public_scalar *const *)c->B;
    switch (c->row->which) {
    case LACPY:
        MAGMABLAS(lacpy_batched)(MagmaFull, n, n, A, n, c->B, n, c->count, c->queue);
        break;
    case TRMM:
    case TRSM:
        (c->row->which == TRMM ? MAGMABLAS(trmm_batched)
                               : MAGMABLAS(trsm_batched))(c->side, MagmaLower, c->trans,
                                                          MagmaNonUnit, n, n, to_public(1), c->A, n,
                                                          c->B, n, c->count, c->queue);
        break;
    case GEMM:
        MAGMA(gemm_batched)
        (MagmaNoTrans, MagmaNoTrans, n, n, n, to_public(1), A, n, B, n, to_public(0), c->C, n,
         c->count, c->queue);
        break;
    case HERK:
        MAGMA(BY_FIELD(syrk_batched, herk_batched))
        (MagmaLower, MagmaNoTrans, n, n, 1, B, n, 0, c->C, n, c->count, c->queue);
        break;
    case GEMV:
        MAGMABLAS(gemv_batched)
        (MagmaNoTrans, n, n, to_public(1), A, n, B, 1, to_public(0), c->C, 1, c->count, c->queue);
        break;
    case GETRF:
        MAGMA(getrf_batched)(n, c->columns, c->C, n, c->pivots, c->infos, c->count, c->queue);
        break;
    case GETRS:
        MAGMA(getrs_batched)
        (MagmaNoTrans, n, c->columns, c->A, n, c->pivots, c->B, n, c->count, c->queue);
        break;
    case GETRI:
        MAGMA(getri_outofplace_batched)
        (n, c->A, n, c->pivots, c->C, n, c->infos, c->count, c->queue);
        break;
    case POTRF:
        MAGMA(potrf_batched)(MagmaLower, n, c->C, n, c->infos, c->count, c->queue);
        break;
    case GEQRF:
        MAGMA(geqrf_batched)(n, n, c->C, n, c->B, c->infos, c->count, c->queue);
    }
}

/* A factorization works on C, which is first copied from A. */
typedef struct {
    call *call;
    timed_work *work;
} fresh_call;

static void on_fresh_copy(void *context)
{
    const fresh_call *f = context;
    const call *c = f->call;
    MAGMABLAS(lacpy_batched)
    (MagmaFull, c->n, c->n, (const public_scalar *const *)c->A, c->n, c->C, c->n, c->count,
     c->queue);
    if (f->work)
        f->work(f->call);
}

static double net_seconds(timed_work *work, call *c, double floor)
{
    routine which = c->row->which;
    if (which != GETRF && which != POTRF && which != GEQRF)
        return seconds_of(work, c, floor, c->queue);
    return seconds_of(on_fresh_copy, &(fresh_call){c, work}, 4 * floor, c->queue) -
           seconds_of(on_fresh_copy, &(fresh_call){c, NULL}, 4 * floor, c->queue);
}

static public_scalar **list_members(const call *c, public_scalar *values)
{
    public_scalar **members;
    require_success(magma_malloc((void **)&members, c->count * sizeof(void *)));
    MAGMA(set_pointer)(members, values, c->n, 0, 0, c->n * c->n, c->count, c->queue);
    return members;
}

/* A is near the identity, so that repeated calls keep B in range. LU gets a random matrix, and its
 * solves get that matrix's pivots. */
static void fill_operands(call *c, const public_scalar *random)
{
    int n = c->n;
    int columns = n * c->count;
    MAGMABLAS(lacpy)(MagmaFull, n, columns, random, n, c->values[1], n, c->queue);
    MAGMABLAS(lacpy)(MagmaFull, n, columns, random, n, c->values[0], n, c->queue);
    if (c->row->which == GETRS || c->row->which == GETRI)
        MAGMA(getrf_batched)(n, n, c->A, n, c->pivots, c->infos, c->count, c->queue);
    if (c->row->which == GETRF)
        return;
    MAGMABLAS(laset_batched)
    (MagmaFull, n, n, to_public(0), to_public(1), c->A, n, c->count, c->queue);
    MAGMABLAS(geadd)
    (n, columns, to_public((real)1e-3 / (real)n), random, n, c->values[0], n, c->queue);
}

enum { LARGE_ORDER_ON_GPU = 4096, LARGE_ORDER_ON_CPU = 512 };

static void large_gemm(void *context)
{
    const call *c = context;
    int n = c->n;
    MAGMA(gemm)
    (MagmaNoTrans, MagmaNoTrans, n, n, n, to_public(1), c->values[0], n, c->values[0], n,
     to_public(0), c->values[1], n, c->queue);
}

/* Seconds for what counts as an operation in `rows`. */
static double flop_seconds(magma_queue_t queue)
{
    static double seconds;
    if (seconds > 0)
        return seconds;
    MAGMA(_matrix) M = {0};
    call c = {.n = on_gpu() ? LARGE_ORDER_ON_GPU : LARGE_ORDER_ON_CPU, .queue = queue};
    require_success(MAGMA(vinit_rand)(&M, Magma_DEV, c.n, 2 * c.n, queue));
    c.values[0] = M.dval;
    c.values[1] = M.dval + (size_t)c.n * c.n;
    seconds = seconds_of(large_gemm, &c, 1, queue) / (2 * pow(c.n, 3));
    MAGMA(mfree)(&M, queue);
    return seconds;
}

static double target_of(const selection *s, const call *c, double peer_seconds)
{
    if (!on_gpu())
        return c->n <= 32 ? peer_seconds / 2 : NAN;
    for (int k = 0; k < TARGETS && s->entries == TARGET_ENTRIES && PM_DOUBLE; k++)
        if (targets[k].n == c->n && c->row->variant == USUAL &&
            c->row->which == (PM_COMPLEX ? LACPY : TRMM))
            return PM_COMPLEX ? targets[k].zlacpy : targets[k].dtrmm;
    return NAN;
}

static void measure_row(const selection *s, call c, const public_scalar *random)
{
    const row *r = c.row;
    double entries = (double)c.n * c.n * c.count;
    double floor = fmax(r->passes * entries * sizeof(scalar) / copy_rate(c.queue),
                        r->flops * entries * c.n * flop_seconds(c.queue));
    c.side = r->variant == RIGHT ? MagmaRight : MagmaLeft;
    c.trans = r->variant == TRANSPOSED ? MagmaConjTrans : MagmaNoTrans;
    c.columns = r->variant != NARROW ? c.n : r->which == GETRF ? c.n - 1 : 1;
    fill_operands(&c, random);
    double seconds = net_seconds(ours, &c, floor);
    double peer_seconds = peer_of(r) ? net_seconds(peer_of(r), &c, floor) : NAN;
    print_row(s, r->name, c.n, c.columns, c.count, seconds, peer_seconds, floor,
              target_of(s, &c, peer_seconds));
}

static void measure_size(const selection *s, const row *r, int n, MAGMA(_matrix) *operands)
{
    call c = {r, n, .count = (int)pm_max(s->entries / n / n, 1), .queue = s->queue};
    if (n == 8 && s->entries == TARGET_ENTRIES)
        c.count = TARGET_COUNT_AT_8;
    int entries = (int)pm_max(s->entries, (pm_index)n * n);
    for (int k = 0; k < 4; k++)
        if (operands[k].num_rows < entries)
            require_success(MAGMA(vinit_rand)(&operands[k], Magma_DEV, entries, 1, s->queue));
    c.A = list_members(&c, c.values[0] = operands[0].dval);
    c.B = list_members(&c, c.values[1] = operands[1].dval);
    c.C = list_members(&c, operands[2].dval);
    require_success(magma_imalloc(&c.packed_pivots, (size_t)c.count * (n + 1)));
    require_success(magma_malloc((void **)&c.pivots, c.count * sizeof *c.pivots));
    c.infos = c.packed_pivots + (size_t)c.count * n;
    magma_iset_pointer(c.pivots, c.packed_pivots, 1, 0, 0, n, c.count, c.queue);
    measure_row(s, c, operands[3].dval);
    void *arrays[] = {c.A, c.B, c.C, c.packed_pivots, c.pivots};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        magma_free(arrays[k]);
}

void PM(batch_rows)(const selection *s)
{
    static const int cpu_sizes[] = {4, 8, 16, 24, 32, 64};
    MAGMA(_matrix) operands[4] = {{0}};
    for (const row *r = rows; r < rows + sizeof rows / sizeof *rows; r++)
        for (int k = 0; is_selected(s, r->name) && k < (s->size_count ? s->size_count : TARGETS);
             k++)
            measure_size(s, r,
                         s->size_count ? s->sizes[k]
                         : on_gpu()    ? targets[k].n
                                       : cpu_sizes[k],
                         operands);
    for (int k = 0; k < 4; k++)
        MAGMA(mfree)(&operands[k], s->queue);
}
