#ifndef PM_EDIT_STEPS_H
#define PM_EDIT_STEPS_H

#include "blas1/norm.h"
#include "runtime/step.h"
#include "sparse/entries.h"
#include "sparse/rows.h"

typedef struct {
    pm_csr A; /* with sorted rows */
    bool by_diagonal, both_sides;
    scalar *factor;
} factors_state;

STEP double size_of_row(const factors_state *s, pm_index i)
{
    if (s->by_diagonal) {
        int k = pm_place_of(&s->A, i, (int)i);
        double diagonal = k < 0 ? 0 : real_part(s->A.value[k]);
        return s->both_sides ? sqrt(fabs(diagonal)) : diagonal;
    }
    double squares[NORM_SUMS] = {0};
    for (int k = s->A.row_start[i]; k < s->A.row_start[i + 1]; k++)
        add_part_to_norm(squares, real_part(s->A.value[k]));
    return read_norm(squares);
}

/* Also finds the first row that has no factor, as its distance from the end. */
STEP void find_factors_row(const factors_state *s, pm_index i, double *sum)
{
    real factor = (real)(1 / size_of_row(s, i));
    s->factor[i] = from_real(factor);
    if (factor == 0 || !isfinite(factor))
        sum[0] = pm_larger(sum[0], (double)(s->A.rows - i));
}
PM_REDUCTION(find_factors, factors_state, PM_WALKS_ROWS, pm_always, pm_nothing, 0, 1);

typedef struct {
    pm_csr A;
    scalar *value;              /* A's */
    const scalar *left, *right; /* either may be NULL */
    scalar_field shift;
} edit_state;

STEP void scale_entries_row(const edit_state *s, pm_index stretch)
{
    for (pm_cursor at = pm_stretch(&s->A, stretch); pm_has_entry(&s->A, &at); at.k++) {
        int column = s->A.column[at.k];
        scalar value = s->value[at.k];
        /* The lower index goes first, so that a symmetric matrix stays so to the last bit. */
        if (s->right && column < at.row)
            value *= s->right[column];
        if (s->left)
            value *= s->left[at.row];
        if (s->right && column >= at.row)
            value *= s->right[column];
        s->value[at.k] = value;
    }
}
PM_MAP(scale_entries, edit_state, PM_PLAIN, pm_always);

STEP void shift_diagonal_row(const edit_state *s, pm_index i)
{
    int k = s->A.row_start[i], end = s->A.row_start[i + 1];
    while (k < end && s->A.column[k] != i)
        k++;
    scalar shift = s->shift;
    if (k < end)
        s->value[k] += shift;
}
PM_MAP(shift_diagonal, edit_state, PM_WALKS_ROWS, pm_always);

typedef struct {
    int column;
    const scalar *factor;
    vector_block v;
} elementwise_state;

STEP void multiply_elements_row(const elementwise_state *s, pm_index i)
{
    s->v.values[s->column * s->v.next + i * s->v.step] *= s->factor[i];
}
PM_MAP(multiply_elements, elementwise_state, PM_BY_COLUMN, pm_always);

#endif
