/* A batched trmm in the manner of hipBLAS, in one precision; see each_precision.h. */

/* C = alpha op(A) B, or from the right C = alpha B op(A), for each member. It is ordered on the
 * queue, and gives 0, -i if argument i is bad, or the code of another failure.
 *
 * dC may be dB if lddc is lddb; otherwise the members of C may not overlap those of B. alpha points
 * to host or device memory. If it is 0, dA and dB are not read and may be NULL. If m, n or
 * batchCount is 0, every pointer may be NULL. */
magma_int_t PUMICE_NAME(pumice_, trmm_batched)(magma_side_t side, magma_uplo_t uplo,
                                               magma_trans_t trans, magma_diag_t diag, int64_t m,
                                               int64_t n, const PUMICE_T *alpha,
                                               const PUMICE_T *const *dA, int64_t ldda,
                                               const PUMICE_T *const *dB, int64_t lddb,
                                               PUMICE_T *const *dC, int64_t lddc,
                                               int64_t batchCount, magma_queue_t queue);
