#ifndef PM_NORM_STEPS_H
#define PM_NORM_STEPS_H

#include "blas1/norm.h"
#include "runtime/step.h"

typedef struct {
    const scalar *x;
    pm_index stride;
} norm_state;

STEP void norm_unit_row(const norm_state *s, pm_index i, double *sum)
{
    add_to_norm(sum, s->x[i]);
}
PM_REDUCTION(norm_unit, norm_state, PM_SIMD, pm_always, pm_nothing, NORM_SUMS, 0);

STEP void norm_strided_row(const norm_state *s, pm_index i, double *sum)
{
    add_to_norm(sum, s->x[i * s->stride]);
}
PM_REDUCTION(norm_strided, norm_state, PM_PLAIN, pm_always, pm_nothing, NORM_SUMS, 0);

#endif
