/* Moving a level's rows: to fewer ranks if they are few, and to better ones if the ranks' bounds
 * cut through many of their couplings. */
#include "solvers/amg/hierarchy.h"
#include "solvers/amg/owners_steps.h"

#include <stdlib.h>

/* With fewer rows on a rank, a product mostly waits for its messages, and the ranks' bounds cut
 * through too many aggregates. */
enum { LEAST_ROWS_ON_CPU = 1500, LEAST_ROWS_ON_GPU = LEAST_BUSY_NODES };

/* A gathered level has this many times the least on a rank. A longer row counts as several. */
enum { ROOM_TO_SHRINK = 4, LONG_ROW = 100 };

/* A level with more of its entries in the borders goes to as few ranks as can hold it in the room
 * that the finest level takes. */
#define MOST_CUT_ENTRIES 0.3

/* The share of a node's weight that may lead to other ranks, in the mean. */
#define MOST_CUT_WEIGHT 0.25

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

enum { ROWS, HOLDERS, ENTRIES, CUT_ENTRIES, COUNTS };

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

static void grow(pm_job *job, growing *s, const pm_halo *halo, double all_nodes, int most_rounds)
{
    int nodes = s->A.rows / s->block;
    double moves = all_nodes;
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

/* Gives each row a claim, unless the ranks' bounds are good enough as they are. */
static void find_regions(pm_job *job, growing *s, const pm_halo *halo, const double *all,
                         double groups)
{
    double nodes = all[ROWS] / s->block;
    double cut[CUT_SUMS];
    s->hub_length = HUB_LENGTHS * all[ENTRIES] / all[ROWS];
    pm_reduce(job, &measure_cut, s->A.rows / s->block, s, cut);
    bool is_network = cut[HUBS] > LEAST_HUBS * nodes;
    s->spacing = is_network ? NETWORK_REGION
                            : (int)fmax(fmin(nodes / groups / LEAST_REGIONS, MESH_REGION), 1);
    if (cut[CUT_SHARES] > MOST_CUT_WEIGHT * nodes)
        grow(job, s, halo, nodes, is_network ? NETWORK_ROUNDS : MESH_ROUNDS);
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

/* How many ranks a coarse level should have. */
static double groups_for(const pm_job *job, const double *all, double finest_share)
{
    double filled = fmax(all[ROWS], all[ENTRIES] / LONG_ROW) / least_rows(job);
    double groups = filled < all[HOLDERS] ? floor(filled / ROOM_TO_SHRINK) : all[HOLDERS];
    if (all[CUT_ENTRIES] > MOST_CUT_ENTRIES * all[ENTRIES])
        groups = fmin(groups, ceil(all[ENTRIES] / finest_share));
    return fmax(groups, 1);
}

pm_gathering *PM(plan_gathering)(pm_job *job, const pm_csr *A, const pm_border *border, int block,
                                 double finest_entries)
{
    double all[COUNTS] = {A->rows, A->rows > 0, (double)A->entries + border->A.entries,
                          border->A.entries};
    pm_sum_over_ranks(job, all, COUNTS);
    if (job->status || all[HOLDERS] <= 1)
        return NULL;
    double finest_share = finest_entries / job->ranks->size;
    double groups = finest_entries > 0 ? groups_for(job, all, finest_share) : all[HOLDERS];
    bool shrinks = groups < all[HOLDERS];
    growing s = {*A, border->A, block,
                 .rank = shrinks ? leader(job, A->rows, (int)groups) : job->ranks->rank};
    if (groups > 1)
        find_regions(job, &s, border->halo, all, groups);
    double share = fmax(all[ENTRIES] / groups, finest_share);
    pm_gathering *g = s.claim ? move_to_owners(job, &s, share, all[ENTRIES]) : NULL;
    return g || !shrinks ? g : move_to_owners(job, &s, share, all[ENTRIES]);
}
