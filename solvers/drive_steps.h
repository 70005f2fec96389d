/* The steps around a cycle. */
#ifndef PM_DRIVE_STEPS_H
#define PM_DRIVE_STEPS_H

#include "blas1/norm.h"
#include "runtime/mixing.h"
#include "solvers/krylov/method.h"

typedef struct {
    const scalar *first, *second;
} vector_pair;

enum { PAIR_SUMS = 2 * NORM_SUMS };

STEP void two_norms_row(const vector_pair *s, pm_index i, double *sum)
{
    add_to_norm(sum, s->first[i]);
    add_to_norm(sum + NORM_SUMS, s->second[i]);
}
PM_REDUCTION(two_norms, vector_pair, PM_SIMD, pm_always, pm_nothing, PAIR_SUMS, 0);

/* A step of one row moves these few numbers sooner than a copy would. */
typedef struct {
    cycle_progress *stored;
    cycle_progress start;
} progress_access;

STEP void set_progress_row(const progress_access *s, pm_index i)
{
    s->stored[i] = s->start;
}
PM_MAP(set_progress, progress_access, PM_PLAIN, pm_always);

enum { OUTCOME, ITERATIONS, ESTIMATE, PROGRESS_SUMS };

STEP void get_progress_row(const progress_access *s, pm_index i, double *sum)
{
    sum[OUTCOME] += s->stored[i].outcome;
    sum[ITERATIONS] += s->stored[i].iterations;
    sum[ESTIMATE] += s->stored[i].estimate;
}
PM_REDUCTION(get_progress, progress_access, PM_PLAIN, pm_always, pm_nothing, PROGRESS_SUMS, 0);

/* Between the caller's scale and a cycle's. The factor is a power of two, so it rounds nothing. */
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

/* What rounding might add to each element, with signs that have no pattern. */
STEP void draw_rounding_row(const rescaling *s, pm_index i)
{
    scalar *x = cycle_vector(&s->cycle, SPARE) + i;
    *x = narrow(widen(*x) * (pm_random(i) < 0 ? -s->factor : s->factor));
}
PM_MAP(draw_rounding, rescaling, PM_PLAIN, pm_always);

/* One step of the power method: y = factor x, or a start with no pattern if x is NULL. */
typedef struct {
    const scalar *x;
    scalar *y;
    double factor;
} power_step;

STEP void rescale_row(const power_step *s, pm_index i)
{
    s->y[i] = s->x ? narrow(widen(s->x[i]) * s->factor) : from_real((real)pm_random(i));
}
PM_MAP(rescale, power_step, PM_PLAIN, pm_always);

#endif
