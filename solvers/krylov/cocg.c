/* In real arithmetic COCG is CG, and the catalogue says so. */
#include "solvers/krylov/cocg_steps.h"
#include "solvers/krylov/methods.h"

#if PM_COMPLEX
static void describe(const pm_system *system, const pm_cycle *cycle, int iteration, void *state)
{
    PM(cg).describe(system, cycle, iteration, state);
}

static pm_index vectors(const pm_system *system)
{
    return PM(cg).vectors(system);
}

static size_t scalar_bytes(const pm_system *system)
{
    return PM(cg).scalar_bytes(system);
}

/* With a general M, rho comes from the turn alone, and the other steps are CG's own. */
static void begin(pm_job *job, const pm_system *system)
{
    run_step(job, system, system->M ? &cg_begin : &cocg_begin);
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    PM(apply_M)(job, system, (cycle_product){.x = RESIDUAL, .y = CG_Z});
    if (system->M)
        run_step(job, system, &cocg_overlap);
    run_step(job, system, system->M ? &cocg_turn : &cg_direction);
    PM(multiply)(job, system, (cycle_product){.x = CG_P, .y = CG_Q});
    run_step(job, system, &cocg_curvature);
    run_step(job, system, system->M ? &cg_update : &cocg_update);
}

static void end(pm_job *job, const pm_system *system)
{
    PM(cg).end(job, system);
}

const pm_method PM(cocg) = {"COCG", 1, 0, vectors, scalar_bytes, describe, begin, iterate, end, 0};
#endif
