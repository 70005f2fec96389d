#ifndef PM_CONVERT_STEPS_H
#define PM_CONVERT_STEPS_H

#include "runtime/step.h"
#include "sparse/entries.h"
#include "sparse/rows.h"

typedef struct {
    pm_csr from;
    bool sorted;
    int height, alignment; /* the rows in a slice or a block, and the multiple of a slice's width */
    pm_rows layout;        /* of the result */
    int *start, *column, *row, *list;
    scalar *value;
    int *next; /* BCSR: each row's first entry that is in no block yet */
} convert_state;

enum { LONGEST_ROW, DIAMETER, ROW_FACTS };

STEP void measure_rows_row(const convert_state *s, pm_index bundle, double *sum)
{
    const int *column = s->from.column;
    pm_index longest = 0, reach = 0;
    for (pm_index i = bundle * PM_BUNDLE; i < pm_min((bundle + 1) * PM_BUNDLE, s->from.rows); i++) {
        int start = s->from.row_start[i], end = s->from.row_start[i + 1];
        if (start == end)
            continue;
        int least = column[start], greatest = column[end - 1];
        for (int k = start; !s->sorted && k < end; k++) {
            least = column[k] < least ? column[k] : least;
            greatest = column[k] > greatest ? column[k] : greatest;
        }
        longest = pm_max(longest, end - start);
        reach = pm_max(reach, pm_max(greatest - i, i - least));
    }
    sum[LONGEST_ROW] = pm_larger(sum[LONGEST_ROW], (double)longest);
    sum[DIAMETER] = pm_larger(sum[DIAMETER], (double)reach);
}
PM_REDUCTION(measure_rows, convert_state, PM_PLAIN, pm_always, pm_nothing, 0, ROW_FACTS);

STEP void number_rows_row(const convert_state *s, pm_index stretch)
{
    for (pm_cursor at = pm_stretch(&s->from, stretch); pm_has_entry(&s->from, &at); at.k++) {
        s->row[at.k] = at.row;
        if (s->list)
            s->list[at.k] = at.k + 1 < s->from.row_start[at.row + 1] ? at.k + 1 : 0;
    }
}
PM_MAP(number_rows, convert_state, PM_PLAIN, pm_always);

/* Leaves each slice's size in `start`. */
STEP void size_slices_row(const convert_state *s, pm_index slice, double *sum)
{
    pm_index longest = 0;
    for (pm_index i = slice * s->height; i < pm_min((slice + 1) * s->height, s->from.rows); i++)
        longest = pm_max(longest, s->from.row_start[i + 1] - s->from.row_start[i]);
    pm_index size = pm_ceil_div(longest, s->alignment) * s->alignment * s->height;
    s->start[slice] = (int)size;
    sum[0] += (double)size;
}
PM_REDUCTION(size_slices, convert_state, PM_PLAIN, pm_always, pm_nothing, 1, 0);

typedef struct {
    pm_csr from;
    pm_rows layout;
    pm_index rows; /* with those that fill the last slice */
    int padding_column;
    int *column, *length;
    scalar *value;
} pad_state;

/* Writes places `k` to before `end` of row i. */
STEP void pad_row(const pad_state *s, pm_index i, int k, int end)
{
    int start = i < s->from.rows ? s->from.row_start[i] : 0;
    int length = i < s->from.rows ? s->from.row_start[i + 1] - start : 0;
    if (s->length)
        s->length[i] = length;
    pm_index at = row_origin(&s->layout, i) + k * s->layout.entry_step;
    for (; k < end; k++, at += s->layout.entry_step) {
        s->column[at] = k < length ? s->from.column[start + k] : s->padding_column;
        s->value[at] = k < length ? s->from.value[start + k] : from_real(0);
    }
}

/* The CPU writes a few places of each of a bundle's rows at a time, so that the cache lines which
 * they share are complete before it leaves them. */
STEP void write_padded_row(const pad_state *s, pm_index bundle)
{
    enum { PLACES = 8 };
    pm_index first = bundle * PM_BUNDLE, last = pm_min(first + PM_BUNDLE, s->rows);
    for (pm_index k = 0, widest = 1; k < widest; k += PLACES) {
        for (pm_index i = first; i < last; i++) {
            int width = row_length(&s->layout, i);
            widest = pm_max(widest, width);
            pad_row(s, i, (int)k, (int)pm_min(k + PLACES, width));
        }
    }
}
PM_MAP(write_padded, pad_state, PM_PLAIN, pm_always);

/* Into zeros. */
STEP void add_to_dense_row(const convert_state *s, pm_index i)
{
    scalar *row = s->value + i * s->layout.row_step;
    for (int k = s->from.row_start[i]; k < s->from.row_start[i + 1]; k++)
        row[s->from.column[k] * s->layout.entry_step] += s->from.value[k];
}
PM_MAP(add_to_dense, convert_state, PM_PLAIN, pm_always);

/* Merges the sorted rows of a row of blocks, and returns how many blocks they touch. */
STEP int walk_blocks(const convert_state *s, pm_index block_row, bool writes)
{
    const pm_csr *A = &s->from;
    int size = s->height, first = (int)block_row * size, blocks = 0, least = INT32_MAX;
    int last = (int)pm_min((pm_index)first + size, A->rows);
    for (int i = first; i < last; i++) {
        s->next[i] = A->row_start[i];
        if (A->row_start[i] < A->row_start[i + 1])
            least = (int)pm_min(least, A->column[A->row_start[i]]);
    }
    for (; least < INT32_MAX; blocks++) {
        int block_column = least / size, left = block_column * size;
        pm_index block = writes ? s->start[block_row] + blocks : 0;
        if (writes)
            s->column[block] = block_column;
        least = INT32_MAX;
        for (int i = first; i < last; i++) {
            int k = s->next[i], end = A->row_start[i + 1];
            for (; k < end && A->column[k] - left < size; k++)
                if (writes)
                    s->value[(block * size + i - first) * size + A->column[k] - left] = A->value[k];
            s->next[i] = k;
            if (k < end)
                least = (int)pm_min(least, A->column[k]);
        }
    }
    return blocks;
}

STEP void count_blocks_row(const convert_state *s, pm_index block_row, double *sum)
{
    sum[0] += s->start[block_row] = walk_blocks(s, block_row, false);
}
PM_REDUCTION(count_blocks, convert_state, PM_PLAIN, pm_always, pm_nothing, 1, 0);

/* Into zeros. */
STEP void write_blocks_row(const convert_state *s, pm_index block_row)
{
    walk_blocks(s, block_row, true);
}
PM_MAP(write_blocks, convert_state, PM_PLAIN, pm_always);

#endif
