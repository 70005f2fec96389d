#ifndef PM_OPEN_STEPS_H
#define PM_OPEN_STEPS_H

#include "runtime/step.h"
#include "sparse/entries.h"
#include "sparse/rows.h"

/* The CPU's own prefetcher cannot follow a stream for each place of interleaved rows. */
STEP void prefetch_later_row(const pm_rows *A, pm_index i)
{
    enum { ROWS_A_LINE = 64 / sizeof(scalar), ROWS_AHEAD = 32 };
    if (PM_BUNDLE == 1 || A->entry_step == 1 || i % ROWS_A_LINE != 0 || i + ROWS_AHEAD >= A->rows)
        return;
    pm_index at = row_origin(A, i + ROWS_AHEAD);
    for (int left = row_length(A, i + ROWS_AHEAD); left > 0; left--, at += A->entry_step) {
        pm_prefetch(A->value + at, 1);
        if (A->column)
            pm_prefetch(A->column + at, 1);
    }
}

/* The checks find the first fault, as its distance from the end. */

STEP void find_stray_column_row(const pm_rows *A, pm_index i, double *sum)
{
    pm_index origin = row_origin(A, i);
    for (int k = 0, length = row_length(A, i); k < length; k++)
        if ((unsigned)column_at(A, origin, k) >= (unsigned)A->columns &&
            !is_zero(value_at(A, origin, k)))
            sum[0] = pm_larger(sum[0], (double)(A->rows - i));
}
PM_REDUCTION(find_stray_column, pm_rows, PM_PLAIN, pm_always, pm_nothing, 0, 1);

typedef struct {
    const int *start;
    int slices, height, stored;
} slice_check;

STEP void find_broken_slice_row(const slice_check *s, pm_index i, double *sum)
{
    int start = s->start[i], end = s->start[i + 1];
    if (start < 0 || start > end || end > s->stored || (end - start) % s->height != 0)
        sum[0] = pm_larger(sum[0], (double)(s->slices - i));
}
PM_REDUCTION(find_broken_slice, slice_check, PM_PLAIN, pm_always, pm_nothing, 0, 1);

typedef struct {
    const int *row, *column;
    int rows, columns, entries;
} coo_check;

STEP void find_stray_entry_row(const coo_check *s, pm_index k, double *sum)
{
    if ((unsigned)s->row[k] >= (unsigned)s->rows || (unsigned)s->column[k] >= (unsigned)s->columns)
        sum[0] = pm_larger(sum[0], (double)(s->entries - k));
}
PM_REDUCTION(find_stray_entry, coo_check, PM_PLAIN, pm_always, pm_nothing, 0, 1);

/* The counting steps leave each row's length in the result's row starts. */

typedef struct {
    pm_rows from;
    pm_csr_draft to;
    pm_selection keep;
} selection_state;

STEP bool sets_diagonal(const selection_state *s)
{
    return s->keep.unit_diagonal || s->keep.diagonal_first;
}

STEP bool is_kept(const selection_state *s, pm_index i, int column, scalar value)
{
    if (s->keep.drops_zeros)
        return !is_zero(value);
    return column < i   ? !s->keep.drops_lower
           : column > i ? !s->keep.drops_upper
                        : !sets_diagonal(s);
}

STEP void count_kept_row(const selection_state *s, pm_index i, double *sum)
{
    prefetch_later_row(&s->from, i);
    pm_index origin = row_origin(&s->from, i);
    pm_index kept = sets_diagonal(s) && i < s->from.columns;
    for (int k = 0, length = row_length(&s->from, i); k < length; k++)
        kept += is_kept(s, i, column_at(&s->from, origin, k), value_at(&s->from, origin, k));
    s->to.row_start[i] = (int)kept;
    sum[0] += (double)kept;
}
PM_REDUCTION(count_kept, selection_state, PM_PLAIN, pm_always, pm_nothing, 1, 0);

STEP void write_kept_row(const selection_state *s, pm_index i)
{
    prefetch_later_row(&s->from, i);
    pm_index origin = row_origin(&s->from, i);
    bool has_diagonal = i < s->from.columns;
    pm_index at = s->to.row_start[i] + (s->keep.diagonal_first && has_diagonal);
    scalar diagonal = from_real(0);
    for (int k = 0, length = row_length(&s->from, i); k < length; k++) {
        int column = column_at(&s->from, origin, k);
        scalar value = value_at(&s->from, origin, k);
        if (is_kept(s, i, column, value)) {
            s->to.column[at] = column;
            s->to.value[at++] = value;
        } else if (column == i) {
            diagonal += value;
        }
    }
    if (sets_diagonal(s) && has_diagonal) {
        at = s->keep.diagonal_first ? s->to.row_start[i] : at;
        s->to.column[at] = (int)i;
        s->to.value[at] = s->keep.unit_diagonal ? from_real(1) : diagonal;
    }
}
PM_MAP(write_kept, selection_state, PM_PLAIN, pm_always);

typedef struct {
    pm_blocks from;
    pm_csr_draft to;
} unblock_state;

/* The last column of blocks may reach beyond the matrix. */
STEP int block_width(const pm_blocks *A, int block)
{
    return (int)pm_min(A->size, A->columns - A->pattern.column[block] * A->size);
}

STEP void count_in_blocks_row(const unblock_state *s, pm_index i, double *sum)
{
    const int *start = s->from.pattern.row_start + (int)i / s->from.size;
    int length = 0;
    for (int block = start[0]; block < start[1]; block++)
        length += block_width(&s->from, block);
    s->to.row_start[i] = length;
    sum[0] += length;
}
PM_REDUCTION(count_in_blocks, unblock_state, PM_PLAIN, pm_always, pm_nothing, 1, 0);

STEP void write_from_blocks_row(const unblock_state *s, pm_index i)
{
    const pm_csr *pattern = &s->from.pattern;
    int size = s->from.size, at = s->to.row_start[i];
    const int *start = pattern->row_start + (int)i / size;
    for (int block = start[0], r = (int)i % size; block < start[1]; block++) {
        const scalar *value = pattern->value + ((pm_index)block * size + r) * size;
        int first = pattern->column[block] * size;
        for (int c = 0, width = block_width(&s->from, block); c < width; c++, at++) {
            s->to.column[at] = first + c;
            s->to.value[at] = value[c];
        }
    }
}
PM_MAP(write_from_blocks, unblock_state, PM_PLAIN, pm_always);

#endif
