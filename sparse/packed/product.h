/* What the products of all packed forms share. */
#ifndef PM_PACKED_PRODUCT_H
#define PM_PACKED_PRODUCT_H

#include "sparse/operator.h"

/* The state of a step that makes several products starts with this. */
typedef struct {
    int count;
    pm_product product[PM_MOST_PRODUCTS];
} pm_products;

#ifndef __CUDACC__
enum { VECTOR_BYTES = 32, LANES = VECTOR_BYTES / sizeof(scalar) };
typedef real reals __attribute__((vector_size(VECTOR_BYTES)));

/* The CPU's loops sum for all products at once, which is more than a kernel can. */
enum { MANY_SUMS = PM_MOST_PRODUCTS * PRODUCT_SUMS };

/* Adds the product's sums over finished rows, if they are wanted. */
void PM(add_product_sums)(const pm_product *p, pm_index first, pm_index last, double *sums);

/* A step's `finish`, for a state that starts with its pm_product, and with its pm_products. */
void PM(finish_product)(const void *state, int column, const double *total);
void PM(finish_products)(const void *state, int column, const double *total);

/* On the CPU, this leaves out those that have stopped. Spare places repeat the first. */
pm_products PM(gather_products)(const pm_job *job, const pm_product *products, int count);

/* Makes the products one by one, and gives true, if they are too few to gain by one pass. */
bool PM(multiplied_singly)(pm_job *job, const pm_operator *A, const pm_products *many);

/* Runs such a step, whose kernel sums nothing, and sees to the sums over `rows`. */
void PM(run_products)(pm_job *job, pm_step step, pm_index count, pm_index rows,
                      const pm_products *state);
#endif

#endif
