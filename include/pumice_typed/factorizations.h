/* Factorizations, solves and inverses in one precision; see each_precision.h and docs/dense.md.
 *
 * The calls take no queue, finish before they return, and return what they put in `info`. Arrays
 * whose names start with d are on the device, and all others on the host. */

/* LU */
magma_int_t PUMICE_NAME(magma_, getrf)(magma_int_t m, magma_int_t n, PUMICE_T *A, magma_int_t lda,
                                       magma_int_t *ipiv, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, getrf_gpu)(magma_int_t m, magma_int_t n, PUMICE_T *dA,
                                           magma_int_t ldda, magma_int_t *ipiv, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, getrf_native)(magma_int_t m, magma_int_t n, PUMICE_T *dA,
                                              magma_int_t ldda, magma_int_t *ipiv,
                                              magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, getrf_nopiv)(magma_int_t m, magma_int_t n, PUMICE_T *A,
                                             magma_int_t lda, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, getrf_nopiv_gpu)(magma_int_t m, magma_int_t n, PUMICE_T *dA,
                                                 magma_int_t ldda, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, getrs_gpu)(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                           const PUMICE_T *dA, magma_int_t ldda,
                                           const magma_int_t *ipiv, PUMICE_T *dB, magma_int_t lddb,
                                           magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gesv)(magma_int_t n, magma_int_t nrhs, PUMICE_T *A, magma_int_t lda,
                                      magma_int_t *ipiv, PUMICE_T *B, magma_int_t ldb,
                                      magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gesv_gpu)(magma_int_t n, magma_int_t nrhs, PUMICE_T *dA,
                                          magma_int_t ldda, magma_int_t *ipiv, PUMICE_T *dB,
                                          magma_int_t lddb, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, getri_gpu)(magma_int_t n, PUMICE_T *dA, magma_int_t ldda,
                                           const magma_int_t *ipiv, PUMICE_T *dwork,
                                           magma_int_t lwork, magma_int_t *info);

/* Cholesky, and triangular matrices */
magma_int_t PUMICE_NAME(magma_, potrf)(magma_uplo_t uplo, magma_int_t n, PUMICE_T *A,
                                       magma_int_t lda, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, potrf_gpu)(magma_uplo_t uplo, magma_int_t n, PUMICE_T *dA,
                                           magma_int_t ldda, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, potrf_native)(magma_uplo_t uplo, magma_int_t n, PUMICE_T *dA,
                                              magma_int_t ldda, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, potrs_gpu)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                           const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dB,
                                           magma_int_t lddb, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, posv)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                      PUMICE_T *A, magma_int_t lda, PUMICE_T *B, magma_int_t ldb,
                                      magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, posv_gpu)(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs,
                                          PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dB,
                                          magma_int_t lddb, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, potri)(magma_uplo_t uplo, magma_int_t n, PUMICE_T *A,
                                       magma_int_t lda, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, potri_gpu)(magma_uplo_t uplo, magma_int_t n, PUMICE_T *dA,
                                           magma_int_t ldda, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, trtri)(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n,
                                       PUMICE_T *A, magma_int_t lda, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, trtri_gpu)(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n,
                                           PUMICE_T *dA, magma_int_t ldda, magma_int_t *info);

/* QR, QL and LQ. All leave LAPACK's layout, so dT is neither written nor read. */
magma_int_t PUMICE_NAME(magma_, geqrf)(magma_int_t m, magma_int_t n, PUMICE_T *A, magma_int_t lda,
                                       PUMICE_T *tau, PUMICE_T *work, magma_int_t lwork,
                                       magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, geqrf2_gpu)(magma_int_t m, magma_int_t n, PUMICE_T *dA,
                                            magma_int_t ldda, PUMICE_T *tau, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, geqrf_gpu)(magma_int_t m, magma_int_t n, PUMICE_T *dA,
                                           magma_int_t ldda, PUMICE_T *tau, PUMICE_T *dT,
                                           magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, geqlf)(magma_int_t m, magma_int_t n, PUMICE_T *A, magma_int_t lda,
                                       PUMICE_T *tau, PUMICE_T *work, magma_int_t lwork,
                                       magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gelqf)(magma_int_t m, magma_int_t n, PUMICE_T *A, magma_int_t lda,
                                       PUMICE_T *tau, PUMICE_T *work, magma_int_t lwork,
                                       magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gelqf_gpu)(magma_int_t m, magma_int_t n, PUMICE_T *dA,
                                           magma_int_t ldda, PUMICE_T *tau, PUMICE_T *work,
                                           magma_int_t lwork, magma_int_t *info);

/* Forming Q, and multiplying by it */
magma_int_t PUMICE_BY_FIELD(magma_, orgqr, ungqr)(magma_int_t m, magma_int_t n, magma_int_t k,
                                                  PUMICE_T *A, magma_int_t lda, const PUMICE_T *tau,
                                                  const PUMICE_T *dT, magma_int_t nb,
                                                  magma_int_t *info);
magma_int_t PUMICE_BY_FIELD(magma_, orgqr_gpu,
                            ungqr_gpu)(magma_int_t m, magma_int_t n, magma_int_t k, PUMICE_T *dA,
                                       magma_int_t ldda, const PUMICE_T *tau, const PUMICE_T *dT,
                                       magma_int_t nb, magma_int_t *info);
magma_int_t PUMICE_BY_FIELD(magma_, orgqr2, ungqr2)(magma_int_t m, magma_int_t n, magma_int_t k,
                                                    PUMICE_T *A, magma_int_t lda,
                                                    const PUMICE_T *tau, magma_int_t *info);
magma_int_t PUMICE_BY_FIELD(magma_, ormqr, unmqr)(magma_side_t side, magma_trans_t trans,
                                                  magma_int_t m, magma_int_t n, magma_int_t k,
                                                  PUMICE_T *A, magma_int_t lda, const PUMICE_T *tau,
                                                  PUMICE_T *C, magma_int_t ldc, PUMICE_T *work,
                                                  magma_int_t lwork, magma_int_t *info);
magma_int_t PUMICE_BY_FIELD(magma_, ormql, unmql)(magma_side_t side, magma_trans_t trans,
                                                  magma_int_t m, magma_int_t n, magma_int_t k,
                                                  PUMICE_T *A, magma_int_t lda, const PUMICE_T *tau,
                                                  PUMICE_T *C, magma_int_t ldc, PUMICE_T *work,
                                                  magma_int_t lwork, magma_int_t *info);
magma_int_t PUMICE_BY_FIELD(magma_, ormlq, unmlq)(magma_side_t side, magma_trans_t trans,
                                                  magma_int_t m, magma_int_t n, magma_int_t k,
                                                  PUMICE_T *A, magma_int_t lda, const PUMICE_T *tau,
                                                  PUMICE_T *C, magma_int_t ldc, PUMICE_T *work,
                                                  magma_int_t lwork, magma_int_t *info);
magma_int_t PUMICE_BY_FIELD(magma_, ormqr_gpu,
                            unmqr_gpu)(magma_side_t side, magma_trans_t trans, magma_int_t m,
                                       magma_int_t n, magma_int_t k, const PUMICE_T *dA,
                                       magma_int_t ldda, const PUMICE_T *tau, PUMICE_T *dC,
                                       magma_int_t lddc, PUMICE_T *hwork, magma_int_t lwork,
                                       const PUMICE_T *dT, magma_int_t nb, magma_int_t *info);

/* Least squares, for m >= n */
magma_int_t PUMICE_NAME(magma_, gels)(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                      magma_int_t nrhs, PUMICE_T *A, magma_int_t lda, PUMICE_T *B,
                                      magma_int_t ldb, PUMICE_T *hwork, magma_int_t lwork,
                                      magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gels_gpu)(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                          magma_int_t nrhs, PUMICE_T *dA, magma_int_t ldda,
                                          PUMICE_T *dB, magma_int_t lddb, PUMICE_T *hwork,
                                          magma_int_t lwork, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, geqrs_gpu)(magma_int_t m, magma_int_t n, magma_int_t nrhs,
                                           const PUMICE_T *dA, magma_int_t ldda,
                                           const PUMICE_T *tau, const PUMICE_T *dT, PUMICE_T *dB,
                                           magma_int_t lddb, PUMICE_T *hwork, magma_int_t lwork,
                                           magma_int_t *info);

#if PUMICE_PICK(0, 1, 0, 1)
/* Factors in single precision, and refines the solution to double. */
magma_int_t PUMICE_PICK(, magma_dsgesv_gpu, ,
                        magma_zcgesv_gpu)(magma_trans_t trans, magma_int_t n, magma_int_t nrhs,
                                          PUMICE_T *dA, magma_int_t ldda, magma_int_t *ipiv,
                                          magma_int_t *dipiv, const PUMICE_T *dB, magma_int_t lddb,
                                          PUMICE_T *dX, magma_int_t lddx, PUMICE_T *dworkd,
                                          PUMICE_PICK(, float, , magmaFloatComplex) * dworks,
                                          magma_int_t *iter, magma_int_t *info);
magma_int_t PUMICE_PICK(, magma_dsposv_gpu, , magma_zcposv_gpu)(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, PUMICE_T *dA, magma_int_t ldda,
    const PUMICE_T *dB, magma_int_t lddb, PUMICE_T *dX, magma_int_t lddx, PUMICE_T *dworkd,
    PUMICE_PICK(, float, , magmaFloatComplex) * dworks, magma_int_t *iter, magma_int_t *info);
#endif

/* The nb of the workspace formulas. */
magma_int_t PUMICE_NAME(magma_get_, potrf_nb)(magma_int_t n);
magma_int_t PUMICE_NAME(magma_get_, getri_nb)(magma_int_t n);
magma_int_t PUMICE_BY_FIELD(magma_get_, sytrd_nb, hetrd_nb)(magma_int_t n);
magma_int_t PUMICE_NAME(magma_get_, getrf_nb)(magma_int_t m, magma_int_t n);
magma_int_t PUMICE_NAME(magma_get_, geqrf_nb)(magma_int_t m, magma_int_t n);
magma_int_t PUMICE_NAME(magma_get_, geqlf_nb)(magma_int_t m, magma_int_t n);
magma_int_t PUMICE_NAME(magma_get_, gelqf_nb)(magma_int_t m, magma_int_t n);
magma_int_t PUMICE_NAME(magma_get_, gebrd_nb)(magma_int_t m, magma_int_t n);
magma_int_t PUMICE_NAME(magma_get_, gesvd_nb)(magma_int_t m, magma_int_t n);
