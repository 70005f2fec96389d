/* Searches in CSR whose columns rise strictly in each row. */
#ifndef PM_SORTED_ROWS_H
#define PM_SORTED_ROWS_H

#include "sparse/entries.h"

typedef enum { BELOW = 1, ABOVE = 2, BOTH_SIDES = BELOW | ABOVE } diagonal_side;

typedef struct {
    int first, end;
} entry_range;

/* pm_place_of, but quicker if the entry is at `guess` or close by. In a mesh, the entry that
 * mirrors a row's k-th first tends to be about the k-th last of its own row. */
STEP int find_entry_near(const pm_csr *A, int row, int column, pm_index guess)
{
    enum { STEPS = 4 };
    int first = A->row_start[row];
    int end = A->row_start[row + 1];
    for (int step = 0; step < STEPS && guess >= first && guess < end; step++) {
        if (A->column[guess] == column)
            return (int)guess;
        guess += A->column[guess] < column ? 1 : -1;
    }
    return pm_place_of(A, row, column);
}

/* The entry (column, row), where (row, column) is the row's entry number `rank`. */
STEP int find_mirror(const pm_csr *A, int row, int column, int rank)
{
    return find_entry_near(A, column, row, (pm_index)A->row_start[column + 1] - 1 - rank);
}

STEP scalar value_or_zero(const pm_csr *A, int entry)
{
    return entry < 0 ? from_real(0) : A->value[entry];
}

STEP scalar diagonal_of(const pm_csr *A, int row)
{
    return value_or_zero(A, pm_place_of(A, row, row));
}

/* The diagonal is part of the range only for BOTH_SIDES. */
STEP entry_range entries_on(const pm_csr *A, int row, diagonal_side side)
{
    entry_range range = {A->row_start[row], A->row_start[row + 1]};
    if (side == BELOW)
        range.end = pm_lower_bound(A->column, range.first, range.end, row);
    if (side == ABOVE)
        range.first = pm_lower_bound(A->column, range.first, range.end, row + 1);
    return range;
}

STEP double largest_in_row(const pm_csr *A, int row)
{
    double largest = 0;
    for (int k = A->row_start[row]; k < A->row_start[row + 1]; k++) {
        double size = largest_part(A->value[k]);
        largest = size > largest ? size : largest;
    }
    return largest;
}

/* Moves an end back towards `target`. It leaps in long rows, so that meeting a hub costs little. */
STEP int retreat(const int *column, entry_range range, int target)
{
    enum { LEAP = 48 };
    if (range.end - range.first > LEAP && column[range.end - LEAP] > target)
        return pm_lower_bound(column, range.first, range.end, target + 1);
    return range.end - 1;
}

/* Shortens both ranges until their ends are at the last column that they share; false if none. */
STEP bool previous_common(const int *column, entry_range *a, entry_range *b)
{
    while (a->end > a->first && b->end > b->first) {
        int in_a = column[a->end - 1];
        int in_b = column[b->end - 1];
        if (in_a == in_b) {
            a->end--;
            b->end--;
            return true;
        }
        if (in_a > in_b)
            a->end = retreat(column, *a, in_b);
        else
            b->end = retreat(column, *b, in_a);
    }
    return false;
}

STEP scalar conjugate_if(bool wanted, scalar a)
{
    return wanted ? conjugate(a) : a;
}

STEP double modulus(scalar a)
{
    return wide_abs(widen(a));
}

STEP scalar reciprocal(scalar a)
{
    return narrow(make_wide(1, 0) / widen(a));
}

#endif
