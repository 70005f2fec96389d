/* The sums of a finished product. */
#ifndef PM_PRODUCT_STEPS_H
#define PM_PRODUCT_STEPS_H

#include "sparse/operator.h"

STEP bool product_is_wanted(const pm_product *p)
{
    return !*p->stopped;
}

STEP void sum_product_row(const pm_product *p, pm_index i, double *sum)
{
    add_product_sums(sum, p->with[i], p->y[i]);
}
PM_REDUCTION(sum_product, pm_product, PM_SIMD, product_is_wanted, store_product_sums, PRODUCT_SUMS,
             0);

#endif
