/* One pass of aggregation, which joins groups of nodes in pairs.
 *
 * Each group lists its strongest neighbours. In a few rounds, single groups then propose to the
 * first of these that is single too, and a proposal that both ends rank highest makes a pair. */
#ifndef PM_AMG_PAIRING_STEPS_H
#define PM_AMG_PAIRING_STEPS_H

#include "solvers/amg/level.h"

#include <string.h>

enum { CANDIDATES = 4, NOBODY = -1 };

typedef struct {
    int count;
    int *head;         /* a group's first node */
    real *lightness;   /* 1 / the masses of its rows; 0 if all are left out */
    uint8_t *standard; /* the grade of the couplings that formed it */
} groups;

typedef struct {
    int group[CANDIDATES]; /* strongest first, and then NOBODY */
    uint8_t grade[CANDIDATES];
} shortlist;

typedef struct {
    pm_csr A;
    const scalar *damping; /* has the sign of the diagonal */
    const real *mass;
    near_null vectors;
    real *size; /* of each row of those; NULL if there are none */
    int block, shift;
    bool by_modulus; /* all couplings count, and not only those against the diagonal's sign */
    int *label;      /* of a row: its group << shift | its place in the node, or LEFT_OUT */
    int *next;       /* node of the same group, or NOBODY */
    groups now, merged;
    uint32_t nearer;
    int pass, round;
    shortlist *shortlists;
    uint64_t *best_offer;
    int *proposal, *partner;
    int *number; /* of a group that leads a merged one */
    int *row_start, *member;
} pairing;

STEP void start_groups_row(const pairing *s, pm_index node)
{
    real total = 0;
    for (int c = 0; c < s->block; c++) {
        pm_index i = node * s->block + c;
        double square = s->size ? 0 : 1;
        for (int k = 0; k < s->vectors.count; k++)
            square += abs2(s->vectors.value[i * s->vectors.count + k]);
        if (s->size)
            s->size[i] = (real)sqrt(square);
        total += s->mass[i] * (real)square;
        s->label[i] = s->mass[i] > 0 ? (int)node << s->shift | c : LEFT_OUT;
    }
    s->now.head[node] = (int)node;
    s->now.lightness[node] = total > 0 ? 1 / total : 0;
    s->now.standard[node] = 0;
    s->next[node] = NOBODY;
    if (total == 0)
        for (int c = 0; c < s->block; c++)
            s->label[node * s->block + c] = LEFT_OUT;
}
PM_MAP(start_groups, pairing, PM_PLAIN, pm_always);

/* A coupling's strength is its weight over the harmonic mean of the two masses, which is how well
 * the smoother damps what the pair cannot represent. Its grade is a rounded logarithm, so that
 * similar couplings tie. */
enum { GRADE_BITS = 2, GRADES_AN_OCTAVE = 1 << GRADE_BITS, TOP_GRADE = 255, GRADES_OF_SLACK = 6 };

STEP int32_t bits_of(float x)
{
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

STEP uint32_t grade_of(float strength)
{
    /* Keeps the simple fractions of a regular grid off the edges between grades. */
    int32_t bits = bits_of(1.09F * strength);
    int grade = (bits >> (23 - GRADE_BITS)) - 130 * GRADES_AN_OCTAVE + TOP_GRADE + 1;
    return (uint32_t)pm_min(pm_max(grade, 0), TOP_GRADE);
}

/* Keeps the best keys in falling order. Of two equal grades, the nearer group comes first. */
STEP void consider(const pairing *s, int group, int other, real weight, uint64_t *best)
{
    real strength = weight * (s->now.lightness[group] + s->now.lightness[other]);
    uint32_t distance = other > group ? 2U * (other - group) : 2U * (group - other) + 1;
    uint64_t key = (uint64_t)grade_of((float)strength) << 32 | (distance ^ s->nearer);
    key = other == group ? 0 : key;
    PM_UNROLL_FULLY
    for (int k = 0; k < CANDIDATES; k++) {
        uint64_t kept = key > best[k] ? key : best[k];
        key = key > best[k] ? best[k] : key;
        best[k] = kept;
    }
}

STEP void write_shortlist(const pairing *s, int group, const uint64_t *best)
{
    int standard = (int)pm_max(s->now.standard[group], (int)(best[0] >> 32));
    int least = (int)pm_max(standard - GRADES_OF_SLACK, 1);
    shortlist list;
    PM_UNROLL_FULLY
    for (int k = 0; k < CANDIDATES; k++) {
        uint32_t distance = (uint32_t)best[k] ^ s->nearer;
        pm_index other = group + (distance & 1 ? -1 : 1) * (pm_index)(distance / 2);
        list.grade[k] = (uint8_t)(best[k] >> 32);
        list.group[k] = list.grade[k] >= least ? (int)other : NOBODY;
    }
    s->shortlists[group] = list;
    s->now.standard[group] = (uint8_t)standard;
    s->best_offer[group] = 0;
    s->partner[group] = NOBODY;
}

STEP real weight_of(const pairing *s, pm_index i, int k, real against)
{
    scalar a = s->A.value[k];
    if (!s->by_modulus)
        return against * real_part(a);
    real modulus = (real)largest_part(a);
    return s->size ? modulus * s->size[i] * s->size[s->A.column[k]] : modulus;
}

/* The first pass with one unknown at a node has nothing to sum. */
STEP void survey_rows_row(const pairing *s, pm_index i, double *couplings)
{
    uint64_t best[CANDIDATES] = {0};
    real against = real_part(s->damping[i]) < 0 ? 1 : -1;
    int end = s->label[i] == LEFT_OUT ? 0 : s->A.row_start[i + 1];
    for (int k = s->A.row_start[i]; k < end; k++) {
        int other = s->label[s->A.column[k]];
        if (other != LEFT_OUT)
            consider(s, (int)i, other, weight_of(s, i, k, against), best);
    }
    write_shortlist(s, (int)i, best);
    couplings[0] += s->A.row_start[i + 1] - s->A.row_start[i];
}
PM_REDUCTION(survey_rows, pairing, PM_WALKS_ROWS, pm_always, pm_nothing, 1, 0);

enum { TALLY_BITS = 6, TALLY_SLOTS = 1 << TALLY_BITS, MOST_TALLIED = 48 };

/* The weights of a group's couplings to each neighbour. A hub's are judged a tableful at a time. */
typedef struct {
    int group[TALLY_SLOTS];
    real weight[TALLY_SLOTS];
    uint8_t filled[MOST_TALLIED];
} tally;

STEP void clear_tally(tally *t)
{
    for (int slot = 0; slot < TALLY_SLOTS; slot++) {
        t->group[slot] = NOBODY;
        t->weight[slot] = 0;
    }
}

/* Returns the new count. */
STEP int add_to_tally(tally *t, int count, int other, real weight)
{
    uint32_t slot = (uint32_t)other * 2654435769U >> (32 - TALLY_BITS);
    /* One test for "neither empty nor the same", which is rare. */
    while ((uint64_t)(uint32_t)(t->group[slot] ^ other) * (uint32_t)~t->group[slot] != 0)
        slot = (slot + 1) % TALLY_SLOTS;
    t->filled[count] = (uint8_t)slot;
    count += t->group[slot] == NOBODY;
    t->group[slot] = other;
    t->weight[slot] += weight;
    return count;
}

STEP void consider_tally(const pairing *s, int group, const tally *t, int count, uint64_t *best)
{
    for (int k = 0; k < count; k++)
        consider(s, group, t->group[t->filled[k]], t->weight[t->filled[k]], best);
}

/* Only couplings between unknowns at the same place in their nodes count. */
STEP void survey_groups_row(const pairing *s, pm_index group, double *couplings)
{
    uint64_t best[CANDIDATES] = {0};
    tally t;
    int count = 0;
    int place_and_sign = (1 << s->shift) - 1 + INT32_MIN;
    clear_tally(&t);
    for (int node = s->now.head[group]; node != NOBODY; node = s->next[node])
        for (int c = 0, i = node * s->block; c < s->block; c++, i++) {
            real against = real_part(s->damping[i]) < 0 ? 1 : -1;
            int end = s->label[i] == LEFT_OUT ? 0 : s->A.row_start[i + 1];
            for (int k = s->A.row_start[i]; k < end; k++) {
                int label = s->label[s->A.column[k]];
                if ((label & place_and_sign) != c)
                    continue;
                count = add_to_tally(&t, count, label >> s->shift, weight_of(s, i, k, against));
                if (count == MOST_TALLIED) {
                    consider_tally(s, (int)group, &t, count, best);
                    clear_tally(&t);
                    couplings[0] += count;
                    count = 0;
                }
            }
        }
    consider_tally(s, (int)group, &t, count, best);
    write_shortlist(s, (int)group, best);
    couplings[0] += count;
}
PM_REDUCTION(survey_groups, pairing, PM_WALKS_ROWS, pm_always, pm_nothing, 1, 0);

/* Ranks by round, grade and nearness. Among evenly spaced groups every other pair then comes first,
 * so that a regular grid pairs off at once, into boxes. The proposer is in the low half. */
STEP uint64_t offer_of(const pairing *s, uint32_t grade, uint32_t from, uint32_t to)
{
    uint32_t low = from < to ? from : to;
    uint32_t distance = from + to - 2 * low;
    uint32_t nearness = (((bits_of((float)distance) >> 23) - 127) ^ s->nearer) & 31;
    uint32_t is_even = ~(low / distance) & 1;
    uint32_t lot = (low * 2654435769U + distance) * 2246822519U >> 17;
    uint32_t rank =
        (((((uint32_t)s->round << 8 | grade) << 5 | nearness) << 1 | is_even) << 15) | lot;
    return (uint64_t)rank << 32 | from;
}

STEP void raise_offer(uint64_t *best, uint64_t offer)
{
    for (uint64_t seen = pm_peek(best); seen < offer;) {
        uint64_t held = pm_atomic_swap_if(best, seen, offer);
        seen = held == seen ? offer : held;
    }
}

STEP void propose_row(const pairing *s, pm_index group)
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
PM_MAP(propose, pairing, PM_PLAIN, pm_always);

STEP void accept_offers_row(const pairing *s, pm_index group)
{
    uint64_t offer = s->best_offer[group];
    if (offer >> 61 != (uint64_t)s->round)
        return;
    int proposer = (int)(uint32_t)offer;
    int other = proposer == group ? s->proposal[group] : proposer;
    s->partner[group] = s->best_offer[other] == offer ? other : NOBODY;
}
PM_MAP(accept_offers, pairing, PM_PLAIN, pm_always);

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
    real lightness = s->now.lightness[group];
    int standard = s->now.standard[group];
    if (partner != NOBODY) {
        while (s->next[node] != NOBODY)
            node = s->next[node];
        s->next[node] = s->now.head[partner];
        s->number[partner] = number;
        lightness = 1 / (1 / lightness + 1 / s->now.lightness[partner]);
        standard = (int)pm_min(standard, s->now.standard[partner]);
    }
    s->merged.lightness[number] = lightness > REAL_MIN ? lightness : REAL_MIN;
    s->merged.standard[number] = (uint8_t)standard;
}
PM_MAP(merge_groups, pairing, PM_PLAIN, pm_always);

STEP void relabel_row(const pairing *s, pm_index i)
{
    int label = s->label[i];
    if (label != LEFT_OUT)
        s->label[i] = s->number[label >> s->shift] << s->shift | (label & ((1 << s->shift) - 1));
}
PM_MAP(relabel, pairing, PM_PLAIN, pm_always);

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
