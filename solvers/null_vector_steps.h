#ifndef PM_NULL_VECTOR_STEPS_H
#define PM_NULL_VECTOR_STEPS_H

#include "blas1/norm.h"
#include "runtime/step.h"
#include "sparse/distributed/border.h"

typedef struct {
    pm_csr adjoint, border;
    const struct pm_halo *halo; /* of the border, on the host */
    const scalar *b;
    scalar *y, *product, *correction;
    scalar *ghosts; /* of y */
} null_search;

/* The norm of A'y, with each row divided by its largest entry, comes first. */
enum { NULL_LENGTH = NORM_SUMS, NULL_ALONG_B = 2 * NORM_SUMS, NULL_SUMS = NULL_ALONG_B + PM_PARTS };

STEP void add_terms(const pm_csr *A, pm_index i, const scalar *y, wide *total, double *largest)
{
    for (int k = border_start(A, i); k < border_start(A, i + 1); k++) {
        *total += widen(A->value[k]) * widen(y[A->column[k]]);
        *largest = fmax(*largest, (double)largest_part(A->value[k]));
    }
}

STEP void measure_null_row(const null_search *s, pm_index i, double *sum)
{
    wide total = widen(0);
    double largest = 0;
    add_terms(&s->adjoint, i, s->y, &total, &largest);
    add_terms(&s->border, i, s->ghosts, &total, &largest);
    s->product[i] = narrow(total);
    add_to_norm(sum, largest > 0 ? narrow(total / largest) : from_real(0));
    add_to_norm(sum + NULL_LENGTH, s->y[i]);
    add_dot(sum + NULL_ALONG_B, s->y[i], s->b[i]);
}
PM_REDUCTION(measure_null, null_search, PM_WALKS_ROWS, pm_always, pm_nothing, NULL_SUMS, 0);

STEP void correct_null_row(const null_search *s, pm_index i)
{
    s->y[i] -= s->correction[i];
    s->correction[i] = from_real(0);
}
PM_MAP(correct_null, null_search, PM_PLAIN, pm_always);

#endif
