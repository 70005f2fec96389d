/* Routines on batches of device matrices in one precision; see each_precision.h.
 *
 * The arrays of pointers, the pivots and the infos are on the device too. All calls are ordered on
 * the queue. A bad argument changes nothing; see pumice_take_status(). */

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
