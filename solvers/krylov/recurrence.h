/* Pieces that the steps of several methods share. */
#ifndef PM_RECURRENCE_H
#define PM_RECURRENCE_H

#include "solvers/krylov/method.h"

/* A step on the method's scalars alone, whose body is name_once(s); see run_once. It runs as a
 * reduction's `end`, so no thread's `begin` can see what it changes. */
#define PM_SCALAR_STEP(name, State, begin)                                                         \
    STEP void name##_end(const State *s, const double *total)                                      \
    {                                                                                              \
        (void)total;                                                                               \
        name##_once(s);                                                                            \
    }                                                                                              \
    PM_DEFINE_STEP(name, State, PM_PLAIN, begin, ((void)s, (void)i), name##_end, 1, 0)

/* 0 if it does not exist, so that a step with this coefficient does no harm. */
STEP scalar quotient_or_zero(wide numerator, wide denominator)
{
    scalar quotient = narrow(numerator / denominator);
    return is_finite(quotient) ? quotient : from_real(0);
}

/* For rho = shadow'r, with a shadow of about unit length; bicgstab_find_beta has the reason. */
STEP bool is_above_rounding(wide rho, double residual)
{
    return PM_DOUBLE || wide_abs(rho) > REAL_EPSILON * residual;
}

STEP scalar precondition_adjoint(const pm_scaling *M, pm_index i, scalar value)
{
    return conjugate(M->factors ? M->factors[i] : (scalar)M->uniform) * value;
}

STEP double real_dot(scalar a, scalar b)
{
    double sum = (double)real_part(a) * real_part(b);
    return PM_COMPLEX ? sum + (double)imag_part(a) * imag_part(b) : sum;
}

/* These sums over two vectors give the norm of any real combination of them. So a residual whose
 * coefficients come from the same pass has its norm at once, and is formed in the next pass. */
enum { GRAM_FIRST, GRAM_MIXED, GRAM_SECOND, GRAM_SUMS };

STEP void add_to_gram(double *sum, scalar first, scalar second)
{
    sum[GRAM_FIRST] += abs2(first);
    sum[GRAM_MIXED] += real_dot(first, second);
    sum[GRAM_SECOND] += abs2(second);
}

STEP double combination_norm(const double *gram, double of_first, double of_second)
{
    double square = of_first * (of_first * gram[GRAM_FIRST] + 2 * of_second * gram[GRAM_MIXED]) +
                    of_second * (of_second * gram[GRAM_SECOND]);
    return sqrt(fabs(square));
}

#endif
