#ifndef PM_ELIMINATION_STEPS_H
#define PM_ELIMINATION_STEPS_H

#include "runtime/step.h"
#include "solvers/precond/factors/elimination.h"

STEP void sweep_factor_row(const elimination *s, pm_index i)
{
    gather_row(s, (int)i);
    eliminate_row(s, (int)i);
}
PM_MAP(sweep_factor, elimination, PM_WALKS_ROWS, pm_always);

typedef struct {
    scalar *inverse_pivot;
    int rows, sign;
} pivot_review;

/* The maximum counts the first bad row from the end. */
STEP void review_pivot_row(const pivot_review *s, pm_index i, double *sum)
{
    scalar inverse = s->inverse_pivot[i];
    if (is_zero(inverse) || !is_finite(inverse))
        sum[0] = pm_larger(sum[0], (double)(s->rows - i));
    if (s->sign)
        s->inverse_pivot[i] = from_real((real)(s->sign * modulus(inverse)));
}
PM_REDUCTION(review_pivot, pivot_review, PM_PLAIN, pm_always, pm_nothing, 0, 1);

typedef struct {
    pm_csr T;
    scalar *inverse; /* starts at 0 */
} triangle_inversion;

/* From the diagonal outwards: n_ij = -t_ij - sum over k > j of n_ik t_kj. */
STEP void invert_on_pattern_row(const triangle_inversion *s, pm_index i)
{
    const pm_csr *T = &s->T;
    for (int first = T->row_start[i], k = T->row_start[i + 1] - 1; k >= first; k--) {
        entry_range own = {first, k};
        entry_range other = entries_on(T, T->column[k], BOTH_SIDES);
        scalar n = s->inverse[k] - T->value[k];
        s->inverse[k] = n;
        while (previous_common(T->column, &own, &other))
            s->inverse[own.end] -= n * T->value[other.end];
    }
}
PM_MAP(invert_on_pattern, triangle_inversion, PM_WALKS_ROWS, pm_always);

#endif
