/* MAGMA's Matrix Market calls in one precision; see each_precision.h and pumice_files.h. */

/* Reads to host CSR. Returns MAGMA_ERR_NOT_FOUND if there is no such file, MAGMA_ERR_NOT_SUPPORTED
 * for a bad banner and MAGMA_ERR_UNKNOWN for a bad size line or entry. */
magma_int_t PUMICE_NAME(magma_, _csr_mtx)(PUMICE_MATRIX *A, const char *path, magma_queue_t queue);

/* Of a symmetric or Hermitian file this keeps only the stored triangle, which fill_mode names. */
magma_int_t PUMICE_NAME(magma_, _csr_mtxsymm)(PUMICE_MATRIX *A, const char *path,
                                              magma_queue_t queue);

/* These write a coordinate file, the first column by column. -1 means that it cannot be written. */
magma_int_t PUMICE_NAME(magma_, write_csrtomtx)(PUMICE_MATRIX A, const char *path,
                                                magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, write_csr_mtx)(PUMICE_MATRIX A, magma_order_t order,
                                               const char *path, magma_queue_t queue);

/* Read and write one value, or one "re im" pair, a line. x gets all that the file has, on the host,
 * whatever `length` says. */
magma_int_t PUMICE_NAME(magma_, vread)(PUMICE_MATRIX *x, magma_int_t length, const char *path,
                                       magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, write_vector)(PUMICE_MATRIX x, const char *path,
                                              magma_queue_t queue);

/* Reads a Matrix Market file to a column-major block on the host. */
magma_int_t PUMICE_NAME(magma_, vspread)(PUMICE_MATRIX *x, const char *path, magma_queue_t queue);
