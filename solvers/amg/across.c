/* Levels that span ranks. No aggregate has rows on two ranks, so the transfers need no messages.
 * A coarse matrix is the exact product, border included, and moves to fewer ranks when it is small.
 */
#include "solvers/amg/across_steps.h"
#include "solvers/amg/hierarchy.h"
#include "sparse/algebra.h"
#include "sparse/times.h"

#include <stdlib.h>

/* Replaces the columns and values by those of the ghosts. */
static void fetch_prolongation(pm_job *job, const pm_halo *halo, ghost_prolongation *s, int rows)
{
    size_t row_bytes = s->width * sizeof(scalar);
    ghost_prolongation own = *s;
    own.sent_row = halo->sent_row;
    own.column = pm_allocate(job, rows, sizeof *own.column);
    own.value = s->label ? NULL : pm_allocate(job, rows, row_bytes);
    pm_run(job, &lay_out_sent, halo->sent, &own);
    s->column = pm_fetch_ghosts(job, halo, own.column, sizeof *own.column);
    s->value = s->label ? NULL : pm_fetch_ghosts(job, halo, own.value, row_bytes);
    pm_release(job, own.column);
    pm_release(job, own.value);
}

/* R A P for the border's A and the ghosts' P, whose entry k is in the coarse ghost renamed[k]. */
static pm_csr border_product(pm_job *job, const pm_csr *R, pm_csr A, ghost_prolongation *s,
                             const int *renamed, int coarse_ghosts)
{
    int ghosts = A.columns;
    if (s->label) {
        A.columns = coarse_ghosts;
        return PM(product_of)(job, &(pm_multiplicands){*R, A, renamed});
    }
    int entries = ghosts * s->width;
    s->row_start = pm_allocate(job, (size_t)ghosts + 1, sizeof(int));
    s->place = pm_allocate(job, (size_t)entries + 1, sizeof(int));
    pm_run(job, &number_ghost_entries, (pm_index)entries + 1, s);
    pm_csr P = {ghosts, coarse_ghosts, entries, s->row_start, s->place, s->value};
    pm_csr AP = PM(product_of)(job, &(pm_multiplicands){A, P, renamed});
    pm_csr RAP = PM(csr_times_csr)(job, R, &AP);
    PM(release_csr)(job, &AP);
    pm_release(job, s->row_start);
    pm_release(job, s->place);
    return RAP;
}

pm_border PM(coarse_border)(pm_job *job, const transfer *down, const pm_border *fine)
{
    int64_t *partition = pm_partition(job, down->R.rows);
    if (!partition)
        return (pm_border){0};
    ghost_prolongation s = {.label = down->label,
                            .P = down->P,
                            .width = down->label ? 1 : down->width,
                            .first_column = partition[job->ranks->rank],
                            .no_column = partition[job->ranks->size]};
    pm_index entries = (pm_index)fine->halo->ghosts * s.width;
    fetch_prolongation(job, fine->halo, &s, fine->A.rows);
    s.wanted = pm_allocate(job, entries, sizeof *s.wanted);
    int *renamed = pm_allocate(job, entries, sizeof *renamed);
    pm_run(job, &list_ghost_columns, entries, &s);
    pm_border coarse = {.halo = pm_halo_of_list(job, partition, s.wanted, (int)entries, renamed)};
    pm_ranks *ranks = pm_leave_ranks(job);
    if (coarse.halo)
        coarse.A = border_product(job, &down->R, fine->A, &s, renamed, coarse.halo->ghosts);
    job->ranks = ranks;
    pm_release(job, renamed);
    pm_release(job, s.column);
    pm_release(job, s.value);
    free(partition);
    return coarse;
}
