/* The smoother of a level, and the sizes of its rows. */
#ifndef PM_AMG_OPERAND_STEPS_H
#define PM_AMG_OPERAND_STEPS_H

#include "solvers/amg/level.h"
#include "sparse/distributed/border.h"

/* Jacobi divides by the sum of a row's moduli over this, or by the diagonal if that is more. Any
 * figure below 2 converges on every Hermitian definite matrix. */
#define RELAXATION 1.7

/* A row is left out if the rest of it is at most this share of its diagonal. */
#define MOST_LEFT_OUT_COUPLING 0.4

/* A diffusion's rows have moduli of up to twice the diagonal. Beyond this, scaling may help. */
#define MOST_BALANCED_MODULI 2.5

typedef struct {
    pm_csr A;
    bool finest;
    row_sizes sizes;
    scalar *damping;
    real *scale; /* 1 / the root of each diagonal's modulus; NULL takes A as it is */
    pm_csr border;
    real *ghost_scale;
} weighing;

/* A fault is counted from the end, so that the largest count is the first row. */
enum { COUPLED_ROWS, UNBALANCED_ROWS, ZERO_DIAGONAL_FROM_END, OVERFLOWED, WEIGHING_RESULTS };

/* hypot is slow, and is needed only where the square is out of range. */
STEP double modulus_of(scalar a)
{
    if (!PM_COMPLEX || imag_part(a) == 0)
        return fabs((double)real_part(a));
    double square = abs2(a);
    return square > DBL_MIN && square < DBL_MAX ? sqrt(square) : wide_abs(widen(a));
}

/* From the first weighing, whose damping is the reciprocal diagonal where a row is left out. */
STEP void find_scales_row(const weighing *s, pm_index i)
{
    double mass = s->sizes.mass[i];
    s->scale[i] = (real)sqrt(mass > 0 ? 1 / mass : modulus_of(s->damping[i]));
}
PM_MAP(find_scales, weighing, PM_PLAIN, pm_always);

STEP void weigh_rows_row(const weighing *s, pm_index i, double *sum)
{
    scalar diagonal = from_real(0);
    double moduli = 0;
    double scaled = 0;
    for (int k = s->A.row_start[i], end = s->A.row_start[i + 1]; k < end; k++) {
        scalar value = s->A.value[k];
        double modulus = modulus_of(value);
        if (s->A.column[k] == i)
            diagonal += value;
        moduli += modulus;
        if (s->scale)
            scaled += modulus * s->scale[s->A.column[k]];
    }
    for (int k = border_start(&s->border, i); k < border_start(&s->border, i + 1); k++) {
        double modulus = modulus_of(s->border.value[k]);
        moduli += modulus;
        if (s->scale)
            scaled += modulus * s->ghost_scale[s->border.column[k]];
    }
    if (s->finest)
        s->sizes.bulk[i] = moduli;
    double mass = modulus_of(diagonal);
    scaled = s->scale ? scaled * sqrt(mass) : moduli;
    /* A part of a singular matrix that has become one unknown leaves a row of rounding errors. */
    bool is_noise = mass <= (s->finest ? 0 : NOISE * s->sizes.bulk[i]);
    bool is_coupled = !is_noise && pm_larger(moduli, scaled) > (1 + MOST_LEFT_OUT_COUPLING) * mass;
    double divisor = pm_larger(mass, scaled * (1 / RELAXATION));
    wide phase = wide_conjugate(widen(diagonal)) / mass;
    s->damping[i] = is_noise ? from_real(0) : narrow(phase / divisor);
    s->sizes.mass[i] = is_coupled ? (real)mass : 0;
    sum[COUPLED_ROWS] += is_coupled;
    sum[UNBALANCED_ROWS] += is_coupled && moduli > MOST_BALANCED_MODULI * mass;
    if (is_noise && s->finest)
        sum[ZERO_DIAGONAL_FROM_END] =
            pm_larger(sum[ZERO_DIAGONAL_FROM_END], (double)(s->A.rows - i));
    if (!isfinite(moduli) || !is_finite(s->damping[i]))
        sum[OVERFLOWED] = 1;
}
PM_REDUCTION(weigh_rows, weighing, PM_WALKS_ROWS, pm_always, pm_nothing, 2, 2);

typedef struct {
    pm_csr R;
    const double *fine;
    double *coarse;
} bulk_state;

STEP void restrict_bulk_row(const bulk_state *s, pm_index unknown)
{
    double bulk = 0;
    for (int k = s->R.row_start[unknown]; k < s->R.row_start[unknown + 1]; k++)
        bulk += (s->R.value ? abs2(s->R.value[k]) : 1) * s->fine[s->R.column[k]];
    s->coarse[unknown] = bulk;
}
PM_MAP(restrict_bulk, bulk_state, PM_WALKS_ROWS, pm_always);

#endif
