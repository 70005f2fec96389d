/* Copies, sums, transposes and norms of device matrices in one precision; see each_precision.h.
 *
 * A call with a result waits for it, and the others are ordered on the queue. A bad argument
 * changes nothing; see pumice_take_status(). */

/* `uplo` is MagmaUpper, MagmaLower or MagmaFull. The rest of the result stays as it is. */
void PUMICE_NAME(magmablas_, lacpy)(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                                    const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dB,
                                    magma_int_t lddb, magma_queue_t queue);
void PUMICE_NAME(magmablas_, laset)(magma_uplo_t uplo, magma_int_t m, magma_int_t n,
                                    PUMICE_T offdiag, PUMICE_T diag, PUMICE_T *dA, magma_int_t ldda,
                                    magma_queue_t queue);

/* B = alpha A + B, and B = alpha A + beta B. An operand whose factor is 0 is not read. */
void PUMICE_NAME(magmablas_, geadd)(magma_int_t m, magma_int_t n, PUMICE_T alpha,
                                    const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dB,
                                    magma_int_t lddb, magma_queue_t queue);
void PUMICE_NAME(magmablas_, geadd2)(magma_int_t m, magma_int_t n, PUMICE_T alpha,
                                     const PUMICE_T *dA, magma_int_t ldda, PUMICE_T beta,
                                     PUMICE_T *dB, magma_int_t lddb, magma_queue_t queue);

/* The one, infinity, max or Frobenius norm; -i if argument i is bad, and NaN after another failure.
 * dwork is not used, but lwork must be at least m for the max and infinity norms of lange, and
 * otherwise n. */
PUMICE_R PUMICE_NAME(magmablas_, lange)(magma_norm_t norm, magma_int_t m, magma_int_t n,
                                        const PUMICE_T *dA, magma_int_t ldda, PUMICE_R *dwork,
                                        magma_int_t lwork, magma_queue_t queue);
PUMICE_R PUMICE_PICK(magmablas_slansy, magmablas_dlansy, magmablas_clanhe,
                     magmablas_zlanhe)(magma_norm_t norm, magma_uplo_t uplo, magma_int_t n,
                                       const PUMICE_T *dA, magma_int_t ldda, PUMICE_R *dwork,
                                       magma_int_t lwork, magma_queue_t queue);

/* A is m x n, and may not overlap AT. */
void PUMICE_NAME(magmablas_, transpose)(magma_int_t m, magma_int_t n, const PUMICE_T *dA,
                                        magma_int_t ldda, PUMICE_T *dAT, magma_int_t lddat,
                                        magma_queue_t queue);
#if PUMICE_IS_COMPLEX
void PUMICE_NAME(magmablas_, transpose_conj)(magma_int_t m, magma_int_t n, const PUMICE_T *dA,
                                             magma_int_t ldda, PUMICE_T *dAT, magma_int_t lddat,
                                             magma_queue_t queue);
#endif
void PUMICE_NAME(magmablas_, transpose_inplace)(magma_int_t n, PUMICE_T *dA, magma_int_t ldda,
                                                magma_queue_t queue);

/* Makes A Hermitian from the triangle named, which includes making its diagonal real. */
void PUMICE_NAME(magmablas_, symmetrize)(magma_uplo_t uplo, magma_int_t n, PUMICE_T *dA,
                                         magma_int_t ldda, magma_queue_t queue);

/* To single precision and back. The first waits, and sets info to 1 if an entry is too large. */
void PUMICE_PICK(magmablas_slag2d, magmablas_dlag2s, magmablas_clag2z, magmablas_zlag2c)(
    magma_int_t m, magma_int_t n, const PUMICE_T *source, magma_int_t source_ld,
    PUMICE_PICK(double, float, magmaDoubleComplex, magmaFloatComplex) * target,
    magma_int_t target_ld, magma_queue_t queue, magma_int_t *info);
