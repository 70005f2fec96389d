#ifndef PM_CUSTOM_PRODUCT_STEPS_H
#define PM_CUSTOM_PRODUCT_STEPS_H

#include "runtime/scalar.h"
#include "runtime/step.h"

typedef struct {
    int column;
    pm_index rows;
    const scalar *x;
    scalar *y;
    scalar_field alpha, beta;
} second_difference_state;

STEP void second_difference_row(const second_difference_state *s, pm_index i)
{
    const scalar *x = s->x + s->column * s->rows;
    scalar *y = s->y + s->column * s->rows;
    scalar sum = (i > 0 ? x[i - 1] : from_real(0)) - x[i] - x[i] +
                 (i + 1 < s->rows ? x[i + 1] : from_real(0));
    scalar alpha = s->alpha, beta = s->beta;
    y[i] = is_zero(beta) ? alpha * sum : alpha * sum + beta * y[i];
}
PM_MAP(second_difference, second_difference_state, PM_BY_COLUMN, pm_always);

#endif
