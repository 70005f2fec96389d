/* Fill that is found by sparse products, and so on either back end. */
#include "solvers/precond/factors/fill.h"
#include "solvers/precond/factors/elimination.h"
#include "solvers/precond/factors/fill_steps.h"

static void mark(pm_job *job, const pm_csr *pattern, int value, bool only_zeros)
{
    pm_run(job, &mark_entries, pattern->entries,
           &(marking){(scalar *)pattern->value, (real)value, only_zeros});
}

static pm_csr of_level(pm_job *job, const pm_csr *pattern, diagonal_side side, int level)
{
    return PM(selected_entries)(job, pattern,
                                (entry_filter){side, .least = level + 1, .most = level + 1});
}

static void add_fill(pm_job *job, pm_csr *pattern, int level_below, int level_above)
{
    pm_csr L = of_level(job, pattern, BELOW, level_below);
    pm_csr U = of_level(job, pattern, ABOVE, level_above);
    double least = 0;
    /* Counting a hub's fill would take as long as making it. */
    pm_reduce(job, &bound_fill, L.rows, &(triangles){L, U}, &least);
    if (least > INT32_MAX)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "a hub row would fill the factors with %.0f entries or more, which 32-bit "
                    "indices cannot count: use 0 levels, or ILUT",
                    least);
    PM(absorb)(job, pattern, 0, PM(csr_times_csr)(job, &L, &U));
    PM(release_csr)(job, &L);
    PM(release_csr)(job, &U);
}

/* The values hold the levels plus 1. Entries of levels a and b give one of level a + b + 1, so a
 * level may be empty and a later one not. */
pm_csr PM(fill_by_level)(pm_job *job, const pm_csr *A, int levels)
{
    pm_csr pattern = PM(sorted_csr)(job, A);
    int highest = 0;
    mark(job, &pattern, 1, false);
    for (int level = 1; level <= levels && level <= 2 * highest + 1 && !job->status; level++) {
        int before = pattern.entries;
        for (int a = (int)pm_max(level - 1 - highest, 0); a <= highest && a < level; a++)
            add_fill(job, &pattern, a, level - 1 - a);
        mark(job, &pattern, level + 1, true);
        highest = pattern.entries > before ? level : highest;
    }
    return pattern;
}

/* Each round tries less of a shift than the last needed, since its pattern is better. */
static pm_factors factors_on(pm_job *job, const pm_csr *A, pivot_rule *rule, const pm_csr *pattern,
                             int longest_row)
{
    pm_triangle below;
    pm_factors f = PM(analyse_pattern)(job, pattern, PM(compare_triangles)(job, pattern),
                                       rule->symmetry, &below, NULL);
    rule->shift /= 8;
    do
        PM(eliminate)(job, A, *rule, &f, &below);
    while (PM(review_pivots)(job, &f, 0) >= 0 && raise_shift(rule, false, longest_row));
    PM(release_triangle)(job, &below);
    return f;
}

/* A - L D W^T with the strict triangles: what each entry of L D and D W^T would be if it were kept.
 * This spoils the factors' values. */
static pm_csr candidates_of(pm_job *job, const pm_csr *A, const pm_factors *f, int longest)
{
    pm_csr W = f->pattern;
    W.value = f->w;
    pm_csr whole = PM(transposed_csr)(job, &W, f->symmetry == W_IS_CONJUGATE_L);
    pm_csr U = PM(selected_entries)(job, &whole, (entry_filter){ABOVE, .longest = longest});
    PM(release_csr)(job, &whole);
    pm_run(job, &multiply_by_pivots, f->pattern.entries, f);
    pm_csr product = PM(csr_times_csr)(job, &f->pattern, &U);
    pm_csr candidates = PM(csr_sum)(job, 1, A, -1, &product);
    PM(release_csr)(job, &U);
    PM(release_csr)(job, &product);
    return candidates;
}

/* At most `wanted` of the candidates, whose values become their weights. */
static pm_csr heaviest(pm_job *job, const pm_csr *candidates, const pm_factors *f, double wanted)
{
    enum { HALVINGS = 16 };
    weighing s = {*candidates, f->inverse_pivot, .weight = (scalar *)candidates->value};
    double low = -WEIGHT_RANGE;
    double high = WEIGHT_RANGE;
    pm_run(job, &weigh_entries, candidates->rows, &s);
    for (int k = 0; k < HALVINGS; k++) {
        double middle = (low + high) / 2;
        double count = 0;
        s.least = exp2(middle);
        pm_reduce(job, &count_heavy, candidates->entries, &s, &count);
        *(count > wanted ? &low : &high) = middle;
    }
    return PM(selected_entries)(job, candidates,
                                (entry_filter){BOTH_SIDES, .least = exp2(high), .most = INFINITY});
}

pm_csr PM(fill_by_sweeps)(pm_job *job, const pm_csr *A, pivot_rule rule, const fill_limits *limits)
{
    pm_csr pattern = PM(fill_by_level)(job, A, limits->levels);
    double wanted = limits->ratio * (double)pm_max(A->entries - A->rows, A->entries / 2);
    for (int sweep = 0; sweep < limits->sweeps && !job->status; sweep++) {
        pm_factors f = factors_on(job, A, &rule, &pattern, limits->longest_row);
        /* The limit is lower than ILUT's, since all candidates are stored at once. */
        pm_csr candidates = candidates_of(job, A, &f, longest_pivot_row(A, limits) / 2);
        PM(release_csr)(job, &pattern);
        pattern = heaviest(job, &candidates, &f, wanted);
        PM(release_csr)(job, &candidates);
        PM(release_factors)(job, &f);
    }
    return pattern;
}
