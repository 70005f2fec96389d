#ifndef PM_ALGEBRA_STEPS_H
#define PM_ALGEBRA_STEPS_H

#include "runtime/step.h"
#include "sparse/entries.h"

/* The GPU orders entries by sorting their keys: the row, and below it the column. */
typedef struct {
    pm_csr from;    /* has no row starts if there is `row` */
    const int *row; /* of each entry */
    int transposed, conjugated, column_bits;
    uint64_t *key;
    int *origin;
    pm_csr_draft to;
} keys_state;

STEP void make_keys_row(const keys_state *s, pm_index k)
{
    uint64_t i = s->row ? s->row[k] : pm_row_holding(s->from.row_start, s->from.rows, k);
    uint64_t j = s->from.column[k];
    s->key[k] = s->transposed ? j << s->column_bits | i : i << s->column_bits | j;
    s->origin[k] = (int)k;
}
PM_MAP(make_keys, keys_state, PM_PLAIN, pm_always);

STEP void gather_by_keys_row(const keys_state *s, pm_index k)
{
    scalar value = s->from.value[s->origin[k]];
    s->to.column[k] = (int)(s->key[k] & (((uint64_t)1 << s->column_bits) - 1));
    s->to.value[k] = s->conjugated ? conjugate(value) : value;
}
PM_MAP(gather_by_keys, keys_state, PM_PLAIN, pm_always);

STEP void find_row_starts_row(const keys_state *s, pm_index i)
{
    int low = 0;
    for (int high = s->to.entries; low < high;) {
        int middle = low + (high - low) / 2;
        if (s->key[middle] >> s->column_bits < (uint64_t)i)
            low = middle + 1;
        else
            high = middle;
    }
    s->to.row_start[i] = low;
}
PM_MAP(find_row_starts, keys_state, PM_PLAIN, pm_always);

/* Entries that are in the order of their rows need no sort. */
typedef struct {
    const int *row;
    int *start;
    int entries;
} starts_state;

STEP void count_falls_row(const starts_state *s, pm_index k, double *sum)
{
    sum[0] += s->row[k] > s->row[k + 1];
}
PM_REDUCTION(count_falls, starts_state, PM_PLAIN, pm_always, pm_nothing, 1, 0);

STEP void search_starts_row(const starts_state *s, pm_index i)
{
    s->start[i] = pm_lower_bound(s->row, 0, s->entries, (int)i);
}
PM_MAP(search_starts, starts_state, PM_PLAIN, pm_always);

/* An entry that repeats the previous one's column does not lead, unless it starts a row. `place`
 * says first whether each entry leads, and after a scan where it goes. */
typedef struct {
    pm_csr_draft from, to;
    int *place;
} repeats_state;

STEP void count_equal_columns_row(const repeats_state *s, pm_index k, double *sum)
{
    sum[0] += s->from.column[k] == s->from.column[k + 1] ? 1 : 0;
}
PM_REDUCTION(count_equal_columns, repeats_state, PM_SIMD, pm_always, pm_nothing, 1, 0);

STEP void count_equal_across_rows_row(const repeats_state *s, pm_index i, double *sum)
{
    int k = s->from.row_start[i];
    sum[0] += k > 0 && k < s->from.row_start[i + 1] && s->from.column[k] == s->from.column[k - 1];
}
PM_REDUCTION(count_equal_across_rows, repeats_state, PM_PLAIN, pm_always, pm_nothing, 1, 0);

STEP void mark_new_columns_row(const repeats_state *s, pm_index k)
{
    s->place[k + 1] = s->from.column[k] != s->from.column[k + 1];
}
PM_MAP(mark_new_columns, repeats_state, PM_PLAIN, pm_always);

STEP void mark_row_starts_row(const repeats_state *s, pm_index i)
{
    if (i == s->from.rows || s->from.row_start[i] < s->from.row_start[i + 1])
        s->place[s->from.row_start[i]] = 1;
}
PM_MAP(mark_row_starts, repeats_state, PM_PLAIN, pm_always);

STEP void sum_repeats_row(const repeats_state *s, pm_index k)
{
    int place = s->place[k];
    if (s->place[k + 1] == place)
        return;
    scalar sum = s->from.value[k];
    for (pm_index next = k + 1; next < s->from.entries && s->place[next + 1] == place + 1; next++)
        sum += s->from.value[next];
    s->to.column[place] = s->from.column[k];
    s->to.value[place] = sum;
}
PM_MAP(sum_repeats, repeats_state, PM_PLAIN, pm_always);

STEP void move_row_starts_row(const repeats_state *s, pm_index i)
{
    s->to.row_start[i] = s->place[s->from.row_start[i]];
}
PM_MAP(move_row_starts, repeats_state, PM_PLAIN, pm_always);

#endif
