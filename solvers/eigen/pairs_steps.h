/* Steps on each column of a block. */
#ifndef PM_EIGEN_PAIRS_STEPS_H
#define PM_EIGEN_PAIRS_STEPS_H

#include "blas1/norm.h"
#include "runtime/step.h"

/* With c the norms of A's rows: ||r||^2, the sum of |c x|^2 and that of c |x|^2, all for A divided
 * by its scale. */
enum { RESIDUAL_SQUARES, WEIGHTED_SQUARES, WEIGHTED_FORM, PAIR_SUMS };

typedef struct {
    int column;
    pm_index stride;
    const scalar *X, *AX;
    scalar *R;
    const real *row_norms;
    const double *values;
    double *sums;  /* PAIR_SUMS for each column */
    double shrink; /* 1 / the scale */
    real sign;     /* -1 if AX holds -AX */
    real value;
} residual_state;

STEP bool pick_pair(residual_state *s)
{
    s->X += s->column * s->stride;
    s->AX += s->column * s->stride;
    s->R += s->column * s->stride;
    s->value = (real)s->values[s->column];
    return true;
}

STEP void pair_residuals_row(const residual_state *s, pm_index i, double *sum)
{
    scalar r = s->sign * s->AX[i] - s->value * s->X[i];
    double re = real_part(r) * s->shrink;
    double im = imag_part(r) * s->shrink;
    double weighted = s->row_norms[i] * abs2(s->X[i]);
    s->R[i] = r;
    sum[RESIDUAL_SQUARES] += re * re + im * im;
    sum[WEIGHTED_SQUARES] += s->row_norms[i] * weighted;
    sum[WEIGHTED_FORM] += weighted;
}

STEP void store_pair_sums(const residual_state *s, const double *total)
{
    for (int k = 0; k < PAIR_SUMS; k++)
        s->sums[s->column * PAIR_SUMS + k] = total[k];
}
PM_REDUCTION(pair_residuals, residual_state, PM_SIMD | PM_BY_COLUMN, pick_pair, store_pair_sums,
             PAIR_SUMS, 0);

typedef struct {
    int column;
    pm_index stride;
    scalar *x;
    double *norms;
    double factor;
} normalising;

STEP bool pick_column(normalising *s)
{
    s->x += s->column * s->stride;
    return true;
}

STEP void measure_columns_row(const normalising *s, pm_index i, double *sum)
{
    add_to_norm(sum, s->x[i]);
}

STEP void store_norm(const normalising *s, const double *total)
{
    s->norms[s->column] = read_norm(total);
}
PM_REDUCTION(measure_columns, normalising, PM_SIMD | PM_BY_COLUMN, pick_column, store_norm,
             NORM_SUMS, 0);

STEP bool pick_factor(normalising *s)
{
    double norm = s->norms[s->column];
    s->factor = norm >= DBL_MIN && norm <= DBL_MAX ? 1 / norm : 0;
    return pick_column(s);
}

STEP void scale_columns_row(const normalising *s, pm_index i)
{
    scalar scaled = narrow(widen(s->x[i]) * s->factor);
    s->x[i] = s->factor > 0 ? scaled : from_real(0);
}
PM_MAP(scale_columns, normalising, PM_SIMD | PM_BY_COLUMN, pick_factor);

#endif
