/* Between the caller's scale and a cycle's. The factors are powers of two, so they round nothing.
 */
#ifndef PM_DRIVE_STEPS_H
#define PM_DRIVE_STEPS_H

#include "solvers/krylov/method.h"

typedef struct {
    pm_cycle cycle;
    double factor;
    const scalar *x;
} rescaling;

STEP void open_cycle_row(const rescaling *s, pm_index i)
{
    scalar *r = cycle_vector(&s->cycle, RESIDUAL);
    r[i] = narrow(widen(r[i]) * s->factor);
    cycle_vector(&s->cycle, CORRECTION)[i] = from_real(0);
}
PM_MAP(open_cycle, rescaling, PM_SIMD, pm_always);

STEP void propose_row(const rescaling *s, pm_index i)
{
    wide correction = widen(cycle_vector(&s->cycle, CORRECTION)[i]) * s->factor;
    cycle_vector(&s->cycle, SPARE)[i] = narrow(widen(s->x[i]) + correction);
}
PM_MAP(propose, rescaling, PM_SIMD, pm_always);

#endif
