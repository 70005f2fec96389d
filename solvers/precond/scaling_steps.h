#ifndef PM_SCALING_STEPS_H
#define PM_SCALING_STEPS_H

#include "solvers/precond/scaling.h"
#include "sparse/operator.h"

typedef struct {
    pm_csr A;
    bool sorted;
    scalar *factors;
} inversion;

STEP scalar diagonal_entry(const inversion *s, pm_index row)
{
    enum { SHORT_ENOUGH = 8 };
    int first = s->A.row_start[row];
    int end = s->A.row_start[row + 1];
    while (s->sorted && end - first > SHORT_ENOUGH) {
        int middle = first + (end - first) / 2;
        if (s->A.column[middle] <= row)
            first = middle;
        else
            end = middle;
    }
    scalar sum = from_real(0);
    for (int k = first; k < end; k++)
        if (s->A.column[k] == row)
            sum += s->A.value[k];
    return sum;
}

/* The maximum counts the first bad row from the end. */
STEP void invert_diagonal_row(const inversion *s, pm_index row, double *sum)
{
    scalar entry = diagonal_entry(s, row);
    scalar factor = is_zero(entry) ? entry : narrow(make_wide(1, 0) / widen(entry));
    s->factors[row] = factor;
    if (is_zero(factor) || !is_finite(factor))
        sum[0] = pm_larger(sum[0], (double)(s->A.rows - row));
}
PM_REDUCTION(invert_diagonal, inversion, PM_PLAIN, pm_always, pm_nothing, 0, 1);

enum { FIRST_FACTOR = 0, OTHER_FACTORS = PM_PARTS, FACTOR_RESULTS };

typedef struct {
    const scalar *factors;
} factor_comparison;

STEP void compare_factors_row(const factor_comparison *s, pm_index i, double *sum)
{
    if (i == 0)
        add_to_sum(sum + FIRST_FACTOR, widen(s->factors[0]));
    sum[OTHER_FACTORS] += s->factors[i] != s->factors[0];
}
PM_REDUCTION(compare_factors, factor_comparison, PM_PLAIN, pm_always, pm_nothing, FACTOR_RESULTS,
             0);

typedef struct {
    pm_product product;
    const scalar *factors;
    bool adjoint;
} row_scaling;

STEP bool scaling_is_wanted(const row_scaling *s)
{
    return !*s->product.stopped;
}

STEP void scale_rows_row(const row_scaling *s, pm_index i)
{
    s->product.y[i] = (s->adjoint ? conjugate(s->factors[i]) : s->factors[i]) * s->product.x[i];
}
PM_MAP(scale_rows, row_scaling, PM_SIMD, scaling_is_wanted);

#endif
