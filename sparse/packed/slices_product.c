/* The product with slices: its CPU loops, and its launch on both back ends. */
#include "sparse/packed/slices_lanes.h"

enum { VECTORS = HEIGHT / LANES, ROWS_AHEAD = 128 };

/* Less than its entries, since each chunk of the work must search for its first slice. */
enum { SLOT_COST = 3 };

/* Products of like parts, and for complex numbers of unlike ones. */
typedef struct {
    reals like[VECTORS], unlike[VECTORS];
} slice_sums;

STEP void add_products(slice_sums *sums, const scalar *values, const scalar *const *at, int c)
{
    PM_UNROLL_FULLY
    for (pm_index v = 0; v < VECTORS; v++) {
        reals loaded = load_reals(values + v * LANES);
        reals x = gathered(at + v * LANES, c);
        sums->like[v] += loaded * x;
        if (PM_COMPLEX)
            sums->unlike[v] += loaded * swapped(x);
    }
}

STEP void multiply_slice(const pm_slices *A, const scalar *x, pm_index slice, lane_indices piece,
                         int run, bool narrow, scalar *y)
{
    const scalar *at[HEIGHT];
    slice_sums sums = {{{0}}, {{0}}};
    lane_indices index = narrow ? first_indices(A, piece) : piece;
    for (pm_index slot = A->slice_start[slice]; slot < A->slice_start[slice + 1]; slot++) {
        const scalar *values = A->values + slot * run * HEIGHT;
        prefetch_slots(A, slot, run, narrow);
        index = next_indices(A, slot, index, narrow);
        find_factors(index, x, run, at);
        PM_UNROLL_FULLY
        for (int c = 0; c < run; c++)
            add_products(&sums, values + (pm_index)c * HEIGHT, at, c);
    }
    /* The last columns of the coming slices are the ones that no row has read yet. */
    pm_prefetch(x + ((pm_index)index[0] + ROWS_AHEAD) * run, 1);
    pm_prefetch(x + ((pm_index)index[HEIGHT - 1] + ROWS_AHEAD) * run, 1);
    PM_UNROLL_FULLY
    for (pm_index v = 0; v < VECTORS; v++) {
        reals sum = joined_parts(sums.like[v], sums.unlike[v]);
        memcpy(y + v * LANES, &sum, sizeof sum);
    }
}

/* For slices in the rows' own order, whose sums can wait for a pass of their own. */
STEP void multiply_in_order(const slices_product_state *s, pm_index first, pm_index last, int run,
                            bool narrow, double *results)
{
    for (pm_index slice = first; slice < last; slice++) {
        lane_indices row = places_of(slice);
        pm_prefetch(s->product.y + slice * HEIGHT + ROWS_AHEAD, 1);
        multiply_slice(&s->A, s->product.x, slice, row, run, narrow, s->product.y + slice * HEIGHT);
    }
    PM(add_product_sums)(&s->product, first * HEIGHT, last * HEIGHT, results);
}

/* For sorted slices whose pieces are all rows, when no sums are wanted. */
STEP void multiply_sorted(const slices_product_state *s, pm_index first, pm_index last, int run,
                          bool narrow)
{
    for (pm_index place = first * HEIGHT; place < last * HEIGHT; place += HEIGHT) {
        const uint16_t *order = s->A.order + place;
        uint32_t window = (uint32_t)place / WINDOW * WINDOW;
        lane_indices row = widened(order) + window;
        scalar y[HEIGHT];
        multiply_slice(&s->A, s->product.x, place / HEIGHT, row, run, narrow, y);
        pm_prefetch(s->product.y + place + ROWS_AHEAD, 1);
        PM_UNROLL_FULLY
        for (int lane = 0; lane < HEIGHT; lane++)
            s->product.y[window + order[lane]] = y[lane];
    }
}

STEP void multiply_in_any_order(const slices_product_state *s, pm_index first, pm_index last,
                                int run, bool narrow, double *results)
{
    const pm_slices *A = &s->A;
    const pm_product *p = &s->product;
    double sums[PRODUCT_SUMS] = {0};
    for (pm_index slice = first; slice < last; slice++) {
        lane_indices piece = pieces_of(A, slice);
        scalar y[HEIGHT];
        multiply_slice(A, p->x, slice, piece, run, narrow, y);
        PM_UNROLL_FULLY
        for (int lane = 0; lane < HEIGHT; lane++) {
            if (piece[lane] < (uint32_t)A->rows) {
                p->y[piece[lane]] = y[lane];
                if (p->with)
                    add_product_sums(sums, p->with[piece[lane]], y[lane]);
            } else if (piece[lane] < A->pieces) {
                ((scalar *)A->extra_sums)[piece[lane] - A->rows] = y[lane];
            }
        }
    }
    pm_combine(results, sums, PRODUCT_SUMS, 0);
}

STEP void multiply_slices(const slices_product_state *s, pm_index first, pm_index last, int run,
                          bool narrow, double *results)
{
    pm_index plain_rows = !s->A.order       ? s->A.rows
                          : s->product.with ? 0
                                            : s->A.rows / WINDOW * WINDOW;
    pm_index ordered = pm_max(first, pm_min(last, plain_rows / HEIGHT));
    if (s->A.order)
        multiply_sorted(s, first, ordered, run, narrow);
    else
        multiply_in_order(s, first, ordered, run, narrow, results);
    multiply_in_any_order(s, ordered, last, run, narrow, results);
}

STEP void multiply_runs(const slices_product_state *s, pm_index first, pm_index last, int run,
                        double *results)
{
    if (s->A.narrow)
        multiply_slices(s, first, last, run, true, results);
    else
        multiply_slices(s, first, last, run, false, results);
}

/* `first` and `last` count slots and slices together, so that threads get equal shares of both. */
static PM_CLONED bool multiply_share(const void *state, PM_UNUSED int column, pm_index first,
                                     pm_index last, double *results)
{
    const slices_product_state s = *(const slices_product_state *)state;
    if (*s.product.stopped)
        return false;
    first = pm_row_at_work(s.A.slice_start, s.A.slices, first);
    last = pm_row_at_work(s.A.slice_start, s.A.slices, last);
    switch (s.A.run) {
    case 1:
        multiply_runs(&s, first, last, 1, results);
        break;
    case 2:
        multiply_runs(&s, first, last, 2, results);
        break;
    case 3:
        multiply_runs(&s, first, last, 3, results);
        break;
    default:
        multiply_runs(&s, first, last, 5, results);
    }
    return true;
}

static bool join_long_rows(const void *state, PM_UNUSED int column, pm_index first, pm_index last,
                           double *results)
{
    const pm_slices *A = &((const slices_product_state *)state)->A;
    const pm_product *p = &((const slices_product_state *)state)->product;
    for (pm_index k = first; k < last && !*p->stopped; k++) {
        scalar sum = 0;
        for (int extra = A->long_start[k]; extra < A->long_start[k + 1]; extra++)
            sum += ((const scalar *)A->extra_sums)[extra];
        p->y[A->long_row[k]] = sum;
        if (p->with)
            add_product_sums(results, p->with[A->long_row[k]], sum);
    }
    return true;
}

static void finish_long_rows(const void *state, PM_UNUSED int column, const double *total)
{
    const pm_product *p = state;
    for (int k = 0; p->with && k < PRODUCT_SUMS; k++)
        p->sums[k] += total[k];
}

void PM(join_long_rows)(pm_job *job, const slices_product_state *s)
{
    if (!s->A.long_rows)
        return;
    /* It touches too little to count as a sweep. */
    bool backward = job->backward;
    pm_step join = {sizeof *s, PRODUCT_SUMS, 0, 16, join_long_rows, finish_long_rows, NULL};
    pm_run(job, &join, s->A.long_rows, s);
    job->backward = backward;
}

PM_IMPORT_KERNEL(slices_1);
PM_IMPORT_KERNEL(slices_2);
PM_IMPORT_KERNEL(slices_3);
PM_IMPORT_KERNEL(slices_5);
PM_IMPORT_KERNEL(narrow_slices_1);
PM_IMPORT_KERNEL(narrow_slices_2);
PM_IMPORT_KERNEL(narrow_slices_3);
PM_IMPORT_KERNEL(narrow_slices_5);

static pm_kernel *const kernels[][2] = {
    [1] = {PM_KERNEL(slices_1), PM_KERNEL(narrow_slices_1)},
    [2] = {PM_KERNEL(slices_2), PM_KERNEL(narrow_slices_2)},
    [3] = {PM_KERNEL(slices_3), PM_KERNEL(narrow_slices_3)},
    [5] = {PM_KERNEL(slices_5), PM_KERNEL(narrow_slices_5)},
};

void PM(slices_multiply)(pm_job *job, const pm_operator *base, const pm_product *product)
{
    slices_product_state s = {*product, ((const slices_operator *)base)->A};
    const pm_slices *A = &s.A;
    pm_step slices = {sizeof s,
                      PRODUCT_SUMS,
                      0,
                      SLOT_COST * A->run,
                      multiply_share,
                      PM(finish_product),
                      kernels[A->run][A->narrow]};
    pm_run(job, &slices,
           job->on_gpu ? A->slices * A->height : A->slice_start[A->slices] + A->slices, &s);
    PM(join_long_rows)(job, &s);
}
