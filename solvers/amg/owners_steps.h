/* Finding better ranks for a level's nodes. Regions grow around a few seeds, along the strong
 * couplings, and each region then goes to one rank. */
#ifndef PM_AMG_OWNERS_STEPS_H
#define PM_AMG_OWNERS_STEPS_H

#include "solvers/amg/pairing.h"
#include "sparse/distributed/border.h"

/* A node that no seed reaches starts a region of its own, between this far away and twice that. */
#define FAR_FROM_SEEDS 1e6F

typedef struct {
    pm_csr A, border;
    int block;
    int rank;          /* for the regions that start here */
    int spacing;       /* of the seeds, in nodes */
    double hub_length; /* a longer row is a hub */
    uint64_t first_row;
    real *weight; /* of each node's couplings to others */
    /* For each row: the distance to its seed in the upper half, and the region's rank below. */
    uint64_t *claim, *ghost_claim, *next_claim;
    int *owner, *length;
} growing;

/* Without the node whose first column is `skipped`. */
STEP double weight_of(const growing *s, const pm_csr *part, pm_index node, pm_index skipped)
{
    double weight = 0;
    for (int k = part->row_start[node * s->block], end = part->row_start[(node + 1) * s->block];
         k < end; k++)
        weight += (uint64_t)(part->column[k] - skipped) < (uint64_t)s->block
                      ? 0
                      : largest_part(part->value[k]);
    return weight;
}

STEP double weight_across(const growing *s, pm_index node)
{
    return weight_of(s, &s->border, node, -s->block);
}

STEP int length_of(const growing *s, pm_index i)
{
    return s->A.row_start[i + 1] - s->A.row_start[i] + s->border.row_start[i + 1] -
           s->border.row_start[i];
}

/* A node with more of its weight on other ranks is stranded. */
#define STRANDED_SHARE 0.9

/* Over the nodes on the edge. The first sums the shares of their weights on other ranks. */
enum { CUT_SHARES, STRANDED, HUBS, CUT_SUMS };

STEP void measure_cut_row(const growing *s, pm_index node, double *sum)
{
    double across = weight_across(s, node);
    if (across > 0) {
        double share = across / (across + weight_of(s, &s->A, node, node * s->block));
        sum[CUT_SHARES] += share;
        sum[STRANDED] += share > STRANDED_SHARE;
        sum[HUBS] += length_of(s, node * s->block) > s->hub_length;
    }
}
PM_REDUCTION(measure_cut, growing, PM_WALKS_ROWS, pm_always, pm_nothing, CUT_SUMS, 0);

/* Distances are positive, so the nearer claim is the smaller word. A zero entry makes the distance
 * Inf or NaN, either of which is larger than any that is held. */
STEP uint64_t claim_of(float distance, uint32_t rank)
{
    return (uint64_t)(uint32_t)bits_of(distance) << 32 | rank;
}

/* One node in each `spacing` is a seed. The lots keep distances from being equal. */
STEP void plant_seeds_row(const growing *s, pm_index node)
{
    float lot = (float)pm_random(s->first_row + node) / 2 + 1.5F;
    bool is_seed = node % s->spacing ==
                   (pm_index)(pm_random_bits(s->first_row + node / s->spacing) % s->spacing);
    s->weight[node] = (real)(weight_across(s, node) + weight_of(s, &s->A, node, node * s->block));
    for (pm_index i = node * s->block; i < (node + 1) * s->block; i++)
        s->claim[i] = claim_of(is_seed ? lot : lot * FAR_FROM_SEEDS, s->rank);
}
PM_MAP(plant_seeds, growing, PM_WALKS_ROWS, pm_always);

/* A coupling is the longer, the less of the node's weight it has. So a node follows its strong
 * couplings, and no region spreads through a hub. */
STEP uint64_t nearest_claim(const growing *s, const pm_csr *part, const uint64_t *claim,
                            pm_index node, uint64_t best)
{
    real weight = s->weight[node];
    for (int k = part->row_start[node * s->block], end = part->row_start[(node + 1) * s->block];
         k < end; k++) {
        uint64_t other = claim[part->column[k]];
        float length = (float)(weight / largest_part(part->value[k]));
        uint64_t offer =
            claim_of(float_of((int32_t)(other >> 32)) + length * length, (uint32_t)other);
        best = offer < best ? offer : best;
    }
    return best;
}

STEP void grow_regions_row(const growing *s, pm_index node, double *moves)
{
    uint64_t held = s->claim[node * s->block];
    uint64_t best = nearest_claim(s, &s->A, s->claim, node, held);
    best = nearest_claim(s, &s->border, s->ghost_claim, node, best);
    for (pm_index i = node * s->block; i < (node + 1) * s->block; i++)
        s->next_claim[i] = best;
    moves[0] += (uint32_t)best != (uint32_t)held;
}
PM_REDUCTION(grow_regions, growing, PM_WALKS_ROWS, pm_always, pm_nothing, 1, 0);

STEP void name_owners_row(const growing *s, pm_index i)
{
    s->owner[i] = s->claim ? (int)(uint32_t)s->claim[i] : s->rank;
    s->length[i] = length_of(s, i);
}
PM_MAP(name_owners, growing, PM_PLAIN, pm_always);

STEP void add_lengths_row(const growing *s, pm_index i, double *entries)
{
    entries[0] += s->length[i];
}
PM_REDUCTION(add_lengths, growing, PM_SIMD, pm_always, pm_nothing, 1, 0);

#endif
