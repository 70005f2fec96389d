/* Several products with slices in one pass. The CPU first interleaves the vectors, so that an entry
 * finds all its factors in one place and multiplies them as one vector. */
#include "sparse/packed/slices_lanes.h"

enum {
    WIDTH = PM_MOST_PRODUCTS,
    FACTORS_AHEAD = 8, /* in slots */
    ROWS_AHEAD = 96,
    WINDOW_SLICES = WINDOW / HEIGHT
};

/* An element of each vector. With the parts apart, complex products need no shuffles. */
typedef struct {
    real part[PM_PARTS][WIDTH];
} elements;

static PM_CLONED bool interleave_rows(const void *state, PM_UNUSED int column, pm_index first,
                                      pm_index last, PM_UNUSED double *results)
{
    const slices_many_state *s = state;
    const real *x[WIDTH];
    elements *interleaved = (elements *)s->interleaved;
    for (int j = 0; j < WIDTH; j++)
        x[j] = (const real *)s->many.product[j].x;
#pragma GCC ivdep
    for (pm_index i = first; i < last; i++) {
        PM_UNROLL_FULLY
        for (int k = 0; k < PM_PARTS * WIDTH; k++)
            interleaved[i].part[k / WIDTH][k % WIDTH] = x[k % WIDTH][i * PM_PARTS + k / WIDTH];
    }
    return true;
}

static const pm_step interleave = {
    .state_size = sizeof(slices_many_state), .row_cost = WIDTH, .span = interleave_rows};

static scalar *extra_sums_of(const slices_many_state *s, int product)
{
    return s->interleaved + (pm_index)s->A.columns * WIDTH + product * (s->A.pieces - s->A.rows);
}

STEP void add_entry(elements *sum, scalar value, const elements *x)
{
#pragma GCC unroll 1
    for (int j = 0; j < WIDTH; j++) {
        sum->part[0][j] += real_part(value) * x->part[0][j];
        if (PM_COMPLEX) {
            sum->part[0][j] -= imag_part(value) * x->part[PM_COMPLEX][j];
            sum->part[PM_COMPLEX][j] += real_part(value) * x->part[PM_COMPLEX][j];
            sum->part[PM_COMPLEX][j] += imag_part(value) * x->part[0][j];
        }
    }
}

STEP void prefetch_factors(lane_indices index, const scalar *x, int run)
{
    const scalar *at[HEIGHT];
    find_factors(index, x, run * WIDTH, at);
    PM_UNROLL_FULLY
    for (int lane = 0; lane < HEIGHT; lane++)
        pm_prefetch(at[lane], run * sizeof(scalar[WIDTH]));
}

/* The interleaved x outgrows the caches. Whole indices tell exactly what later slots will need.
 * Steps mean a band, in which the first, own and last columns move on with the rows. */
STEP void multiply_slice(const pm_slices *A, const scalar *x, pm_index slice, int run, bool narrow,
                         elements *y)
{
    elements sums[HEIGHT] = {{{{0}}}};
    lane_indices piece = pieces_of(A, slice);
    lane_indices index = narrow ? first_indices(A, piece) : piece;
    pm_index slot = A->slice_start[slice];
    pm_index end = A->slice_start[slice + 1];
    pm_index last_slot = A->slice_start[A->slices] - 1;
    if (narrow && slot < end) {
        prefetch_factors(next_indices(A, slot, index, true) + ROWS_AHEAD, x, run);
        prefetch_factors(index + A->reach + ROWS_AHEAD, x, run);
    }
    for (; slot < end; slot++) {
        const scalar *values = A->values + slot * run * HEIGHT;
        const scalar *at[HEIGHT];
        prefetch_slots(A, slot, run, narrow);
        if (!narrow)
            prefetch_factors(next_indices(A, pm_min(slot + FACTORS_AHEAD, last_slot), index, false),
                             x, run);
        index = next_indices(A, slot, index, narrow);
        find_factors(index, x, run * WIDTH, at);
        PM_UNROLL_FULLY
        for (pm_index c = 0; c < run; c++) {
            PM_UNROLL_FULLY
            for (int lane = 0; lane < HEIGHT; lane++)
                add_entry(&sums[lane], values[c * HEIGHT + lane], (const elements *)at[lane] + c);
        }
    }
    if (narrow)
        prefetch_factors(index + ROWS_AHEAD, x, run);
    PM_UNROLL_FULLY
    for (int lane = 0; lane < HEIGHT; lane++)
        y[piece[lane] % WINDOW] = sums[lane];
}

/* Leaves the results of a window's pieces in `y`, in the pieces' own order. */
STEP void multiply_window(const slices_many_state *s, pm_index window, int run, elements *y)
{
    const pm_slices A = s->A;
    pm_index end = pm_min((window + 1) * WINDOW_SLICES, A.slices);
    for (pm_index slice = window * WINDOW_SLICES; slice < end; slice++) {
        for (const pm_product *p = s->many.product; p < s->many.product + WIDTH; p++) {
            pm_prefetch(p->y + slice * HEIGHT, sizeof(scalar[HEIGHT]));
            pm_prefetch((p->with ? p->with : p->y) + slice * HEIGHT, sizeof(scalar[HEIGHT]));
        }
        if (A.narrow)
            multiply_slice(&A, s->interleaved, slice, run, true, y);
        else
            multiply_slice(&A, s->interleaved, slice, run, false, y);
    }
}

/* The spare places repeat the first product, and so store the same results again. */
STEP void deliver_window(const slices_many_state *s, pm_index window, elements *y, double *results)
{
    pm_index first = window * WINDOW;
    pm_index end = pm_min(first + WINDOW, s->A.pieces);
    pm_index rows_end = pm_max(first, pm_min(end, s->A.rows));
    real *out[WIDTH];
    for (int j = 0; j < WIDTH; j++)
        out[j] = (real *)s->many.product[j].y;
#pragma GCC ivdep
    for (pm_index row = first; row < rows_end; row++) {
        PM_UNROLL_FULLY
        for (int k = 0; k < PM_PARTS * WIDTH; k++)
            out[k / PM_PARTS][row * PM_PARTS + k % PM_PARTS] =
                y[row - first].part[k % PM_PARTS][k / PM_PARTS];
    }
    for (int j = 0; j < s->many.count; j++) {
        const pm_product *p = &s->many.product[j];
        for (pm_index piece = rows_end; piece < end; piece++)
            extra_sums_of(s, j)[piece - s->A.rows] =
                make_scalar(y[piece - first].part[0][j], y[piece - first].part[PM_COMPLEX][j]);
        PM(add_product_sums)(p, first, rows_end, results + (pm_index)j * PRODUCT_SUMS);
    }
}

/* `first` and `last` count slots and slices together. A share takes the windows that start in it.
 */
static PM_CLONED bool multiply_share(const void *state, PM_UNUSED int column, pm_index first,
                                     pm_index last, double *results)
{
    const slices_many_state *s = state;
    _Alignas(64) elements y[WINDOW];
    first = pm_ceil_div(pm_row_at_work(s->A.slice_start, s->A.slices, first), WINDOW_SLICES);
    last = pm_ceil_div(pm_row_at_work(s->A.slice_start, s->A.slices, last), WINDOW_SLICES);
    for (pm_index window = first; window < last; window++) {
        if (s->A.run == 1)
            multiply_window(s, window, 1, y);
        else if (s->A.run == 2)
            multiply_window(s, window, 2, y);
        else if (s->A.run == 3)
            multiply_window(s, window, 3, y);
        else
            multiply_window(s, window, 5, y);
        deliver_window(s, window, y, results);
    }
    return true;
}

PM_IMPORT_KERNEL(slices_many);

void PM(slices_multiply_many)(pm_job *job, const pm_operator *base, const pm_product *products,
                              int count)
{
    slices_operator *packed = (slices_operator *)base;
    const pm_slices *A = &packed->A;
    slices_many_state s = {PM(gather_products)(job, products, count), .A = *A};
    if (PM(multiplied_singly)(job, base, &s.many))
        return;
    if (!job->on_gpu) {
        if (!packed->interleaved)
            packed->interleaved =
                pm_allocate(job, A->columns + A->pieces - A->rows, sizeof(scalar[WIDTH]));
        s.interleaved = packed->interleaved;
        pm_run(job, &interleave, A->columns, &s);
    }
    pm_step step = {sizeof s,
                    MANY_SUMS,
                    0,
                    HEIGHT * A->run,
                    multiply_share,
                    PM(finish_products),
                    PM_KERNEL(slices_many)};
    pm_index work = job->on_gpu ? A->rows : A->slice_start[A->slices] + A->slices;
    PM(run_products)(job, step, work, A->rows, &s.many);
    for (int j = 0; A->long_rows && !job->status && j < s.many.count; j++) {
        slices_product_state one = {s.many.product[j], *A};
        one.A.extra_sums = extra_sums_of(&s, j);
        PM(join_long_rows)(job, &one);
    }
}
