#ifndef PM_EXCHANGE_STEPS_H
#define PM_EXCHANGE_STEPS_H

#include "runtime/step.h"
#include "solvers/precond/factors/incomplete.h"
#include "sparse/entries.h"

typedef struct {
    pm_csr factor;
    diagonal_side wrong_side;
    scalar *diagonal;
} diagonal_reading;

/* The maximum counts from the end the first row with an entry on the wrong side. */
STEP void read_diagonal_row(const diagonal_reading *s, pm_index i, double *sum)
{
    entry_range wrong = entries_on(&s->factor, (int)i, s->wrong_side);
    int at = pm_place_of(&s->factor, (int)i, (int)i);
    s->diagonal[i] = at < 0 ? from_real(1) : s->factor.value[at];
    for (int k = wrong.first; k < wrong.end; k++)
        if (!is_zero(s->factor.value[k]))
            sum[0] = pm_larger(sum[0], (double)(s->factor.rows - i));
}
PM_REDUCTION(read_diagonal, diagonal_reading, PM_WALKS_ROWS, pm_always, pm_nothing, 0, 1);

typedef struct {
    elimination gathering;
    const scalar *of_l, *of_u; /* the second is NULL for U = L' */
} adoption;

STEP void adopt_factors_row(const adoption *s, pm_index i)
{
    const pm_factors *f = &s->gathering.factors;
    gather_row(&s->gathering, (int)i);
    for (int k = f->pattern.row_start[i]; k < f->pattern.row_start[i + 1]; k++) {
        f->l[k] *= reciprocal(s->of_l[f->pattern.column[k]]);
        if (f->symmetry == UNSYMMETRIC)
            f->w[k] *= reciprocal(s->of_u[f->pattern.column[k]]);
    }
    f->inverse_pivot[i] = reciprocal(s->of_l[i] * (s->of_u ? s->of_u[i] : conjugate(s->of_l[i])));
}
PM_MAP(adopt_factors, adoption, PM_WALKS_ROWS, pm_always);

/* Of L, or of U transposed. */
typedef struct {
    pm_factors factors;
    pivot_shares shares;
    diagonal_side side;
    pm_csr_draft to;
} exporting;

STEP void count_factor_row(const exporting *s, pm_index i)
{
    const pm_csr *pattern = &s->factors.pattern;
    int count = 0;
    for (int k = pattern->row_start[i]; k < pattern->row_start[i + 1]; k++)
        count += has_entry(&s->factors, k, s->side);
    s->to.row_start[i] = count + 1;
}
PM_MAP(count_factor, exporting, PM_PLAIN, pm_always);

STEP scalar factor_diagonal(const exporting *s, pm_index i)
{
    scalar of_l = share_of_l(&s->shares, i);
    return s->side == BELOW ? of_l : reciprocal(s->shares.inverse_pivot[i] * of_l);
}

STEP void write_factor_row(const exporting *s, pm_index i)
{
    const pm_factors *f = &s->factors;
    int to = s->to.row_start[i];
    for (int k = f->pattern.row_start[i]; k < f->pattern.row_start[i + 1]; k++) {
        if (has_entry(f, k, s->side)) {
            s->to.column[to] = f->pattern.column[k];
            s->to.value[to++] = (s->side == BELOW ? f->l[k] : w_at(f, k)) *
                                factor_diagonal(s, f->pattern.column[k]);
        }
    }
    s->to.column[to] = (int)i;
    s->to.value[to] = factor_diagonal(s, i);
}
PM_MAP(write_factor, exporting, PM_WALKS_ROWS, pm_always);

#endif
