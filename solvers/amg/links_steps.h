/* Each group's strongest couplings: from A for single nodes, and for a pair from its two halves.
 *
 * A coupling's strength is its weight over the harmonic mean of the two masses, which is how well
 * the smoother damps what the pair cannot represent. Its grade is a rounded logarithm of that, so
 * that similar couplings tie. */
#ifndef PM_AMG_LINKS_STEPS_H
#define PM_AMG_LINKS_STEPS_H

#include "solvers/amg/pairing.h"

/* Four grades to an octave. The slack ends a chain at four nodes, and keeps weak links out. */
enum { GRADE_BITS = 2, TOP_GRADE = 255, GRADES_OF_SLACK = 6 };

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
    s->now.standard[node] = 0;
    s->next[node] = NOBODY;
}
PM_MAP(start_groups, pairing, PM_PLAIN, pm_always);

/* Couplings to choose from. Its loops have a fixed length and no branches, so they become vector
 * instructions on the CPU and keep to registers on the GPU. A place with no weight is empty. */
enum { POOL = 2 * LINKS };

typedef struct {
    int group[POOL];
    float weight[POOL];
    float lightness[POOL];
} pool;

#ifdef __CUDACC__
#define EACH_PLACE _Pragma("unroll")
#else
#define EACH_PLACE _Pragma("GCC unroll 1")
#endif

STEP void clear_pool(pool *p, int group)
{
    for (int k = 0; k < POOL; k++) {
        p->group[k] = group;
        p->weight[k] = p->lightness[k] = 0;
    }
}

STEP int grade_of(float strength)
{
    /* The factor keeps the simple fractions of a regular grid off the edges between grades. */
    int grade = (bits_of(1.09F * strength) >> (23 - GRADE_BITS)) - (130 << GRADE_BITS) + TOP_GRADE;
    return grade < 0 ? 0 : grade > TOP_GRADE ? TOP_GRADE : grade;
}

/* Sorts by grade, then by lot or by distance, and by direction. Returns the grades in `grade`. */
STEP pool sorted_pool(const pairing *s, int group, const pool *p, int *grade)
{
    int key[POOL];
    int rank[POOL] = {0};
    float own = s->now.lightness[group];
    EACH_PLACE
    for (int k = 0; k < POOL; k++) {
        int offset = p->group[k] - group;
        int distance = (bits_of(fabsf((float)offset)) - bits_of(1)) >> 11;
        int tie = s->by_lot ? (int)(lot_of(group, p->group[k]) >> 15) : distance;
        key[k] = grade_of(p->weight[k] * (own + p->lightness[k])) << 23 | (tie & 0x1ffff) << 6 |
                 (offset > 0) << 5 | k;
    }
    PM_UNROLL_FULLY
    for (int other = 0; other < POOL; other++) {
        EACH_PLACE
        for (int k = 0; k < POOL; k++)
            rank[k] += key[other] > key[k];
    }
    pool sorted;
    PM_UNROLL_FULLY
    for (int k = 0; k < POOL; k++) {
        sorted.group[rank[k]] = p->group[k];
        sorted.weight[rank[k]] = p->weight[k];
        grade[rank[k]] = key[k] >> 23;
    }
    return sorted;
}

STEP void look_up_lightness(const pairing *s, pool *p)
{
    PM_UNROLL_FULLY
    for (int k = 0; k < POOL; k++)
        p->lightness[k] = s->now.lightness[p->group[k]];
}

STEP void keep_strongest(const pairing *s, int group, pool *p)
{
    int grade[POOL];
    look_up_lightness(s, p);
    pool sorted = sorted_pool(s, group, p, grade);
    link_list *kept = s->links + s->now.head[group];
    for (int k = 0; k < LINKS; k++) {
        kept->group[k] = sorted.group[k];
        kept->weight[k] = (uint16_t)(bits_of(sorted.weight[k]) >> 16);
    }
    int standard = (int)pm_max(s->now.standard[group], grade[0]);
    int least = (int)pm_max(standard - s->slack, 1);
    for (int k = 0; k < CANDIDATES; k++) {
        s->shortlists[group].group[k] = grade[k] >= least ? sorted.group[k] : NOBODY;
        s->shortlists[group].grade[k] = (uint8_t)grade[k];
    }
    s->now.standard[group] = (uint8_t)standard;
    s->best_offer[group] = 0;
    s->partner[group] = NOBODY;
}

/* Returns the new count. A full pool first drops its weaker half. */
STEP int add_to_pool(const pairing *s, int node, pool *p, int count, int other, float weight)
{
    if (count == POOL) {
        int grade[POOL];
        look_up_lightness(s, p);
        *p = sorted_pool(s, node, p, grade);
        count = LINKS;
        for (int k = LINKS; k < POOL; k++)
            p->weight[k] = 0;
    }
    bool counts = (weight > 0) & (other != node) & (other != LEFT_OUT);
    p->group[count] = counts ? other : node;
    p->weight[count] = counts ? weight : 0;
    return count + counts;
}

STEP int end_of_coupled_row(const pairing *s, pm_index i)
{
    return s->label[i] == LEFT_OUT ? 0 : s->A.row_start[i + 1];
}

/* In a scalar problem only couplings against the diagonal's sign draw two unknowns together. */
STEP void link_rows_row(const pairing *s, pm_index i)
{
    pool p;
    int count = 0;
    wide damping = widen(s->damping[i]);
    wide against = damping / wide_abs(damping) * -s->unit;
    clear_pool(&p, (int)i);
    for (int k = s->A.row_start[i], end = end_of_coupled_row(s, i); k < end; k++)
        count = add_to_pool(s, (int)i, &p, count, s->label[s->A.column[k]],
                            (float)real_part(against * widen(s->A.value[k])));
    keep_strongest(s, (int)i, &p);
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
    uint32_t slot = (uint32_t)other * 2654435769U >> (32 - TALLY_BITS);
    /* One test for "neither empty nor the same", which is rare. */
    while ((uint64_t)(uint32_t)(t->node[slot] ^ other) * (uint32_t)~t->node[slot] != 0)
        slot = (slot + 1) % TALLY_SLOTS;
    t->filled[count] = (uint8_t)slot;
    count += t->node[slot] == NOBODY;
    t->node[slot] = other;
    t->weight[slot] += weight;
    return count;
}

STEP int pour_tally(const pairing *s, int node, const tally *t, int tallied, pool *p, int count)
{
    for (int k = 0; k < tallied; k++)
        count = add_to_pool(s, node, p, count, t->node[t->filled[k]], t->weight[t->filled[k]]);
    return count;
}

/* Otherwise the moduli count, between unknowns at the same place in their nodes. */
STEP void link_nodes_row(const pairing *s, pm_index node)
{
    pool p;
    tally t;
    int count = 0;
    int tallied = 0;
    clear_pool(&p, (int)node);
    clear_tally(&t);
    for (int place = 0, i = (int)node * s->block; place < s->block; place++, i++)
        for (int k = s->A.row_start[i], end = end_of_coupled_row(s, i); k < end; k++) {
            int j = s->A.column[k];
            if (j != s->label[j] * s->block + place)
                continue;
            double size = s->size ? (double)s->size[i] * s->size[j] : 1;
            tallied = add_to_tally(&t, tallied, s->label[j],
                                   (float)(largest_part(s->A.value[k]) * size * s->unit));
            if (tallied == MOST_TALLIED) {
                count = pour_tally(s, (int)node, &t, tallied, &p, count);
                clear_tally(&t);
                tallied = 0;
            }
        }
    pour_tally(s, (int)node, &t, tallied, &p, count);
    keep_strongest(s, (int)node, &p);
}
PM_MAP(link_nodes, pairing, PM_WALKS_ROWS, pm_always);

STEP float weight_of_link(const link_list *from, int k)
{
    float weight;
    uint32_t bits = (uint32_t)from->weight[k] << 16;
    memcpy(&weight, &bits, sizeof weight);
    return weight;
}

/* The halves' links, and those that remain once they are summed. */
enum { LINKS_BEFORE, LINKS_AFTER, LINK_COUNTS };

enum { GROUPS_AHEAD = 8 };

STEP void link_pairs_row(const pairing *s, pm_index group, double *counts)
{
    int ahead = (int)pm_min(group + GROUPS_AHEAD, s->now.count - 1);
    pm_prefetch(s->links + s->now.head[ahead], 2 * sizeof(link_list));
    pm_prefetch(s->links + pm_max(s->now.second_head[ahead], 0), 2 * sizeof(link_list));
    int second = s->now.second_head[group];
    const link_list *first_half = s->links + s->now.head[group];
    const link_list *second_half = second == NOBODY ? first_half : s->links + second;
    pool p;
    float weight[POOL];
    EACH_PLACE
    for (int k = 0; k < LINKS; k++) {
        weight[k] = weight_of_link(first_half, k);
        weight[LINKS + k] = weight_of_link(second_half, k) * (float)(second != NOBODY);
    }
    PM_UNROLL_FULLY
    for (int k = 0; k < LINKS; k++) {
        p.group[k] = s->number[first_half->group[k]];
        p.group[LINKS + k] = s->number[second_half->group[k]];
    }
    float total[POOL] = {0};
    int last[POOL] = {0};
    PM_UNROLL_FULLY
    for (int other = 0; other < POOL; other++) {
        EACH_PLACE
        for (int k = 0; k < POOL; k++) {
            total[k] += p.group[k] == p.group[other] ? weight[other] : 0;
            last[k] = p.group[k] == p.group[other] ? other : last[k];
        }
    }
    int before = 0;
    int after = 0;
    EACH_PLACE
    for (int k = 0; k < POOL; k++) {
        p.weight[k] = (last[k] == k) & (p.group[k] != (int)group) ? total[k] : 0;
        before += weight[k] > 0;
        after += p.weight[k] > 0;
    }
    counts[LINKS_BEFORE] += before;
    counts[LINKS_AFTER] += after;
    keep_strongest(s, (int)group, &p);
}
PM_REDUCTION(link_pairs, pairing, PM_PLAIN, pm_always, pm_nothing, LINK_COUNTS, 0);

#endif
