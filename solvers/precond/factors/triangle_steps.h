#ifndef PM_TRIANGLE_STEPS_H
#define PM_TRIANGLE_STEPS_H

#include "runtime/step.h"
#include "solvers/precond/factors/triangle.h"

typedef struct {
    pm_triangle T;
    pm_csr pattern;
    /* The rest is for the GPU. A row's group is its level and its choice of lanes. */
    int *level, *group, *place;
    int levels;
    const int *group_start;
    int *group_slices;
} planning;

STEP void highest_level_row(const planning *s, pm_index i, double *sum)
{
    sum[0] = pm_larger(sum[0], s->level[i]);
}
PM_REDUCTION(highest_level, planning, PM_PLAIN, pm_always, pm_nothing, 0, 1);

STEP void choose_group_row(const planning *s, pm_index i)
{
    entry_range range = entries_on(&s->pattern, (int)i, s->T.side);
    int log_lanes = 0;
    while (log_lanes < LANE_CHOICES - 1 && ENTRIES_A_LANE << log_lanes < range.end - range.first)
        log_lanes++;
    int level = s->T.side == ABOVE ? s->levels - 1 - s->level[i] : s->level[i];
    s->group[i] = level * LANE_CHOICES + log_lanes;
    s->place[i] = (int)i;
}
PM_MAP(choose_group, planning, PM_PLAIN, pm_always);

STEP int rows_a_slice(pm_index group)
{
    return SLICE_LANES >> group % LANE_CHOICES;
}

STEP void count_level_slices_row(const planning *s, pm_index group)
{
    s->group_slices[group] =
        (int)pm_ceil_div(s->group_start[group + 1] - s->group_start[group], rows_a_slice(group));
}
PM_MAP(count_level_slices, planning, PM_PLAIN, pm_always);

STEP void cut_level_slices_row(const planning *s, pm_index place)
{
    int row = s->T.order[place];
    int group = s->group[row];
    int most = rows_a_slice(group);
    int rank = (int)place - s->group_start[group];
    level_slice slice = {(int)place, (int16_t)pm_min(most, s->group_start[group + 1] - place),
                         (int16_t)(group % LANE_CHOICES)};
    if (rank % most == 0)
        s->T.slices[s->group_slices[group] + rank / most] = slice;
    s->place[row] = (int)place;
}
PM_MAP(cut_level_slices, planning, PM_PLAIN, pm_always);

STEP int padded_length(const pm_triangle *T, int length)
{
    if (!T->needs.least_length || !length)
        return length;
    return (int)pm_max(pm_ceil_div(length, PADDED_GROUP) * PADDED_GROUP, T->needs.least_length);
}

/* The maximum is the farthest entry's distance from the diagonal. */
STEP void count_needs_row(const planning *s, pm_index place, double *sum)
{
    int row = row_in_place(&s->T, place);
    entry_range range = entries_on(&s->pattern, row, s->T.side);
    s->T.needs.start[place] = padded_length(&s->T, range.end - range.first);
    if (range.first < range.end)
        sum[0] = pm_larger(sum[0], s->T.side == ABOVE ? s->pattern.column[range.end - 1] - row
                                                      : row - s->pattern.column[range.first]);
}
PM_REDUCTION(count_needs, planning, PM_PLAIN, pm_always, pm_nothing, 0, 1);

/* The entry next to the diagonal comes last, since its row is the last to be finished. */
STEP void list_needs_row(const planning *s, pm_index place)
{
    const pm_dependencies *needs = &s->T.needs;
    int row = row_in_place(&s->T, place);
    int step = s->T.side == ABOVE ? -1 : 1;
    int from = step < 0 ? s->pattern.row_start[row + 1] - 1 : s->pattern.row_start[row];
    int k = needs->start[place];
    int end = needs->start[place + 1];
    int padding_end = k;
    if (s->T.needs.least_length) {
        entry_range range = entries_on(&s->pattern, row, s->T.side);
        padding_end = end - (range.end - range.first);
    }
    for (; k < end; from += step * (k++ >= padding_end)) {
        int column = s->pattern.column[from];
        int distance = s->place ? (int)place - s->place[column] : step * (row - column);
        if (needs->short_distance)
            needs->short_distance[k] = (uint16_t)distance;
        else
            needs->distance[k] = distance;
    }
}
PM_MAP(list_needs, planning, PM_WALKS_ROWS, pm_always);

typedef struct {
    pm_triangle T;
    pm_csr lower;
    bool conjugated;
    scalar *value;
} loading;

STEP void load_values_row(const loading *s, pm_index place)
{
    const pm_dependencies *needs = &s->T.needs;
    int row = row_in_place(&s->T, place);
    int first = needs->start[place];
    int end = needs->start[place + 1];
    while (s->T.needs.least_length && first + 1 < end &&
           distance_at(needs, first) == distance_at(needs, first + 1))
        s->value[first++] = from_real(0);
    for (int k = first; k < end; k++) {
        int other = s->T.side == ABOVE ? row_in_place(&s->T, place - distance_at(needs, k)) : row;
        pm_index from = (pm_index)s->lower.row_start[other] + (k - first);
        if (s->T.side == ABOVE)
            from = find_entry_near(&s->lower, other, row, from);
        s->value[k] = conjugate_if(s->conjugated, s->lower.value[from]);
    }
}
PM_MAP(load_values, loading, PM_WALKS_ROWS, pm_always);

typedef struct {
    uint64_t *words;
} emptying;

STEP void empty_mailboxes_row(const emptying *s, pm_index i)
{
    s->words[i] = ~(uint64_t)0;
}
PM_MAP(empty_mailboxes, emptying, PM_PLAIN, pm_always);

#endif
