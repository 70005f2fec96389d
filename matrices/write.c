/* The writers of one precision. */
#include "matrices/assemble.h"
#include "matrices/print.h"

#include <pumice.h>

/* A, or a copy in *made, as a host matrix that is DENSE if that is allowed and CSR otherwise. */
static pm_matrix listable(pm_job *job, pm_matrix A, bool allow_dense, pm_matrix *made)
{
    PM(check_matrix)(job, &A, "the matrix");
    if (!pm_is_csr(A.storage_type) && !(allow_dense && A.storage_type == Magma_DENSE))
        A = *made = PM(converted)(job, &A, Magma_CSR);
    if (A.memory_location == Magma_DEV) {
        A = PM(copied)(job, &A, Magma_CPU);
        PM(discard)(made);
        *made = A;
    }
    return A;
}

/* Nothing is written that would not read back. */
static magma_int_t check_contents(const pm_matrix *A, pm_index count)
{
    pm_job job = pm_job_at(Magma_CPU, NULL);
    if (pm_is_csr(A->storage_type)) {
        pm_csr view = PM(csr_view)(&job, A, "the matrix");
        PM(inspect_csr)(&job, &view);
    }
    for (pm_index k = 0; !job.status && k < count; k++)
        if (!is_finite(from_public(A->val[k])))
            return pm_fail(MAGMA_ERR_NAN, "val[%lld] is NaN or infinite", (long long)k);
    return job.status;
}

static magma_int_t transpose(const pm_matrix *A, pm_matrix *transposed)
{
    int *row = NULL;
    magma_int_t status = magma_malloc_cpu((void **)&row, A->nnz * sizeof *row);
    if (status)
        return status;
    for (int i = 0; i < A->num_rows; i++)
        for (int k = A->row[i]; k < A->row[i + 1]; k++)
            row[k] = i;
    pumice_header shape = {.rows = A->num_cols, .columns = A->num_rows, .entries = A->nnz};
    status = PUMICE(csr_from_entries)(&shape, A->col, row, A->val, transposed);
    magma_free_cpu(row);
    return status;
}

static magma_int_t write_host(const char *path, const pm_matrix *A, magma_order_t order)
{
    bool is_dense = A->storage_type == Magma_DENSE;
    bool by_column = is_dense ? A->major != MagmaRowMajor : order == MagmaColMajor;
    pm_matrix transposed = {0};
    magma_int_t status = check_contents(A, PM(stored_values)(A));
    if (!status && !is_dense && by_column)
        status = transpose(A, &transposed);
    if (status)
        return pm_fail(status, "%s: cannot write: %s", path, pumice_last_error());

    const pm_matrix *arrays = transposed.row ? &transposed : A;
    pm_listing listing = {.precision = PM_PRECISION,
                          .rows = A->num_rows,
                          .columns = A->num_cols,
                          .count = (int)PM(stored_values)(arrays),
                          .by_column = by_column,
                          .start = is_dense ? NULL : arrays->row,
                          .index = arrays->col,
                          .value = arrays->val};
    status = pm_print_listing(path, &listing);
    PM(discard)(&transposed);
    return status;
}

static magma_int_t write_any(const char *path, pm_matrix A, bool allow_dense, magma_order_t order,
                             magma_queue_t queue)
{
    pm_matrix made = {0};
    pm_job job = PM(job_for)(&A, "the matrix", queue);
    PM(check_pointer)(&job, path, "the path");
    pm_matrix host = listable(&job, A, allow_dense, &made);
    magma_int_t status = job.status ? job.status : write_host(path, &host, order);
    PM(discard)(&made);
    return status;
}

magma_int_t PUMICE(write_file)(const char *path, pm_matrix A, magma_queue_t queue)
{
    return write_any(path, A, true, MagmaRowMajor, queue);
}

magma_int_t MAGMA(write_csr_mtx)(pm_matrix A, magma_order_t order, const char *path,
                                 magma_queue_t queue)
{
    if (order != MagmaRowMajor && order != MagmaColMajor)
        return pm_fail(MAGMA_ERR_ILLEGAL_VALUE,
                       "write_csr_mtx: the order is %d, not MagmaRowMajor or MagmaColMajor",
                       (int)order);
    magma_int_t status = write_any(path, A, false, order, queue);
    return status == MAGMA_ERR_FILESYSTEM ? pm_fail(-1, "%s", pumice_last_error()) : status;
}

magma_int_t MAGMA(write_csrtomtx)(pm_matrix A, const char *path, magma_queue_t queue)
{
    return MAGMA(write_csr_mtx)(A, MagmaColMajor, path, queue);
}
