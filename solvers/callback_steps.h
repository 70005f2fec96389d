#ifndef PM_CALLBACK_STEPS_H
#define PM_CALLBACK_STEPS_H

#include "sparse/operator.h"

/* r holds Ax. */
STEP void subtract_from_b_row(const pm_residual *s, pm_index i)
{
    s->r[i] = s->b[i] - s->r[i];
}
PM_MAP(subtract_from_b, pm_residual, PM_SIMD, pm_always);

#endif
