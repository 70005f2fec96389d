/* Fill that is found by sparse products, and so on either back end. */
#include "solvers/precond/factors/fill.h"
#include "solvers/precond/factors/elimination.h"
#include "solvers/precond/factors/fill_steps.h"

static void mark(pm_job *job, const pm_csr *pattern, int value, bool only_zeros)
{
    pm_run(job, &mark_entries, pattern->entries,
           &(marking){(scalar *)pattern->value, (real)value, only_zeros});
}

/* Where the product of two selections has entries. */
static pm_csr fill_of(pm_job *job, const pm_csr *pattern, pm_selection below, pm_selection above)
{
    pm_csr L = PM(selected_entries)(job, pattern, below);
    pm_csr U = PM(selected_entries)(job, pattern, above);
    pm_csr product = PM(csr_times_csr)(job, &L, &U);
    PM(release_csr)(job, &L);
    PM(release_csr)(job, &U);
    return product;
}

static pm_selection of_level(diagonal_side side, int level)
{
    return (pm_selection){side, .least = level + 1, .most = level + 1};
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
            PM(absorb)(job, &pattern, 0,
                       fill_of(job, &pattern, of_level(BELOW, a), of_level(ABOVE, level - 1 - a)));
        mark(job, &pattern, level + 1, true);
        highest = pattern.entries > before ? level : highest;
    }
    return pattern;
}

/* Replaces `f` by factors on `pattern`, one sweep further. */
static void move_factors(pm_job *job, const pm_csr *A, pivot_rule rule, const pm_csr *pattern,
                         pm_factors *f)
{
    pm_csr completed;
    pm_factors moved =
        PM(new_factors)(job, pattern, PM(compare_triangles)(job, pattern).symmetric_pattern,
                        rule.symmetry, &completed);
    PM(release_csr)(job, &completed);
    if (f->l)
        PM(sweep_from)(job, A, rule, &moved, f);
    else
        PM(sweep_factors)(job, A, rule, &moved, 1);
    PM(release_factors)(job, f);
    *f = moved;
}

/* At most `wanted` of the candidates, the heaviest by their factors. */
static pm_csr heaviest(pm_job *job, const pm_csr *candidates, const pm_factors *f, double wanted)
{
    enum { HALVINGS = 18 };
    weighing s = {*candidates, *f, .weight = (scalar *)candidates->value};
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
                                (pm_selection){BOTH_SIDES, .least = exp2(high), .most = INFINITY});
}

pm_csr PM(fill_by_sweeps)(pm_job *job, const pm_csr *A, pivot_rule rule, const fill_limits *limits)
{
    pm_selection below = {.side = BELOW};
    pm_selection above = {ABOVE, .longest = longest_pivot_row(A, limits)};
    pm_csr pattern = PM(fill_by_level)(job, A, limits->levels);
    double wanted = limits->ratio * (double)pm_max(A->entries - A->rows, A->entries / 2);
    pm_factors f = {0};
    /* A pivot of the wrong sign still tells which entries matter. */
    rule.definite = false;
    for (int sweep = 0; sweep < limits->sweeps && !job->status; sweep++) {
        move_factors(job, A, rule, &pattern, &f);
        pm_csr candidates = PM(csr_sum)(job, 0, &pattern, 0, A);
        PM(absorb)(job, &candidates, 0, fill_of(job, &pattern, below, above));
        move_factors(job, A, rule, &candidates, &f);
        PM(release_csr)(job, &pattern);
        pattern = heaviest(job, &candidates, &f, wanted);
        mark(job, &pattern, 1, false);
        PM(release_csr)(job, &candidates);
    }
    PM(release_factors)(job, &f);
    return pattern;
}
