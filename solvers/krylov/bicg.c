#include "solvers/krylov/bicg_steps.h"
#include "solvers/krylov/methods.h"

static bool is_qmr(const pm_system *system)
{
    return system->method == &PM(qmr);
}

static void describe(const pm_system *system, const pm_cycle *cycle, PM_UNUSED int iteration,
                     void *state)
{
    *(bicg_state *)state =
        (bicg_state){.cycle = *cycle,
                     .scalars = cycle->scalars,
                     .r = cycle_vector(cycle, RESIDUAL),
                     .e = cycle_vector(cycle, CORRECTION),
                     .p = cycle_vector(cycle, BICG_P),
                     .q = cycle_vector(cycle, BICG_Q),
                     .r_tilde = cycle_vector(cycle, BICG_R_TILDE),
                     .p_tilde = cycle_vector(cycle, BICG_P_TILDE),
                     .q_tilde = cycle_vector(cycle, BICG_Q_TILDE),
                     .z = cycle_vector(cycle, system->M ? BICG_Q : RESIDUAL),
                     .z_tilde = cycle_vector(cycle, system->M ? BICG_Q_TILDE : BICG_R_TILDE)};
}

static pm_index vectors(const pm_system *system)
{
    return is_qmr(system) ? (int)QMR_VECTORS : (int)BICG_VECTORS;
}

static size_t scalar_bytes(PM_UNUSED const pm_system *system)
{
    return sizeof(bicg_scalars);
}

static void begin(pm_job *job, const pm_system *system)
{
    if (is_qmr(system)) {
        clear_vectors(job, system, QMR_GAP, 1);
        copy_residual(job, system, QMR_MEAN);
    }
    run_step(job, system, &bicg_begin);
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    PM(apply_M)(
        job, system,
        (cycle_product){RESIDUAL, BICG_Q, true, BICG_R_TILDE, .sums = offsetof(bicg_scalars, rho)});
    PM(apply_M)(job, system,
                (cycle_product){.x = BICG_R_TILDE, .y = BICG_Q_TILDE, .adjoint = true});
    run_step(job, system, is_qmr(system) ? &qmr_direction : &bicg_direction);
    PM(multiply)(job, system,
                 (cycle_product){BICG_P, BICG_Q, true, BICG_P_TILDE,
                                 .sums = offsetof(bicg_scalars, curvature)});
    PM(multiply)(job, system,
                 (cycle_product){.x = BICG_P_TILDE, .y = BICG_Q_TILDE, .adjoint = true});
    run_step(job, system, is_qmr(system) ? &qmr_update : &bicg_update);
}

static void end(pm_job *job, const pm_system *system)
{
    run_step(job, system, is_qmr(system) ? &qmr_end : &bicg_end);
}

const pm_method PM(bicg) = {
    "BiCG", 2, METHOD_USES_ADJOINT, vectors, scalar_bytes, describe, begin, iterate, end, 0};
const pm_method PM(qmr) = {
    "QMR", 2, METHOD_USES_ADJOINT, vectors, scalar_bytes, describe, begin, iterate, end, 0};
