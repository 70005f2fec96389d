/* These take CSR with sorted rows. */
#ifndef PM_EIGEN_HERMITIAN_STEPS_H
#define PM_EIGEN_HERMITIAN_STEPS_H

#include "runtime/step.h"
#include "sparse/entries.h"

typedef struct {
    pm_csr A;
    double scale;
    real *row_norms;
    double shift;
    pm_csr_draft diagonal;
} hermitian_state;

STEP scalar entry_at(const pm_csr *A, int row, int column)
{
    int k = pm_place_of(A, row, column);
    return k < 0 ? from_real(0) : A->value[k];
}

/* A maximum starts at 0, so Gershgorin's bound is told by its depth below this, in units of the
 * scale. */
#define ABOVE_ALL_DISCS 2.0

/* COUPLING adds, for each row, the sum of the other entries over that of their moduli. */
enum { UNFIT_DIAGONALS, COUPLING, DEPTH, PROFILE_RESULTS };

STEP void profile_rows_row(const hermitian_state *s, pm_index row, double *sum)
{
    double squares = 0;
    double radius = 0;
    double diagonal = 0;
    double coupling = 0;
    for (int k = s->A.row_start[row]; k < s->A.row_start[row + 1]; k++) {
        wide value = widen(s->A.value[k]) / s->scale;
        double size = wide_abs(value);
        squares += size * size;
        radius += s->A.column[k] == row ? 0 : size;
        coupling += s->A.column[k] == row ? 0 : real_part(value);
        diagonal += s->A.column[k] == row ? real_part(value) : 0;
    }
    s->row_norms[row] = (real)sqrt(squares);
    sum[UNFIT_DIAGONALS] += diagonal < 0 || (diagonal == 0 && radius > 0);
    sum[COUPLING] += radius > 0 ? coupling / radius : 0;
    sum[DEPTH] = pm_larger(sum[DEPTH], ABOVE_ALL_DISCS - (diagonal - radius));
}
PM_REDUCTION(profile_rows, hermitian_state, PM_WALKS_ROWS, pm_always, pm_nothing, 2, 1);

/* The maximum counts the first entry that differs from its mirror image, from the end. */
STEP void compare_mirrors_row(const hermitian_state *s, pm_index stretch, double *sum)
{
    const pm_csr *A = &s->A;
    for (pm_cursor at = pm_stretch(A, stretch); pm_has_entry(A, &at); at.k++) {
        int column = A->column[at.k];
        double skew = largest_part(A->value[at.k] - conjugate(entry_at(A, column, at.row)));
        if (skew > 0 &&
            skew / s->scale >
                32 * REAL_EPSILON * sqrt((double)s->row_norms[at.row] * s->row_norms[column]))
            sum[0] = pm_larger(sum[0], A->entries - at.k);
    }
}
PM_REDUCTION(compare_mirrors, hermitian_state, PM_PLAIN, pm_always, pm_nothing, 0, 1);

/* A semidefinite matrix whose diagonal is raised by this share looks definite to a preconditioner.
 */
#define DIAGONAL_LIFT (256 * REAL_EPSILON)

STEP void list_shifts_row(const hermitian_state *s, pm_index row)
{
    s->diagonal.row_start[row] = (int)row;
    if (row == s->A.rows)
        return;
    double size = fabs((double)real_part(entry_at(&s->A, (int)row, (int)row))) + fabs(s->shift);
    s->diagonal.column[row] = (int)row;
    s->diagonal.value[row] =
        from_real((real)(DIAGONAL_LIFT * (size > 0 ? size : s->scale) - s->shift));
}
PM_MAP(list_shifts, hermitian_state, PM_PLAIN, pm_always);

#endif
