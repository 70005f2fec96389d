/* The host's LAPACK in one precision; see magma_lapack.h. */

void PUMICE_F77(lapackf77_, PUMICE_NAME(, larnv),
                (const magma_int_t *idist, magma_int_t *iseed, const magma_int_t *n, PUMICE_T *x));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, lacpy),
                (const char *uplo, const magma_int_t *m, const magma_int_t *n, const PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_T *B, const magma_int_t *ldb));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, laset),
                (const char *uplo, const magma_int_t *m, const magma_int_t *n,
                 const PUMICE_T *offdiag, const PUMICE_T *diagval, PUMICE_T *A,
                 const magma_int_t *lda));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, lascl),
                (const char *type, const magma_int_t *kl, const magma_int_t *ku,
                 const PUMICE_R *from, const PUMICE_R *to, const magma_int_t *m,
                 const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, laswp),
                (const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda, const magma_int_t *k1,
                 const magma_int_t *k2, const magma_int_t *ipiv, const magma_int_t *incx));
PUMICE_R PUMICE_F77(lapackf77_, PUMICE_NAME(, lange),
                    (const char *norm, const magma_int_t *m, const magma_int_t *n,
                     const PUMICE_T *A, const magma_int_t *lda, PUMICE_R *work));
PUMICE_R PUMICE_F77(lapackf77_, PUMICE_NAME(, lansy),
                    (const char *norm, const char *uplo, const magma_int_t *n, const PUMICE_T *A,
                     const magma_int_t *lda, PUMICE_R *work));
PUMICE_R PUMICE_F77(lapackf77_, PUMICE_NAME(, lantr),
                    (const char *norm, const char *uplo, const char *diag, const magma_int_t *m,
                     const magma_int_t *n, const PUMICE_T *A, const magma_int_t *lda,
                     PUMICE_R *work));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, symv),
                (const char *uplo, const magma_int_t *n, const PUMICE_T *alpha, const PUMICE_T *A,
                 const magma_int_t *lda, const PUMICE_T *x, const magma_int_t *incx,
                 const PUMICE_T *beta, PUMICE_T *y, const magma_int_t *incy));

void PUMICE_F77(lapackf77_, PUMICE_NAME(, getrf),
                (const magma_int_t *m, const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda,
                 magma_int_t *ipiv, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, getrs),
                (const char *trans, const magma_int_t *n, const magma_int_t *nrhs,
                 const PUMICE_T *A, const magma_int_t *lda, const magma_int_t *ipiv, PUMICE_T *B,
                 const magma_int_t *ldb, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, gesv),
                (const magma_int_t *n, const magma_int_t *nrhs, PUMICE_T *A, const magma_int_t *lda,
                 magma_int_t *ipiv, PUMICE_T *B, const magma_int_t *ldb, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, getri),
                (const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda, const magma_int_t *ipiv,
                 PUMICE_T *work, const magma_int_t *lwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, potrf),
                (const char *uplo, const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda,
                 magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, potrs),
                (const char *uplo, const magma_int_t *n, const magma_int_t *nrhs, const PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_T *B, const magma_int_t *ldb, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, posv),
                (const char *uplo, const magma_int_t *n, const magma_int_t *nrhs, PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_T *B, const magma_int_t *ldb, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, potri),
                (const char *uplo, const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda,
                 magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, trtri),
                (const char *uplo, const char *diag, const magma_int_t *n, PUMICE_T *A,
                 const magma_int_t *lda, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, lauum),
                (const char *uplo, const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda,
                 magma_int_t *info));

void PUMICE_F77(lapackf77_, PUMICE_NAME(, geqrf),
                (const magma_int_t *m, const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda,
                 PUMICE_T *tau, PUMICE_T *work, const magma_int_t *lwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, geqlf),
                (const magma_int_t *m, const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda,
                 PUMICE_T *tau, PUMICE_T *work, const magma_int_t *lwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, gelqf),
                (const magma_int_t *m, const magma_int_t *n, PUMICE_T *A, const magma_int_t *lda,
                 PUMICE_T *tau, PUMICE_T *work, const magma_int_t *lwork, magma_int_t *info));
void PUMICE_F77_BY_FIELD(lapackf77_, orgqr, ungqr,
                         (const magma_int_t *m, const magma_int_t *n, const magma_int_t *k,
                          PUMICE_T *A, const magma_int_t *lda, const PUMICE_T *tau, PUMICE_T *work,
                          const magma_int_t *lwork, magma_int_t *info));
void PUMICE_F77_BY_FIELD(lapackf77_, orgql, ungql,
                         (const magma_int_t *m, const magma_int_t *n, const magma_int_t *k,
                          PUMICE_T *A, const magma_int_t *lda, const PUMICE_T *tau, PUMICE_T *work,
                          const magma_int_t *lwork, magma_int_t *info));
void PUMICE_F77_BY_FIELD(lapackf77_, orglq, unglq,
                         (const magma_int_t *m, const magma_int_t *n, const magma_int_t *k,
                          PUMICE_T *A, const magma_int_t *lda, const PUMICE_T *tau, PUMICE_T *work,
                          const magma_int_t *lwork, magma_int_t *info));
void PUMICE_F77_BY_FIELD(lapackf77_, ormqr, unmqr,
                         (const char *side, const char *trans, const magma_int_t *m,
                          const magma_int_t *n, const magma_int_t *k, const PUMICE_T *A,
                          const magma_int_t *lda, const PUMICE_T *tau, PUMICE_T *C,
                          const magma_int_t *ldc, PUMICE_T *work, const magma_int_t *lwork,
                          magma_int_t *info));
void PUMICE_F77_BY_FIELD(lapackf77_, ormql, unmql,
                         (const char *side, const char *trans, const magma_int_t *m,
                          const magma_int_t *n, const magma_int_t *k, const PUMICE_T *A,
                          const magma_int_t *lda, const PUMICE_T *tau, PUMICE_T *C,
                          const magma_int_t *ldc, PUMICE_T *work, const magma_int_t *lwork,
                          magma_int_t *info));
void PUMICE_F77_BY_FIELD(lapackf77_, ormlq, unmlq,
                         (const char *side, const char *trans, const magma_int_t *m,
                          const magma_int_t *n, const magma_int_t *k, const PUMICE_T *A,
                          const magma_int_t *lda, const PUMICE_T *tau, PUMICE_T *C,
                          const magma_int_t *ldc, PUMICE_T *work, const magma_int_t *lwork,
                          magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, gels),
                (const char *trans, const magma_int_t *m, const magma_int_t *n,
                 const magma_int_t *nrhs, PUMICE_T *A, const magma_int_t *lda, PUMICE_T *B,
                 const magma_int_t *ldb, PUMICE_T *work, const magma_int_t *lwork,
                 magma_int_t *info));

void PUMICE_F77_BY_FIELD(lapackf77_, sygst, hegst,
                         (const magma_int_t *itype, const char *uplo, const magma_int_t *n,
                          PUMICE_T *A, const magma_int_t *lda, const PUMICE_T *B,
                          const magma_int_t *ldb, magma_int_t *info));
void PUMICE_F77_BY_FIELD(lapackf77_, sytrd, hetrd,
                         (const char *uplo, const magma_int_t *n, PUMICE_T *A,
                          const magma_int_t *lda, PUMICE_R *d, PUMICE_R *e, PUMICE_T *tau,
                          PUMICE_T *work, const magma_int_t *lwork, magma_int_t *info));

#if PUMICE_IS_COMPLEX
void PUMICE_F77(lapackf77_, PUMICE_NAME(, lacgv),
                (const magma_int_t *n, PUMICE_T *x, const magma_int_t *incx));
PUMICE_R PUMICE_F77(lapackf77_, PUMICE_NAME(, lanhe),
                    (const char *norm, const char *uplo, const magma_int_t *n, const PUMICE_T *A,
                     const magma_int_t *lda, PUMICE_R *work));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, heev),
                (const char *jobz, const char *uplo, const magma_int_t *n, PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_R *w, PUMICE_T *work, const magma_int_t *lwork,
                 PUMICE_R *rwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, heevd),
                (const char *jobz, const char *uplo, const magma_int_t *n, PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_R *w, PUMICE_T *work, const magma_int_t *lwork,
                 PUMICE_R *rwork, const magma_int_t *lrwork, magma_int_t *iwork,
                 const magma_int_t *liwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, hegvd),
                (const magma_int_t *itype, const char *jobz, const char *uplo, const magma_int_t *n,
                 PUMICE_T *A, const magma_int_t *lda, PUMICE_T *B, const magma_int_t *ldb,
                 PUMICE_R *w, PUMICE_T *work, const magma_int_t *lwork, PUMICE_R *rwork,
                 const magma_int_t *lrwork, magma_int_t *iwork, const magma_int_t *liwork,
                 magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, gesvd),
                (const char *jobu, const char *jobvt, const magma_int_t *m, const magma_int_t *n,
                 PUMICE_T *A, const magma_int_t *lda, PUMICE_R *s, PUMICE_T *U,
                 const magma_int_t *ldu, PUMICE_T *VT, const magma_int_t *ldvt, PUMICE_T *work,
                 const magma_int_t *lwork, PUMICE_R *rwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, gesdd),
                (const char *jobz, const magma_int_t *m, const magma_int_t *n, PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_R *s, PUMICE_T *U, const magma_int_t *ldu,
                 PUMICE_T *VT, const magma_int_t *ldvt, PUMICE_T *work, const magma_int_t *lwork,
                 PUMICE_R *rwork, magma_int_t *iwork, magma_int_t *info));
#else
PUMICE_R PUMICE_F77(lapackf77_, PUMICE_NAME(, lamch), (const char *what));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, syev),
                (const char *jobz, const char *uplo, const magma_int_t *n, PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_R *w, PUMICE_T *work, const magma_int_t *lwork,
                 magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, syevd),
                (const char *jobz, const char *uplo, const magma_int_t *n, PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_R *w, PUMICE_T *work, const magma_int_t *lwork,
                 magma_int_t *iwork, const magma_int_t *liwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, sygvd),
                (const magma_int_t *itype, const char *jobz, const char *uplo, const magma_int_t *n,
                 PUMICE_T *A, const magma_int_t *lda, PUMICE_T *B, const magma_int_t *ldb,
                 PUMICE_R *w, PUMICE_T *work, const magma_int_t *lwork, magma_int_t *iwork,
                 const magma_int_t *liwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, gesvd),
                (const char *jobu, const char *jobvt, const magma_int_t *m, const magma_int_t *n,
                 PUMICE_T *A, const magma_int_t *lda, PUMICE_R *s, PUMICE_T *U,
                 const magma_int_t *ldu, PUMICE_T *VT, const magma_int_t *ldvt, PUMICE_T *work,
                 const magma_int_t *lwork, magma_int_t *info));
void PUMICE_F77(lapackf77_, PUMICE_NAME(, gesdd),
                (const char *jobz, const magma_int_t *m, const magma_int_t *n, PUMICE_T *A,
                 const magma_int_t *lda, PUMICE_R *s, PUMICE_T *U, const magma_int_t *ldu,
                 PUMICE_T *VT, const magma_int_t *ldvt, PUMICE_T *work, const magma_int_t *lwork,
                 magma_int_t *iwork, magma_int_t *info));
#endif
