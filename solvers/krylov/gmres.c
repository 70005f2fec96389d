#include "solvers/krylov/gmres_steps.h"

/* After the residual and the correction come restart + 1 basis vectors, then `restart` of z. */
enum { FIRST_BASIS_VECTOR = SPARE };

static pm_index first_search_vector(int restart)
{
    return FIRST_BASIS_VECTOR + (pm_index)restart + 1;
}

static pm_index vectors(int restart)
{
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

static size_t scalar_bytes(int restart)
{
    return lay_out_scalars(&(gmres_state){0}, NULL, restart);
}

static gmres_state state_of(const pm_cycle *cycle, int j)
{
    gmres_state s = {.j = j,
                     .cycle = *cycle,
                     .V = cycle_vector(cycle, FIRST_BASIS_VECTOR),
                     .Z = cycle_vector(cycle, first_search_vector(cycle->restart))};
    lay_out_scalars(&s, cycle->scalars, cycle->restart);
    return s;
}

static void begin(pm_job *job, const pm_cycle *cycle)
{
    gmres_state s = state_of(cycle, 0);
    pm_fill_bytes(job, s.scalars, 0, sizeof *s.scalars);
    pm_run(job, &gmres_begin, cycle->rows, &s);
}

static void iterate(pm_job *job, const void *system, int j)
{
    const pm_cycle *cycle = &((const pm_system *)system)->cycle;
    gmres_state s = state_of(cycle, j);
    multiply(job, system, first_search_vector(cycle->restart) + j, FIRST_BASIS_VECTOR + j + 1, NULL,
             NULL);
    pm_run_columns(job, &gmres_dots, cycle->rows, j / GMRES_GROUP + 1, &s);
    pm_run(job, &gmres_project, 1, &s);
    pm_run(job, &gmres_orthogonalise, pm_bundles(job, cycle->rows), &s);
}

static void end(pm_job *job, const pm_cycle *cycle)
{
    gmres_state s = state_of(cycle, 0);
    pm_run(job, &gmres_solve, 1, &s);
    pm_run(job, &gmres_combine, pm_bundles(job, cycle->rows), &s);
}

const pm_method PM(gmres) = {"GMRES", 1, true, vectors, scalar_bytes, begin, iterate, end};
