/* Matching groups in pairs. In a few rounds, each single group proposes to the first single one on
 * its shortlist, and a proposal that both ends rank highest makes a pair. The links need not be
 * symmetric for that, and the outcome does not depend on the order of the proposals. */
#ifndef PM_AMG_PAIRING_STEPS_H
#define PM_AMG_PAIRING_STEPS_H

#include "solvers/amg/pairing.h"

enum { ROUND_SHIFT = 61 };

/* Ranks by round, grade and distance. Among evenly spaced groups every other pair then comes first,
 * so that a regular grid pairs off at once, into boxes. The proposer is in the low half. */
STEP uint64_t offer_of(const pairing *s, uint32_t grade, uint32_t from, uint32_t to)
{
    uint32_t low = from < to ? from : to;
    uint32_t distance = from + to - 2 * low;
    uint32_t octave = (bits_of((float)distance) - bits_of(1)) >> 23;
    uint32_t is_even = ~(low / distance) & 1;
    uint32_t lot = lot_of(from, to) >> 17;
    uint32_t rank = ((grade << 5 | octave) << 1 | is_even) << 15 | lot;
    return (uint64_t)s->round << ROUND_SHIFT | (uint64_t)rank << 32 | from;
}

STEP void raise_offer(uint64_t *best, uint64_t offer)
{
    for (uint64_t seen = pm_peek(best); seen < offer;) {
        uint64_t held = pm_atomic_swap_if(best, seen, offer);
        seen = held == seen ? offer : held;
    }
}

STEP void propose_pairs_row(const pairing *s, pm_index group)
{
    if (s->partner[group] != NOBODY)
        return;
    const shortlist *list = s->shortlists + group;
    for (int k = 0; k < CANDIDATES && list->group[k] != NOBODY; k++) {
        int other = list->group[k];
        if (s->partner[other] == NOBODY) {
            uint64_t offer = offer_of(s, list->grade[k], (uint32_t)group, (uint32_t)other);
            s->proposal[group] = other;
            raise_offer(s->best_offer + group, offer);
            raise_offer(s->best_offer + other, offer);
            return;
        }
    }
}
PM_MAP(propose_pairs, pairing, PM_PLAIN, pm_always);

STEP void accept_offers_row(const pairing *s, pm_index group)
{
    uint64_t offer = s->best_offer[group];
    if (offer >> ROUND_SHIFT != (uint64_t)s->round)
        return;
    int proposer = (int)(uint32_t)offer;
    int other = proposer == group ? s->proposal[group] : proposer;
    s->partner[group] = s->best_offer[other] == offer ? other : NOBODY;
}
PM_MAP(accept_offers, pairing, PM_PLAIN, pm_always);

/* NOBODY counts as the highest number. */
STEP bool leads(const pairing *s, pm_index group)
{
    return (s->now.lightness[group] > 0) & ((uint32_t)s->partner[group] > (uint32_t)group);
}

STEP void mark_leaders_row(const pairing *s, pm_index group, double *leaders)
{
    s->number[group] = leads(s, group);
    leaders[0] += leads(s, group);
}
PM_REDUCTION(mark_leaders, pairing, PM_SIMD, pm_always, pm_nothing, 1, 0);

STEP void merge_groups_row(const pairing *s, pm_index group)
{
    if (!leads(s, group))
        return;
    int number = s->number[group];
    int partner = s->partner[group];
    int node = s->merged.head[number] = s->now.head[group];
    int second_head = NOBODY;
    float lightness = s->now.lightness[group];
    int standard = s->now.standard[group];
    if (partner != NOBODY) {
        while (s->next[node] != NOBODY)
            node = s->next[node];
        s->next[node] = second_head = s->now.head[partner];
        s->number[partner] = number;
        lightness = 1 / (1 / lightness + 1 / s->now.lightness[partner]);
        standard = (int)pm_min(standard, s->now.standard[partner]);
    }
    s->merged.second_head[number] = second_head;
    s->merged.lightness[number] = lightness;
    s->merged.standard[number] = (uint8_t)standard;
}
PM_MAP(merge_groups, pairing, PM_PLAIN, pm_always);

/* Counts the rows of a coarse unknown, or lists them and gives them its number as their label. */
STEP void list_members_row(const pairing *s, pm_index unknown)
{
    int group = (int)unknown / s->block;
    int count = 0;
    for (int node = s->now.head[group]; node != NOBODY; node = s->next[node]) {
        int i = (node - group) * s->block + (int)unknown;
        if (s->label[i] == LEFT_OUT)
            continue;
        if (s->member) {
            s->member[s->row_start[unknown] + count] = i;
            s->label[i] = (int)unknown;
        }
        count++;
    }
    if (!s->member)
        s->row_start[unknown] = count;
}
PM_MAP(list_members, pairing, PM_PLAIN, pm_always);

#endif
