#include "sparse/packed/product.h"

STEP void add_row(const void *product, pm_index row, double *sum)
{
    const pm_product *p = product;
    add_product_sums(sum, p->with[row], p->y[row]);
}

static PM_CLONED void add_rows(pm_product p, pm_index first, pm_index last, double *sums)
{
    double added[PRODUCT_SUMS];
    pm_run_rows(add_row, &p, PM_SIMD, first, last, PRODUCT_SUMS, 0, added);
    pm_combine(sums, added, PRODUCT_SUMS, 0);
}

void PM(add_product_sums)(const pm_product *p, pm_index first, pm_index last, double *sums)
{
    if (p->with)
        add_rows(*p, first, last, sums);
}

void PM(finish_product)(const void *state, PM_UNUSED int column, const double *total)
{
    const pm_product *p = state;
    if (!*p->stopped)
        store_product_sums(p, total);
}
