/* What the products with the caller's formats share, and the one with SELLP and the ELL family. */
#ifndef PM_PADDED_PRODUCT_H
#define PM_PADDED_PRODUCT_H

#include "runtime/step.h"
#include "sparse/rows.h"

typedef struct {
    int column; /* the vector */
    pm_rows A;
    vector_block x, y;
    scalar_field alpha, beta;
} rows_product_state;

STEP void store_sum(const vector_block *y, int vector, pm_index i, scalar alpha, scalar sum,
                    scalar beta)
{
    scalar *at = y->values + vector * y->next + i * y->step;
    *at = is_zero(beta) ? alpha * sum : alpha * sum + beta * *at;
}

/* Padding may point anywhere, and must not spread a NaN or Inf from x. */
STEP void padded_product_row(const rows_product_state *s, pm_index i)
{
    const pm_rows *A = &s->A;
    const scalar *x = s->x.values + s->column * s->x.next;
    pm_index origin = row_origin(A, i);
    int length = row_length(A, i);
    scalar sum = from_real(0);
    PM_UNROLL(4)
    for (int k = 0; k < length; k++) {
        int column = A->column[origin + k * A->entry_step];
        scalar value = value_at(A, origin, k);
        if (!is_zero(value))
            sum += value * x[column * s->x.step];
    }
    store_sum(&s->y, s->column, i, s->alpha, sum, s->beta);
}

#ifdef __CUDACC__
PM_MAP(padded_product, rows_product_state, PM_BY_COLUMN, pm_always);
#else
void PM(multiply_padded)(pm_job *job, const rows_product_state *s);
#endif

#endif
