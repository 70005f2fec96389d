#include "solvers/krylov/bombardment_steps.h"
#include "solvers/krylov/methods.h"

/* None needs an adjoint, so any operator and preconditioner will do. */
static const pm_method *const entrants[ENTRANTS] = {&PM(bicgstab), &PM(tfqmr), &PM(cg)};
enum { PRODUCTS = 2 + 2 + 1 };

static pm_index first_vector(const pm_system *system, int entrant)
{
    pm_index count = 0;
    for (int k = 0; k < entrant; k++)
        count += entrants[k]->vectors(system);
    return count;
}

static size_t aligned(size_t bytes)
{
    return (bytes + sizeof(wide) - 1) / sizeof(wide) * sizeof(wide);
}

static size_t first_byte(const pm_system *system, int entrant)
{
    size_t bytes = aligned(sizeof(bombardment_scalars));
    for (int k = 0; k < entrant; k++)
        bytes += aligned(entrants[k]->scalar_bytes(system));
    return bytes;
}

static pm_index vectors(const pm_system *system)
{
    return first_vector(system, ENTRANTS);
}

static size_t scalar_bytes(const pm_system *system)
{
    return first_byte(system, ENTRANTS);
}

/* The system as one entrant sees it. */
static pm_system system_of(const pm_system *system, int entrant)
{
    pm_system own = *system;
    own.method = entrants[entrant];
    for (pm_cycle *cycle = own.cycles; cycle < own.cycles + own.count; cycle++) {
        bombardment_scalars *race = cycle->scalars;
        cycle->vectors = cycle_vector(cycle, first_vector(system, entrant));
        cycle->scalars = (char *)race + first_byte(system, entrant);
        cycle->progress = &race->progress[entrant];
        cycle->stop_flag = &race->ignored_flag;
    }
    return own;
}

static void describe(const pm_system *system, const pm_cycle *cycle, PM_UNUSED int iteration,
                     void *state)
{
    bombardment_state *s = state;
    *s = (bombardment_state){.cycle = *cycle, .scalars = cycle->scalars};
    for (int k = 0; k < ENTRANTS; k++)
        s->first_vector[k] = (int)first_vector(system, k);
}

static void begin(pm_job *job, const pm_system *system)
{
    run_once(job, system, &bombardment_start, 0);
    for (int k = 1; k < ENTRANTS; k++) {
        copy_residual(job, system, first_vector(system, k) + RESIDUAL);
        clear_vectors(job, system, first_vector(system, k) + CORRECTION, 1);
    }
    for (int k = 0; k < ENTRANTS; k++) {
        pm_system own = system_of(system, k);
        own.method->begin(job, &own);
    }
}

static void iterate(pm_job *job, const pm_system *system, int iteration)
{
    for (int k = 0; k < ENTRANTS; k++) {
        pm_system own = system_of(system, k);
        own.method->iterate(job, &own, iteration);
    }
    run_once(job, system, &bombardment_compare, iteration);
}

static void end(pm_job *job, const pm_system *system)
{
    for (int k = 0; k < ENTRANTS; k++) {
        pm_system own = system_of(system, k);
        own.method->end(job, &own);
    }
    run_step(job, system, &bombardment_end);
}

const pm_method PM(bombardment) = {"Bombardment", PRODUCTS, 0,       vectors, scalar_bytes,
                                   describe,      begin,    iterate, end,     0};
