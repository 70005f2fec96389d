/* BLAS 3 on device data in one precision, with the rules of blas2.h. */

void PUMICE_NAME(magma_, gemm)(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                               magma_int_t n, magma_int_t k, PUMICE_T alpha, const PUMICE_T *dA,
                               magma_int_t ldda, const PUMICE_T *dB, magma_int_t lddb,
                               PUMICE_T beta, PUMICE_T *dC, magma_int_t lddc, magma_queue_t queue);
void PUMICE_NAME(magmablas_, gemm)(magma_trans_t transA, magma_trans_t transB, magma_int_t m,
                                   magma_int_t n, magma_int_t k, PUMICE_T alpha, const PUMICE_T *dA,
                                   magma_int_t ldda, const PUMICE_T *dB, magma_int_t lddb,
                                   PUMICE_T beta, PUMICE_T *dC, magma_int_t lddc,
                                   magma_queue_t queue);
void PUMICE_NAME(magma_, symm)(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                               PUMICE_T alpha, const PUMICE_T *dA, magma_int_t ldda,
                               const PUMICE_T *dB, magma_int_t lddb, PUMICE_T beta, PUMICE_T *dC,
                               magma_int_t lddc, magma_queue_t queue);
void PUMICE_NAME(magmablas_, symm)(magma_side_t side, magma_uplo_t uplo, magma_int_t m,
                                   magma_int_t n, PUMICE_T alpha, const PUMICE_T *dA,
                                   magma_int_t ldda, const PUMICE_T *dB, magma_int_t lddb,
                                   PUMICE_T beta, PUMICE_T *dC, magma_int_t lddc,
                                   magma_queue_t queue);
void PUMICE_NAME(magma_, syrk)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                               PUMICE_T alpha, const PUMICE_T *dA, magma_int_t ldda, PUMICE_T beta,
                               PUMICE_T *dC, magma_int_t lddc, magma_queue_t queue);
void PUMICE_NAME(magmablas_, syrk)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                   magma_int_t k, PUMICE_T alpha, const PUMICE_T *dA,
                                   magma_int_t ldda, PUMICE_T beta, PUMICE_T *dC, magma_int_t lddc,
                                   magma_queue_t queue);
void PUMICE_NAME(magma_, syr2k)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                magma_int_t k, PUMICE_T alpha, const PUMICE_T *dA, magma_int_t ldda,
                                const PUMICE_T *dB, magma_int_t lddb, PUMICE_T beta, PUMICE_T *dC,
                                magma_int_t lddc, magma_queue_t queue);
void PUMICE_NAME(magmablas_, syr2k)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                    magma_int_t k, PUMICE_T alpha, const PUMICE_T *dA,
                                    magma_int_t ldda, const PUMICE_T *dB, magma_int_t lddb,
                                    PUMICE_T beta, PUMICE_T *dC, magma_int_t lddc,
                                    magma_queue_t queue);
void PUMICE_NAME(magma_, trmm)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                               magma_diag_t diag, magma_int_t m, magma_int_t n, PUMICE_T alpha,
                               const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dB, magma_int_t lddb,
                               magma_queue_t queue);
void PUMICE_NAME(magmablas_, trmm)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                   magma_diag_t diag, magma_int_t m, magma_int_t n, PUMICE_T alpha,
                                   const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dB,
                                   magma_int_t lddb, magma_queue_t queue);
void PUMICE_NAME(magma_, trsm)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                               magma_diag_t diag, magma_int_t m, magma_int_t n, PUMICE_T alpha,
                               const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dB, magma_int_t lddb,
                               magma_queue_t queue);
void PUMICE_NAME(magmablas_, trsm)(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans,
                                   magma_diag_t diag, magma_int_t m, magma_int_t n, PUMICE_T alpha,
                                   const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dB,
                                   magma_int_t lddb, magma_queue_t queue);

#if PUMICE_IS_COMPLEX
void PUMICE_NAME(magma_, hemm)(magma_side_t side, magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                               PUMICE_T alpha, const PUMICE_T *dA, magma_int_t ldda,
                               const PUMICE_T *dB, magma_int_t lddb, PUMICE_T beta, PUMICE_T *dC,
                               magma_int_t lddc, magma_queue_t queue);
void PUMICE_NAME(magmablas_, hemm)(magma_side_t side, magma_uplo_t uplo, magma_int_t m,
                                   magma_int_t n, PUMICE_T alpha, const PUMICE_T *dA,
                                   magma_int_t ldda, const PUMICE_T *dB, magma_int_t lddb,
                                   PUMICE_T beta, PUMICE_T *dC, magma_int_t lddc,
                                   magma_queue_t queue);
void PUMICE_NAME(magma_, herk)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                               PUMICE_R alpha, const PUMICE_T *dA, magma_int_t ldda, PUMICE_R beta,
                               PUMICE_T *dC, magma_int_t lddc, magma_queue_t queue);
void PUMICE_NAME(magmablas_, herk)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                   magma_int_t k, PUMICE_R alpha, const PUMICE_T *dA,
                                   magma_int_t ldda, PUMICE_R beta, PUMICE_T *dC, magma_int_t lddc,
                                   magma_queue_t queue);
void PUMICE_NAME(magma_, her2k)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                magma_int_t k, PUMICE_T alpha, const PUMICE_T *dA, magma_int_t ldda,
                                const PUMICE_T *dB, magma_int_t lddb, PUMICE_R beta, PUMICE_T *dC,
                                magma_int_t lddc, magma_queue_t queue);
void PUMICE_NAME(magmablas_, her2k)(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n,
                                    magma_int_t k, PUMICE_T alpha, const PUMICE_T *dA,
                                    magma_int_t ldda, const PUMICE_T *dB, magma_int_t lddb,
                                    PUMICE_R beta, PUMICE_T *dC, magma_int_t lddc,
                                    magma_queue_t queue);
#endif
