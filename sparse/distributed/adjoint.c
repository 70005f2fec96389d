/* The conjugate transpose of a matrix that ranks may share. */
#include "sparse/algebra.h"
#include "sparse/distributed/adjoint_steps.h"
#include "sparse/distributed/gather.h"
#include "sparse/distributed/given.h"

#include <stdlib.h>

/* Leaves the entries that this rank receives in `s`, and returns their number. */
static int swap_entries(pm_job *job, border_mirror *s, const pm_halo *halo)
{
    int entries = s->border.entries;
    s->of_row = pm_allocate(job, s->border.rows, sizeof *s->of_row);
    pm_run(job, &address_rows, s->border.rows, s);
    s->of_ghost = pm_gathered_array(job, halo, s->of_row, sizeof *s->of_row);
    s->owner = pm_allocate(job, entries, sizeof *s->owner);
    s->row = pm_allocate(job, entries, sizeof *s->row);
    s->column = pm_allocate(job, entries, sizeof *s->column);
    s->value = pm_allocate(job, entries, sizeof *s->value);
    pm_run(job, &mirror_border, s->border.rows, s);
    pm_release(job, s->of_ghost);
    pm_halo *way = pm_halo_to_owners(job, s->owner, entries);
    s->row = pm_gathered_array(job, way, s->row, sizeof *s->row);
    s->column = pm_gathered_array(job, way, s->column, sizeof *s->column);
    s->value = pm_gathered_array(job, way, s->value, sizeof *s->value);
    entries = way ? way->ghosts : 0;
    pm_drop_halo(job, way);
    return entries;
}

static pm_border adjoint_border(pm_job *job, const pm_border *border)
{
    int rows = border->A.rows;
    int64_t *partition = pm_partition(job, rows);
    if (!partition)
        return (pm_border){0};
    border_mirror s = {border->A, job->ranks->rank, .first_row = border->halo->first_row};
    int entries = swap_entries(job, &s, border->halo);
    int *ghost = pm_allocate(job, entries, sizeof *ghost);
    pm_border adjoint = {.halo = pm_halo_of_list(job, partition, s.column, entries, ghost)};
    pm_ranks *ranks = pm_leave_ranks(job);
    if (adjoint.halo)
        adjoint.A =
            PM(csr_from_coo)(job, rows, adjoint.halo->ghosts, entries, s.row, ghost, s.value);
    job->ranks = ranks;
    pm_release(job, ghost);
    pm_release(job, s.row);
    pm_release(job, s.value);
    free(partition);
    return adjoint;
}

pm_source PM(open_adjoint)(pm_job *job, const pm_source *A, pm_border *border)
{
    *border = job->ranks ? adjoint_border(job, A->border) : (pm_border){0};
    pm_ranks *ranks = pm_leave_ranks(job);
    pm_csr block = PM(transposed_csr)(job, &A->csr, true);
    job->ranks = ranks;
    return PM(source_across)(job, block, border);
}

pm_operator *PM(pack_shared_adjoint)(pm_job *job, const pm_csr *block, const pm_border *border)
{
    pm_border mirrored;
    pm_source adjoint = PM(open_adjoint)(job, &(pm_source){*block, .border = border}, &mirrored);
    pm_operator *packed = PM(repack)(job, NULL, &adjoint.csr, &adjoint.facts, adjoint.border);
    PM(close_source)(job, &adjoint);
    PM(release_border)(job, &mirrored);
    return packed;
}
