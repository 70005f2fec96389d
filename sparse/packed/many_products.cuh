/* Several products in one pass on the GPU: a thread for each row, with a sum for each product. */
#include "sparse/packed/diagonals.h"
#include "sparse/packed/slices.h"

struct row_of_many {
    bool live[PM_MOST_PRODUCTS];
    scalar sum[PM_MOST_PRODUCTS];
};

/* False if all products have stopped. */
STEP bool begin_row(row_of_many &row, const pm_products &many)
{
    bool any = false;
#pragma unroll
    for (int j = 0; j < PM_MOST_PRODUCTS; j++) {
        row.live[j] = j < many.count && !*many.product[j].stopped;
        row.sum[j] = scalar();
        any |= row.live[j];
    }
    return any;
}

STEP void add_entry(row_of_many &row, const pm_products &many, scalar value, pm_index column)
{
#pragma unroll
    for (int j = 0; j < PM_MOST_PRODUCTS; j++)
        row.sum[j] += value * (row.live[j] ? many.product[j].x[column] : scalar());
}

STEP void end_row(const row_of_many &row, const pm_products &many, pm_index i)
{
#pragma unroll
    for (int j = 0; j < PM_MOST_PRODUCTS; j++)
        if (row.live[j])
            many.product[j].y[i] = row.sum[j];
}

STEP void diagonals_many_row(const diagonals_many_state *s, pm_index i)
{
    row_of_many row;
    if (!begin_row(row, s->many))
        return;
#pragma unroll 1
    for (int term = 0; term < s->A.terms; term++)
        if (has_column(&s->A, term, i))
            add_entry(row, s->many, term_value(&s->A, term, i), i + s->A.offset[term]);
    end_row(row, s->many, i);
}
PM_MAP(diagonals_many, diagonals_many_state, PM_PLAIN, pm_always);

STEP void slices_many_row(const slices_many_state *s, pm_index place)
{
    const pm_slices *A = &s->A;
    row_of_many row;
    if (!begin_row(row, s->many))
        return;
    slice_lane lane = lane_at(A, place);
    int index = first_index(A, lane.piece);
#pragma unroll 1
    for (pm_index slot = lane.first; slot < lane.end; slot++) {
        index = next_index(A, slot * A->height + lane.number, index);
#pragma unroll 1
        for (int c = 0; c < A->run; c++)
            add_entry(row, s->many, *value_in_slot(A, slot, lane.number, c), index * A->run + c);
    }
    end_row(row, s->many, lane.piece);
}
PM_MAP(slices_many, slices_many_state, PM_PLAIN, pm_always);
