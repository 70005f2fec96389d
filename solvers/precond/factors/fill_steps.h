#ifndef PM_FILL_STEPS_H
#define PM_FILL_STEPS_H

#include "runtime/step.h"
#include "solvers/precond/factors/pattern.h"

typedef struct {
    scalar *value;
    real mark;
    bool only_zeros;
} marking;

STEP void mark_entries_row(const marking *s, pm_index k)
{
    if (!s->only_zeros || is_zero(s->value[k]))
        s->value[k] = from_real(s->mark);
}
PM_MAP(mark_entries, marking, PM_PLAIN, pm_always);

typedef struct {
    pm_csr L, U;
} triangles;

/* A row of LU has at least as many entries as the longest row of U that goes into it. */
STEP void bound_fill_row(const triangles *s, pm_index i, double *sum)
{
    pm_index longest = 0;
    for (int k = s->L.row_start[i]; k < s->L.row_start[i + 1]; k++) {
        const int *start = s->U.row_start + s->L.column[k];
        longest = pm_max(longest, start[1] - start[0]);
    }
    sum[0] += (double)longest;
}
PM_REDUCTION(bound_fill, triangles, PM_WALKS_ROWS, pm_always, pm_nothing, 1, 0);

STEP void multiply_by_pivots_row(const pm_factors *f, pm_index k)
{
    scalar inverse = f->inverse_pivot[f->pattern.column[k]];
    f->l[k] = is_zero(inverse) ? inverse : f->l[k] * reciprocal(inverse);
}
PM_MAP(multiply_by_pivots, pm_factors, PM_PLAIN, pm_always);

/* Weights lie between 2 to the power of minus and plus this. */
enum { WEIGHT_RANGE = 60 };

typedef struct {
    pm_csr candidates;
    const scalar *inverse_pivot;
    scalar *weight;
    double least;
} weighing;

/* An entry weighs what it would in a matrix that is scaled to unit pivots. */
STEP void weigh_entries_row(const weighing *s, pm_index i)
{
    double of_row = sqrt(modulus(s->inverse_pivot[i]));
    for (int k = s->candidates.row_start[i]; k < s->candidates.row_start[i + 1]; k++) {
        int j = s->candidates.column[k];
        double weight =
            modulus(s->candidates.value[k]) * (of_row * sqrt(modulus(s->inverse_pivot[j])));
        s->weight[k] = from_real(j != i && weight < ldexp(1.0, WEIGHT_RANGE) ? (real)weight : 0);
    }
}
PM_MAP(weigh_entries, weighing, PM_WALKS_ROWS, pm_always);

STEP void count_heavy_row(const weighing *s, pm_index k, double *sum)
{
    sum[0] += real_part(s->weight[k]) >= s->least ? 1 : 0;
}
PM_REDUCTION(count_heavy, weighing, PM_SIMD, pm_always, pm_nothing, 1, 0);

#endif
