/* Sorts the rows of CSR on the host. The sorts are stable, so repeats keep their order. */
#include "sparse/entries.h"

#include <stdlib.h>

enum { SHORT_ROW = 32, ROWS_A_TURN = 1024 };

typedef struct {
    int *column;
    scalar *value;
} run;

static run run_from(run r, pm_index offset)
{
    return (run){r.column + offset, r.value + offset};
}

/* Counts the entries that go before each one: more comparisons than insertion, but no branches. */
static PM_CLONED void sort_short(run row, int length)
{
    int column[SHORT_ROW];
    scalar value[SHORT_ROW];
    for (int k = 0; k < length; k++) {
        column[k] = row.column[k];
        value[k] = row.value[k];
    }
    for (int k = 0; k < length; k++) {
        int rank = 0;
        for (int other = 0; other < length; other++)
            rank += column[other] < column[k] + (other < k);
        row.column[rank] = column[k];
        row.value[rank] = value[k];
    }
}

/* Merges the sorted runs on either side of `middle`; `spare` has room for the first. */
static void merge(run row, int middle, int length, run spare)
{
    memcpy(spare.column, row.column, middle * sizeof *row.column);
    memcpy(spare.value, row.value, middle * sizeof *row.value);
    for (int left = 0, right = middle, out = 0; left < middle; out++) {
        bool from_right = right < length && row.column[right] < spare.column[left];
        run source = from_right ? run_from(row, right++) : run_from(spare, left++);
        row.column[out] = *source.column;
        row.value[out] = *source.value;
    }
}

static void sort_long(run row, int length, run spare)
{
    if (length <= SHORT_ROW) {
        sort_short(row, length);
        return;
    }
    int middle = length / 2;
    sort_long(row, middle, spare);
    sort_long(run_from(row, middle), length - middle, spare);
    merge(row, middle, length, spare);
}

static bool sort_row(run row, int length)
{
    if (length <= SHORT_ROW) {
        sort_short(row, length);
        return true;
    }
    run spare = {malloc(length / 2 * sizeof(int)), malloc(length / 2 * sizeof(scalar))};
    bool has_room = spare.column && spare.value;
    if (has_room)
        sort_long(row, length, spare);
    free(spare.column);
    free(spare.value);
    return has_room;
}

static bool rises_strictly(const int *column, int length)
{
    int k = 1;
    while (k < length && column[k - 1] < column[k])
        k++;
    return k >= length;
}

pm_row_facts PM(sort_rows)(pm_job *job, const pm_csr_draft *A)
{
    if (job->status)
        return (pm_row_facts){0};
    run all = {A->column, A->value};
    pm_index longest = 0, diameter = 0;
    bool repeats = false, failed = false;
    // clang-format off
#pragma omp parallel for schedule(dynamic, ROWS_A_TURN) reduction(max : longest, diameter) \
    reduction(|| : repeats, failed) if (A->entries >= PM_LEAST_SHARED_ENTRIES)
    // clang-format on
    for (pm_index i = 0; i < A->rows; i++) {
        run row = run_from(all, A->row_start[i]);
        int length = A->row_start[i + 1] - A->row_start[i];
        if (!rises_strictly(row.column, length)) {
            failed = failed || !sort_row(row, length);
            repeats = repeats || !rises_strictly(row.column, length);
        }
        longest = pm_max(longest, length);
        if (length > 0)
            diameter = pm_max(diameter, pm_max(i - row.column[0], row.column[length - 1] - i));
    }
    if (failed)
        pm_job_fail(job, MAGMA_ERR_HOST_ALLOC, "out of host memory for sorting a row");
    return (pm_row_facts){(int)longest, (int)diameter, repeats};
}
