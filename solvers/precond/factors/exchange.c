/* Factors as a program sees them: its own on the way in, and the library's on the way out. */
#include "solvers/precond/factors/exchange_steps.h"

/* The factor as sorted CSR in the job's memory. */
static pm_csr fetch_factor(pm_job *job, const pm_matrix *factor, const char *name, int rows)
{
    if (job->status)
        return (pm_csr){0};
    pm_job beside = PM(job_for)(factor, name, job->queue);
    PM(check_matrix)(&beside, factor, name);
    if (factor->num_rows != rows || factor->num_cols != rows)
        pm_job_fail(&beside, MAGMA_ERR_ILLEGAL_VALUE, "%s is %d by %d, but A has %d rows", name,
                    factor->num_rows, factor->num_cols, rows);
    pm_matrix csr = PM(converted)(&beside, factor, Magma_CSR);
    pm_job *carrier = beside.on_gpu ? &beside : job;
    carrier->status = beside.status;
    pm_matrix moved = PM(copied)(carrier, &csr, job->on_gpu ? Magma_DEV : Magma_CPU);
    job->status = carrier->status;
    pm_csr view = PM(csr_view)(job, &moved, name);
    PM(inspect_finite_csr)(job, &view);
    pm_csr sorted = PM(sorted_csr)(job, &view);
    PM(discard)(&csr);
    PM(discard)(&moved);
    return sorted;
}

/* Gives the entries off the diagonal. */
static pm_csr read_factor(pm_job *job, const pm_matrix *factor, diagonal_side side, int rows,
                          scalar **diagonal)
{
    const char *name = side == BELOW ? "precond_par.L" : "precond_par.U";
    pm_csr whole = fetch_factor(job, factor, name, rows);
    double from_end = 0;
    *diagonal = pm_allocate(job, rows, sizeof **diagonal);
    pm_reduce(job, &read_diagonal, rows,
              &(diagonal_reading){whole, side == BELOW ? ABOVE : BELOW, *diagonal}, &from_end);
    if (from_end > 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "%s has an entry %s the diagonal in row %d (counted from 0)", name,
                    side == BELOW ? "above" : "below", rows - (int)from_end);
    pm_csr strict = PM(selected_entries)(job, &whole, (entry_filter){.side = side});
    PM(release_csr)(job, &whole);
    return strict;
}

given_factors PM(read_given_factors)(pm_job *job, const pm_precond_options *options, int rows,
                                     bool cholesky)
{
    given_factors given = {0};
    given.entries = read_factor(job, &options->L, BELOW, rows, &given.of_l);
    if (!cholesky)
        PM(absorb)(job, &given.entries, 1, read_factor(job, &options->U, ABOVE, rows, &given.of_u));
    return given;
}

void PM(adopt_given_factors)(pm_job *job, const given_factors *given, const pm_factors *f)
{
    pm_run(job, &adopt_factors, f->pattern.rows,
           &(adoption){{given->entries, .factors = *f}, given->of_l, given->of_u});
}

pm_csr PM(factor_csr)(pm_job *job, const pm_preconditioner *base, pm_factor factor)
{
    const pm_incomplete *M = (const pm_incomplete *)base;
    int rows = M->factors.pattern.rows;
    exporting s = {M->factors, M->shares, factor == PM_FACTOR_L ? BELOW : ABOVE,
                   PM(new_draft)(job, rows, rows, (pm_index)M->factors.pattern.entries + rows)};
    pm_run(job, &count_factor, rows, &s);
    s.to.entries = pm_starts_from_lengths(job, s.to.row_start, rows);
    pm_run(job, &write_factor, rows, &s);
    pm_csr lower = PM(finished_csr)(job, s.to);
    if (factor == PM_FACTOR_L)
        return lower;
    pm_csr upper = PM(transposed_csr)(job, &lower, false);
    PM(release_csr)(job, &lower);
    return upper;
}
