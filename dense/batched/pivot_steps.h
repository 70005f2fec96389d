/* Steps on batched LU factors. */
#ifndef PM_PIVOT_STEPS_H
#define PM_PIVOT_STEPS_H

#include "dense/auxiliary/batch.h"
#include "runtime/step.h"

/* The exchanges `first` to last - 1, or their undoing, in a rows x columns matrix. */
typedef struct {
    batch A;
    int *const *pivots;
    int rows, columns, count;
    int first, last;
    int undoes;
} exchange_state;

/* The columns that a team of GPU threads permutes. */
enum { EXCHANGE_WIDTH = 32 };

/* For each bundle of columns of each member. */
STEP void exchange_rows_row(const exchange_state *s, pm_index number)
{
    pm_index bundles = pm_ceil_div(s->columns, PM_BUNDLE);
    pm_index which = number / bundles;
    pm_index left = (number - which * bundles) * PM_BUNDLE;
    pm_index end = pm_min(s->columns - left, PM_BUNDLE) * s->A.ld;
    scalar *A = member(&s->A, which) + left * s->A.ld;
    const int *pivots = s->pivots[which];
    for (int k = s->first; k < s->last; k++) {
        int i = s->undoes ? s->last - 1 - (k - s->first) : k;
        int other = pivots[i] - 1;
        for (pm_index at = 0; at < end; at += s->A.ld) {
            scalar displaced = A[at + i];
            A[at + i] = A[at + other];
            A[at + other] = displaced;
        }
    }
}
PM_MAP(exchange_rows, exchange_state, PM_PLAIN, pm_always);

typedef struct {
    batch A;
    int n;
    int *infos;
} diagonal_state;

/* For each member: the position, from 1, of the first zero on its diagonal. */
STEP void find_zero_pivot_row(const diagonal_state *s, pm_index which)
{
    const scalar *A = member(&s->A, which);
    int info = 0;
    for (int j = s->n; j > 0; j--)
        info = is_zero(A[(j - 1) * (s->A.ld + 1)]) ? j : info;
    s->infos[which] = info;
}
PM_MAP(find_zero_pivot, diagonal_state, PM_PLAIN, pm_always);

#endif
