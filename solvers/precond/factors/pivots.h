/* What becomes of a pivot, in all factorizations alike. */
#ifndef PM_PIVOTS_H
#define PM_PIVOTS_H

#include "solvers/precond/factors/pattern.h"

typedef struct {
    factor_symmetry symmetry;
    bool definite;  /* a pivot must have the sign of its diagonal entry */
    double shift;   /* moves each pivot away from zero by this many times its row's scale */
    double largest; /* of A's entries, and not 0: the scale of a row of zeros */
} pivot_rule;

/* A definite matrix is measured by its diagonal, so that scaling it changes nothing. */
STEP double row_scale(const pivot_rule *rule, const pm_csr *A, int row, scalar diagonal)
{
    double scale =
        rule->definite && !is_zero(diagonal) ? modulus(diagonal) : largest_in_row(A, row);
    return scale > 0 ? scale : rule->largest;
}

STEP scalar direction_of(scalar a)
{
    double length = modulus(a);
    return length > 0 ? narrow(make_wide(real_part(a) / length, imag_part(a) / length))
                      : from_real(1);
}

/* The inverse of a_ii - reduction, or 0 if only a larger shift can help. `size` sums the terms of
 * the reduction by magnitude. A pivot that is lost in their rounding takes its row's scale. */
STEP scalar invert_pivot(const pivot_rule *rule, const pm_csr *A, int row, scalar reduction,
                         double size)
{
    scalar diagonal = diagonal_of(A, row);
    if (rule->symmetry == W_IS_CONJUGATE_L) {
        diagonal = from_real(real_part(diagonal));
        reduction = from_real(real_part(reduction));
    }
    scalar pivot = diagonal - reduction;
    if (!is_finite(pivot))
        return from_real(0);
    if (rule->shift > 0)
        pivot += from_real((real)(rule->shift * row_scale(rule, A, row, diagonal))) *
                 direction_of(is_zero(diagonal) ? pivot : diagonal);
    if (largest_part(pivot) <= 4 * REAL_EPSILON * size)
        pivot = from_real((real)row_scale(rule, A, row, diagonal)) * direction_of(diagonal);
    bool flipped = !is_zero(diagonal) && (real_part(pivot) < 0) != (real_part(diagonal) < 0);
    scalar inverse = reciprocal(pivot);
    return (rule->definite && flipped) || !is_finite(inverse) ? from_real(0) : inverse;
}

/* False once the diagonal dominates so far that more cannot help. A bad pivot ends an attempt early
 * and needs little, so the shift creeps up. Growth costs a whole attempt and needs more. */
STEP bool raise_shift(pivot_rule *rule, bool against_growth, int longest_row)
{
    if (rule->shift > 2.0 * longest_row + 2)
        return false;
    rule->shift = fmax(rule->shift, 1.0 / 2048) * (against_growth ? 8 : 2);
    return true;
}

#endif
