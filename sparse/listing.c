/* Listings of matrices and vectors on standard output. */
#include "runtime/print.h"
#include "sparse/matrix.h"

#include <stdio.h>

static void list_entries(const pm_matrix *A)
{
    printf("%% %d x %d matrix with %d entries: row, column, value\n", A->num_rows, A->num_cols,
           A->nnz);
    for (int i = 0; i < A->num_rows; i++) {
        for (int at = A->row[i]; at < A->row[i + 1]; at++) {
            printf("%d %d", i, A->col[at]);
            PM(print_scalar)(from_public(A->val[at]));
            printf("\n");
        }
    }
}

magma_int_t MAGMA(print_matrix)(pm_matrix A, magma_queue_t queue)
{
    pm_job job = PM(job_for)(&A, "the matrix", queue);
    pm_matrix csr = PM(converted)(&job, &A, Magma_CSR);
    pm_matrix on_host = PM(copied)(&job, &csr, Magma_CPU);
    if (!job.status)
        list_entries(&on_host);
    PM(discard)(&csr);
    PM(discard)(&on_host);
    return job.status;
}

magma_int_t MAGMA(print_vector)(pm_matrix x, magma_int_t offset, magma_int_t count,
                                magma_queue_t queue)
{
    pm_job job = PM(job_for)(&x, "the vector", queue);
    PM(dense_view)(&job, &x, "the vector", x.memory_location);
    if (job.status)
        return job.status;
    pm_index length = PM(stored_values)(&x);
    if (offset < 0 || count < 0 || offset > length)
        return pm_fail(MAGMA_ERR_ILLEGAL_VALUE,
                       "cannot print %d elements from position %d of a vector of %lld", count,
                       offset, (long long)length);
    x.val += offset;
    x.num_rows = (int)pm_min(count, length - offset);
    x.num_cols = 1;
    pm_matrix part = PM(copied)(&job, &x, Magma_CPU);
    if (!job.status)
        printf("%% %d of %lld elements: position, value\n", part.num_rows, (long long)length);
    for (int i = 0; !job.status && i < part.num_rows; i++) {
        printf("%d", offset + i);
        PM(print_scalar)(from_public(part.val[i]));
        printf("\n");
    }
    PM(discard)(&part);
    return job.status;
}
