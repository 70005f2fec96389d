#include "solvers/precond/factors/elimination_steps.h"

PM_IMPORT_KERNEL(eliminate_slices);
static const pm_step eliminate_slices = {.state_size = sizeof(elimination),
                                         .kernel = PM_KERNEL(eliminate_slices)};

/* A sweep that reads its own results, in order, is exact. */
static void eliminate_chunk(const void *state, int first, int end)
{
    double no_results[1];
    sweep_factor.span(state, 0, first, end, no_results);
}

void PM(eliminate)(pm_job *job, const pm_csr *A, pivot_rule rule, const pm_factors *f,
                   const pm_triangle *below)
{
    elimination s = {*A, rule, *f, *f, *below};
    if (job->on_gpu)
        PM(run_slices)(job, below, &eliminate_slices, &s);
    else if (!job->status)
        pm_run_strands(below->strands, eliminate_chunk, &s);
}

/* A sweep from zeros gives the diagonal, and is not counted. The last sweep writes into f. */
void PM(sweep_factors)(pm_job *job, const pm_csr *A, pivot_rule rule, const pm_factors *f,
                       int sweeps)
{
    pm_factors spare = PM(new_values)(job, f);
    const pm_factors *turns[] = {f, &spare};
    pm_fill_bytes(job, f->l, 0, f->pattern.entries * sizeof *f->l);
    pm_fill_bytes(job, f->w, 0, f->pattern.entries * sizeof *f->w);
    pm_fill_bytes(job, f->inverse_pivot, 0, A->rows * sizeof *f->inverse_pivot);
    for (int left = sweeps; left >= 0 && !job->status; left--)
        pm_run(job, &sweep_factor, A->rows,
               &(elimination){*A, rule, *turns[left % 2], .earlier = *turns[1 - left % 2]});
    PM(release_values)(job, &spare);
}

int PM(review_pivots)(pm_job *job, const pm_factors *f, int sign)
{
    int rows = f->pattern.rows;
    double from_end = 0;
    pm_reduce(job, &review_pivot, rows, &(pivot_review){f->inverse_pivot, rows, sign}, &from_end);
    return from_end > 0 ? rows - (int)from_end : -1;
}

pm_factors PM(approximate_inverses)(pm_job *job, const pm_factors *f)
{
    pm_factors inverses = PM(new_values)(job, f);
    triangle_inversion s = {f->pattern, inverses.l};
    pm_run(job, &invert_on_pattern, s.T.rows, &s);
    s.T.value = f->w;
    s.inverse = inverses.w;
    if (f->symmetry == UNSYMMETRIC)
        pm_run(job, &invert_on_pattern, s.T.rows, &s);
    return inverses;
}
