/* The product with slices: its CPU loops, and its launch on both back ends. */
#include "sparse/packed/slices.h"

enum { HEIGHT = CPU_SLICE_HEIGHT };

STEP void multiply_slice(const pm_slices *A, const scalar *x, pm_index slice, const pm_index *piece,
                         int run, bool narrow, scalar *sum)
{
    const scalar *at[HEIGHT];
#pragma GCC unroll 8
    for (int lane = 0; lane < HEIGHT; lane++) {
        at[lane] = x + (narrow ? (pm_index)first_index(A, piece[lane], run) * run : 0);
        sum[lane] = 0;
    }
    for (pm_index slot = A->slice_start[slice]; slot < A->slice_start[slice + 1]; slot++) {
        const scalar *values = A->values + slot * run * HEIGHT;
#pragma GCC unroll 8
        for (int lane = 0; lane < HEIGHT; lane++) {
            if (narrow)
                at[lane] += (pm_index)((const uint16_t *)A->indices)[slot * HEIGHT + lane] * run;
            else
                at[lane] = x + (pm_index)((const int *)A->indices)[slot * HEIGHT + lane] * run;
#pragma GCC unroll 5
            for (int c = 0; c < run; c++)
                sum[lane] += values[c * HEIGHT + lane] * at[lane][c];
        }
    }
}

STEP void multiply_slices(const slices_product_state *s, pm_index first, pm_index last, int run,
                          bool narrow, double *results)
{
    const pm_slices *A = &s->A;
    const pm_product *p = &s->product;
    double sums[PRODUCT_SUMS] = {0};
    for (pm_index slice = first; slice < last; slice++) {
        pm_index piece[HEIGHT];
        scalar sum[HEIGHT];
        for (int lane = 0; lane < HEIGHT; lane++)
            piece[lane] = piece_at(A, slice * HEIGHT + lane);
        multiply_slice(A, p->x, slice, piece, run, narrow, sum);
        for (int lane = 0; lane < HEIGHT; lane++) {
            if (piece[lane] < A->rows) {
                p->y[piece[lane]] = sum[lane];
                if (p->with)
                    add_product_sums(sums, p->with[piece[lane]], sum[lane]);
            } else if (piece[lane] < A->pieces) {
                ((scalar *)A->extra_sums)[piece[lane] - A->rows] = sum[lane];
            }
        }
    }
    memcpy(results, sums, sizeof sums);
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

static void finish_slices(const void *state, PM_UNUSED int column, const double *total)
{
    const pm_product *p = &((const slices_product_state *)state)->product;
    if (!*p->stopped)
        store_product_sums(p, total);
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
    add_long_row_sums(&((const slices_product_state *)state)->product, total);
}

PM_IMPORT_KERNEL(slices_1);
PM_IMPORT_KERNEL(slices_2);
PM_IMPORT_KERNEL(slices_3);
PM_IMPORT_KERNEL(slices_5);
PM_IMPORT_KERNEL(narrow_slices_1);
PM_IMPORT_KERNEL(narrow_slices_2);
PM_IMPORT_KERNEL(narrow_slices_3);
PM_IMPORT_KERNEL(narrow_slices_5);
PM_IMPORT_KERNEL(join_long_rows);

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
                      HEIGHT * A->run,
                      multiply_share,
                      finish_slices,
                      kernels[A->run][A->narrow]};
    pm_run(job, &slices,
           job->on_gpu ? A->slices * A->height : A->slice_start[A->slices] + A->slices, &s);
    if (!A->long_rows)
        return;
    /* It touches too little to count as a sweep. */
    bool backward = job->backward;
    pm_step join = {
        sizeof s, PRODUCT_SUMS, 0, 16, join_long_rows, finish_long_rows, PM_KERNEL(join_long_rows)};
    pm_run(job, &join, (pm_index)A->long_rows * (job->on_gpu ? GPU_SLICE_HEIGHT : 1), &s);
    job->backward = backward;
}
