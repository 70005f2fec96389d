#ifndef PM_SPLIT_STEPS_H
#define PM_SPLIT_STEPS_H

#include "sparse/distributed/border.h"
#include "sparse/entries.h"

typedef struct {
    pm_global_rows given;
    int entries;
    uint64_t first_row, all_rows;
    pm_csr_draft block, border;
    uint64_t *wanted; /* the border's columns */
} splitting;

/* A fault is counted from the end, so that the largest count is the first row. */
enum { BAD_START_FROM_END, BAD_COLUMN_FROM_END, SPLIT_FAULTS };

STEP void note_fault(const splitting *s, pm_index i, double *from_end)
{
    *from_end = pm_larger(*from_end, (double)(s->given.rows - i));
}

STEP pm_index start_of(const splitting *s, pm_index i)
{
    return (pm_index)s->given.row_start[i] - s->given.base;
}

STEP bool is_range(const splitting *s, pm_index start, pm_index end)
{
    return start >= 0 && start <= end && end <= s->entries;
}

/* How many of those entries lie outside the `count` columns from `first` on. */
STEP int count_outside(const splitting *s, pm_index start, pm_index end, uint64_t first,
                       uint64_t count)
{
    uint64_t outside = 0;
    for (pm_index k = start; k < end; k++)
        outside += (uint64_t)s->given.column[k] - s->given.base - first >= count;
    return (int)outside;
}

/* Most bundles of a mesh have no entry in the border, and the CPU takes theirs in one loop. */
STEP void count_border_row(const splitting *s, pm_index bundle, double *faults)
{
    pm_index first = bundle * PM_BUNDLE, last = pm_min(first + PM_BUNDLE, s->given.rows);
    bool is_inner =
        PM_BUNDLE > 1 && is_range(s, start_of(s, first), start_of(s, last)) &&
        !count_outside(s, start_of(s, first), start_of(s, last), s->first_row, s->given.rows);
    for (pm_index i = first; i < last; i++) {
        pm_index start = start_of(s, i), end = start_of(s, i + 1);
        if (!is_range(s, start, end) || (i == 0 && start != 0)) {
            note_fault(s, i, faults + BAD_START_FROM_END);
            return;
        }
        s->border.row_start[i] =
            is_inner ? 0 : count_outside(s, start, end, s->first_row, s->given.rows);
        if (s->border.row_start[i] > 0 && count_outside(s, start, end, 0, s->all_rows))
            note_fault(s, i, faults + BAD_COLUMN_FROM_END);
    }
}
PM_REDUCTION(count_border, splitting, PM_WALKS_ROWS, pm_always, pm_nothing, 0, SPLIT_FAULTS);

/* For rows with no entry in the border. False if a value is not finite. */
STEP bool copy_inner_rows(const splitting *s, pm_index first, pm_index last)
{
    pm_index shift = s->border.row_start[first];
    int faults = 0;
    for (pm_index k = start_of(s, first), end = start_of(s, last); k < end; k++) {
        scalar value = s->given.value[k];
        s->block.column[k - shift] = (int)(s->given.column[k] - s->given.base - s->first_row);
        s->block.value[k - shift] = value;
        faults += !is_finite(value);
    }
    for (pm_index i = first + 1; i <= last; i++)
        s->block.row_start[i] = (int)(start_of(s, i) - shift);
    return faults == 0;
}

STEP void split_row(const splitting *s, pm_index i, double *non_finite)
{
    int outside = s->border.row_start[i];
    int inside = (int)start_of(s, i) - outside;
    for (pm_index k = start_of(s, i), end = start_of(s, i + 1); k < end; k++) {
        uint64_t column = (uint64_t)s->given.column[k] - s->given.base;
        scalar value = s->given.value[k];
        if (column - s->first_row < (uint64_t)s->given.rows) {
            s->block.column[inside] = (int)(column - s->first_row);
            s->block.value[inside++] = value;
        } else {
            s->wanted[outside] = column;
            s->border.value[outside++] = value;
        }
        if (!is_finite(value))
            note_fault(s, i, non_finite);
    }
    s->block.row_start[i + 1] = inside;
}

STEP void split_entries_row(const splitting *s, pm_index bundle, double *non_finite)
{
    pm_index first = bundle * PM_BUNDLE, last = pm_min(first + PM_BUNDLE, s->given.rows);
    if (PM_BUNDLE > 1 && s->border.row_start[first] == s->border.row_start[last] &&
        copy_inner_rows(s, first, last))
        return;
    for (pm_index i = first; i < last; i++)
        split_row(s, i, non_finite);
}
PM_REDUCTION(split_entries, splitting, PM_WALKS_ROWS, pm_always, pm_nothing, 0, 1);

#endif
