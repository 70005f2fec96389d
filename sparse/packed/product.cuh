/* What the kernels for packed products share. */
#ifndef PM_PACKED_PRODUCT_CUH
#define PM_PACKED_PRODUCT_CUH

#include "sparse/loads.cuh"
#include "sparse/operator.h"

STEP void store_row(const pm_product &p, pm_index row, scalar y, scalar with, double *sum)
{
    p.y[row] = y;
    add_product_sums(sum, with, y);
}

/* Loaded before the row's entries, so that it does not wait behind them. */
STEP scalar load_with(const pm_product &p, pm_index row)
{
    return p.with ? p.with[row] : scalar();
}

/* True in the thread that then holds the totals. */
STEP bool reduce_product_sums(const pm_product &p, double *sum, const pm_launch &launch)
{
    return p.with && pm_reduce_grid<PRODUCT_SUMS, PRODUCT_SUMS>(sum, launch);
}

#endif
