#include "solvers/krylov/lsqr_steps.h"
#include "solvers/krylov/methods.h"

static void describe(const pm_system *system, const pm_cycle *cycle, PM_UNUSED int iteration,
                     void *state)
{
    *(lsqr_state *)state =
        (lsqr_state){.cycle = *cycle,
                     .scalars = cycle->scalars,
                     .u = cycle_vector(cycle, RESIDUAL),
                     .e = cycle_vector(cycle, CORRECTION),
                     .t = cycle_vector(cycle, LSQR_T),
                     .v = cycle_vector(cycle, LSQR_V),
                     .w = cycle_vector(cycle, LSQR_W),
                     .y = cycle_vector(cycle, LSQR_Y),
                     .unscaled = cycle_vector(cycle, system->M ? LSQR_Y : LSQR_V)};
}

/* New values may turn a uniform scaling into factors, and a rectangular A has neither. */
static pm_index vectors(const pm_system *system)
{
    return system->unknowns == system->cycles->rows ? LSQR_Y + 1 : LSQR_Y;
}

static size_t scalar_bytes(PM_UNUSED const pm_system *system)
{
    return sizeof(lsqr_scalars);
}

static void begin(pm_job *job, const pm_system *system)
{
    clear_vectors(job, system, LSQR_V, (system->M ? LSQR_Y + 1 : LSQR_Y) - LSQR_V);
    run_once(job, system, &lsqr_start, 0);
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    bool has_y = system->M || system->cycles->M.factors;
    PM(multiply)(job, system, (cycle_product){.x = RESIDUAL, .y = LSQR_T, .adjoint = true});
    PM(apply_M)(job, system, (cycle_product){.x = LSQR_T, .y = LSQR_T, .adjoint = true});
    PM(run_step_on)(job, system, &lsqr_right, system->unknowns, 1, 0);
    PM(apply_M)(job, system, (cycle_product){.x = LSQR_V, .y = LSQR_Y});
    PM(multiply)(job, system, (cycle_product){.x = has_y ? LSQR_Y : LSQR_V, .y = LSQR_T});
    run_step(job, system, &lsqr_left);
}

static void end(pm_job *job, const pm_system *system)
{
    PM(run_step_on)(job, system, &lsqr_end, system->unknowns, 1, 0);
}

const pm_method PM(lsqr) = {"LSQR",
                            2,
                            METHOD_USES_ADJOINT | METHOD_TAKES_RECTANGLES,
                            vectors,
                            scalar_bytes,
                            describe,
                            begin,
                            iterate,
                            end,
                            0};
