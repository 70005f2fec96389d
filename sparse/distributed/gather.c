#include "sparse/distributed/gather.h"

#include "sparse/distributed/gather_steps.h"

#include <stdlib.h>

static pm_exchange exchange_of(pm_job *job, pm_halo *halo)
{
    pm_exchange exchange = pm_new_exchange(job, halo, sizeof(scalar));
    pm_drop_halo(job, halo);
    return exchange;
}

pm_gathering *PM(new_gathering)(pm_job *job, int *owner, int rows)
{
    pm_gathering g = {rows, .there = exchange_of(job, pm_halo_to_owners(job, owner, rows))};
    g.back = exchange_of(job, pm_halo_back(job, g.there.halo));
    g.rows = job->status ? 0 : g.there.halo->ghosts;
    pm_gathering *kept = pm_allocate_host(job, sizeof g);
    if (!pm_agree(job))
        return memcpy(kept, &g, sizeof g);
    pm_drop_exchange(job, &g.there);
    pm_drop_exchange(job, &g.back);
    free(kept);
    return NULL;
}

static int *starts_of(pm_job *job, int *lengths, int rows)
{
    int *start = pm_allocate(job, (size_t)rows + 1, sizeof *start);
    pm_copy(job, start, lengths, rows * sizeof *start);
    pm_starts_from_lengths(job, start, rows);
    pm_release(job, lengths);
    return start;
}

/* The numbers that the rank's rows will have. */
static int64_t *new_numbers(pm_job *job, const pm_gathering *g)
{
    int64_t *partition = pm_partition(job, g->rows);
    numbering s = {partition ? partition[job->ranks->rank] : 0,
                   pm_allocate(job, g->rows, sizeof *s.number)};
    pm_run(job, &number_gathered, g->rows, &s);
    free(partition);
    return pm_gathered_array(job, g->back.halo, s.number, sizeof *s.number);
}

static pm_global_rows joined_rows(pm_job *job, const pm_gathering *g, const pm_csr *block,
                                  const pm_border *border, int **length)
{
    size_t entries = (size_t)block->entries + border->A.entries;
    joining s = {*block, border->A, g->back.halo->arrival, .number = new_numbers(job, g)};
    s.ghost_number = pm_fetch_ghosts(job, border->halo, s.number, sizeof *s.number);
    s.length = *length = pm_allocate(job, block->rows, sizeof *s.length);
    s.start = pm_allocate(job, (size_t)block->rows + 1, sizeof *s.start);
    s.column = pm_allocate(job, entries, sizeof *s.column);
    s.value = pm_allocate(job, entries, sizeof *s.value);
    pm_run(job, &measure_joined, block->rows, &s);
    pm_starts_from_lengths(job, s.start, block->rows);
    pm_run(job, &join_border, block->rows, &s);
    pm_release(job, s.number);
    pm_release(job, s.ghost_number);
    return (pm_global_rows){block->rows, 0, s.start, s.column, s.value};
}

pm_csr PM(gather_rows)(pm_job *job, const pm_gathering *g, const pm_csr *block,
                       const pm_border *border, pm_border *new_border)
{
    *new_border = (pm_border){0};
    if (job->status)
        return (pm_csr){0};
    int *length;
    pm_global_rows own = joined_rows(job, g, block, border, &length);
    pm_halo *of_entries = pm_halo_of_entries(job, g->there.halo, own.row_start);
    int *start =
        starts_of(job, pm_gathered_array(job, g->there.halo, length, sizeof *length), g->rows);
    int64_t *column = pm_gathered_array(job, of_entries, (void *)own.column, sizeof *column);
    scalar *value = pm_gathered_array(job, of_entries, (void *)own.value, sizeof *value);
    pm_release(job, (void *)own.row_start);
    pm_drop_halo(job, of_entries);
    pm_csr gathered =
        PM(split_rows)(job, &(pm_global_rows){g->rows, 0, start, column, value}, new_border);
    pm_release(job, start);
    pm_release(job, column);
    pm_release(job, value);
    return gathered;
}

void PM(finish_moved_product)(pm_job *job, const pm_gathering *g, const scalar *moved,
                              const pm_product *product)
{
    const scalar *y = pm_moved(job, &g->back, moved);
    if (PM(is_wanted)(job, product))
        pm_copy(job, product->y, y, g->rows_before * sizeof *y);
    PM(sum_product)(job, g->rows_before, product);
}

void PM(destroy_gathering)(pm_job *job, pm_gathering *g)
{
    if (!g)
        return;
    pm_drop_exchange(job, &g->there);
    pm_drop_exchange(job, &g->back);
    free(g);
}
