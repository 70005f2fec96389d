#ifndef PM_PATTERN_STEPS_H
#define PM_PATTERN_STEPS_H

#include "runtime/step.h"
#include "solvers/precond/factors/pattern.h"

enum { UNPAIRED, NOT_SYMMETRIC, NOT_HERMITIAN, NOT_NEGATIVE, COMPARISON_SUMS };

/* Only entries below the diagonal look for their mirror images; those above are just counted. */
STEP void compare_pairs_row(const pm_csr *A, pm_index row, double *sum)
{
    int i = (int)row;
    entry_range below = entries_on(A, i, BELOW);
    int end = A->row_start[i + 1];
    bool has_diagonal = below.end < end && A->column[below.end] == i;
    scalar diagonal = has_diagonal ? A->value[below.end] : from_real(0);
    int pairs = 0;
    bool symmetric = true;
    bool hermitian = imag_part(diagonal) == 0;
    for (int k = below.first; k < below.end; k++) {
        int mirror = find_mirror(A, i, A->column[k], k - below.first);
        scalar image = A->value[mirror < 0 ? k : mirror];
        pairs += mirror >= 0;
        symmetric &= image == A->value[k];
        hermitian &= image == conjugate(A->value[k]);
    }
    sum[UNPAIRED] += end - below.first - has_diagonal - 2.0 * pairs;
    sum[NOT_SYMMETRIC] += !symmetric;
    sum[NOT_HERMITIAN] += !hermitian;
    sum[NOT_NEGATIVE] += real_part(diagonal) > 0;
}
PM_REDUCTION(compare_pairs, pm_csr, PM_WALKS_ROWS, pm_always, pm_nothing, COMPARISON_SUMS, 0);

typedef struct {
    pm_csr A;
    entry_filter rule;
    int *row_start, *column;
    scalar *value;
} selecting;

STEP entry_range candidates(const selecting *s, pm_index i)
{
    entry_range range = entries_on(&s->A, (int)i, s->rule.side);
    if (s->rule.longest && range.end - range.first > s->rule.longest)
        range.end = range.first;
    return range;
}

STEP bool is_selected(const selecting *s, int k)
{
    return s->rule.most == 0 || (largest_part(s->A.value[k]) >= s->rule.least &&
                                 largest_part(s->A.value[k]) <= s->rule.most);
}

STEP void count_selected_row(const selecting *s, pm_index i)
{
    entry_range range = candidates(s, i);
    int count = 0;
    for (int k = range.first; k < range.end; k++)
        count += is_selected(s, k);
    s->row_start[i] = count;
}
PM_MAP(count_selected, selecting, PM_WALKS_ROWS, pm_always);

STEP void copy_selected_row(const selecting *s, pm_index i)
{
    int from = s->rule.side == ABOVE ? candidates(s, i).first : s->A.row_start[i];
    for (int to = s->row_start[i], end = s->row_start[i + 1]; to < end; from++) {
        s->column[to] = s->A.column[from];
        s->value[to] = s->A.value[from];
        to += is_selected(s, from);
    }
}
PM_MAP(copy_selected, selecting, PM_WALKS_ROWS, pm_always);

typedef struct {
    pm_csr allowed;
    pm_factors factors;
} side_marking;

STEP void mark_sides_row(const side_marking *s, pm_index i)
{
    const pm_csr *pattern = &s->factors.pattern;
    for (int k = pattern->row_start[i]; k < pattern->row_start[i + 1]; k++) {
        bool below = pm_place_of(&s->allowed, (int)i, pattern->column[k]) >= 0;
        bool above = s->factors.symmetry == UNSYMMETRIC
                         ? pm_place_of(&s->allowed, pattern->column[k], (int)i) >= 0
                         : below;
        s->factors.sides[k] = (below ? BELOW : 0) | (above ? ABOVE : 0);
    }
}
PM_MAP(mark_sides, side_marking, PM_WALKS_ROWS, pm_always);

#endif
