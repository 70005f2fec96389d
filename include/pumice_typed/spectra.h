/* Eigenvalues and singular values in one precision, with the rules of factorizations.h. */

#if PUMICE_IS_COMPLEX
magma_int_t PUMICE_NAME(magma_, heevd)(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                       PUMICE_T *A, magma_int_t lda, PUMICE_R *w, PUMICE_T *work,
                                       magma_int_t lwork, PUMICE_R *rwork, magma_int_t lrwork,
                                       magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, heevd_gpu)(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                           PUMICE_T *dA, magma_int_t ldda, PUMICE_R *w,
                                           PUMICE_T *wA, magma_int_t ldwa, PUMICE_T *work,
                                           magma_int_t lwork, PUMICE_R *rwork, magma_int_t lrwork,
                                           magma_int_t *iwork, magma_int_t liwork,
                                           magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, hegvd)(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo,
                                       magma_int_t n, PUMICE_T *A, magma_int_t lda, PUMICE_T *B,
                                       magma_int_t ldb, PUMICE_R *w, PUMICE_T *work,
                                       magma_int_t lwork, PUMICE_R *rwork, magma_int_t lrwork,
                                       magma_int_t *iwork, magma_int_t liwork, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gesvd)(magma_vec_t jobu, magma_vec_t jobvt, magma_int_t m,
                                       magma_int_t n, PUMICE_T *A, magma_int_t lda, PUMICE_R *s,
                                       PUMICE_T *U, magma_int_t ldu, PUMICE_T *VT, magma_int_t ldvt,
                                       PUMICE_T *work, magma_int_t lwork, PUMICE_R *rwork,
                                       magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gesdd)(magma_vec_t jobz, magma_int_t m, magma_int_t n, PUMICE_T *A,
                                       magma_int_t lda, PUMICE_R *s, PUMICE_T *U, magma_int_t ldu,
                                       PUMICE_T *VT, magma_int_t ldvt, PUMICE_T *work,
                                       magma_int_t lwork, PUMICE_R *rwork, magma_int_t *iwork,
                                       magma_int_t *info);
#else
magma_int_t PUMICE_NAME(magma_, syevd)(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                       PUMICE_T *A, magma_int_t lda, PUMICE_R *w, PUMICE_T *work,
                                       magma_int_t lwork, magma_int_t *iwork, magma_int_t liwork,
                                       magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, syevd_gpu)(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n,
                                           PUMICE_T *dA, magma_int_t ldda, PUMICE_R *w,
                                           PUMICE_T *wA, magma_int_t ldwa, PUMICE_T *work,
                                           magma_int_t lwork, magma_int_t *iwork,
                                           magma_int_t liwork, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, sygvd)(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo,
                                       magma_int_t n, PUMICE_T *A, magma_int_t lda, PUMICE_T *B,
                                       magma_int_t ldb, PUMICE_R *w, PUMICE_T *work,
                                       magma_int_t lwork, magma_int_t *iwork, magma_int_t liwork,
                                       magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gesvd)(magma_vec_t jobu, magma_vec_t jobvt, magma_int_t m,
                                       magma_int_t n, PUMICE_T *A, magma_int_t lda, PUMICE_R *s,
                                       PUMICE_T *U, magma_int_t ldu, PUMICE_T *VT, magma_int_t ldvt,
                                       PUMICE_T *work, magma_int_t lwork, magma_int_t *info);
magma_int_t PUMICE_NAME(magma_, gesdd)(magma_vec_t jobz, magma_int_t m, magma_int_t n, PUMICE_T *A,
                                       magma_int_t lda, PUMICE_R *s, PUMICE_T *U, magma_int_t ldu,
                                       PUMICE_T *VT, magma_int_t ldvt, PUMICE_T *work,
                                       magma_int_t lwork, magma_int_t *iwork, magma_int_t *info);
#endif
