/* Laying a matrix out in slices, filling them, and the residual with them. */
#ifndef PM_SLICES_STEPS_H
#define PM_SLICES_STEPS_H

#include "sparse/packed/slices.h"

typedef struct {
    pm_csr csr;
    pm_slices A;
    int longest_piece;
    int window; /* the pieces that are sorted together, which divides WINDOW */
    pm_index sample_gap;
    int *long_before; /* for each row, the long rows before it */
    uint16_t *slots;  /* of each piece */
} slicing;

/* Counts, in stretches spread over the entries, the slots that runs of 2, 3 and 5 would take. */
enum { SAMPLE_STRETCH = 1024 };

STEP void count_runs_row(const slicing *s, pm_index sample, double *sum)
{
    pm_index k = sample / SAMPLE_STRETCH * s->sample_gap + sample % SAMPLE_STRETCH;
    int column = s->csr.column[k];
    int next = s->csr.column[k + 1];
    sum[0] += next <= column || next / 2 != column / 2;
    sum[1] += next <= column || next / 3 != column / 3;
    sum[2] += next <= column || next / 5 != column / 5;
}
PM_REDUCTION(count_runs, slicing, PM_PLAIN, pm_always, pm_nothing, 3, 0);

STEP int extra_pieces_of(const slicing *s, pm_index row)
{
    int length = s->csr.row_start[row + 1] - s->csr.row_start[row];
    return length > s->longest_piece ? (int)pm_ceil_div(length, s->longest_piece) : 0;
}

enum { LONG_ROWS, EXTRA_PIECES, LONG_ROW_RESULTS };

STEP void mark_long_rows_row(const slicing *s, pm_index row, double *sum)
{
    int extra = extra_pieces_of(s, row);
    s->long_before[row] = extra > 0;
    sum[LONG_ROWS] += extra > 0;
    sum[EXTRA_PIECES] += extra;
}
PM_REDUCTION(mark_long_rows, slicing, PM_PLAIN, pm_always, pm_nothing, LONG_ROW_RESULTS, 0);

STEP void list_long_rows_row(const slicing *s, pm_index row)
{
    int extra = extra_pieces_of(s, row);
    if (extra > 0) {
        s->A.long_row[s->long_before[row]] = (int)row;
        s->A.long_start[s->long_before[row]] = extra;
    }
}
PM_MAP(list_long_rows, slicing, PM_PLAIN, pm_always);

typedef struct {
    int first, end;
} entry_range;

STEP entry_range entries_of(const slicing *s, pm_index piece)
{
    entry_range range = {0, 0};
    if (piece < s->A.rows) {
        range.first = s->csr.row_start[piece];
        range.end = extra_pieces_of(s, piece) ? range.first : s->csr.row_start[piece + 1];
    } else if (piece < s->A.pieces) {
        int extra = (int)(piece - s->A.rows);
        int owner = owner_of(&s->A, extra);
        const int *start = s->csr.row_start + s->A.long_row[owner];
        pm_index skipped = (pm_index)(extra - s->A.long_start[owner]) * s->longest_piece;
        range.first = (int)pm_min(start[0] + skipped, start[1]);
        range.end = (int)pm_min((pm_index)range.first + s->longest_piece, start[1]);
    }
    return range;
}

/* Dividing by a constant is a multiplication. */
STEP int index_of(int column, int run)
{
    return run == 1 ? column : run == 2 ? column / 2 : run == 3 ? column / 3 : column / 5;
}

/* A repeated column takes a slot of its own, since adding the values would round them. */
STEP bool opens_slot(int previous, int column, int run)
{
    return column <= previous || index_of(column, run) != index_of(previous, run);
}

/* LONGEST_STEP is out of range for 16 bits also if a step goes down. */
enum { SLOTS, REACH, LEAD, LONGEST_STEP, PIECE_RESULTS };

STEP void measure_pieces_row(const slicing *s, pm_index piece, double *sum)
{
    entry_range range = entries_of(s, piece);
    int run = s->A.run;
    int slots = 0;
    uint32_t longest_step = 0;
    if (range.first < range.end) {
        int previous = s->csr.column[range.first];
        double lead = (double)index_of(previous, run) - first_index(&s->A, piece);
        sum[REACH] = pm_larger(sum[REACH], -lead);
        sum[LEAD] = pm_larger(sum[LEAD], lead);
        for (int k = range.first; k < range.end; k++) {
            int column = s->csr.column[k];
            uint32_t step = (uint32_t)(index_of(column, run) - index_of(previous, run));
            longest_step = step > longest_step ? step : longest_step;
            slots += opens_slot(previous, column, run);
            previous = column;
        }
    }
    s->slots[piece] = (uint16_t)slots;
    sum[SLOTS] += slots;
    sum[LONGEST_STEP] = pm_larger(sum[LONGEST_STEP], longest_step);
}
PM_REDUCTION(measure_pieces, slicing, PM_WALKS_ROWS, pm_always, pm_nothing, 1, 3);

/* A piece's place in its window is the number of pieces that go before it: the longer ones, and the
 * earlier ones of its length. */
STEP void sort_pieces_row(const slicing *s, pm_index piece)
{
    pm_index first = piece & -(pm_index)s->window;
    const uint16_t *slots = s->slots + first;
    uint16_t self = (uint16_t)(piece - first);
    uint16_t count = (uint16_t)pm_min(s->window, s->A.pieces - first);
    uint16_t own = slots[self];
    uint16_t place = 0;
    for (uint16_t other = 0; other < count; other++)
        place += (uint16_t)(slots[other] + (other < self)) > own;
    s->A.order[first + place] = (uint16_t)(piece % WINDOW);
}
PM_MAP(sort_pieces, slicing, PM_PLAIN, pm_always);

STEP void measure_slices_row(const slicing *s, pm_index slice, double *sum)
{
    int width = 0;
    pm_index end = pm_min((slice + 1) * s->A.height, s->A.pieces);
    for (pm_index place = slice * s->A.height; place < end; place++)
        width = (int)pm_max(width, s->slots[piece_at(&s->A, place)]);
    s->A.slice_start[slice] = width;
    sum[0] += width;
}
PM_REDUCTION(measure_slices, slicing, PM_PLAIN, pm_always, pm_nothing, 1, 0);

/* Writes a slot's index and zeroes its values. */
STEP void open_slot(const pm_slices *A, pm_index slot, int lane, int index, int previous_index)
{
    if (A->narrow)
        ((uint16_t *)A->indices)[slot * A->height + lane] = (uint16_t)(index - previous_index);
    else
        ((int *)A->indices)[slot * A->height + lane] = index;
    for (int c = 0; c < A->run; c++)
        *value_in_slot(A, slot, lane, c) = from_real(0);
}

/* Counts the entries of the pieces that fit their lanes. No entry is in two pieces, so the form
 * holds the matrix if the count is complete. */
STEP void fill_slices_row(const slicing *s, pm_index place, double *placed)
{
    const pm_slices *A = &s->A;
    slice_lane lane = lane_at(A, place);
    pm_index piece = lane.piece;
    entry_range range = entries_of(s, piece);
    pm_index slot = lane.first;
    int index = first_index(A, piece);
    /* A window is read in sorted order, so the CPU fetches the next one in its own. */
    int later = s->csr.row_start[pm_min(place + WINDOW, A->rows)];
    pm_prefetch(s->csr.column + later, 64);
    pm_prefetch(s->csr.value + later, 16 * sizeof(scalar));
    for (int k = range.first; k < range.end; k++) {
        int column = s->csr.column[k];
        if (k == range.first || opens_slot(s->csr.column[k - 1], column, A->run)) {
            if (slot == lane.end ||
                (A->narrow && (uint64_t)((pm_index)index_of(column, A->run) - index) > UINT16_MAX))
                return;
            open_slot(A, slot++, lane.number, index_of(column, A->run), index);
            index = index_of(column, A->run);
        }
        *value_in_slot(A, slot - 1, lane.number, column - index * A->run) = s->csr.value[k];
    }
    /* Padding repeats a column that is in cache anyway. */
    int padding = range.first < range.end ? index : home_index(A, pm_min(piece, A->rows - 1));
    for (; slot < lane.end; index = padding)
        open_slot(A, slot++, lane.number, padding, index);
    *placed += range.end - range.first;
}
PM_REDUCTION(fill_slices, slicing, PM_WALKS_ROWS, pm_always, pm_nothing, 1, 0);

typedef struct {
    pm_residual residual;
    pm_slices A;
} slices_residual_state;

STEP void store_residual(const slices_residual_state *s, pm_index piece, exact_sum sum)
{
    if (piece < s->A.rows)
        s->residual.r[piece] = exact_difference(s->residual.b[piece], &sum);
    else
        ((exact_sum *)s->A.extra_sums)[piece - s->A.rows] = sum;
}

STEP void slices_residual_row(const slices_residual_state *s, pm_index place)
{
    const pm_slices *A = &s->A;
    slice_lane lane = lane_at(A, place);
    pm_index piece = lane.piece;
    int index = first_index(A, piece);
    exact_sum sum = {{{0, 0}}};
    for (pm_index slot = lane.first; slot < lane.end; slot++) {
        index = next_index(A, slot * A->height + lane.number, index);
        for (int c = 0; c < A->run; c++)
            add_exact_product(&sum, *value_in_slot(A, slot, lane.number, c),
                              s->residual.x[index * A->run + c]);
    }
    store_residual(s, piece, sum);
}
PM_MAP(slices_residual, slices_residual_state, PM_PLAIN, pm_always);

STEP void long_residual_row(const slices_residual_state *s, pm_index k)
{
    exact_sum sum = {{{0, 0}}};
    for (int extra = s->A.long_start[k]; extra < s->A.long_start[k + 1]; extra++)
        add_exact_sum(&sum, (const exact_sum *)s->A.extra_sums + extra);
    int row = s->A.long_row[k];
    s->residual.r[row] = exact_difference(s->residual.b[row], &sum);
}
PM_MAP(long_residual, slices_residual_state, PM_PLAIN, pm_always);

#endif
