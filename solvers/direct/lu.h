/* The LU factors of a sparse matrix, on the host and in double precision: by KLU, or dense where
 * that is quicker or KLU was left out. A complex value is two doubles. */
#ifndef PM_DIRECT_LU_H
#define PM_DIRECT_LU_H

#include "runtime/job.h"

/* CSR with no position twice. */
typedef struct {
    int order;
    bool is_complex;
    int *row_start, *column;
    double *value;
} pm_lu_matrix;

typedef struct pm_lu pm_lu;

/* Orders A. Fails the job with MAGMA_ERR_INTERNAL_LIMIT if the factors would not fit in memory, or
 * would take more than `most_work` operations at KLU's pace. NULL if the job fails. */
pm_lu *pm_lu_analyse(pm_job *job, const pm_lu_matrix *A, double most_work);

/* For any A with the analysed pattern. Returns the smallest pivot's modulus over the largest's;
 * after 0 there are no factors. */
double pm_lu_factor(pm_job *job, pm_lu *lu, const pm_lu_matrix *A);

/* Replaces x by inv(A) x, or by inv(A^T) x with no conjugates. */
void pm_lu_solve(pm_lu *lu, double *x, bool transposed);

size_t pm_lu_bytes(const pm_lu *lu);
void pm_lu_free(pm_lu *lu);

#endif
