#include "solvers/krylov/methods.h"
#include "solvers/krylov/richardson_steps.h"

static void describe(const pm_system *system, const pm_cycle *cycle, PM_UNUSED int iteration,
                     void *state)
{
    *(richardson_state *)state = (richardson_state){
        .cycle = *cycle,
        .r = cycle_vector(cycle, RESIDUAL),
        .e = cycle_vector(cycle, CORRECTION),
        .z = cycle_vector(cycle, RICHARDSON_Z),
        .q = cycle_vector(cycle, RICHARDSON_Q),
        .unscaled = cycle_vector(cycle, system->M ? (int)RICHARDSON_Z : (int)RESIDUAL)};
}

static pm_index vectors(PM_UNUSED const pm_system *system)
{
    return RICHARDSON_VECTORS;
}

static size_t scalar_bytes(PM_UNUSED const pm_system *system)
{
    return 0;
}

static void begin(pm_job *job, const pm_system *system)
{
    run_step(job, system, &richardson_begin);
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    PM(apply_M)(job, system, (cycle_product){.x = RESIDUAL, .y = RICHARDSON_Z});
    PM(multiply)(job, system, (cycle_product){.x = RICHARDSON_Z, .y = RICHARDSON_Q});
    run_step(job, system, &richardson_update);
}

const pm_method PM(richardson) = {"Relaxation", 1,     0,       vectors,       scalar_bytes,
                                  describe,     begin, iterate, e_is_complete, 0};
