/* Moving a level's rows: to fewer ranks if they are few, and to better ones if the ranks' bounds
 * cut through many of their couplings. */
#include "solvers/amg/hierarchy.h"
#include "solvers/amg/owners_steps.h"

#include <stdlib.h>

/* With fewer rows on a rank, a product mostly waits for its messages, and the ranks' bounds cut
 * through too many aggregates. */
enum { LEAST_ROWS_ON_CPU = 800, LEAST_ROWS_ON_GPU = LEAST_BUSY_NODES };

/* A gathered level has this many times the least on a rank. A longer row counts as several. */
enum { ROOM_TO_SHRINK = 2, LONG_ROW = 100 };

/* A level whose nodes have more of their weight on other ranks is regrouped. */
#define MOST_CUT 0.25

/* No partition cuts few of a network's couplings. The CPU leaves its finest level in place unless
 * more of the nodes are stranded, since those can join their neighbours one level down. */
#define MOST_STRANDED 0.15

/* On a network, at least this share of the rows is so many times longer than the average. */
#define LEAST_HUBS 0.001
enum { HUB_LENGTHS = 8 };

/* A mesh gets regions of up to so many nodes, and enough on each rank to even out their sizes. A
 * network's would soon swallow each other, and need only hold the pieces that hang by weak links.
 */
enum { MESH_REGION = 4000, LEAST_REGIONS = 8, MESH_ROUNDS = 32 };
enum { NETWORK_REGION = 32, NETWORK_ROUNDS = 2 };

/* Growth ends when no more of the nodes change their rank in a round. */
#define SETTLED_MOVES 0.002

/* No rank takes regions with over so many times its share of the entries. */
#define MOST_SHARES 2.5

/* Of a level on all ranks. */
typedef struct {
    double rows, holders, entries;
    double cut;      /* the mean share of a node's weight that leads to other ranks */
    double stranded; /* share of the nodes */
    bool is_network;
} census;

static double least_rows(const pm_job *job)
{
    return job->on_gpu ? LEAST_ROWS_ON_GPU : LEAST_ROWS_ON_CPU;
}

bool PM(is_spread_thin)(pm_job *job, double rows)
{
    double all[] = {rows, rows > 0};
    pm_sum_over_ranks(job, all, 2);
    return all[1] > 1 && all[0] < least_rows(job) * all[1];
}

static int group_of(const int64_t *partition, int size, int rank, int groups)
{
    double middle = ((double)partition[rank] + (double)partition[rank + 1]) / 2;
    return (int)fmin(middle / fmax((double)partition[size], 1) * groups, groups - 1);
}

/* The first rank of this one's group, where neighbours form groups with about equal shares. */
static int leader(pm_job *job, int rows, int groups)
{
    int size = job->ranks->size;
    int first = job->ranks->rank;
    int64_t *partition = pm_partition(job, rows);
    while (partition && first > 0 &&
           group_of(partition, size, first - 1, groups) == group_of(partition, size, first, groups))
        first--;
    free(partition);
    return first;
}

/* Gives each row a claim. */
static void grow(pm_job *job, growing *s, const pm_halo *halo, census all, double groups)
{
    int nodes = s->A.rows / s->block;
    int most_rounds = all.is_network ? NETWORK_ROUNDS : MESH_ROUNDS;
    double all_nodes = all.rows / s->block;
    double moves = all_nodes;
    s->spacing = all.is_network
                     ? NETWORK_REGION
                     : (int)fmax(fmin(all_nodes / groups / LEAST_REGIONS, MESH_REGION), 1);
    s->first_row = halo->first_row;
    s->weight = pm_allocate(job, nodes, sizeof *s->weight);
    s->claim = pm_allocate(job, s->A.rows, sizeof *s->claim);
    s->next_claim = pm_allocate(job, s->A.rows, sizeof *s->claim);
    pm_run(job, &plant_seeds, nodes, s);
    for (int round = 0; round < most_rounds && moves > SETTLED_MOVES * all_nodes; round++) {
        uint64_t *last = s->claim;
        s->ghost_claim = pm_fetch_ghosts(job, halo, last, sizeof *last);
        pm_reduce(job, &grow_regions, nodes, s, &moves);
        pm_release(job, s->ghost_claim);
        s->claim = s->next_claim;
        s->next_claim = last;
    }
    pm_release(job, s->weight);
    pm_release(job, s->next_claim);
}

/* Whether each rank gets few enough entries, and none comes near to having all. */
static bool is_balanced(pm_job *job, growing *s, const pm_gathering *g, double share, double all)
{
    double fullest[] = {0, (double)s->A.entries + s->border.entries};
    s->length = pm_gathered_array(job, g->there.halo, s->length, sizeof *s->length);
    pm_ranks *ranks = pm_leave_ranks(job);
    pm_reduce(job, &add_lengths, g->rows, s, fullest);
    job->ranks = ranks;
    pm_maximum_over_ranks(job, fullest, 2);
    share = fmax(share, fullest[1]);
    return fullest[0] <= fmin(MOST_SHARES * share, (share + all) / 2);
}

/* Uses up the claims. NULL if they are out of balance. */
static pm_gathering *move_to_owners(pm_job *job, growing *s, double share, double all)
{
    s->owner = pm_allocate(job, s->A.rows, sizeof *s->owner);
    s->length = pm_allocate(job, s->A.rows, sizeof *s->length);
    pm_run(job, &name_owners, s->A.rows, s);
    pm_gathering *g = PM(new_gathering)(job, s->owner, s->A.rows);
    bool is_fit = !g || !s->claim || is_balanced(job, s, g, share, all);
    pm_release(job, s->length);
    pm_release(job, s->claim);
    s->claim = NULL;
    if (is_fit)
        return g;
    PM(destroy_gathering)(job, g);
    return NULL;
}

static census take_census(pm_job *job, growing *s)
{
    double all[] = {s->A.rows, s->A.rows > 0, (double)s->A.entries + s->border.entries};
    double cut[CUT_SUMS] = {0};
    pm_sum_over_ranks(job, all, 3);
    double nodes = fmax(all[0] / s->block, 1);
    s->hub_length = HUB_LENGTHS * all[2] / fmax(all[0], 1);
    if (all[1] > 1)
        pm_reduce(job, &measure_cut, s->A.rows / s->block, s, cut);
    return (census){all[0],
                    all[1],
                    all[2],
                    cut[CUT_SHARES] / nodes,
                    cut[STRANDED] / nodes,
                    cut[HUBS] > LEAST_HUBS * nodes};
}

/* How many ranks a coarse level should have. A network that is cut up coarsens badly even in
 * regions, so it goes to as few as can hold it in the room that the finest level takes. */
static double groups_for(const pm_job *job, census all, double finest_share)
{
    double filled = fmax(all.rows, all.entries / LONG_ROW) / least_rows(job);
    double groups = filled < all.holders ? floor(filled / ROOM_TO_SHRINK) : all.holders;
    double room = fmax(finest_share, least_rows(job) * ROOM_TO_SHRINK * LONG_ROW);
    if (all.is_network && all.cut > MOST_CUT)
        groups = fmin(groups, ceil(all.entries / room));
    return fmax(groups, 1);
}

static bool needs_regions(const pm_job *job, census all, double groups, bool finest)
{
    if (all.is_network && finest && !job->on_gpu)
        return all.stranded > MOST_STRANDED;
    /* On a mesh, fewer ranks have fewer bounds. */
    return groups > 1 && all.cut * (all.is_network ? 1 : groups / all.holders) > MOST_CUT;
}

pm_gathering *PM(plan_gathering)(pm_job *job, const pm_csr *A, const pm_border *border, int block,
                                 double finest_entries)
{
    growing s = {*A, border->A, .block = block};
    census all = take_census(job, &s);
    if (job->status || all.holders <= 1)
        return NULL;
    double finest_share = finest_entries / job->ranks->size;
    double groups = finest_entries > 0 ? groups_for(job, all, finest_share) : all.holders;
    bool shrinks = groups < all.holders;
    s.rank = shrinks ? leader(job, A->rows, (int)groups) : job->ranks->rank;
    if (needs_regions(job, all, groups, finest_entries == 0))
        grow(job, &s, border->halo, all, groups);
    double share = fmax(all.entries / groups, finest_share);
    pm_gathering *g = s.claim ? move_to_owners(job, &s, share, all.entries) : NULL;
    return g || !shrinks ? g : move_to_owners(job, &s, share, all.entries);
}
