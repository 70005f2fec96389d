/* From rows with global columns to a block and a border. */
#include "sparse/algebra.h"
#include "sparse/distributed/split_steps.h"

#include <stdlib.h>

/* A rank with no rows needs no arrays. */
static int count_entries(pm_job *job, const pm_global_rows *given)
{
    int end = given->base;
    if (given->base != 0 && given->base != 1)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "A is counted from %d, and not from 0 or 1",
                    given->base);
    if (given->rows > 0 && !given->row_start)
        pm_job_fail(job, MAGMA_ERR_INVALID_PTR, "A has rows, but its row starts are NULL");
    if (given->rows > 0 && !job->status)
        pm_download(job, &end, given->row_start + given->rows, sizeof end);
    if (end > given->base && !(given->column && given->value))
        pm_job_fail(job, MAGMA_ERR_INVALID_PTR,
                    "A has entries, but its columns or values are NULL");
    return job->status ? 0 : (int)pm_max((pm_index)end - given->base, -1);
}

static long long row_number(const splitting *s, double from_end)
{
    return (long long)s->first_row + s->given.rows - (int)from_end + s->given.base;
}

static void count_and_check(pm_job *job, splitting *s)
{
    double faults[SPLIT_FAULTS];
    int base = s->given.base;
    s->border.row_start = pm_allocate(job, (size_t)s->given.rows + 1, sizeof(int));
    pm_reduce(job, &count_border, pm_bundles(job, s->given.rows), s, faults);
    if (faults[BAD_START_FROM_END] > 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "each rank's row starts must rise from %d, but do not at row %lld (counted "
                    "from %d over all ranks)",
                    base, row_number(s, faults[BAD_START_FROM_END]), base);
    if (faults[BAD_COLUMN_FROM_END] > 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "row %lld (counted from %d over all ranks) has a column out of range for the "
                    "%llu rows of all ranks",
                    row_number(s, faults[BAD_COLUMN_FROM_END]), base,
                    (unsigned long long)s->all_rows);
    s->border.entries = pm_starts_from_lengths(job, s->border.row_start, s->given.rows);
}

static void split(pm_job *job, splitting *s)
{
    int rows = s->given.rows;
    double non_finite = 0;
    s->entries = count_entries(job, &s->given);
    count_and_check(job, s);
    s->block = PM(new_draft)(job, rows, rows, s->entries - s->border.entries);
    s->border.column = pm_allocate(job, s->border.entries, sizeof(int));
    s->border.value = pm_allocate(job, s->border.entries, sizeof(scalar));
    s->wanted = pm_allocate(job, s->border.entries, sizeof *s->wanted);
    pm_fill_bytes(job, s->block.row_start, 0, sizeof(int));
    pm_reduce(job, &split_entries, pm_bundles(job, rows), s, &non_finite);
    if (non_finite > 0)
        pm_job_fail(job, MAGMA_ERR_NAN,
                    "the matrix has a NaN or Inf in row %lld (counted from %d over all ranks)",
                    row_number(s, non_finite), s->given.base);
}

pm_csr PM(split_rows)(pm_job *job, const pm_global_rows *given, pm_border *border)
{
    int64_t *partition = pm_partition(job, given->rows);
    *border = (pm_border){0};
    if (!partition)
        return (pm_csr){0};
    pm_ranks *ranks = pm_leave_ranks(job);
    splitting s = {*given, .first_row = partition[ranks ? ranks->rank : 0],
                   .all_rows = partition[ranks ? ranks->size : 1], .border.rows = given->rows};
    split(job, &s);
    job->ranks = ranks;
    if (ranks)
        border->halo = pm_halo_of_list(job, partition, s.wanted, s.border.entries, s.border.column);
    else
        pm_release(job, s.wanted);
    s.border.columns = border->halo ? border->halo->ghosts : 0;
    border->A = PM(finished_csr)(job, s.border);
    if (!ranks)
        PM(release_border)(job, border);
    free(partition);
    return PM(finished_csr)(job, s.block);
}

void PM(release_border)(pm_job *job, pm_border *border)
{
    PM(release_csr)(job, &border->A);
    pm_drop_halo(job, border->halo);
    border->halo = NULL;
}
