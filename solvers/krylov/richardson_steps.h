/* Richardson's iteration, e += Mr, which with Jacobi's M is Jacobi's method. */
#ifndef PM_RICHARDSON_STEPS_H
#define PM_RICHARDSON_STEPS_H

#include "solvers/krylov/method.h"

enum { RICHARDSON_Z = SPARE, RICHARDSON_Q, RICHARDSON_VECTORS };

typedef struct {
    pm_cycle cycle;
    scalar *r, *e, *z, *q;
    const scalar *unscaled; /* what the cycle's scaling turns into Mr */
} richardson_state;

STEP void richardson_begin_row(const richardson_state *s, pm_index i)
{
    s->z[i] = precondition(&s->cycle.M, i, s->r[i]);
}
PM_MAP(richardson_begin, richardson_state, PM_SIMD, pm_always);

STEP bool richardson_is_running(const richardson_state *s)
{
    return is_running(&s->cycle);
}

STEP void richardson_update_row(const richardson_state *s, pm_index i, double *sum)
{
    scalar r = s->r[i] - s->q[i];
    s->e[i] += precondition(&s->cycle.M, i, s->unscaled[i]);
    s->z[i] = precondition(&s->cycle.M, i, r);
    s->r[i] = r;
    sum[0] += abs2(r);
}

STEP void richardson_finish(const richardson_state *s, const double *total)
{
    end_iteration(&s->cycle, sqrt(total[0]), true);
}
PM_REDUCTION(richardson_update, richardson_state, PM_SIMD, richardson_is_running, richardson_finish,
             1, 0);

#endif
