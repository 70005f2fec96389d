/* The diagonal blocks of a matrix and their inverses. They lie by rows, `size` entries for each row
 * of the matrix, so the dense routines see their transposes. The identity completes the last. */
#ifndef PM_BLOCK_JACOBI_STEPS_H
#define PM_BLOCK_JACOBI_STEPS_H

#include "runtime/step.h"
#include "sparse/entries.h"

typedef struct {
    pm_csr A;
    int size;
    scalar *blocks;
    int *pivots, **pivots_of, *infos;
    pm_csr_draft inverse;
} block_inversion;

STEP void gather_blocks_row(const block_inversion *s, pm_index row)
{
    pm_index first = row / s->size * s->size;
    scalar *entries = s->blocks + row * s->size;
    for (int k = 0; k < s->size; k++) {
        entries[k] = from_real(row >= s->A.rows && first + k == row);
        s->inverse.value[row * s->size + k] = from_real(first + k == row);
    }
    if (row == first)
        s->pivots_of[row / s->size] = s->pivots + row;
    if (row >= s->A.rows)
        return;
    for (int k = s->A.row_start[row]; k < s->A.row_start[row + 1]; k++)
        if (s->A.column[k] >= first && s->A.column[k] < first + s->size)
            entries[s->A.column[k] - first] += s->A.value[k];
}
PM_MAP(gather_blocks, block_inversion, PM_WALKS_ROWS, pm_always);

STEP void negate_negative_blocks_row(const block_inversion *s, pm_index block)
{
    scalar *entries = s->blocks + block * s->size * s->size;
    pm_index count = pm_min(s->size, s->A.rows - block * s->size) * s->size;
    if (real_part(entries[0]) < 0)
        for (pm_index k = 0; k < count; k++)
            entries[k] = -entries[k];
}
PM_MAP(negate_negative_blocks, block_inversion, PM_PLAIN, pm_always);

/* Gives the inverses their columns. The maximum counts the first bad row from the end. */
STEP void finish_inverses_row(const block_inversion *s, pm_index row, double *sum)
{
    pm_index first = row / s->size * s->size;
    int info = s->infos[row / s->size];
    bool bad = info == row - first + 1;
    for (int k = 0; k < s->size; k++) {
        s->inverse.column[row * s->size + k] = (int)pm_min(first + k, s->A.rows - 1);
        bad = bad || (!info && !is_finite(s->inverse.value[row * s->size + k]));
    }
    s->inverse.row_start[row + 1] = (int)(row + 1) * s->size;
    if (bad)
        sum[0] = pm_larger(sum[0], (double)(s->A.rows - row));
}
PM_REDUCTION(finish_inverses, block_inversion, PM_PLAIN, pm_always, pm_nothing, 0, 1);

#endif
