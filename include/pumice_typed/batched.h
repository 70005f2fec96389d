/* Routines on batches of device matrices in one precision; see each_precision.h.
 *
 * The arrays of pointers, the pivots and the infos are on the device too. All calls are ordered on
 * the queue. A bad argument changes nothing; see pumice_take_status(). */

/* output_array[i] = input + i batch_offset + row + column lda, or input_array[i] + row + column
 * lda. */
void PUMICE_NAME(magma_, set_pointer)(PUMICE_T **output_array, PUMICE_T *input, magma_int_t lda,
                                      magma_int_t row, magma_int_t column, magma_int_t batch_offset,
                                      magma_int_t batchCount, magma_queue_t queue);
void PUMICE_NAME(magma_, displace_pointers)(PUMICE_T **output_array, PUMICE_T **input_array,
                                            magma_int_t lda, magma_int_t row, magma_int_t column,
                                            magma_int_t batchCount, magma_queue_t queue);

void PUMICE_NAME(magmablas_, lacpy_batched)(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                                            const PUMICE_T *const *dA, magma_int_t ldda,
                                            PUMICE_T **dB, magma_int_t lddb, magma_int_t batchCount,
                                            magma_queue_t queue);
void PUMICE_NAME(magmablas_, laset_batched)(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                                            PUMICE_T offdiag, PUMICE_T diag, PUMICE_T **dA,
                                            magma_int_t ldda, magma_int_t batchCount,
                                            magma_queue_t queue);
void PUMICE_NAME(magmablas_, geadd_batched)(magma_int_t m, magma_int_t n, PUMICE_T alpha,
                                            const PUMICE_T *const *dA, magma_int_t ldda,
                                            PUMICE_T **dB, magma_int_t lddb, magma_int_t batchCount,
                                            magma_queue_t queue);

void PUMICE_NAME(magmablas_, gemv_batched)(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                           PUMICE_T alpha, const PUMICE_T *const *dA,
                                           magma_int_t ldda, const PUMICE_T *const *dx,
                                           magma_int_t incx, PUMICE_T beta, PUMICE_T **dy,
                                           magma_int_t incy, magma_int_t batchCount,
                                           magma_queue_t queue);

void PUMICE_NAME(magma_, gemm_batched)(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                       magma_int_t n, magma_int_t k, PUMICE_T alpha,
                                       const PUMICE_T *const *dA, magma_int_t ldda,
                                       const PUMICE_T *const *dB, magma_int_t lddb, PUMICE_T beta,
                                       PUMICE_T **dC, magma_int_t lddc, magma_int_t batchCount,
                                       magma_queue_t queue);
void PUMICE_NAME(magmablas_, gemm_batched)(magma_trans_t transA, magma_trans_t transB,
                                           magma_int_t m, magma_int_t n, magma_int_t k,
                                           PUMICE_T alpha, const PUMICE_T *const *dA,
                                           magma_int_t ldda, const PUMICE_T *const *dB,
                                           magma_int_t lddb, PUMICE_T beta, PUMICE_T **dC,
                                           magma_int_t lddc, magma_int_t batchCount,
                                           magma_queue_t queue);
void PUMICE_NAME(magmablas_, gemm_batched_strided)(
    magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k,
    PUMICE_T alpha, const PUMICE_T *dA, magma_int_t ldda, magma_int_t strideA, const PUMICE_T *dB,
    magma_int_t lddb, magma_int_t strideB, PUMICE_T beta, PUMICE_T *dC, magma_int_t lddc,
    magma_int_t strideC, magma_int_t batchCount, magma_queue_t queue);

void PUMICE_NAME(magmablas_, syrk_batched)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                           magma_int_t k, PUMICE_T alpha, const PUMICE_T *const *dA,
                                           magma_int_t ldda, PUMICE_T beta, PUMICE_T **dC,
                                           magma_int_t lddc, magma_int_t batchCount,
                                           magma_queue_t queue);
#if PUMICE_IS_COMPLEX
void PUMICE_NAME(magma_, herk_batched)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                       magma_int_t k, PUMICE_R alpha, const PUMICE_T *const *dA,
                                       magma_int_t ldda, PUMICE_R beta, PUMICE_T **dC,
                                       magma_int_t lddc, magma_int_t batchCount,
                                       magma_queue_t queue);
void PUMICE_NAME(magmablas_, herk_batched)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                           magma_int_t k, PUMICE_R alpha, const PUMICE_T *const *dA,
                                           magma_int_t ldda, PUMICE_R beta, PUMICE_T **dC,
                                           magma_int_t lddc, magma_int_t batchCount,
                                           magma_queue_t queue);
#else
void PUMICE_NAME(magma_, syrk_batched)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                       magma_int_t k, PUMICE_T alpha, const PUMICE_T *const *dA,
                                       magma_int_t ldda, PUMICE_T beta, PUMICE_T **dC,
                                       magma_int_t lddc, magma_int_t batchCount,
                                       magma_queue_t queue);
#endif

/* These overwrite B. With alpha 0, A is not read and may be NULL. */
void PUMICE_NAME(magmablas_, trmm_batched)(magma_side_t side, magma_uplo_t uplo,
                                           magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                                           magma_int_t n, PUMICE_T alpha, PUMICE_T **dA,
                                           magma_int_t ldda, PUMICE_T **dB, magma_int_t lddb,
                                           magma_int_t batchCount, magma_queue_t queue);
void PUMICE_NAME(magmablas_, trsm_batched)(magma_side_t side, magma_uplo_t uplo,
                                           magma_trans_t trans, magma_diag_t diag, magma_int_t m,
                                           magma_int_t n, PUMICE_T alpha, PUMICE_T **dA,
                                           magma_int_t ldda, PUMICE_T **dB, magma_int_t lddb,
                                           magma_int_t batchCount, magma_queue_t queue);

/* The result is 0, -i if argument i is bad, or the code of another failure. infos takes LAPACK's
 * info for each member, and a member whose info is not 0 keeps its B, or its dinvA. */
magma_int_t PUMICE_NAME(magma_, getrf_batched)(magma_int_t m, magma_int_t n, PUMICE_T **dA,
                                               magma_int_t ldda, magma_int_t **ipiv,
                                               magma_int_t *infos, magma_int_t batchCount,
                                               magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, getrs_batched)(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                               PUMICE_T **dA, magma_int_t ldda, magma_int_t **ipiv,
                                               PUMICE_T **dB, magma_int_t lddb,
                                               magma_int_t batchCount, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, gesv_batched)(magma_int_t n, magma_int_t nrhs, PUMICE_T **dA,
                                              magma_int_t ldda, magma_int_t **ipiv, PUMICE_T **dB,
                                              magma_int_t lddb, magma_int_t *infos,
                                              magma_int_t batchCount, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_,
                        getri_outofplace_batched)(magma_int_t n, PUMICE_T **dA, magma_int_t ldda,
                                                  magma_int_t **ipiv, PUMICE_T **dinvA,
                                                  magma_int_t lddia, magma_int_t *infos,
                                                  magma_int_t batchCount, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, potrf_batched)(magma_uplo_t uplo, magma_int_t n, PUMICE_T **dA,
                                               magma_int_t ldda, magma_int_t *infos,
                                               magma_int_t batchCount, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, potrs_batched)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                               PUMICE_T **dA, magma_int_t ldda, PUMICE_T **dB,
                                               magma_int_t lddb, magma_int_t batchCount,
                                               magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, posv_batched)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                              PUMICE_T **dA, magma_int_t ldda, PUMICE_T **dB,
                                              magma_int_t lddb, magma_int_t *infos,
                                              magma_int_t batchCount, magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_, geqrf_batched)(magma_int_t m, magma_int_t n, PUMICE_T **dA,
                                               magma_int_t ldda, PUMICE_T **dtau,
                                               magma_int_t *infos, magma_int_t batchCount,
                                               magma_queue_t queue);
