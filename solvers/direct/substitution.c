/* The method of a direct solve: e = Mr, once. The driver's further cycles are its refinement. */
#include "solvers/direct/substitution_steps.h"
#include "solvers/krylov/methods.h"

static void describe(PM_UNUSED const pm_system *system, const pm_cycle *cycle,
                     PM_UNUSED int iteration, void *state)
{
    *(pm_cycle *)state = *cycle;
}

/* Least squares take one beyond the spare. */
static pm_index vectors(PM_UNUSED const pm_system *system)
{
    return SPARE + 2;
}

static size_t scalar_bytes(PM_UNUSED const pm_system *system)
{
    return 0;
}

static void iterate(pm_job *job, const pm_system *system, PM_UNUSED int iteration)
{
    PM(apply_M)(job, system, (cycle_product){.x = RESIDUAL, .y = CORRECTION});
    PM(run_step_on)(job, system, &end_substitution, 1, 1, 0);
}

const pm_method PM(substitution) = {"Refinement",  0,        METHOD_TAKES_RECTANGLES, vectors,
                                    scalar_bytes,  describe, e_is_complete,           iterate,
                                    e_is_complete, 0};
