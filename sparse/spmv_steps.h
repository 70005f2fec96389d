#ifndef PM_SPMV_STEPS_H
#define PM_SPMV_STEPS_H

#include "sparse/padded_product.h"

STEP scalar ragged_row_sum(const pm_rows *A, pm_index i, const scalar *x, pm_index x_step)
{
    scalar sum = from_real(0);
    for (int at = A->row_start[i]; at < A->row_start[i + 1]; at++)
        sum += A->value[at] * x[A->column[at] * x_step];
    return sum;
}

/* The CPU's own prefetcher cannot follow a stream for each k. */
STEP void prefetch_next_bundle(const pm_rows *A, pm_index first, int k)
{
#ifndef __CUDACC__
    enum { LINE = 64 };
    if (A->row_step != 1 || first + 2L * PM_BUNDLE > A->rows)
        return;
    pm_index at = first + PM_BUNDLE + k * A->entry_step;
    for (size_t r = 0; r < PM_BUNDLE; r += LINE / sizeof(scalar))
        __builtin_prefetch(A->value + at + r);
    for (size_t r = 0; A->column && r < PM_BUNDLE; r += LINE / sizeof(int))
        __builtin_prefetch(A->column + at + r);
#endif
}

/* Takes the rows side by side, as ELL and column-major DENSE store them. */
STEP void add_even_rows(const pm_rows *A, pm_index first, int count, const scalar *x,
                        pm_index x_step, scalar *sum)
{
    PM_UNROLL(4)
    for (int k = 0; k < A->width; k++) {
        prefetch_next_bundle(A, first, k);
        for (int r = 0; r < count; r++) {
            int column = column_at(A, (first + r) * A->row_step, k);
            scalar value = value_at(A, (first + r) * A->row_step, k);
            /* ELL's padding points at x[0], and must not spread a NaN or Inf from there. */
            if (!A->column || !is_zero(value))
                sum[r] += value * x[column * x_step];
        }
    }
}

STEP void rows_product_row(const rows_product_state *s, pm_index bundle)
{
    const scalar *x = s->x.values + s->column * s->x.next;
    pm_index first = bundle * PM_BUNDLE;
    int count = PM_BUNDLE == 1 ? 1 : (int)pm_min(PM_BUNDLE, s->A.rows - first);
    scalar sum[PM_BUNDLE];
    for (int r = 0; r < count; r++)
        sum[r] = s->A.row_start ? ragged_row_sum(&s->A, first + r, x, s->x.step) : from_real(0);
    add_even_rows(&s->A, first, count, x, s->x.step, sum);
    scalar alpha = s->alpha;
    scalar beta = s->beta;
    for (int r = 0; r < count; r++) {
        scalar *y = s->y.values + s->column * s->y.next + (first + r) * s->y.step;
        *y = is_zero(beta) ? alpha * sum[r] : alpha * sum[r] + beta * *y;
    }
}
PM_MAP(rows_product, rows_product_state, PM_BY_COLUMN, pm_always);

#endif
