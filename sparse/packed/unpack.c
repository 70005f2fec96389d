#include "sparse/algebra.h"
#include "sparse/packed/unpack_steps.h"

static unpacked_arrays begin_counts(pm_job *job, int rows)
{
    return (unpacked_arrays){.row_start = pm_allocate(job, (size_t)rows + 1, sizeof(int))};
}

/* The counts cannot overflow, since the entries came from CSR. */
static pm_csr make_room(pm_job *job, unpacked_arrays *out, int rows, int columns)
{
    int entries = pm_starts_from_lengths(job, out->row_start, rows);
    out->column = pm_allocate(job, entries, sizeof *out->column);
    out->value = pm_allocate(job, entries, sizeof *out->value);
    return (pm_csr){rows, columns, entries, out->row_start, out->column, out->value};
}

static pm_csr unless_failed(pm_job *job, pm_csr A)
{
    if (!pm_wait(job))
        return A;
    PM(release_csr)(job, &A);
    return (pm_csr){0};
}

pm_csr PM(unpack_diagonals)(pm_job *job, const pm_operator *base)
{
    const diagonals_operator *packed = (const diagonals_operator *)base;
    int rows = packed->A.rows;
    diagonals_unpacking s = {begin_counts(job, rows), packed->A, packed->by_offset};
    pm_run(job, &list_diagonals, rows, &s);
    pm_csr A = make_room(job, &s.out, rows, rows);
    pm_run(job, &list_diagonals, rows, &s);
    return unless_failed(job, A);
}

pm_csr PM(unpack_slices)(pm_job *job, const pm_operator *base)
{
    const pm_slices *slices = &((const slices_operator *)base)->A;
    slices_unpacking s = {begin_counts(job, slices->rows), *slices,
                          pm_allocate(job, slices->pieces - slices->rows, sizeof(int))};
    pm_run(job, &list_slices, slices->pieces, &s);
    pm_run(job, &count_long_rows, slices->long_rows, &s);
    pm_csr A = make_room(job, &s.out, slices->rows, slices->columns);
    pm_run(job, &list_slices, slices->pieces, &s);
    pm_release(job, s.extra_start);
    if (job->status || PM(inspect_csr)(job, &A).sorted)
        return unless_failed(job, A);
    pm_csr sorted = PM(sorted_csr)(job, &A);
    PM(release_csr)(job, &A);
    return sorted;
}
