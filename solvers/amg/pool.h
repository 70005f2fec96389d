/* Choosing the strongest of a group's couplings, for a bundle of groups side by side. The ranking
 * has no branches, so the CPU gives each group a lane of its vectors.
 *
 * A coupling's strength is its weight over the harmonic mean of the two masses, which is how well
 * the smoother damps what the pair cannot represent. Its grade is a rounded logarithm of that, so
 * that similar couplings tie. */
#ifndef PM_AMG_POOL_H
#define PM_AMG_POOL_H

#include "solvers/amg/pairing.h"

/* Four grades to an octave. The slack ends a chain at four nodes, and keeps weak links out. */
enum { GRADE_BITS = 2, TOP_GRADE = 255, GRADES_OF_SLACK = 6 };

enum { POOL = 2 * LINKS, GRADE_SHIFT = 23 };

/* Local to a step. A place with no weight is empty. */
typedef struct {
    int group[POOL][PM_BUNDLE];
    float weight[POOL][PM_BUNDLE];
    float lightness[POOL][PM_BUNDLE];
    float own_lightness[PM_BUNDLE];
    int ranking[LINKS][PM_BUNDLE]; /* the highest keys, in order */
} pool;

typedef struct {
    int group;
    float weight, lightness;
} pooled_link;

STEP int groups_in_bundle(const pairing *s, pm_index bundle)
{
    return PM_BUNDLE > 1 ? (int)pm_min(PM_BUNDLE, s->now.count - bundle * PM_BUNDLE) : 1;
}

STEP int group_in_lane(pm_index bundle, int lane)
{
    return (int)(bundle * PM_BUNDLE) + lane;
}

STEP void start_pool(const pairing *s, pool *p, pm_index bundle)
{
    PM_UNROLL(16)
    for (int k = 0; k < POOL; k++)
        for (int lane = 0; lane < PM_BUNDLE; lane++) {
            p->group[k][lane] = group_in_lane(bundle, lane);
            p->weight[k][lane] = p->lightness[k][lane] = 0;
        }
    for (int lane = 0, count = groups_in_bundle(s, bundle); lane < PM_BUNDLE; lane++)
        p->own_lightness[lane] = lane < count ? s->now.lightness[bundle * PM_BUNDLE + lane] : 0;
}

STEP void put_in_pool(const pairing *s, pool *p, int place, int lane, int other, float weight)
{
    p->group[place][lane] = other;
    p->weight[place][lane] = weight;
    p->lightness[place][lane] = s->now.lightness[other];
    pm_stay_scalar();
}

STEP int grade_of(float strength)
{
    /* The factor keeps the simple fractions of a regular grid off the edges between grades. */
    int grade = (bits_of(1.09F * strength) >> (23 - GRADE_BITS)) - (130 << GRADE_BITS) + TOP_GRADE;
    return grade < 0 ? 0 : grade > TOP_GRADE ? TOP_GRADE : grade;
}

/* Empties the place unless it draws the group to another that is not left out. */
STEP void sift(pool *p, int group, int place, int lane)
{
    int other = p->group[place][lane];
    float weight = p->weight[place][lane];
    bool counts = (weight > 0) & (other != group) & (p->lightness[place][lane] > 0);
    p->group[place][lane] = counts ? other : group;
    p->weight[place][lane] = counts ? weight : 0;
}

/* Sorts by grade, then by lot or by distance, and by direction. The lowest bits are the place. */
STEP int key_of(const pairing *s, const pool *p, int group, int place, int lane)
{
    int other = p->group[place][lane];
    int offset = other - group;
    int distance = (bits_of(fabsf((float)offset)) - bits_of(1)) >> 11;
    int tie = s->by_lot ? (int)(lot_of(group, other) >> 15) : distance;
    float strength = p->weight[place][lane] * (p->own_lightness[lane] + p->lightness[place][lane]);
    return grade_of(strength) << GRADE_SHIFT | (tie & 0x1ffff) << 6 | (offset > 0) << 5 | place;
}

/* Batcher's bitonic network, for falling order. */
STEP void sort_keys(int *key)
{
    PM_UNROLL_FULLY
    for (int stage = 1; stage <= 4; stage++) {
        PM_UNROLL_FULLY
        for (int bit = stage - 1; bit >= 0; bit--) {
            PM_UNROLL_FULLY
            for (int k = 0; k < POOL; k++) {
                int twin = k ^ (bit == stage - 1 ? (2 << bit) - 1 : 1 << bit);
                int one = key[k];
                int other = key[twin];
                key[k] = k < twin ? (one > other ? one : other) : one;
                key[twin] = k < twin ? (one > other ? other : one) : other;
            }
        }
    }
}

STEP void rank_lanes(const pairing *s, pool *p, pm_index bundle, int from, int to)
{
    int keys[POOL][PM_BUNDLE];
    PM_UNROLL(16)
    for (int k = 0; k < POOL; k++)
        for (int lane = from; lane < to; lane++) {
            sift(p, group_in_lane(bundle, lane), k, lane);
            keys[k][lane] = key_of(s, p, group_in_lane(bundle, lane), k, lane);
        }
    for (int lane = from; lane < to; lane++) {
        int key[POOL];
        PM_UNROLL_FULLY
        for (int k = 0; k < POOL; k++)
            key[k] = keys[k][lane];
        sort_keys(key);
        PM_UNROLL_FULLY
        for (int k = 0; k < LINKS; k++)
            p->ranking[k][lane] = key[k];
    }
}

/* The GPU looks at every place, since only fixed places let a pool stay in its registers. */
STEP pooled_link link_of_rank(const pool *p, int rank, int lane)
{
    int place = p->ranking[rank][lane] & (POOL - 1);
    int first = PM_BUNDLE > 1 ? place : 0;
    pooled_link link = {p->group[first][lane], p->weight[first][lane], p->lightness[first][lane]};
    PM_UNROLL_FULLY
    for (int k = 1; k < (PM_BUNDLE > 1 ? 1 : POOL); k++) {
        link.group = k == place ? p->group[k][lane] : link.group;
        link.weight = k == place ? p->weight[k][lane] : link.weight;
        link.lightness = k == place ? p->lightness[k][lane] : link.lightness;
    }
    return link;
}

STEP void store_links(const pairing *s, int group, const pool *p, int lane)
{
    link_list kept;
    shortlist best;
    int standard = (int)pm_max(s->now.standard[group], p->ranking[0][lane] >> GRADE_SHIFT);
    int least = (int)pm_max(standard - s->slack, 1);
    PM_UNROLL_FULLY
    for (int k = 0; k < LINKS; k++) {
        pooled_link link = link_of_rank(p, k, lane);
        int grade = p->ranking[k][lane] >> GRADE_SHIFT;
        kept.group[k] = link.group;
        kept.weight[k] = (uint16_t)(bits_of(link.weight) >> 16);
        if (k < CANDIDATES) {
            best.group[k] = link.group | -(grade < least); /* or NOBODY */
            best.grade[k] = (uint8_t)grade;
        }
    }
    s->links[s->now.head[group]] = kept;
    s->shortlists[group] = best;
    s->now.standard[group] = (uint8_t)standard;
    s->best_offer[group] = 0;
    s->partner[group] = NOBODY;
}

/* The pool must be ranked. */
STEP void keep_strongest(const pairing *s, const pool *p, pm_index bundle)
{
    for (int lane = 0; lane < groups_in_bundle(s, bundle); lane++) {
        pm_stay_scalar();
        store_links(s, group_in_lane(bundle, lane), p, lane);
    }
}

/* Frees the places from LINKS on in a ranked lane. */
STEP void drop_weaker_half(pool *p, int lane)
{
    pooled_link kept[LINKS];
    PM_UNROLL_FULLY
    for (int k = 0; k < LINKS; k++)
        kept[k] = link_of_rank(p, k, lane);
    PM_UNROLL_FULLY
    for (int k = 0; k < LINKS; k++) {
        p->group[k][lane] = kept[k].group;
        p->weight[k][lane] = kept[k].weight;
        p->lightness[k][lane] = kept[k].lightness;
        p->weight[LINKS + k][lane] = 0;
    }
}

#endif
