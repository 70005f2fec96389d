#include "solvers/krylov/methods.h"
#include "solvers/krylov/tfqmr_steps.h"

static pm_index place_of_Mu(const pm_system *system)
{
    return system->M ? TFQMR_MU : TFQMR_U;
}

static pm_index place_of_Mq(const pm_system *system)
{
    return system->M ? TFQMR_MQ : TFQMR_Q;
}

static void describe(const pm_system *system, const pm_cycle *cycle, PM_UNUSED int iteration,
                     void *state)
{
    *(tfqmr_state *)state = (tfqmr_state){.cycle = *cycle,
                                          .scalars = cycle->scalars,
                                          .r = cycle_vector(cycle, RESIDUAL),
                                          .e = cycle_vector(cycle, CORRECTION),
                                          .u = cycle_vector(cycle, TFQMR_U),
                                          .q = cycle_vector(cycle, TFQMR_Q),
                                          .v = cycle_vector(cycle, TFQMR_V),
                                          .Au = cycle_vector(cycle, TFQMR_AU),
                                          .Aq = cycle_vector(cycle, TFQMR_AQ),
                                          .shadow = cycle_vector(cycle, TFQMR_SHADOW),
                                          .mean = cycle_vector(cycle, TFQMR_MEAN),
                                          .gap = cycle_vector(cycle, TFQMR_GAP),
                                          .Mu = cycle_vector(cycle, place_of_Mu(system)),
                                          .Mq = cycle_vector(cycle, place_of_Mq(system))};
}

static pm_index vectors(const pm_system *system)
{
    return system->M ? TFQMR_MQ + 1 : TFQMR_MU;
}

static size_t scalar_bytes(PM_UNUSED const pm_system *system)
{
    return sizeof(tfqmr_scalars);
}

static void begin(pm_job *job, const pm_system *system)
{
    clear_vectors(job, system, TFQMR_AQ, vectors(system) - TFQMR_AQ);
    copy_residual(job, system, TFQMR_SHADOW);
    copy_residual(job, system, TFQMR_MEAN);
    run_once(job, system, &tfqmr_start, 0);
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    run_step(job, system, &tfqmr_direction);
    PM(apply_M)(job, system, (cycle_product){.x = TFQMR_U, .y = TFQMR_MU});
    PM(multiply)(job, system,
                 (cycle_product){place_of_Mu(system), TFQMR_AU, true, TFQMR_SHADOW,
                                 .sums = offsetof(tfqmr_scalars, of_Au)});
    run_step(job, system, &tfqmr_half);
    PM(apply_M)(job, system, (cycle_product){.x = TFQMR_Q, .y = TFQMR_MQ});
    PM(multiply)(job, system, (cycle_product){.x = place_of_Mq(system), .y = TFQMR_AQ});
    run_step(job, system, &tfqmr_update);
}

static void end(pm_job *job, const pm_system *system)
{
    run_step(job, system, &tfqmr_end);
}

const pm_method PM(tfqmr) = {"TFQMR",  2,     0,       vectors, scalar_bytes,
                             describe, begin, iterate, end,     0};
