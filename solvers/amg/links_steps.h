/* Each group's strongest couplings: from A for single nodes, and for a pair from its two halves. */
#ifndef PM_AMG_LINKS_STEPS_H
#define PM_AMG_LINKS_STEPS_H

#include "runtime/mixing.h"
#include "solvers/amg/pool.h"
#include "sparse/distributed/border.h"

/* Relative to the heaviest row. */
#define LEAST_MASS 1e-36

STEP double sized_mass(const pairing *s, pm_index i)
{
    return s->size ? (double)s->mass[i] * s->size[i] * s->size[i] : s->mass[i];
}

STEP void size_rows_row(const pairing *s, pm_index i, double *heaviest)
{
    double square = 0;
    for (int k = 0; k < s->vectors.count; k++)
        square += abs2(s->vectors.value[i * s->vectors.count + k]);
    if (s->size)
        s->size[i] = (real)sqrt(square);
    heaviest[0] = pm_larger(heaviest[0], sized_mass(s, i));
}
PM_REDUCTION(size_rows, pairing, PM_PLAIN, pm_always, pm_nothing, 0, 1);

/* A row whose strong couplings lead to other ranks must not settle for a weak one here. It stays
 * single until a gathered level has both ends. The ghost's mass is taken to be its own. The
 * margin keeps a layer of cells along a rank's bound from forming wide, flat aggregates. */
#define MARGIN_ACROSS 1.7F

STEP int grade_across(const pairing *s, pm_index i, float lightness)
{
    double most = 0;
    for (int k = border_start(&s->border, i); k < border_start(&s->border, i + 1); k++)
        most = pm_larger(most, largest_part(s->border.value[k]));
    return most > 0 ? grade_of((float)(most * s->unit) * 2 * MARGIN_ACROSS * lightness) : 0;
}

STEP void start_groups_row(const pairing *s, pm_index node)
{
    double mass = 0;
    bool is_coupled = false;
    for (pm_index i = node * s->block; i < (node + 1) * s->block; i++) {
        mass += sized_mass(s, i) * s->unit;
        s->label[i] = sized_mass(s, i) > 0 ? (int)node : LEFT_OUT;
        is_coupled |= sized_mass(s, i) > 0;
    }
    s->now.head[node] = (int)node;
    s->now.lightness[node] = is_coupled ? (float)(1 / (mass > LEAST_MASS ? mass : LEAST_MASS)) : 0;
    s->now.standard[node] = (uint8_t)grade_across(s, node, s->now.lightness[node]);
    s->next[node] = NOBODY;
}
PM_MAP(start_groups, pairing, PM_PLAIN, pm_always);

STEP int end_of_coupled_row(const pairing *s, pm_index i)
{
    return s->label[i] == LEFT_OUT ? 0 : s->A.row_start[i + 1];
}

/* Pools a row's entries from the `taken`th on, in the places from `place` on; true if more remain.
 * In a scalar problem only couplings against the diagonal's sign draw two unknowns together. */
STEP bool pool_row(const pairing *s, pool *p, int i, int taken, int place)
{
    int lane = i % PM_BUNDLE;
    int room = POOL - place;
    int start = s->A.row_start[i];
    int left = (int)pm_max(end_of_coupled_row(s, i) - start, 0) - taken;
    if (left <= 0)
        return false;
    if (taken > 0)
        drop_weaker_half(p, lane);
    wide damping = widen(s->damping[i]);
    wide against = damping / wide_abs(damping) * -s->unit;
    int shift = start + taken - place;
    int end = place + (int)pm_min(left, room);
    PM_UNROLL(16)
    for (int k = PM_BUNDLE > 1 ? place : 0; k < (PM_BUNDLE > 1 ? end : POOL); k++)
        if (k >= place && k < end)
            put_in_pool(s, p, k, lane, s->A.column[shift + k],
                        (float)real_part(against * widen(s->A.value[shift + k])));
    return left > room;
}

STEP void link_rows_row(const pairing *s, pm_index bundle)
{
    pool p;
    bool more = true;
    start_pool(s, &p, bundle);
    for (int taken = 0, place = 0; more; taken += POOL - place, place = LINKS) {
        more = false;
        for (int lane = 0; lane < groups_in_bundle(s, bundle); lane++)
            more |= pool_row(s, &p, group_in_lane(bundle, lane), taken, place);
        rank_lanes(s, &p, bundle, 0, PM_BUNDLE);
    }
    keep_strongest(s, &p, bundle);
}
PM_MAP(link_rows, pairing, PM_WALKS_ROWS, pm_always);

enum { TALLY_BITS = 6, TALLY_SLOTS = 1 << TALLY_BITS, MOST_TALLIED = 48 };

/* A hash table of a node's weights for each neighbour. */
typedef struct {
    int node[TALLY_SLOTS];
    float weight[TALLY_SLOTS];
    uint8_t filled[MOST_TALLIED];
} tally;

STEP void clear_tally(tally *t)
{
    for (int slot = 0; slot < TALLY_SLOTS; slot++) {
        t->node[slot] = NOBODY;
        t->weight[slot] = 0;
    }
}

/* Returns the new count. */
STEP int add_to_tally(tally *t, int count, int other, float weight)
{
    uint32_t slot = pm_slot(other, TALLY_BITS);
    /* One test for "neither empty nor the same", which is rare. */
    while ((uint64_t)(uint32_t)(t->node[slot] ^ other) * (uint32_t)~t->node[slot] != 0)
        slot = (slot + 1) % TALLY_SLOTS;
    t->filled[count] = (uint8_t)slot;
    count += t->node[slot] == NOBODY;
    t->node[slot] = other;
    t->weight[slot] += weight;
    return count;
}

/* Takes and returns the number of the node's places in use. */
STEP int pour_tally(const pairing *s, int node, const tally *t, int tallied, pool *p, int count)
{
    int lane = node % PM_BUNDLE;
    for (int k = 0; k < tallied; k++) {
        if (count == POOL) {
            rank_lanes(s, p, node / PM_BUNDLE, lane, lane + 1);
            drop_weaker_half(p, lane);
            count = LINKS;
        }
        put_in_pool(s, p, count++, lane, t->node[t->filled[k]], t->weight[t->filled[k]]);
    }
    return count;
}

/* With blocks or near-null vectors the moduli count, between unknowns at one place of a node. */
STEP void pool_node(const pairing *s, pool *p, int node)
{
    tally t;
    int count = 0;
    int tallied = 0;
    clear_tally(&t);
    for (int place = 0, i = node * s->block; place < s->block; place++, i++)
        for (int k = s->A.row_start[i], end = end_of_coupled_row(s, i); k < end; k++) {
            int j = s->A.column[k];
            if (j != s->label[j] * s->block + place)
                continue;
            double size = s->size ? (double)s->size[i] * s->size[j] : 1;
            tallied = add_to_tally(&t, tallied, s->label[j],
                                   (float)(largest_part(s->A.value[k]) * size * s->unit));
            if (tallied == MOST_TALLIED) {
                count = pour_tally(s, node, &t, tallied, p, count);
                clear_tally(&t);
                tallied = 0;
            }
        }
    pour_tally(s, node, &t, tallied, p, count);
}

STEP void link_nodes_row(const pairing *s, pm_index bundle)
{
    pool p;
    start_pool(s, &p, bundle);
    for (int lane = 0; lane < groups_in_bundle(s, bundle); lane++)
        pool_node(s, &p, group_in_lane(bundle, lane));
    rank_lanes(s, &p, bundle, 0, PM_BUNDLE);
    keep_strongest(s, &p, bundle);
}
PM_MAP(link_nodes, pairing, PM_WALKS_ROWS, pm_always);

/* The halves' links, and those that remain once they are summed. */
enum { LINKS_BEFORE, LINKS_AFTER, LINK_COUNTS };

enum { GROUPS_AHEAD = 24 };

STEP void pool_half(const pairing *s, int head, pool *p, int first_place, int lane)
{
    link_list half = s->links[head];
    PM_UNROLL_FULLY
    for (int k = 0; k < LINKS; k++)
        put_in_pool(s, p, first_place + k, lane, s->number[half.group[k]],
                    float_of((int32_t)((uint32_t)half.weight[k] << 16)));
}

/* The links to one group add up at the last of their places, and those to the pair itself go. */
STEP void join_links(pool *p, pm_index bundle, double *counts)
{
    int before = 0;
    int after = 0;
    PM_UNROLL(16)
    for (int k = 0; k < POOL; k++) {
        float total[PM_BUNDLE];
        for (int lane = 0; lane < PM_BUNDLE; lane++) {
            total[lane] = p->weight[k][lane];
            before += total[lane] > 0;
        }
        PM_UNROLL(16)
        for (int earlier = 0; earlier < k; earlier++) {
            pm_stay_scalar();
            for (int lane = 0; lane < PM_BUNDLE; lane++) {
                float weight = p->weight[earlier][lane];
                float moved = p->group[earlier][lane] == p->group[k][lane] ? weight : 0;
                total[lane] += moved;
                p->weight[earlier][lane] = weight - moved;
            }
        }
        for (int lane = 0; lane < PM_BUNDLE; lane++)
            p->weight[k][lane] = p->group[k][lane] == group_in_lane(bundle, lane) ? 0 : total[lane];
    }
    PM_UNROLL(16)
    for (int k = 0; k < POOL; k++)
        for (int lane = 0; lane < PM_BUNDLE; lane++)
            after += p->weight[k][lane] > 0;
    counts[LINKS_BEFORE] += before;
    counts[LINKS_AFTER] += after;
}

STEP void link_pairs_row(const pairing *s, pm_index bundle, double *counts)
{
    pool p;
    start_pool(s, &p, bundle);
    for (int lane = 0; lane < groups_in_bundle(s, bundle); lane++) {
        int group = group_in_lane(bundle, lane);
        int ahead = (int)pm_min((pm_index)group + GROUPS_AHEAD, s->now.count - 1);
        pm_prefetch(s->links + s->now.head[ahead], 2 * sizeof(link_list));
        pm_prefetch(s->links + pm_max(s->now.second_head[ahead], 0), 2 * sizeof(link_list));
        pool_half(s, s->now.head[group], &p, 0, lane);
        if (s->now.second_head[group] != NOBODY)
            pool_half(s, s->now.second_head[group], &p, LINKS, lane);
    }
    join_links(&p, bundle, counts);
    rank_lanes(s, &p, bundle, 0, PM_BUNDLE);
    keep_strongest(s, &p, bundle);
}
PM_REDUCTION(link_pairs, pairing, PM_PLAIN, pm_always, pm_nothing, LINK_COUNTS, 0);

#endif
