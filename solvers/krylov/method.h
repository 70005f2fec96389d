/* What the Krylov methods share.
 *
 * A method runs in cycles. Each starts from a true residual r, scaled to about unit length, and
 * builds a correction e with Ae = r, until its own estimate of what is left meets a target, it
 * cannot go on, or its basis is full. Its scalars stay in the job's memory, and its steps decide
 * when to stop. What the correction is worth is for solvers/drive.c to judge. */
#ifndef PM_METHOD_H
#define PM_METHOD_H

#include "solvers/precond/scaling.h"
#include "sparse/operator.h"

typedef enum {
    CYCLE_RUNNING,
    CYCLE_ON_TARGET,
    CYCLE_BROKE_DOWN,
    CYCLE_ZERO_CURVATURE,
    CYCLE_DIVERGED
} cycle_outcome;

typedef struct {
    int outcome;
    int iterations;
    double estimate; /* of the residual's norm */
    double target;
    double ceiling; /* past this, rounding has swamped the residual that the cycle began with */
} cycle_progress;

/* The first three vectors are the same for all methods. The third is the method's own during a
 * cycle, and the driver's between cycles. */
enum { RESIDUAL, CORRECTION, SPARE };

typedef struct {
    pm_index rows;
    int restart;
    pm_scaling M;
    scalar *vectors;
    pm_index stride;
    void *scalars; /* the method's own */
    cycle_progress *progress;
    volatile int *stop_flag;
} pm_cycle;

STEP scalar *cycle_vector(const pm_cycle *cycle, pm_index number)
{
    return cycle->vectors + number * cycle->stride;
}

STEP bool is_running(const pm_cycle *cycle)
{
    return cycle->progress->outcome == CYCLE_RUNNING;
}

STEP void stop_cycle(const pm_cycle *cycle, cycle_outcome outcome)
{
    cycle->progress->outcome = outcome;
    *cycle->stop_flag = 1;
}

/* Counts an iteration, and stops if its estimate says so or if the method cannot go on. */
STEP void end_iteration(const pm_cycle *cycle, double estimate, bool can_go_on)
{
    cycle_progress progress = *cycle->progress;
    cycle->progress->iterations = progress.iterations + 1;
    cycle->progress->estimate = estimate;
    if (estimate <= progress.target)
        stop_cycle(cycle, CYCLE_ON_TARGET);
    else if (!(estimate <= progress.ceiling))
        stop_cycle(cycle, CYCLE_DIVERGED);
    else if (!can_go_on)
        stop_cycle(cycle, CYCLE_BROKE_DOWN);
}

/* Whether a coefficient came from a sound division, and can be divided by in turn. */
STEP bool is_usable(wide coefficient)
{
    return isfinite(real_part(coefficient)) && isfinite(imag_part(coefficient)) &&
           coefficient != make_wide(0, 0);
}

#ifndef __CUDACC__
typedef struct {
    pm_operator *A;
    pm_cycle cycle;
} pm_system;

typedef struct {
    const char *name;
    int products; /* in an iteration */
    /* Whether a cycle is at most `restart` iterations, which differ in the steps that they issue.
     */
    bool restarts;
    pm_index (*vectors)(int restart);
    size_t (*scalar_bytes)(int restart);
    /* Starts with r set and e zero. */
    void (*begin)(pm_job *job, const pm_cycle *cycle);
    void (*iterate)(pm_job *job, const void *system, int iteration);
    /* Completes e. */
    void (*end)(pm_job *job, const pm_cycle *cycle);
} pm_method;

extern const pm_method PM(cg), PM(bicgstab), PM(gmres);

/* y = Ax between two of the cycle's vectors; see pm_product for `with` and `sums`. */
static inline void multiply(pm_job *job, const pm_system *system, pm_index x, pm_index y,
                            const scalar *with, double *sums)
{
    const pm_cycle *cycle = &system->cycle;
    system->A->multiply(job, system->A,
                        &(pm_product){cycle_vector(cycle, x), cycle_vector(cycle, y), with, sums,
                                      &cycle->progress->outcome});
}
#endif

#endif
