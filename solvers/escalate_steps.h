#ifndef PM_ESCALATE_STEPS_H
#define PM_ESCALATE_STEPS_H

#include "blas1/norm.h"
#include "runtime/step.h"
#include "sparse/distributed/border.h"

typedef struct {
    pm_csr A, border;
    const scalar *x;
} product_terms;

/* A sum of entries is zero to rounding if it is at most this share of their moduli. */
#define CANCELLED (2 * REAL_EPSILON)

/* The sum of all entries comes first. */
enum { ALL_MODULI = PM_PARTS, UNBALANCED_ROWS, BALANCE_SUMS };

STEP void add_up_row(const pm_csr *A, pm_index i, wide *total, double *moduli)
{
    for (int k = border_start(A, i); k < border_start(A, i + 1); k++) {
        *total += widen(A->value[k]);
        *moduli += wide_abs(widen(A->value[k]));
    }
}

STEP void measure_balance_row(const product_terms *s, pm_index i, double *sum)
{
    wide total = widen(0);
    double moduli = 0;
    add_up_row(&s->A, i, &total, &moduli);
    add_up_row(&s->border, i, &total, &moduli);
    add_to_sum(sum, total);
    sum[ALL_MODULI] += moduli;
    sum[UNBALANCED_ROWS] += !(wide_abs(total) <= CANCELLED * moduli);
}
PM_REDUCTION(measure_balance, product_terms, PM_WALKS_ROWS, pm_always, pm_nothing, BALANCE_SUMS, 0);

enum { REACH_SUMS = NORM_SUMS + PM_PARTS };

/* The 2-norm of x in A's zero rows, and the sum of x. */
STEP void measure_reach_row(const product_terms *s, pm_index i, double *sum)
{
    int k = s->A.row_start[i];
    while (k < s->A.row_start[i + 1] && is_zero(s->A.value[k]))
        k++;
    if (k == s->A.row_start[i + 1] &&
        border_start(&s->border, i) == border_start(&s->border, i + 1))
        add_to_norm(sum, s->x[i]);
    add_to_sum(sum + NORM_SUMS, widen(s->x[i]));
}
PM_REDUCTION(measure_reach, product_terms, PM_WALKS_ROWS, pm_always, pm_nothing, REACH_SUMS, 0);

#endif
