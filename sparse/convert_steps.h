#ifndef PM_CONVERT_STEPS_H
#define PM_CONVERT_STEPS_H

#include "runtime/step.h"
#include "sparse/rows.h"

typedef struct {
    pm_rows from;
    int least_offset, most_offset; /* of the entries to keep, as column - row */
    int appends_unit_diagonal;
    int *row_start, *column;
    scalar *value;
    int width;
} convert_state;

/* Zeros are padding in ELL and absent entries in DENSE. */
STEP bool is_stored(const pm_rows *A, scalar value)
{
    return A->row_start || !is_zero(value);
}

STEP bool is_kept(const convert_state *s, pm_index i, int column, scalar value)
{
    pm_index offset = column - i;
    return is_stored(&s->from, value) && offset >= s->least_offset && offset <= s->most_offset;
}

STEP bool gains_diagonal(const convert_state *s, pm_index i)
{
    return s->appends_unit_diagonal && i < s->from.columns;
}

/* Finds the first row with a column out of range, as its distance from the end. */
STEP void find_stray_column_row(const pm_rows *A, pm_index i, double *sum)
{
    for (int k = 0; k < A->width; k++) {
        int column = column_at(A, row_origin(A, i), k);
        scalar value = value_at(A, row_origin(A, i), k);
        if (is_stored(A, value) && (column < 0 || column >= A->columns))
            sum[0] = pm_larger(sum[0], (double)(A->rows - i));
    }
}
PM_REDUCTION(find_stray_column, pm_rows, PM_PLAIN, pm_always, pm_nothing, 0, 1);

enum { KEPT_ENTRIES, KEPT_LONGEST_ROW, KEPT_DIAMETER, KEPT_FACTS };

/* Leaves each row's length in row_start, if there is that array. */
STEP void count_kept_row(const convert_state *s, pm_index i, double *sum)
{
    pm_index origin = row_origin(&s->from, i);
    int length = row_length(&s->from, i);
    pm_index kept = gains_diagonal(s, i);
    pm_index reach = 0;
    for (int k = 0; k < length; k++) {
        int column = column_at(&s->from, origin, k);
        scalar value = value_at(&s->from, origin, k);
        if (is_kept(s, i, column, value)) {
            kept++;
            reach = pm_max(reach, pm_max(column - i, i - column));
        }
    }
    if (s->row_start)
        s->row_start[i] = (int)kept;
    sum[KEPT_ENTRIES] += (double)kept;
    sum[KEPT_LONGEST_ROW] = pm_larger(sum[KEPT_LONGEST_ROW], (double)kept);
    sum[KEPT_DIAMETER] = pm_larger(sum[KEPT_DIAMETER], (double)reach);
}
PM_REDUCTION(count_kept, convert_state, PM_PLAIN, pm_always, pm_nothing, 1, KEPT_FACTS - 1);

STEP void write_csr_row(const convert_state *s, pm_index i)
{
    pm_index origin = row_origin(&s->from, i);
    int length = row_length(&s->from, i);
    pm_index at = s->row_start[i];
    for (int k = 0; k < length; k++) {
        int column = column_at(&s->from, origin, k);
        scalar value = value_at(&s->from, origin, k);
        if (is_kept(s, i, column, value)) {
            s->column[at] = column;
            s->value[at++] = value;
        }
    }
    if (gains_diagonal(s, i)) {
        s->column[at] = (int)i;
        s->value[at] = from_real(1);
    }
}
PM_MAP(write_csr, convert_state, PM_PLAIN, pm_always);

STEP void write_ell_row(const convert_state *s, pm_index i)
{
    pm_index origin = row_origin(&s->from, i);
    int length = row_length(&s->from, i);
    for (int k = 0; k < s->width; k++) {
        int column = k < length ? column_at(&s->from, origin, k) : 0;
        scalar value = k < length ? value_at(&s->from, origin, k) : from_real(0);
        s->column[i + (pm_index)k * s->from.rows] = column;
        s->value[i + (pm_index)k * s->from.rows] = value;
    }
}
PM_MAP(write_ell, convert_state, PM_PLAIN, pm_always);

/* Into row-major zeros. */
STEP void add_to_dense_row(const convert_state *s, pm_index i)
{
    pm_index origin = row_origin(&s->from, i);
    int length = row_length(&s->from, i);
    for (int k = 0; k < length; k++) {
        int column = column_at(&s->from, origin, k);
        scalar value = value_at(&s->from, origin, k);
        s->value[i * s->from.columns + column] += value;
    }
}
PM_MAP(add_to_dense, convert_state, PM_PLAIN, pm_always);

#endif
