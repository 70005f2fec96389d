#include "solvers/krylov/cg_steps.h"

static cg_state state_of(const pm_cycle *cycle)
{
    return (cg_state){.cycle = *cycle,
                      .scalars = cycle->scalars,
                      .r = cycle_vector(cycle, RESIDUAL),
                      .e = cycle_vector(cycle, CORRECTION),
                      .p = cycle_vector(cycle, CG_P),
                      .q = cycle_vector(cycle, CG_Q)};
}

static pm_index vectors(PM_UNUSED int restart)
{
    return CG_VECTORS;
}

static size_t scalar_bytes(PM_UNUSED int restart)
{
    return sizeof(cg_scalars);
}

static void begin(pm_job *job, const pm_cycle *cycle)
{
    cg_state s = state_of(cycle);
    pm_run(job, &cg_begin, cycle->rows, &s);
}

static void iterate(pm_job *job, const void *system, PM_UNUSED int iteration)
{
    cg_state s = state_of(&((const pm_system *)system)->cycle);
    pm_run(job, &cg_direction, s.cycle.rows, &s);
    multiply(job, system, CG_P, CG_Q, s.p, s.scalars->curvature);
    pm_run(job, &cg_update, s.cycle.rows, &s);
}

static void end(pm_job *job, const pm_cycle *cycle)
{
    cg_state s = state_of(cycle);
    pm_run(job, &cg_end, cycle->rows, &s);
}

const pm_method PM(cg) = {"CG", 1, false, vectors, scalar_bytes, begin, iterate, end};
