/* The values of the factors on a given pattern: one row kernel, run exactly or in sweeps. */
#ifndef PM_ELIMINATION_H
#define PM_ELIMINATION_H

#include "solvers/precond/factors/pivots.h"
#include "solvers/precond/factors/triangle.h"

typedef struct {
    pm_csr A;
    pivot_rule rule;
    pm_factors factors;
    /* Where a row finds the rows before it: the same factors if they are to be exact, and otherwise
     * those of the previous sweep. */
    pm_factors earlier;
    pm_triangle order; /* for exact factors */
} elimination;

/* Copies row i and column i of A, as far as the pattern has room. */
STEP void gather_row(const elimination *s, int i)
{
    const pm_factors *f = &s->factors;
    entry_range given = entries_on(&s->A, i, BOTH_SIDES);
    for (int k = f->pattern.row_start[i], end = f->pattern.row_start[i + 1]; k < end; k++) {
        int j = f->pattern.column[k];
        while (given.first < given.end && s->A.column[given.first] < j)
            given.first++;
        bool found = given.first < given.end && s->A.column[given.first] == j;
        if (f->symmetry == UNSYMMETRIC)
            f->w[k] =
                value_or_zero(&s->A, find_mirror(&s->A, i, j, given.first - s->A.row_start[i]));
        f->l[k] = found ? s->A.value[given.first++] : from_real(0);
    }
}

/* Entry k of row i, in L D and W D, less what the entries before it contribute. */
STEP void reduce_entry(const elimination *s, int first, int k, bool unsymmetric)
{
    const pm_factors *f = &s->factors;
    const pm_factors *earlier = &s->earlier;
    entry_range own = {first, k};
    entry_range other = entries_on(&f->pattern, f->pattern.column[k], BOTH_SIDES);
    scalar l = f->l[k];
    scalar w = f->w[k];
    while (previous_common(f->pattern.column, &own, &other)) {
        l -= f->l[own.end] * w_at(earlier, other.end);
        if (unsymmetric)
            w -= f->w[own.end] * earlier->l[other.end];
    }
    f->l[k] = has_entry(f, k, BELOW) ? l : from_real(0);
    if (unsymmetric)
        f->w[k] = has_entry(f, k, ABOVE) ? w : from_real(0);
}

/* Exact factors are lost once a row fails, so the rows that need it save their work. */
STEP bool follows_failure(const elimination *s, entry_range row)
{
    const pm_factors *f = &s->factors;
    return f->inverse_pivot == s->earlier.inverse_pivot && row.first < row.end &&
           is_zero(f->inverse_pivot[f->pattern.column[row.end - 1]]);
}

/* Turns a gathered row into row i of L and W, and its pivot. */
STEP void eliminate_row(const elimination *s, int i)
{
    const pm_factors *f = &s->factors;
    entry_range row = entries_on(&f->pattern, i, BOTH_SIDES);
    bool unsymmetric = f->symmetry == UNSYMMETRIC;
    scalar reduction = from_real(0);
    double size = 0;
    if (follows_failure(s, row)) {
        f->inverse_pivot[i] = from_real(0);
        return;
    }
    for (int k = row.first; k < row.end; k++)
        reduce_entry(s, row.first, k, unsymmetric);
    for (int k = row.first; k < row.end; k++) {
        scalar inverse = s->earlier.inverse_pivot[f->pattern.column[k]];
        scalar l = f->l[k] * inverse;
        scalar term = l * w_at(f, k);
        reduction += term;
        size += largest_part(term);
        if (unsymmetric)
            f->w[k] *= inverse;
        f->l[k] = l;
    }
    f->inverse_pivot[i] = invert_pivot(&s->rule, &s->A, i, reduction, size);
}

#ifndef __CUDACC__
/* This and the next leave an inverse pivot of 0 in each row that fails. */
void PM(eliminate)(pm_job *job, const pm_csr *A, pivot_rule rule, const pm_factors *f,
                   const pm_triangle *below);

/* So many sweeps over all rows at once, starting from A's own entries. */
void PM(sweep_factors)(pm_job *job, const pm_csr *A, pivot_rule rule, const pm_factors *f,
                       int sweeps);

/* The first row that failed, or -1. If `sign` is not 0, the pivots take that sign. Waits. */
int PM(review_pivots)(pm_job *job, const pm_factors *f, int sign);

/* Incomplete sparse approximate inverses: I + L and I + W are the identity on the pattern when
 * multiplied from the left by the result's. It goes to PM(release_values). */
pm_factors PM(approximate_inverses)(pm_job *job, const pm_factors *f);
#endif

#endif
