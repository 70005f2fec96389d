#include "solvers/precond/factors/pattern_steps.h"

pm_mirroring PM(compare_triangles)(pm_job *job, const pm_csr *A)
{
    double total[COMPARISON_SUMS];
    pm_reduce(job, &compare_pairs, A->rows, A, total);
    bool paired = total[UNPAIRED] == 0;
    return (pm_mirroring){.symmetric_pattern = paired,
                          .symmetric = paired && total[NOT_SYMMETRIC] == 0,
                          .hermitian = paired && total[NOT_HERMITIAN] == 0,
                          .negative_diagonal = total[NOT_NEGATIVE] == 0};
}

pm_csr PM(selected_entries)(pm_job *job, const pm_csr *A, entry_filter selection)
{
    selecting s = {*A, selection, .row_start = pm_allocate(job, (size_t)A->rows + 1, sizeof(int))};
    pm_run(job, &count_selected, A->rows, &s);
    int entries = pm_starts_from_lengths(job, s.row_start, A->rows);
    s.column = pm_allocate(job, entries, sizeof *s.column);
    s.value = pm_allocate(job, entries, sizeof *s.value);
    pm_run(job, &copy_selected, A->rows, &s);
    pm_csr result = {A->rows, A->columns, entries, s.row_start, s.column, s.value};
    if (job->status)
        PM(release_csr)(job, &result);
    return result;
}

void PM(absorb)(pm_job *job, pm_csr *A, real weight, pm_csr B)
{
    pm_csr sum = PM(csr_sum)(job, 1, A, weight, &B);
    PM(release_csr)(job, A);
    PM(release_csr)(job, &B);
    *A = sum;
}

pm_factors PM(new_factors)(pm_job *job, const pm_csr *allowed, const pm_csr *completed,
                           factor_symmetry symmetry)
{
    pm_factors f = {.pattern = PM(selected_entries)(job, completed, (entry_filter){.side = BELOW}),
                    .inverse_pivot = pm_allocate(job, allowed->rows, sizeof(scalar)),
                    .symmetry = symmetry};
    f.l = (scalar *)f.pattern.value;
    f.w = symmetry == UNSYMMETRIC ? pm_allocate(job, f.pattern.entries, sizeof *f.w) : f.l;
    if (completed != allowed) {
        f.sides = pm_allocate(job, f.pattern.entries, sizeof *f.sides);
        pm_run(job, &mark_sides, f.pattern.rows, &(side_marking){*allowed, f});
    }
    return f;
}

static scalar *zeros(pm_job *job, int count)
{
    scalar *values = pm_allocate(job, count, sizeof *values);
    pm_fill_bytes(job, values, 0, count * sizeof *values);
    return values;
}

pm_factors PM(new_values)(pm_job *job, const pm_factors *f)
{
    pm_factors other = *f;
    other.pattern.value = other.l = zeros(job, f->pattern.entries);
    other.w = f->symmetry == UNSYMMETRIC ? zeros(job, f->pattern.entries) : other.l;
    other.inverse_pivot = zeros(job, f->pattern.rows);
    return other;
}

void PM(release_values)(pm_job *job, pm_factors *f)
{
    if (f->w != f->l)
        pm_release(job, f->w);
    pm_release(job, f->l);
    pm_release(job, f->inverse_pivot);
    f->pattern.value = f->l = f->w = f->inverse_pivot = NULL;
}

void PM(release_factors)(pm_job *job, pm_factors *f)
{
    PM(release_values)(job, f);
    PM(release_csr)(job, &f->pattern);
    pm_release(job, f->sides);
    f->sides = NULL;
}
