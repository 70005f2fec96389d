/* Building the levels, and giving them new values. */
#include "solvers/amg/operand.h"
#include "solvers/precond/survey.h"
#include "sparse/algebra.h"

#include <stdlib.h>

/* The GPU inverts so many in less time than the levels below them would take. */
enum { MOST_GPU_DENSE_ROWS = 1200 };

/* A level that keeps more of the rows above it is not worth having. */
#define MOST_KEPT_ROWS 0.75

/* Pairing that keeps more of them has stalled. */
#define MOST_PAIRED_ROWS 0.5

/* Coarsening ends once the levels have this many times the entries of the finest. */
#define MOST_COMPLEXITY 2.5

/* Of each of two visits. Below 2 the cycle stays definite; pure transport bears no more than 1. */
#define HERMITIAN_WEIGHT 1.7

/* The coarse matrices of a 2D mesh have about 7 entries a row, and those of a 3D one 12 or more. */
#define MOST_PLANAR_ENTRIES 8.0

/* A finest matrix with 7 may be a 3D grid. */
#define PLANAR_STAR_ENTRIES 5.0

#define LEAST_FLOW_SKEWNESS 0.1

/* The share of a level's rows that an update may find wrongly left out. */
#define MOST_NEWLY_COUPLED 0.02

static void release_transfer(pm_job *job, transfer *down)
{
    pm_csr *matrices[] = {&down->R, &down->P, &down->AP, &down->RAP};
    for (size_t k = 0; k < sizeof matrices / sizeof(pm_csr *); k++)
        PM(release_csr)(job, matrices[k]);
    pm_release(job, down->label);
    down->label = NULL;
}

static transfer aggregates_of(pm_job *job, const level *at, const operand *op, const unknowns *u,
                              aim goal)
{
    transfer pairs = PM(aggregate)(job, &op->A, u, at, op->sizes.mass, goal);
    bool has_stalled = pairs.R.rows > goal.enough && pairs.R.rows > MOST_PAIRED_ROWS * at->rows;
    if (!has_stalled || goal.finest || job->on_gpu || u->block > 1 || u->vectors.count)
        return pairs;
    transfer stars = PM(aggregate_stars)(job, &op->A, &op->border.A, op->sizes.mass);
    bool gains = stars.R.rows < pairs.R.rows;
    release_transfer(job, gains ? &pairs : &stars);
    return gains ? stars : pairs;
}

/* False if `at` is to be the last level. */
static bool coarsen(pm_job *job, hierarchy *h, int k, const operand *op, unknowns *u)
{
    level *at = &h->levels[k];
    int coarse_block = u->vectors.count ? u->vectors.count : u->block;
    double share = at->rows / at->all_rows / coarse_block;
    aim goal = {(int)(share * FEW_DENSE_ROWS), (int)(share * h->most_dense_rows), k == 0,
                op->border.A};
    pm_ranks *ranks = pm_leave_ranks(job);
    at->down = aggregates_of(job, at, op, u, goal);
    job->ranks = ranks;
    double rows = pm_total(job, (double)at->down.R.rows / u->block * coarse_block);
    bool gets_gathered = PM(is_spread_thin)(job, (double)at->down.R.rows / u->block * coarse_block);
    if (rows == 0 || (rows > MOST_KEPT_ROWS * at->all_rows && !gets_gathered)) {
        release_transfer(job, &at->down);
        return false;
    }
    pm_leave_ranks(job);
    if (u->vectors.count)
        PM(fit_near_null)(job, &at->down, u);
    job->ranks = ranks;
    at->down.width = u->vectors.count;
    return true;
}

/* Two visits make the convergence independent of the number of levels. A level gets them while
 * its share of the cycle's work still falls geometrically. Just above the exact solve of a deep
 * hierarchy CG hardly misses the second, and the GPU is spared many launches. */
static void choose_visits(hierarchy *h, bool spares_last)
{
    double visits = 1;
    double allowed = h->levels[0].entries * 1.5;
    h->levels[0].visits = 1;
    for (int k = 1; k < h->count; k++) {
        level *at = &h->levels[k];
        allowed *= 0.75;
        bool is_spared = spares_last && k > 2 && k == h->count - 2 && at[1].inverse;
        at->visits = !at->inverse && !is_spared && 2 * visits * at->entries <= allowed ? 2 : 1;
        visits *= at->visits;
    }
}

static size_t bytes_of_csr(const pm_csr *A)
{
    return ((size_t)A->rows + A->entries) * sizeof(int) +
           (A->value ? A->entries * sizeof(scalar) : 0);
}

static size_t bytes_of_level(const level *at, bool finest)
{
    const transfer *down = &at->down;
    size_t rows = at->rows;
    return (at->A && (!finest || at->gathering) ? at->A->bytes : 0) + rows * sizeof(scalar) +
           (at->inverse ? rows * rows * sizeof(scalar) : 0) +
           (down->label ? rows * sizeof(int) : 0) + bytes_of_csr(&down->R) +
           bytes_of_csr(&down->P) + bytes_of_csr(&down->AP) + bytes_of_csr(&down->RAP);
}

static bool is_planar(const level *at)
{
    return at->entries < MOST_PLANAR_ENTRIES * at->all_rows;
}

/* In a plane, aggregates are longer than in space, and a flow's smooth modes then grow from level
 * to level at a lower weight: in a vortex whose skewness is a quarter, at 1.5. */
static void choose_weight(hierarchy *h)
{
    double caution = is_planar(&h->levels[pm_min(2, h->count - 1)]) ? 1 + 1.5 * h->skewness : 1;
    h->weight = (real)(1 + (HERMITIAN_WEIGHT - 1) * (1 - h->skewness) / caution);
}

static void apply(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    const pm_gathering *g = ((const hierarchy *)M)->levels[0].gathering;
    if (!g) {
        PM(multigrid_cycle)(job, M, product);
        return;
    }
    scalar *moved = pm_moved(job, &g->there, product->x);
    PM(multigrid_cycle)(job, M, &(pm_product){moved, moved, .stopped = product->stopped});
    PM(finish_moved_product)(job, g, moved, product);
}

static void take_finest(pm_job *job, hierarchy *h, const pm_precond_request *request)
{
    h->skewness = request->hermitian ? 0 : PM(find_skewness)(job, &request->A);
    h->levels[0].A = h->levels[0].gathering ? h->levels[0].A : request->packed;
    bool is_own_adjoint = request->adjoint &&
                          PM(survey)(job, &request->A, &request->facts, request->border).hermitian;
    h->base.apply_adjoint = is_own_adjoint ? apply : NULL;
}

/* Only a level that one rank holds is dense, but all ranks then have an `inverse`. */
static level *add_level(pm_job *job, hierarchy *h, const operand *op)
{
    level *at = &h->levels[h->count++];
    size_t order = dense_stride(op->A.rows);
    double counts[] = {op->A.rows, (double)op->A.entries + op->border.A.entries, op->A.rows > 0};
    pm_sum_over_ranks(job, counts, 3);
    at->rows = op->A.rows;
    at->all_rows = counts[0];
    at->entries = counts[1];
    at->damping = pm_allocate(job, at->rows, sizeof(scalar));
    if (counts[2] == 1 && at->all_rows <= h->most_dense_rows)
        at->inverse = pm_allocate(job, order * order, sizeof(scalar));
    return at;
}

/* The inverse gets at most half as many entries as A. Ranks keep to one that cannot fail. */
static int most_dense_rows(const pm_job *job, const pm_csr *A)
{
    double affordable = fmin(sqrt(A->entries / 2.0), MOST_GPU_DENSE_ROWS);
    return job->on_gpu && !job->ranks ? (int)fmax(affordable, FEW_DENSE_ROWS) : FEW_DENSE_ROWS;
}

/* An update gathers the same levels as it descends. */
static void gather_if_due(pm_job *job, hierarchy *h, int k, operand *op, unknowns *u)
{
    level *at = &h->levels[k];
    at->gathering = PM(plan_gathering)(job, &op->A, &op->border, u->block, h->levels->entries);
    if (!at->gathering)
        return;
    at->A = NULL;
    at->ungathered = k > 0 ? pm_allocate(job, op->A.rows, sizeof(scalar)) : NULL;
    PM(gather_operand)(job, h, k, op);
    if (u->vectors.count)
        u->vectors.value = pm_gathered_array(job, at->gathering->there.halo, u->vectors.value,
                                             u->vectors.count * sizeof(scalar));
}

static void build_levels(pm_job *job, hierarchy *h, const pm_precond_request *request)
{
    unknowns u = PM(finest_unknowns)(job, &request->A, request->options);
    operand op = PM(finest_operand)(job, request);
    double entries = 0;
    take_finest(job, h, request);
    h->most_dense_rows = most_dense_rows(job, &request->A);
    for (int k = 0;; k++) {
        gather_if_due(job, h, k, &op, &u);
        level *at = add_level(job, h, &op);
        at->coupled_rows = PM(fill_level)(job, h, k, &op);
        at->is_planar_flow =
            h->skewness > LEAST_FLOW_SKEWNESS &&
            (k > 0 ? is_planar(at) : at->entries <= PLANAR_STAR_ENTRIES * at->all_rows);
        entries += at->entries;
        if (job->status || at->inverse || at->coupled_rows == 0 || h->count == MOST_LEVELS ||
            entries > MOST_COMPLEXITY * h->levels->entries || !coarsen(job, h, k, &op, &u))
            break;
        PM(descend)(job, h, k, &op);
    }
    PM(release_sizes)(job, &op.sizes);
    PM(release_operand)(job, h, h->count - 1, &op);
    pm_release(job, u.vectors.value);
}

/* The aggregates stay, unless many rows that they left out now need them. */
static bool update(pm_job *job, pm_preconditioner *M, const pm_precond_request *request)
{
    hierarchy *h = (hierarchy *)M;
    const pm_gathering *moves = h->levels[0].gathering;
    if (request->A.rows != (moves ? moves->rows_before : h->levels[0].rows))
        return false;
    operand op = PM(finest_operand)(job, request);
    bool fits = true;
    int k = 0;
    take_finest(job, h, request);
    if (moves)
        PM(gather_operand)(job, h, 0, &op);
    while (fits) {
        const level *at = &h->levels[k];
        double most_coupled =
            at->inverse ? -1 : at->coupled_rows + MOST_NEWLY_COUPLED * at->all_rows;
        double coupled_rows = PM(fill_level)(job, h, k, &op);
        fits = at->inverse || coupled_rows <= most_coupled;
        if (!fits || k == h->count - 1)
            break;
        fits = PM(descend)(job, h, k++, &op);
    }
    PM(release_sizes)(job, &op.sizes);
    PM(release_operand)(job, h, k, &op);
    choose_weight(h);
    return fits && !job->status && (M->apply_adjoint || !request->adjoint);
}

static void destroy(pm_job *job, pm_preconditioner *M)
{
    hierarchy *h = (hierarchy *)M;
    for (int k = 0; k < h->count; k++) {
        level *at = &h->levels[k];
        if (k > 0 || at->gathering)
            pm_destroy_operator(job, (pm_operator *)at->A);
        release_transfer(job, &at->down);
        pm_release(job, at->damping);
        pm_release(job, at->inverse);
        pm_release(job, at->vectors);
        pm_release(job, at->ungathered);
        PM(destroy_gathering)(job, at->gathering);
    }
    free(h);
}

pm_preconditioner *PM(multigrid)(pm_job *job, const pm_precond_request *request)
{
    hierarchy *h = pm_allocate_host(job, sizeof *h);
    if (!h)
        return NULL;
    h->base = (pm_preconditioner){.apply = apply, .update = update, .destroy = destroy};
    build_levels(job, h, request);
    choose_visits(h, job->on_gpu && request->hermitian);
    choose_weight(h);
    for (int k = 0; k < h->count; k++) {
        level *at = &h->levels[k];
        h->base.bytes += bytes_of_level(at, k == 0) + PM(equip_level)(job, at, k == 0);
    }
    if (!job->status)
        return &h->base;
    destroy(job, &h->base);
    return NULL;
}
