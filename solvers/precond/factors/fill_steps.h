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

/* Weights lie between 2 to the power of minus and plus this. */
enum { WEIGHT_RANGE = 60 };

typedef struct {
    pm_csr candidates;
    pm_factors factors;
    scalar *weight;
    double least;
} weighing;

/* An entry weighs what it would in the factors of a matrix scaled to unit pivots. */
STEP void weigh_entries_row(const weighing *s, pm_index row)
{
    const pm_factors *f = &s->factors;
    for (int k = s->candidates.row_start[row]; k < s->candidates.row_start[row + 1]; k++) {
        int column = s->candidates.column[k];
        int i = (int)pm_max(row, column);
        int j = (int)pm_min(row, column);
        double weight = 0;
        if (i != j)
            weight = modulus((column < row ? f->l : f->w)[find_entry(&f->pattern, i, j)]) *
                     sqrt(modulus(f->inverse_pivot[i]) / modulus(f->inverse_pivot[j]));
        s->weight[k] = from_real(weight < ldexp(1.0, WEIGHT_RANGE) ? (real)weight : 0);
    }
}
PM_MAP(weigh_entries, weighing, PM_WALKS_ROWS, pm_always);

STEP void count_heavy_row(const weighing *s, pm_index k, double *sum)
{
    sum[0] += real_part(s->weight[k]) >= s->least ? 1 : 0;
}
PM_REDUCTION(count_heavy, weighing, PM_PLAIN, pm_always, pm_nothing, 1, 0);

#endif
