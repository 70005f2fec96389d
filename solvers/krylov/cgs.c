#include "solvers/krylov/cgs_steps.h"
#include "solvers/krylov/methods.h"

static void describe(const pm_system *system, const pm_cycle *cycle, PM_UNUSED int iteration,
                     void *state)
{
    *(cgs_state *)state = (cgs_state){.cycle = *cycle,
                                      .scalars = cycle->scalars,
                                      .r = cycle_vector(cycle, RESIDUAL),
                                      .e = cycle_vector(cycle, CORRECTION),
                                      .p = cycle_vector(cycle, CGS_P),
                                      .q = cycle_vector(cycle, CGS_Q),
                                      .u_plus_q = cycle_vector(cycle, CGS_SUM),
                                      .v = cycle_vector(cycle, CGS_V),
                                      .shadow = cycle_vector(cycle, CGS_SHADOW),
                                      .z = cycle_vector(cycle, system->M ? CGS_SUM : RESIDUAL)};
}

static pm_index vectors(PM_UNUSED const pm_system *system)
{
    return CGS_VECTORS;
}

static size_t scalar_bytes(PM_UNUSED const pm_system *system)
{
    return sizeof(cgs_scalars);
}

static void begin(pm_job *job, const pm_system *system)
{
    clear_vectors(job, system, CGS_P, CGS_SUM - CGS_P);
    copy_residual(job, system, CGS_SHADOW);
    run_once(job, system, &cgs_start, 0);
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    PM(apply_M)(job, system, (cycle_product){.x = RESIDUAL, .y = CGS_SUM});
    run_step(job, system, &cgs_direction);
    PM(multiply)(
        job, system,
        (cycle_product){CGS_P, CGS_V, true, CGS_SHADOW, .sums = offsetof(cgs_scalars, of_v)});
    PM(apply_M)(job, system, (cycle_product){.x = CGS_V, .y = CGS_V});
    run_step(job, system, &cgs_half);
    PM(multiply)(job, system, (cycle_product){.x = CGS_SUM, .y = CGS_V});
    run_step(job, system, &cgs_update);
}

const pm_method PM(cgs) = {"CGS",    2,     0,       vectors,       scalar_bytes,
                           describe, begin, iterate, e_is_complete, 0};
