/* What the CPU loops for packed products share. */
#ifndef PM_PACKED_PRODUCT_H
#define PM_PACKED_PRODUCT_H

#include "sparse/operator.h"

/* Adds the product's sums over finished rows, if they are wanted. */
void PM(add_product_sums)(const pm_product *p, pm_index first, pm_index last, double *sums);

/* A step's `finish`, for a state that starts with its pm_product. */
void PM(finish_product)(const void *state, int column, const double *total);

#endif
