#include "solvers/krylov/gmres_steps.h"

/* After the residual and the correction come restart + 1 basis vectors, then `restart` of z. */
enum { FIRST_BASIS_VECTOR = SPARE };

static pm_index first_search_vector(int restart)
{
    return FIRST_BASIS_VECTOR + (pm_index)restart + 1;
}

static pm_index vectors(const pm_system *system)
{
    int restart = system->cycles->restart;
    return first_search_vector(restart) + restart;
}

typedef struct {
    char *base; /* NULL to count the bytes only */
    size_t used;
} arena;

static void *take(arena *a, pm_index count, size_t size)
{
    size_t start = a->used;
    a->used += pm_ceil_div(count * (pm_index)size, sizeof(wide)) * sizeof(wide);
    return a->base ? a->base + start : NULL;
}

static size_t lay_out_scalars(gmres_state *s, void *memory, int restart)
{
    arena a = {memory, 0};
    s->scalars = take(&a, 1, sizeof *s->scalars);
    s->H.rotations = take(&a, restart, sizeof *s->H.rotations);
    s->H.triangle = take(&a, triangle_size(restart), sizeof(wide));
    s->with_u = take(&a, restart, sizeof(wide));
    s->with_w = take(&a, restart, sizeof(wide));
    s->latest = take(&a, restart + 1, sizeof(wide));
    s->shrink_z = take(&a, restart, sizeof(double));
    s->in_u = take(&a, (pm_index)restart + GMRES_GROUP, sizeof(scalar));
    s->in_w = take(&a, (pm_index)restart + GMRES_GROUP, sizeof(scalar));
    return a.used;
}

static size_t scalar_bytes(const pm_system *system)
{
    return lay_out_scalars(&(gmres_state){0}, NULL, system->cycles->restart);
}

static void describe(PM_UNUSED const pm_system *system, const pm_cycle *cycle, int j, void *state)
{
    *(gmres_state *)state =
        (gmres_state){.j = j,
                      .cycle = *cycle,
                      .V = cycle_vector(cycle, FIRST_BASIS_VECTOR),
                      .Z = cycle_vector(cycle, first_search_vector(cycle->restart))};
    lay_out_scalars(state, cycle->scalars, cycle->restart);
}

static void begin(pm_job *job, const pm_system *system)
{
    for (int k = 0; k < system->count; k++)
        pm_fill_bytes(job, system->cycles[k].scalars, 0, sizeof(gmres_scalars));
    run_step(job, system, &gmres_begin);
}

static void iterate(pm_job *job, const pm_system *system, int j)
{
    pm_index rows = system->cycles->rows;
    pm_index z = first_search_vector(system->cycles->restart) + j;
    PM(apply_M)(job, system, (cycle_product){.x = z, .y = z});
    PM(multiply)(job, system, (cycle_product){.x = z, .y = FIRST_BASIS_VECTOR + j + 1});
    PM(run_step_on)(job, system, &gmres_dots, rows, j / GMRES_GROUP + 1, j);
    PM(run_step_on)(job, system, &gmres_project, 1, 1, j);
    PM(run_step_on)(job, system, &gmres_orthogonalise, pm_bundles(job, rows), 1, j);
}

static void end(pm_job *job, const pm_system *system)
{
    PM(run_step_on)(job, system, &gmres_solve, 1, 1, 0);
    PM(run_step_on)(job, system, &gmres_combine, pm_bundles(job, system->cycles->rows), 1, 0);
}

const pm_method PM(gmres) = {"GMRES",
                             1,
                             METHOD_RESTARTS | METHOD_UNEVEN,
                             vectors,
                             scalar_bytes,
                             describe,
                             begin,
                             iterate,
                             end,
                             DEFAULT_RESTART};
