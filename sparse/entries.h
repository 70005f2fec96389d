/* CSR arrays that are being made, and loops over entries, for which a hub row is like any other. */
#ifndef PM_SPARSE_ENTRIES_H
#define PM_SPARSE_ENTRIES_H

#include "sparse/csr.h"
#include "sparse/search.h"

typedef struct {
    int rows, columns, entries;
    int *row_start, *column;
    scalar *value;
} pm_csr_draft;

/* Where sorted rows have the entry (i, j), or -1. */
STEP int pm_place_of(const pm_csr *A, pm_index i, int j)
{
    int end = A->row_start[i + 1];
    int k = pm_lower_bound(A->column, A->row_start[i], end, j);
    return k < end && A->column[k] == j ? k : -1;
}

/* A step over entries takes a stretch of them at once, and so searches for a row only once:
 *
 *   for (pm_cursor at = pm_stretch(A, i); pm_has_entry(A, &at); at.k++) */
enum { PM_CPU_STRETCH = 128, PM_STRETCH = PM_BUNDLE == 1 ? 1 : PM_CPU_STRETCH };

typedef struct {
    int row, k, end;
} pm_cursor;

STEP pm_cursor pm_stretch(const pm_csr *A, pm_index stretch)
{
    pm_index first = stretch * PM_STRETCH;
    pm_cursor at = {pm_row_holding(A->row_start, A->rows, first), (int)first,
                    (int)pm_min(first + PM_STRETCH, A->entries)};
    return at;
}

STEP bool pm_has_entry(const pm_csr *A, pm_cursor *at)
{
    if (at->k >= at->end)
        return false;
    while (A->row_start[at->row + 1] <= at->k)
        at->row++;
    return true;
}

#ifndef __CUDACC__
static inline pm_index pm_stretches(const pm_job *job, pm_index entries)
{
    return job->on_gpu ? entries : pm_ceil_div(entries, PM_CPU_STRETCH);
}

/* Uninitialised arrays in work memory. */
pm_csr_draft PM(new_draft)(pm_job *job, int rows, int columns, pm_index entries);

pm_csr_draft PM(copy_as_draft)(pm_job *job, const pm_csr *A);

/* Builds a matrix in two passes over its rows. `to` is part of the steps' state, and has the sizes.
 * `count` leaves each row's length in its row starts, and sums them; `write` fills the row. */
pm_csr PM(csr_by_rows)(pm_job *job, const pm_step *count, const pm_step *write, const void *state,
                       pm_csr_draft *to);

/* Waits, and makes a result of sparse/algebra.h of the draft, which it releases on failure. */
pm_csr PM(finished_csr)(pm_job *job, pm_csr_draft draft);

/* The same for a draft whose columns never fall within a row. Sums repeats in their order. */
pm_csr PM(without_repeats)(pm_job *job, pm_csr_draft draft);

/* Entries on the host. If `column` is NULL, the entries come a column at a time, from
 * `column_start` on. */
typedef struct {
    int count;
    const int *row, *column, *column_start;
    const scalar *value;
    bool conjugated, negated, skips_diagonal;
} pm_entry_list;

/* For jobs on the CPU: puts each entry of one or two lists into its row, in their order. */
pm_csr_draft PM(group_by_row)(pm_job *job, int rows, int columns, const pm_entry_list *lists,
                              int list_count);

typedef struct {
    int longest_row, diameter;
    bool has_repeats;
} pm_row_facts;

/* For jobs on the CPU: sorts each row by column, and keeps repeats in their order. */
pm_row_facts PM(sort_rows)(pm_job *job, const pm_csr_draft *A);

/* Small jobs are done before threads could start. */
enum { PM_LEAST_SHARED_ENTRIES = 1 << 15 };
#endif

#endif
