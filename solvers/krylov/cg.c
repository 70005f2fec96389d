#include "solvers/krylov/cg_steps.h"

static void describe(PM_UNUSED const pm_system *system, const pm_cycle *cycle,
                     PM_UNUSED int iteration, void *state)
{
    *(cg_state *)state = (cg_state){.cycle = *cycle,
                                    .scalars = cycle->scalars,
                                    .r = cycle_vector(cycle, RESIDUAL),
                                    .e = cycle_vector(cycle, CORRECTION),
                                    .p = cycle_vector(cycle, CG_P),
                                    .q = cycle_vector(cycle, CG_Q)};
}

static pm_index vectors(const pm_system *system)
{
    return system->M ? CG_Z + 1 : CG_Z;
}

static size_t scalar_bytes(PM_UNUSED const pm_system *system)
{
    return sizeof(cg_scalars);
}

static void begin(pm_job *job, const pm_system *system)
{
    run_step(job, system, &cg_begin);
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    PM(apply_M)(job, system,
                (cycle_product){RESIDUAL, CG_Z, true, CG_Q, .sums = offsetof(cg_scalars, overlap)});
    run_step(job, system, system->M ? &cg_turn : &cg_direction);
    PM(multiply)(job, system,
                 (cycle_product){CG_P, CG_Q, true, CG_P, .sums = offsetof(cg_scalars, curvature)});
    run_step(job, system, &cg_update);
}

static void end(pm_job *job, const pm_system *system)
{
    run_step(job, system, &cg_end);
}

const pm_method PM(cg) = {
    "CG", 1, METHOD_NEEDS_HERMITIAN_M, vectors, scalar_bytes, describe, begin, iterate, end, 0};
