/* From packed forms back to CSR. Each step runs twice: it first counts the nonzeros of each row,
 * and once they have room it lists them. */
#ifndef PM_UNPACK_STEPS_H
#define PM_UNPACK_STEPS_H

#include "sparse/packed/diagonals.h"
#include "sparse/packed/slices.h"

typedef struct {
    int *row_start;
    int *column; /* NULL while counting */
    scalar *value;
} unpacked_arrays;

STEP void list_entry(const unpacked_arrays *out, int *at, int column, scalar value)
{
    if (is_zero(value))
        return;
    if (out->column) {
        out->column[*at] = column;
        out->value[*at] = value;
    }
    ++*at;
}

typedef struct {
    unpacked_arrays out;
    pm_diagonals A;
    term_order by_offset;
} diagonals_unpacking;

STEP void list_diagonals_row(const diagonals_unpacking *s, pm_index row)
{
    int at = s->out.column ? s->out.row_start[row] : 0;
    for (int place = 0; place < s->A.terms; place++) {
        int term = s->by_offset.term[place];
        if (has_column(&s->A, term, row))
            list_entry(&s->out, &at, (int)row + s->A.offset[term], term_value(&s->A, term, row));
    }
    if (!s->out.column)
        s->out.row_start[row] = at;
}
PM_MAP(list_diagonals, diagonals_unpacking, PM_WALKS_ROWS, pm_always);

typedef struct {
    unpacked_arrays out;
    pm_slices A;
    int *extra_start; /* an extra piece's count, and then its start within its row */
} slices_unpacking;

STEP int start_of_piece(const slices_unpacking *s, pm_index piece)
{
    if (piece < s->A.rows)
        return s->out.row_start[piece];
    int extra = (int)(piece - s->A.rows);
    return s->out.row_start[s->A.long_row[owner_of(&s->A, extra)]] + s->extra_start[extra];
}

STEP void list_slices_row(const slices_unpacking *s, pm_index place)
{
    const pm_slices *A = &s->A;
    slice_lane lane = lane_at(A, place);
    int at = s->out.column ? start_of_piece(s, lane.piece) : 0;
    int index = first_index(A, lane.piece);
    for (pm_index slot = lane.first; slot < lane.end; slot++) {
        index = next_index(A, slot * A->height + lane.number, index);
        for (int c = 0; c < A->run; c++)
            list_entry(&s->out, &at, index * A->run + c, *value_in_slot(A, slot, lane.number, c));
    }
    if (s->out.column)
        return;
    if (lane.piece < A->rows)
        s->out.row_start[lane.piece] = at;
    else
        s->extra_start[lane.piece - A->rows] = at;
}
PM_MAP(list_slices, slices_unpacking, PM_WALKS_ROWS, pm_always);

STEP void count_long_rows_row(const slices_unpacking *s, pm_index k)
{
    int length = 0;
    for (int extra = s->A.long_start[k]; extra < s->A.long_start[k + 1]; extra++) {
        int count = s->extra_start[extra];
        s->extra_start[extra] = length;
        length += count;
    }
    s->out.row_start[s->A.long_row[k]] = length;
}
PM_MAP(count_long_rows, slices_unpacking, PM_PLAIN, pm_always);

#endif
