#include "solvers/krylov/idr_steps.h"
#include "solvers/krylov/methods.h"

enum { USUAL_SHADOW_VECTORS = 4 };

static pm_index first_g(const pm_cycle *cycle)
{
    return IDR_U + (pm_index)cycle->restart + 1;
}

static pm_index vectors(const pm_system *system)
{
    return first_g(system->cycles) + system->cycles->restart + 1;
}

/* After the struct come f, the dots and the triangle, and then the three arrays of scalars. */
enum { STRUCT_WIDES = sizeof(idr_scalars) / sizeof(wide) + 1 };

static size_t scalar_bytes(const pm_system *system)
{
    pm_index s = system->cycles->restart;
    return (STRUCT_WIDES + s * (s + 2)) * sizeof(wide) + (s * (s + 2) + 1) * sizeof(scalar);
}

static void describe(PM_UNUSED const pm_system *system, const pm_cycle *cycle, int k, void *state)
{
    pm_index s = cycle->restart;
    wide *columns = (wide *)cycle->scalars + STRUCT_WIDES;
    scalar *shares = (scalar *)(columns + s * (s + 2));
    *(idr_state *)state = (idr_state){.k = k,
                                      .s = cycle->restart,
                                      .cycle = *cycle,
                                      .scalars = cycle->scalars,
                                      .f = columns,
                                      .dots = columns + s,
                                      .triangle = columns + 2 * s,
                                      .shares = shares,
                                      .mix = shares + s * s,
                                      .steps = shares + s * (s + 1),
                                      .r = cycle_vector(cycle, RESIDUAL),
                                      .e = cycle_vector(cycle, CORRECTION),
                                      .U = cycle_vector(cycle, IDR_U),
                                      .G = cycle_vector(cycle, first_g(cycle))};
}

static void run_on_bundles(pm_job *job, const pm_system *system, const pm_step *step, int k)
{
    PM(run_step_on)(job, system, step, pm_bundles(job, system->cycles->rows), 1, k);
}

static void project(pm_job *job, const pm_system *system, int k)
{
    const pm_cycle *cycle = system->cycles;
    PM(run_step_on)(job, system, &idr_dots, cycle->rows,
                    (int)pm_ceil_div(cycle->restart, IDR_GROUP), k);
    run_once(job, system, &idr_project, k);
}

static void begin(pm_job *job, const pm_system *system)
{
    clear_vectors(job, system, IDR_U, vectors(system) - IDR_U);
    run_once(job, system, &idr_start, 0);
}

static void iterate(pm_job *job, const pm_system *system, int iteration)
{
    int s = system->cycles->restart;
    int k = (int)(iteration % (s + 1L));
    pm_index g = first_g(system->cycles) + k;
    if (k == 0)
        project(job, system, s);
    if (system->M)
        run_on_bundles(job, system, &idr_before_M, k);
    PM(apply_M)(job, system, (cycle_product){.x = g, .y = g});
    run_on_bundles(job, system, system->M ? &idr_after_M : &idr_direction, k);
    PM(multiply)(
        job, system,
        (cycle_product){IDR_U + k, g, k == s, RESIDUAL, .sums = offsetof(idr_scalars, of_g)});
    if (k < s)
        project(job, system, k);
    if (k > 0 && k < s)
        run_on_bundles(job, system, &idr_orthogonalise, k);
    else
        PM(run_step_on)(job, system, &idr_update, system->cycles->rows, 1, k);
}

static void end(pm_job *job, const pm_system *system)
{
    run_on_bundles(job, system, &idr_end, 0);
}

const pm_method PM(idr) = {"IDR",    1,     METHOD_UNEVEN, vectors, scalar_bytes,
                           describe, begin, iterate,       end,     USUAL_SHADOW_VECTORS};
