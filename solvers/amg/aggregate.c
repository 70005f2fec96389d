/* Aggregation by repeated pairing. */
#include "solvers/amg/hierarchy.h"
#include "solvers/amg/links_steps.h"
#include "solvers/amg/pairing_steps.h"

enum { ROUNDS = 3, USUAL_PASSES = 3 };

/* The GPU has one thread for all of an aggregate's rows. */
enum { MOST_PASSES = 24, MOST_GPU_PASSES = 10 };

/* Of a level's nodes to its aggregates. With less, two visits to each level add up to too much. */
#define LEAST_COARSE_RATIO 5.3
#define LEAST_COSTLY_RATIO 6.5

/* With so many entries a row, the smoother reaches across larger aggregates. */
#define WIDE_ROW_ENTRIES 20.0

/* A pass that keeps more of the groups is the last. */
#define MOST_KEPT_GROUPS 0.9

/* On a mesh, the halves of a group share many neighbours. On a network they do not, and the coarse
 * matrix has nearly all the entries of the fine one until the groups are large. */
#define MOST_KEPT_LINKS 0.8

/* With up to this many entries a row, a grid has no diagonal couplings. Its farthest neighbours
 * then pair first, as they do so in step whether or not its sides are even. Where more neighbours
 * tie than there are links, any such rule would flatten the aggregates. */
#define MOST_STAR_ENTRIES 8.0

static void link_single_nodes(pm_job *job, pairing *s)
{
    double heaviest = 0;
    pm_reduce(job, &size_rows, s->A.rows, s, &heaviest);
    s->unit = heaviest > DBL_MIN ? 1 / heaviest : 1;
    pm_run(job, &start_groups, s->now.count, s);
    pm_step link = costing(s->block == 1 && !s->size ? link_rows : link_nodes, POOL * PM_BUNDLE);
    pm_run(job, &link, pm_bundles(job, s->now.count), s);
}

static void pair_groups(pm_job *job, pairing *s)
{
    int count = s->now.count;
    double leaders = 0;
    for (s->round = 1; s->round <= ROUNDS; s->round++) {
        pm_run(job, &propose_pairs, count, s);
        pm_run(job, &accept_offers, count, s);
    }
    pm_reduce(job, &mark_leaders, count, s, &leaders);
    pm_scan(job, s->number, count);
    s->merged.count = (int)leaders;
    pm_run(job, &merge_groups, count, s);
    groups spare = s->now;
    s->now = s->merged;
    s->merged = spare;
}

/* A fourth pass on a mesh costs iterations. It pays if it spares a level, if an aggregate gets more
 * unknowns than a node has, or if the next level would be too dear. On the GPU a level is so if it
 * is too small to hide its launches. */
static bool wants_extra_pass(const pm_job *job, const pairing *s, aim goal)
{
    int nodes = s->A.rows / s->block;
    bool is_costly = goal.finest ? s->block == 1 && s->A.entries > WIDE_ROW_ENTRIES * nodes
                                 : job->on_gpu && nodes < LEAST_BUSY_NODES;
    double least_ratio = is_costly ? LEAST_COSTLY_RATIO : goal.finest ? 1 : LEAST_COARSE_RATIO;
    if (job->on_gpu && s->now.count <= goal.dense)
        return false;
    return s->now.count <= 2 * goal.dense || s->vectors.count > s->block ||
           s->now.count > nodes / least_ratio;
}

/* On a network, the rows that wait for other ranks would hide the progress of the rest. */
static double most_kept(const pairing *s, bool is_mesh)
{
    double waiting =
        is_mesh ? 0 : fmin(s->border.entries / fmax(s->A.entries, 1), MOST_KEPT_GROUPS);
    return MOST_KEPT_GROUPS + (1 - MOST_KEPT_GROUPS) * waiting;
}

static void pair_repeatedly(pm_job *job, pairing *s, aim goal)
{
    double count[LINK_COUNTS] = {0};
    int most = job->on_gpu ? MOST_GPU_PASSES : MOST_PASSES;
    for (int pass = 1; !job->status; pass++) {
        int before = s->now.count;
        pair_groups(job, s);
        bool is_mesh = count[LINKS_AFTER] <= MOST_KEPT_LINKS * count[LINKS_BEFORE];
        if (s->now.count <= goal.enough || s->now.count > most_kept(s, is_mesh) * before ||
            pass >= (is_mesh ? USUAL_PASSES + wants_extra_pass(job, s, goal) : most))
            return;
        /* Groups that share no links double their mass, and not their weights. */
        if (!is_mesh && pass >= USUAL_PASSES)
            s->slack += 1 << GRADE_BITS;
        pm_step link = costing(link_pairs, POOL * PM_BUNDLE);
        pm_reduce(job, &link, pm_bundles(job, s->now.count), s, count);
    }
}

static pm_csr restriction(pm_job *job, pairing *s)
{
    int rows = s->now.count * s->block;
    pm_step list = costing(list_members, 16 + s->A.rows / (int)pm_max(rows, 1));
    s->row_start = pm_allocate(job, (size_t)rows + 1, sizeof(int));
    pm_run(job, &list, rows, s);
    int entries = pm_starts_from_lengths(job, s->row_start, rows);
    s->member = pm_allocate(job, entries, sizeof(int));
    pm_run(job, &list, rows, s);
    return (pm_csr){rows, s->A.rows, entries, s->row_start, s->member, NULL};
}

static void *carve(char **block, pm_index count, size_t size)
{
    char *array = *block;
    *block += count * size;
    return array;
}

static groups carve_groups(char **block, pm_index stride, int count)
{
    groups g = {.count = count};
    g.head = carve(block, stride, sizeof *g.head);
    g.second_head = carve(block, stride, sizeof *g.second_head);
    g.lightness = carve(block, stride, sizeof *g.lightness);
    g.standard = carve(block, stride, sizeof *g.standard);
    return g;
}

/* In one block, from `links` on, which leaves no holes in the heap. */
static void allocate_matching(pm_job *job, pairing *s, int nodes)
{
    pm_index stride = pm_padded_length(nodes);
    size_t group_bytes = sizeof(int[2]) + sizeof(float) + sizeof(uint8_t);
    char *block = pm_allocate(job, stride,
                              sizeof(link_list) + sizeof(shortlist) + sizeof(uint64_t) +
                                  sizeof(int[3]) + 2 * group_bytes);
    if (!block)
        return;
    s->links = carve(&block, stride, sizeof *s->links);
    s->shortlists = carve(&block, stride, sizeof *s->shortlists);
    s->best_offer = carve(&block, stride, sizeof *s->best_offer);
    s->number = s->proposal = carve(&block, stride, sizeof *s->proposal);
    s->partner = carve(&block, stride, sizeof *s->partner);
    s->next = carve(&block, stride, sizeof *s->next);
    s->now = carve_groups(&block, stride, nodes);
    s->merged = carve_groups(&block, stride, 0);
}

transfer PM(aggregate)(pm_job *job, const pm_csr *A, const unknowns *fine, const level *at,
                       const real *mass, aim goal)
{
    int nodes = A->rows / fine->block;
    pairing s = {.A = *A,
                 .border = fine->block == 1 && !fine->vectors.count ? goal.border : (pm_csr){0},
                 .damping = at->damping,
                 .mass = mass,
                 .vectors = fine->vectors,
                 .size = fine->vectors.count ? pm_allocate(job, A->rows, sizeof(real)) : NULL,
                 .slack = GRADES_OF_SLACK,
                 .block = fine->block,
                 .by_lot = A->entries > MOST_STAR_ENTRIES * A->rows,
                 .label = pm_allocate(job, A->rows, sizeof(int))};
    /* Two passes halve such a flow's iterations, but the GPU would wait for the added levels. */
    if (at->is_planar_flow && !job->on_gpu)
        goal.enough = (int)pm_max(goal.enough, nodes / 3);
    allocate_matching(job, &s, nodes);
    link_single_nodes(job, &s);
    pair_repeatedly(job, &s, goal);
    transfer down = {.R = restriction(job, &s), .label = s.label};
    pm_release(job, s.size);
    pm_release(job, s.links);
    return down;
}
