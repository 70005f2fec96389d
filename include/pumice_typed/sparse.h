/* Sparse matrices and dense vectors in one precision; see each_precision.h.
 *
 * A destination may be uninitialised, be the source itself, or hold an earlier result, which is
 * then freed. A call that fails leaves it as it was. All calls but _spmv finish before they
 * return. */

/* A new column-major block, filled with `value` or with a fixed sequence of parts in [-1, 1]. */
magma_int_t PUMICE_NAME(magma_, vinit)(PUMICE_MATRIX *x, magma_location_t location,
                                       magma_int_t rows, magma_int_t columns, PUMICE_T value,
                                       magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, vinit_rand)(PUMICE_MATRIX *x, magma_location_t location,
                                            magma_int_t rows, magma_int_t columns,
                                            magma_queue_t queue);

/* Wrap the caller's host or device array without a copy. */
magma_int_t PUMICE_NAME(magma_, vset)(magma_int_t m, magma_int_t n, PUMICE_T *val, PUMICE_MATRIX *v,
                                      magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, vset_dev)(magma_int_t m, magma_int_t n, PUMICE_T *dval,
                                          PUMICE_MATRIX *v, magma_queue_t queue);

/* v's own array if it lives on that side, and otherwise a copy that the caller frees. */
magma_int_t PUMICE_NAME(magma_, vget)(PUMICE_MATRIX v, magma_int_t *m, magma_int_t *n,
                                      PUMICE_T **val, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, vget_dev)(PUMICE_MATRIX v, magma_int_t *m, magma_int_t *n,
                                          PUMICE_T **dval, magma_queue_t queue);

/* Copy v, wherever it lives, into the caller's host or device array. */
magma_int_t PUMICE_NAME(magma_, vcopy)(PUMICE_MATRIX v, magma_int_t *m, magma_int_t *n,
                                       PUMICE_T *val, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, vcopy_dev)(PUMICE_MATRIX v, magma_int_t *m, magma_int_t *n,
                                           PUMICE_T *dval, magma_queue_t queue);

/* Wrap the caller's host or device arrays without a copy. nnz is row[m]. */
magma_int_t PUMICE_NAME(magma_, csrset)(magma_int_t m, magma_int_t n, magma_index_t *row,
                                        magma_index_t *col, PUMICE_T *val, PUMICE_MATRIX *A,
                                        magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, csrset_gpu)(magma_int_t m, magma_int_t n, magma_index_t *row,
                                            magma_index_t *col, PUMICE_T *val, PUMICE_MATRIX *A,
                                            magma_queue_t queue);

/* A's own arrays if it is CSR on that side, and otherwise new ones that the caller frees. */
magma_int_t PUMICE_NAME(magma_, csrget)(PUMICE_MATRIX A, magma_int_t *m, magma_int_t *n,
                                        magma_index_t **row, magma_index_t **col, PUMICE_T **val,
                                        magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, csrget_gpu)(PUMICE_MATRIX A, magma_int_t *m, magma_int_t *n,
                                            magma_index_t **row, magma_index_t **col,
                                            PUMICE_T **val, magma_queue_t queue);

/* A deep copy at `dst`. `src` is believed over A.memory_location. */
magma_int_t PUMICE_NAME(magma_, mtransfer)(PUMICE_MATRIX A, PUMICE_MATRIX *B, magma_location_t src,
                                           magma_location_t dst, magma_queue_t queue);

/* A copy in another format, where A lives. `from` is believed over A.storage_type. */
magma_int_t PUMICE_NAME(magma_, mconvert)(PUMICE_MATRIX A, PUMICE_MATRIX *B, magma_storage_t from,
                                          magma_storage_t to, magma_queue_t queue);

/* Frees the arrays if A owns them, and empties A. It may be repeated. */
magma_int_t PUMICE_NAME(magma_, mfree)(PUMICE_MATRIX *A, magma_queue_t queue);

/* Host CSR Laplacians on grids of n x n and n x n x n points. */
magma_int_t PUMICE_NAME(magma_, m_5stencil)(magma_int_t n, PUMICE_MATRIX *A, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, m_27stencil)(magma_int_t n, PUMICE_MATRIX *A, magma_queue_t queue);

/* y = alpha A x + beta y for each vector in x, ordered on the queue. beta = 0 does not read y. */
magma_int_t PUMICE_NAME(magma_, _spmv)(PUMICE_T alpha, PUMICE_MATRIX A, PUMICE_MATRIX x,
                                       PUMICE_T beta, PUMICE_MATRIX y, magma_queue_t queue);

/* ||b - Ax|| for each vector in b. The second also stores b - Ax in the existing r. */
magma_int_t PUMICE_NAME(magma_, residual)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX x,
                                          PUMICE_R *norms, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, residualvec)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX x,
                                             PUMICE_MATRIX *r, PUMICE_R *norms,
                                             magma_queue_t queue);

/* Listings on standard output. */
magma_int_t PUMICE_NAME(magma_, print_matrix)(PUMICE_MATRIX A, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, print_vector)(PUMICE_MATRIX x, magma_int_t offset,
                                              magma_int_t count, magma_queue_t queue);
