/* The check of new rows against the tiles, and the residual with them. */
#ifndef PM_TILES_STEPS_H
#define PM_TILES_STEPS_H

#include "sparse/operator.h"
#include "sparse/packed/exact_sum.h"

typedef struct {
    const int *kept, *given;
} row_starts;

STEP void count_moved_rows_row(const row_starts *s, pm_index row, double *moved)
{
    *moved += s->kept[row] != s->given[row];
}
PM_REDUCTION(count_moved_rows, row_starts, PM_PLAIN, pm_always, pm_nothing, 1, 0);

/* A long row takes whole stretches of entries from a pass of their own, so no thread walks far. */
enum { STRETCH = 256 };

typedef struct {
    pm_residual residual;
    pm_csr A;
    exact_sum *stretch_sums;
} tiles_residual_state;

STEP void add_entries(const tiles_residual_state *s, pm_index first, pm_index end, exact_sum *sum)
{
    PM_UNROLL(4)
    for (pm_index k = first; k < end; k++)
        add_exact_product(sum, s->A.value[k], s->residual.x[s->A.column[k]]);
}

STEP void sum_stretches_row(const tiles_residual_state *s, pm_index stretch)
{
    exact_sum sum = {{{0, 0}}};
    add_entries(s, stretch * STRETCH, (stretch + 1) * STRETCH, &sum);
    s->stretch_sums[stretch] = sum;
}
PM_MAP(sum_stretches, tiles_residual_state, PM_WALKS_ROWS, pm_always);

STEP void tiles_residual_row(const tiles_residual_state *s, pm_index row)
{
    pm_index first = s->A.row_start[row];
    pm_index end = s->A.row_start[row + 1];
    pm_index k = pm_min(pm_ceil_div(first, STRETCH) * STRETCH, end);
    exact_sum sum = {{{0, 0}}};
    add_entries(s, first, k, &sum);
    PM_UNROLL(4)
    for (; k + STRETCH <= end; k += STRETCH)
        add_exact_sum(&sum, s->stretch_sums + k / STRETCH);
    add_entries(s, k, end, &sum);
    s->residual.r[row] = exact_difference(s->residual.b[row], &sum);
}
PM_MAP(tiles_residual, tiles_residual_state, PM_PLAIN, pm_always);

#endif
