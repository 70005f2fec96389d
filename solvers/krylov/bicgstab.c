#include "solvers/krylov/bicgstab_steps.h"
#include "solvers/krylov/methods.h"

static void describe(PM_UNUSED const pm_system *system, const pm_cycle *cycle,
                     PM_UNUSED int iteration, void *state)
{
    *(bicgstab_state *)state = (bicgstab_state){.cycle = *cycle,
                                                .scalars = cycle->scalars,
                                                .r = cycle_vector(cycle, RESIDUAL),
                                                .e = cycle_vector(cycle, CORRECTION),
                                                .y = cycle_vector(cycle, BICGSTAB_Y),
                                                .v = cycle_vector(cycle, BICGSTAB_V),
                                                .z = cycle_vector(cycle, BICGSTAB_Z),
                                                .t = cycle_vector(cycle, BICGSTAB_T),
                                                .shadow = cycle_vector(cycle, BICGSTAB_SHADOW)};
}

static pm_index vectors(const pm_system *system)
{
    return system->M ? BICGSTAB_P + 1 : BICGSTAB_P;
}

static size_t scalar_bytes(PM_UNUSED const pm_system *system)
{
    return sizeof(bicgstab_scalars);
}

static void begin(pm_job *job, const pm_system *system)
{
    if (system->M)
        clear_vectors(job, system, BICGSTAB_P, 1);
    run_step(job, system, &bicgstab_begin);
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    run_step(job, system, system->M ? &bicgstab_plain_direction : &bicgstab_direction);
    PM(apply_M)(job, system, (cycle_product){.x = BICGSTAB_P, .y = BICGSTAB_Y});
    PM(multiply)(job, system,
                 (cycle_product){BICGSTAB_Y, BICGSTAB_V, true, BICGSTAB_SHADOW,
                                 .sums = offsetof(bicgstab_scalars, of_v)});
    run_step(job, system, &bicgstab_half);
    PM(apply_M)(job, system, (cycle_product){.x = BICGSTAB_Z, .y = BICGSTAB_Z});
    PM(multiply)(job, system,
                 (cycle_product){BICGSTAB_Z, BICGSTAB_T, true, RESIDUAL,
                                 .sums = offsetof(bicgstab_scalars, of_t)});
    run_step(job, system, &bicgstab_update);
}

static void end(pm_job *job, const pm_system *system)
{
    run_step(job, system, &bicgstab_end);
}

const pm_method PM(bicgstab) = {"BiCGSTAB", 2,     0,       vectors, scalar_bytes,
                                describe,   begin, iterate, end,     0};
