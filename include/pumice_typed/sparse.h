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

/* A copy in another format, where A lives. `from` is believed over A.storage_type. SELLP,
 * ELLRT and BCSR take their blocksize and alignment from B. */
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

/* The product with a matrix of format Magma_SPMVFUNCTION, for an x of m rows and n columns. A
 * program replaces it by defining it; Pumice's own applies the tridiagonal matrix (1, -2, 1). */
magma_int_t PUMICE_NAME(magma_, customspmv)(magma_int_t m, magma_int_t n, PUMICE_T alpha,
                                            PUMICE_T beta, PUMICE_T *x, PUMICE_T *y,
                                            magma_queue_t queue);

/* ||b - Ax|| for each vector in b. The second also stores b - Ax in the existing r. */
magma_int_t PUMICE_NAME(magma_, residual)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX x,
                                          PUMICE_R *norms, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, residualvec)(PUMICE_MATRIX A, PUMICE_MATRIX b, PUMICE_MATRIX x,
                                             PUMICE_MATRIX *r, PUMICE_R *norms,
                                             magma_queue_t queue);

/* The transpose, in A's format and location. */
magma_int_t PUMICE_NAME(magma_, mtranspose)(PUMICE_MATRIX A, PUMICE_MATRIX *B, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, mtransposeconjugate)(PUMICE_MATRIX A, PUMICE_MATRIX *B,
                                                     magma_queue_t queue);

/* The same block with `major` flipped. */
magma_int_t PUMICE_NAME(magma_, vtranspose)(PUMICE_MATRIX x, PUMICE_MATRIX *y, magma_queue_t queue);

/* C = alpha A B, C = A B and C = alpha A + beta B, as CSR where A and B are. */
magma_int_t PUMICE_NAME(magma_, _spmm)(PUMICE_T alpha, PUMICE_MATRIX A, PUMICE_MATRIX B,
                                       PUMICE_MATRIX *C, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, cuspmm)(PUMICE_MATRIX A, PUMICE_MATRIX B, PUMICE_MATRIX *C,
                                        magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, cuspaxpy)(PUMICE_T *alpha, PUMICE_MATRIX A, PUMICE_T *beta,
                                          PUMICE_MATRIX B, PUMICE_MATRIX *C, magma_queue_t queue);

/* The Frobenius norm of the difference in real parts, over the positions that both store. */
magma_int_t PUMICE_NAME(magma_, mdiff)(PUMICE_MATRIX A, PUMICE_MATRIX B, real_Double_t *norm,
                                       magma_queue_t queue);

/* The calls from here to mcsrcompressor_gpu change A, and keep its format and location. If A
 * borrows its arrays, they stay as they are and A gets its own. */

/* A = D A D, for Magma_UNITDIAG or Magma_UNITROW. */
magma_int_t PUMICE_NAME(magma_, mscale)(PUMICE_MATRIX *A, magma_scale_t scaling,
                                        magma_queue_t queue);

/* Scales the rows of A and b; UNITROWCOL and UNITDIAGCOL also scale the columns, by `factors`. */
magma_int_t PUMICE_NAME(magma_, mscale_matrix_rhs)(PUMICE_MATRIX *A, PUMICE_MATRIX *b,
                                                   PUMICE_MATRIX *factors, magma_scale_t scaling,
                                                   magma_queue_t queue);

/* Fill n existing vectors with factors for A, and apply such factors to it. */
magma_int_t PUMICE_NAME(magma_, mscale_generate)(magma_int_t n, magma_scale_t *scaling,
                                                 magma_side_t *side, PUMICE_MATRIX *A,
                                                 PUMICE_MATRIX *factors, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, mscale_apply)(magma_int_t n, magma_side_t *side,
                                              PUMICE_MATRIX *factors, PUMICE_MATRIX *A,
                                              magma_queue_t queue);

/* Adds `shift` to the diagonal entries that A stores. */
magma_int_t PUMICE_NAME(magma_, mdiagadd)(PUMICE_MATRIX *A, PUMICE_T shift, magma_queue_t queue);

/* Remove stored zeros. */
magma_int_t PUMICE_NAME(magma_, mcsrcompressor)(PUMICE_MATRIX *A, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, mcsrcompressor_gpu)(PUMICE_MATRIX *A, magma_queue_t queue);

/* Multiplies each vector in v by d, element by element. */
magma_int_t PUMICE_NAME(magma_, dimv)(PUMICE_MATRIX *d, PUMICE_MATRIX *v, magma_queue_t queue);

/* Sets all of `opts` from defaults and flags. The index of the first other word goes to *next. */
magma_int_t PUMICE_NAME(magma_, parse_opts)(int argc, char **argv, PUMICE_OPTS *opts, int *next,
                                            magma_queue_t queue);

/* Listings on standard output. */
magma_int_t PUMICE_NAME(magma_, print_matrix)(PUMICE_MATRIX A, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, print_vector)(PUMICE_MATRIX x, magma_int_t offset,
                                              magma_int_t count, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, solverinfo)(PUMICE_SOLVER_PAR *solver_par,
                                            PUMICE_PRECONDITIONER *precond_par,
                                            magma_queue_t queue);
