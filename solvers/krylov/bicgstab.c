#include "solvers/krylov/bicgstab_steps.h"

static bicgstab_state state_of(const pm_cycle *cycle)
{
    return (bicgstab_state){.cycle = *cycle,
                            .scalars = cycle->scalars,
                            .r = cycle_vector(cycle, RESIDUAL),
                            .e = cycle_vector(cycle, CORRECTION),
                            .y = cycle_vector(cycle, BICGSTAB_Y),
                            .v = cycle_vector(cycle, BICGSTAB_V),
                            .z = cycle_vector(cycle, BICGSTAB_Z),
                            .t = cycle_vector(cycle, BICGSTAB_T),
                            .shadow = cycle_vector(cycle, BICGSTAB_SHADOW)};
}

static pm_index vectors(PM_UNUSED int restart)
{
    return BICGSTAB_VECTORS;
}

static size_t scalar_bytes(PM_UNUSED int restart)
{
    return sizeof(bicgstab_scalars);
}

static void begin(pm_job *job, const pm_cycle *cycle)
{
    bicgstab_state s = state_of(cycle);
    pm_run(job, &bicgstab_begin, cycle->rows, &s);
}

static void iterate(pm_job *job, const void *system, PM_UNUSED int iteration)
{
    bicgstab_state s = state_of(&((const pm_system *)system)->cycle);
    pm_run(job, &bicgstab_direction, s.cycle.rows, &s);
    multiply(job, system, BICGSTAB_Y, BICGSTAB_V, s.shadow, s.scalars->of_v);
    pm_run(job, &bicgstab_half, s.cycle.rows, &s);
    multiply(job, system, BICGSTAB_Z, BICGSTAB_T, s.r, s.scalars->of_t);
    pm_run(job, &bicgstab_update, s.cycle.rows, &s);
}

static void end(pm_job *job, const pm_cycle *cycle)
{
    bicgstab_state s = state_of(cycle);
    pm_run(job, &bicgstab_end, cycle->rows, &s);
}

const pm_method PM(bicgstab) = {"BiCGSTAB", 2, false, vectors, scalar_bytes, begin, iterate, end};
