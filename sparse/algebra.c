/* Puts entries in order. The CPU groups them by row and sorts each row; the GPU sorts all. */
#include "sparse/algebra.h"

#include "sparse/algebra_steps.h"

#include <limits.h>
#include <stdlib.h>

pm_csr_draft PM(new_draft)(pm_job *job, int rows, int columns, pm_index entries)
{
    if (entries > INT_MAX)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT,
                    "entry count too large: the result has %lld, above the limit of %d",
                    (long long)entries, INT_MAX);
    pm_csr_draft A = {.rows = rows, .columns = columns, .entries = (int)entries};
    A.row_start = pm_allocate(job, (size_t)rows + 1, sizeof *A.row_start);
    A.column = pm_allocate(job, entries, sizeof *A.column);
    A.value = pm_allocate(job, entries, sizeof *A.value);
    return A;
}

pm_csr_draft PM(copy_as_draft)(pm_job *job, const pm_csr *A)
{
    pm_csr_draft B = PM(new_draft)(job, A->rows, A->columns, A->entries);
    pm_copy(job, B.row_start, A->row_start, ((size_t)A->rows + 1) * sizeof *B.row_start);
    pm_copy(job, B.column, A->column, A->entries * sizeof *B.column);
    pm_copy(job, B.value, A->value, A->entries * sizeof *B.value);
    return B;
}

void PM(release_csr)(pm_job *job, pm_csr *A)
{
    pm_release(job, (void *)A->row_start);
    pm_release(job, (void *)A->column);
    pm_release(job, (void *)A->value);
    *A = (pm_csr){0};
}

static void *fetched(pm_job *job, const void *array, size_t bytes)
{
    void *copy = pm_allocate_host(job, bytes);
    pm_download(job, copy, array, bytes);
    return copy;
}

pm_csr PM(host_copy)(pm_job *job, const pm_csr *A)
{
    return (pm_csr){A->rows,
                    A->columns,
                    A->entries,
                    fetched(job, A->row_start, ((size_t)A->rows + 1) * sizeof(int)),
                    fetched(job, A->column, A->entries * sizeof(int)),
                    fetched(job, A->value, A->entries * sizeof(scalar))};
}

void PM(free_host_copy)(const pm_csr *A)
{
    free((void *)A->row_start);
    free((void *)A->column);
    free((void *)A->value);
}

static pm_csr csr_of(pm_csr_draft A)
{
    return (pm_csr){A.rows, A.columns, A.entries, A.row_start, A.column, A.value};
}

pm_csr PM(finished_csr)(pm_job *job, pm_csr_draft draft)
{
    pm_csr A = csr_of(draft);
    if (pm_wait(job))
        PM(release_csr)(job, &A);
    return A;
}

pm_csr PM(csr_by_rows)(pm_job *job, const pm_step *count, const pm_step *write, const void *state,
                       pm_csr_draft *to)
{
    int rows = to->rows;
    int *start = to->row_start = pm_allocate(job, (size_t)rows + 1, sizeof *start);
    double entries = 0;
    pm_reduce(job, count, rows, state, &entries);
    *to = PM(new_draft)(job, rows, to->columns, (pm_index)entries);
    pm_release(job, to->row_start);
    to->row_start = start;
    if (!job->status)
        pm_fill_bytes(job, start + rows, 0, sizeof *start);
    pm_scan(job, start, (pm_index)rows + 1);
    pm_run(job, write, rows, state);
    return PM(finished_csr)(job, *to);
}

pm_csr PM(without_repeats)(pm_job *job, pm_csr_draft draft)
{
    repeats_state s = {.from = draft};
    pm_index neighbours = pm_max(draft.entries - 1, 0);
    double equal = 0, across_rows = 0;
    pm_reduce(job, &count_equal_columns, neighbours, &s, &equal);
    if (equal > 0)
        pm_reduce(job, &count_equal_across_rows, draft.rows, &s, &across_rows);
    if (equal == across_rows)
        return PM(finished_csr)(job, draft);

    s.to =
        PM(new_draft)(job, draft.rows, draft.columns, draft.entries - (int)(equal - across_rows));
    s.place = pm_allocate(job, (size_t)draft.entries + 1, sizeof *s.place);
    pm_run(job, &mark_new_columns, neighbours, &s);
    pm_run(job, &mark_row_starts, (pm_index)draft.rows + 1, &s);
    pm_scan(job, s.place, (pm_index)draft.entries + 1);
    pm_run(job, &sum_repeats, draft.entries, &s);
    pm_run(job, &move_row_starts, (pm_index)draft.rows + 1, &s);
    pm_release(job, s.place);
    pm_csr repeating = csr_of(draft);
    PM(release_csr)(job, &repeating);
    return PM(finished_csr)(job, s.to);
}

static int bits_for(int indices)
{
    return indices > 1 ? 32 - __builtin_clz((unsigned)indices - 1) : 0;
}

static pm_csr sorted_by_keys(pm_job *job, keys_state s)
{
    int entries = s.from.entries;
    int rows = s.transposed ? s.from.columns : s.from.rows;
    int columns = s.transposed ? s.from.rows : s.from.columns;
    s.column_bits = bits_for(columns);
    s.key = pm_allocate(job, entries, sizeof *s.key);
    s.origin = pm_allocate(job, entries, sizeof *s.origin);
    pm_run(job, &make_keys, entries, &s);
    /* The columns of a transpose are in order from the start. */
    pm_sort_pairs(job, &s.key, &s.origin, entries, s.transposed ? s.column_bits : 0,
                  s.column_bits + bits_for(rows));
    s.to = PM(new_draft)(job, rows, columns, entries);
    pm_run(job, &gather_by_keys, entries, &s);
    pm_run(job, &find_row_starts, (pm_index)rows + 1, &s);
    pm_release(job, s.key);
    pm_release(job, s.origin);
    return PM(without_repeats)(job, s.to);
}

static pm_csr sorted_on_host(pm_job *job, pm_csr_draft draft)
{
    bool has_repeats = PM(sort_rows)(job, &draft).has_repeats;
    return has_repeats ? PM(without_repeats)(job, draft) : PM(finished_csr)(job, draft);
}

pm_csr PM(sorted_csr)(pm_job *job, const pm_csr *A)
{
    if (job->on_gpu && !PM(inspect_csr)(job, A).sorted)
        return sorted_by_keys(job, (keys_state){.from = *A});
    pm_csr_draft B = PM(copy_as_draft)(job, A);
    return job->on_gpu ? PM(finished_csr)(job, B) : sorted_on_host(job, B);
}

pm_csr PM(transposed_csr)(pm_job *job, const pm_csr *A, bool conjugated)
{
    if (job->on_gpu)
        return sorted_by_keys(job,
                              (keys_state){.from = *A, .transposed = 1, .conjugated = conjugated});
    pm_entry_list list = {.count = A->entries,
                          .row = A->column,
                          .column_start = A->row_start,
                          .value = A->value,
                          .conjugated = conjugated};
    return PM(without_repeats)(job, PM(group_by_row)(job, A->columns, A->rows, &list, 1));
}

bool PM(find_starts)(pm_job *job, pm_csr *A, const int *row)
{
    starts_state s = {row, NULL, A->entries};
    double falls = 0;
    pm_reduce(job, &count_falls, pm_max(A->entries - 1, 0), &s, &falls);
    if (falls > 0)
        return false;
    A->row_start = s.start = pm_allocate(job, (size_t)A->rows + 1, sizeof *s.start);
    pm_run(job, &search_starts, (pm_index)A->rows + 1, &s);
    return true;
}

static pm_csr from_coo_on_gpu(pm_job *job, pm_csr A, const int *row)
{
    if (!PM(find_starts)(job, &A, row))
        return sorted_by_keys(job, (keys_state){.from = A, .row = row});
    pm_csr sorted = PM(sorted_csr)(job, &A);
    pm_release(job, (void *)A.row_start);
    return sorted;
}

pm_csr PM(csr_from_coo)(pm_job *job, int rows, int columns, int entries, const int *row,
                        const int *column, const scalar *value)
{
    if (job->on_gpu)
        return from_coo_on_gpu(job, (pm_csr){rows, columns, entries, NULL, column, value}, row);
    pm_entry_list list = {.count = entries, .row = row, .column = column, .value = value};
    return sorted_on_host(job, PM(group_by_row)(job, rows, columns, &list, 1));
}
