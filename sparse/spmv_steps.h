#ifndef PM_SPMV_STEPS_H
#define PM_SPMV_STEPS_H

#include "runtime/step.h"
#include "sparse/rows.h"

/* Element i of vector j is at i * step + j * next. */
typedef struct {
    scalar *values;
    pm_index step, next;
    int vectors;
} vector_block;

typedef struct {
    int column; /* the vector */
    pm_rows A;
    vector_block x, y;
    scalar_field alpha, beta;
} rows_product_state;

STEP void rows_product_row(const rows_product_state *s, pm_index i)
{
    const scalar *x = s->x.values + s->column * s->x.next;
    scalar *y = s->y.values + s->column * s->y.next + i * s->y.step;
    pm_index origin = row_origin(&s->A, i);
    int length = row_length(&s->A, i);
    bool is_padded = s->A.column && !s->A.row_start;
    scalar sum = from_real(0);
    PM_UNROLL(4)
    for (int k = 0; k < length; k++) {
        int column = column_at(&s->A, origin, k);
        scalar value = value_at(&s->A, origin, k);
        /* Padding points at x[0], and must not spread a NaN or Inf from there. */
        if (!is_padded || !is_zero(value))
            sum += value * x[column * s->x.step];
    }
    scalar alpha = s->alpha;
    scalar beta = s->beta;
    *y = is_zero(beta) ? alpha * sum : alpha * sum + beta * *y;
}
PM_MAP(rows_product, rows_product_state, PM_BY_COLUMN, pm_always);

#endif
