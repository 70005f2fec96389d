/* The stopping test of mixed-precision refinement. */
#ifndef PM_MIXED_STEPS_H
#define PM_MIXED_STEPS_H

#include "runtime/scalar.h"
#include "runtime/step.h"

#if PM_DOUBLE
typedef struct {
    int column;
    const scalar *X, *R;
    pm_index X_ld, R_ld;
    double tolerance;
    int *is_unfinished; /* is set if any column's residual is too large for its solution */
} residual_test_state;

STEP void test_residual_row(const residual_test_state *s, pm_index i, double *largest)
{
    largest[0] = pm_larger(largest[0], largest_part(s->R[i + s->column * s->R_ld]));
    largest[1] = pm_larger(largest[1], largest_part(s->X[i + s->column * s->X_ld]));
}

STEP void judge_column(const residual_test_state *s, const double *largest)
{
    if (!(largest[0] <= s->tolerance * largest[1]) || !isfinite(largest[1]))
        *s->is_unfinished = 1;
}
PM_REDUCTION(test_residual, residual_test_state, PM_BY_COLUMN, pm_always, judge_column, 0, 2);
#endif

#endif
