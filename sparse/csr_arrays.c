/* The caller's CSR arrays on their way in and out. */
#include "sparse/matrix.h"

static magma_int_t wrap(magma_location_t location, magma_int_t m, magma_int_t n, magma_index_t *row,
                        magma_index_t *col, public_scalar *val, pm_matrix *A, magma_queue_t queue)
{
    pm_job job = pm_job_at(location, queue);
    pm_matrix wrapped = {.storage_type = Magma_CSR,
                         .memory_location = location,
                         .sym = Magma_GENERAL,
                         .fill_mode = MagmaFull,
                         .num_rows = m,
                         .num_cols = n,
                         .val = val,
                         .row = row,
                         .col = col};
    PM(check_matrix)(&job, &wrapped, "the matrix");
    if (!job.status)
        pm_download(&job, &wrapped.nnz, row + m, sizeof wrapped.nnz);
    wrapped.true_nnz = wrapped.nnz;
    PM(check_matrix)(&job, &wrapped, "the matrix");
    return PM(conclude)(&job, A, wrapped);
}

magma_int_t MAGMA(csrset)(magma_int_t m, magma_int_t n, magma_index_t *row, magma_index_t *col,
                          public_scalar *val, pm_matrix *A, magma_queue_t queue)
{
    return wrap(Magma_CPU, m, n, row, col, val, A, queue);
}

magma_int_t MAGMA(csrset_gpu)(magma_int_t m, magma_int_t n, magma_index_t *row, magma_index_t *col,
                              public_scalar *val, pm_matrix *A, magma_queue_t queue)
{
    return wrap(Magma_DEV, m, n, row, col, val, A, queue);
}
