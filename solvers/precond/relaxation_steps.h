/* The widened blocks lie one after another in a block-diagonal matrix, whose rows are *places*. A
 * sweep is then one product with it. Places beyond A's first and last rows are empty. */
#ifndef PM_RELAXATION_STEPS_H
#define PM_RELAXATION_STEPS_H

#include "sparse/operator.h"

enum { RELAXATION_BLOCK = 256 };

typedef struct {
    int rows, overlap;
} block_layout;

STEP int block_width(block_layout layout)
{
    return RELAXATION_BLOCK + 2 * layout.overlap;
}

/* A row's place in this block, less the row. */
STEP pm_index block_shift(block_layout layout, pm_index block)
{
    return (2 * block + 1) * layout.overlap;
}

typedef struct {
    block_layout layout;
    pm_csr A;
    int *row_start, *column; /* counts go to the first, while the second is NULL */
    scalar *value;
} block_cutting;

STEP void cut_blocks_row(const block_cutting *s, pm_index place, double *sum)
{
    int width = block_width(s->layout);
    pm_index block = place / width;
    pm_index shift = block_shift(s->layout, block);
    pm_index row = place - shift;
    int count = 0;
    if (row >= 0 && row < s->A.rows)
        for (int k = s->A.row_start[row]; k < s->A.row_start[row + 1]; k++) {
            pm_index column = s->A.column[k] + shift;
            if (column < block * width || column >= (block + 1) * width)
                continue;
            if (s->column) {
                s->column[s->row_start[place] + count] = (int)column;
                s->value[s->row_start[place] + count] = s->A.value[k];
            }
            count++;
        }
    if (!s->column)
        s->row_start[place] = count;
    sum[0] += count;
}
PM_REDUCTION(cut_blocks, block_cutting, PM_WALKS_ROWS, pm_always, pm_nothing, 1, 0);

typedef struct {
    block_layout layout;
    pm_product product;
    const scalar *factors; /* by rows */
    scalar *z;             /* by places */
    const scalar *Bz;      /* NULL in the first sweep */
} block_sweep;

STEP bool sweep_is_wanted(const block_sweep *s)
{
    return !*s->product.stopped;
}

STEP scalar relaxed(const block_sweep *s, pm_index row, pm_index place)
{
    return s->Bz ? s->z[place] + s->factors[row] * (s->product.x[row] - s->Bz[place])
                 : s->factors[row] * s->product.x[row];
}

/* A bundle of places may span two blocks. */
STEP void sweep_blocks_row(const block_sweep *s, pm_index bundle)
{
    pm_index first = bundle * PM_BUNDLE;
    pm_index end = first + PM_BUNDLE;
    while (first < end) {
        pm_index block = (uint32_t)first / (uint32_t)block_width(s->layout);
        pm_index shift = block_shift(s->layout, block);
        pm_index next = pm_min(end, (block + 1) * block_width(s->layout));
        for (pm_index place = pm_max(first, shift); place < pm_min(next, s->layout.rows + shift);
             place++)
            s->z[place] = relaxed(s, place - shift, place);
        first = next;
    }
}
PM_MAP(sweep_blocks, block_sweep, PM_PLAIN, sweep_is_wanted);

STEP void last_sweep_row(const block_sweep *s, pm_index bundle)
{
    pm_index first = bundle * PM_BUNDLE;
    pm_index shift = block_shift(s->layout, first / RELAXATION_BLOCK);
    for (pm_index row = first; row < pm_min(first + PM_BUNDLE, s->layout.rows); row++)
        s->product.y[row] = relaxed(s, row, row + shift);
}
PM_MAP(last_sweep, block_sweep, PM_PLAIN, sweep_is_wanted);

#endif
