#ifndef PM_ESCALATE_STEPS_H
#define PM_ESCALATE_STEPS_H

#include "blas1/norm.h"
#include "runtime/step.h"
#include "sparse/csr.h"

typedef struct {
    pm_csr A;
    const scalar *x;
} product_terms;

/* The 2-norm of all a_ij x_j. */
STEP void measure_terms_row(const product_terms *s, pm_index i, double *sum)
{
    for (int k = s->A.row_start[i]; k < s->A.row_start[i + 1]; k++)
        add_to_norm(sum, s->A.value[k] * s->x[s->A.column[k]]);
}
PM_REDUCTION(measure_terms, product_terms, PM_WALKS_ROWS, pm_always, pm_nothing, NORM_SUMS, 0);

#endif
