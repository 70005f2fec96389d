/* The host's BLAS in one precision; see magma_lapack.h. */

void PUMICE_F77(blasf77_, PUMICE_NAME(, axpy),
                (const magma_int_t *n, const PUMICE_T *alpha, const PUMICE_T *x,
                 const magma_int_t *incx, PUMICE_T *y, const magma_int_t *incy));
void PUMICE_F77(blasf77_, PUMICE_NAME(, copy),
                (const magma_int_t *n, const PUMICE_T *x, const magma_int_t *incx, PUMICE_T *y,
                 const magma_int_t *incy));
void PUMICE_F77(blasf77_, PUMICE_NAME(, swap),
                (const magma_int_t *n, PUMICE_T *x, const magma_int_t *incx, PUMICE_T *y,
                 const magma_int_t *incy));
void PUMICE_F77(blasf77_, PUMICE_NAME(, scal),
                (const magma_int_t *n, const PUMICE_T *alpha, PUMICE_T *x,
                 const magma_int_t *incx));
void PUMICE_F77(blasf77_, PUMICE_NAME(, rot),
                (const magma_int_t *n, PUMICE_T *x, const magma_int_t *incx, PUMICE_T *y,
                 const magma_int_t *incy, const PUMICE_R *c, const PUMICE_T *s));
magma_int_t PUMICE_F77(blasf77_, PUMICE_PICK(isamax, idamax, icamax, izamax),
                       (const magma_int_t *n, const PUMICE_T *x, const magma_int_t *incx));
PUMICE_R PUMICE_F77(blasf77_, PUMICE_PICK(snrm2, dnrm2, scnrm2, dznrm2),
                    (const magma_int_t *n, const PUMICE_T *x, const magma_int_t *incx));
PUMICE_R PUMICE_F77(blasf77_, PUMICE_PICK(sasum, dasum, scasum, dzasum),
                    (const magma_int_t *n, const PUMICE_T *x, const magma_int_t *incx));

void PUMICE_F77(blasf77_, PUMICE_NAME(, gemv),
                (const char *trans, const magma_int_t *m, const magma_int_t *n,
                 const PUMICE_T *alpha, const PUMICE_T *A, const magma_int_t *lda,
                 const PUMICE_T *x, const magma_int_t *incx, const PUMICE_T *beta, PUMICE_T *y,
                 const magma_int_t *incy));
void PUMICE_F77(blasf77_, PUMICE_NAME(, symv),
                (const char *uplo, const magma_int_t *n, const PUMICE_T *alpha, const PUMICE_T *A,
                 const magma_int_t *lda, const PUMICE_T *x, const magma_int_t *incx,
                 const PUMICE_T *beta, PUMICE_T *y, const magma_int_t *incy));
void PUMICE_F77(blasf77_, PUMICE_NAME(, trmv),
                (const char *uplo, const char *trans, const char *diag, const magma_int_t *n,
                 const PUMICE_T *A, const magma_int_t *lda, PUMICE_T *x, const magma_int_t *incx));
void PUMICE_F77(blasf77_, PUMICE_NAME(, trsv),
                (const char *uplo, const char *trans, const char *diag, const magma_int_t *n,
                 const PUMICE_T *A, const magma_int_t *lda, PUMICE_T *x, const magma_int_t *incx));
void PUMICE_F77_BY_FIELD(blasf77_, ger, geru,
                         (const magma_int_t *m, const magma_int_t *n, const PUMICE_T *alpha,
                          const PUMICE_T *x, const magma_int_t *incx, const PUMICE_T *y,
                          const magma_int_t *incy, PUMICE_T *A, const magma_int_t *lda));
void PUMICE_F77_BY_FIELD(blasf77_, syr, her,
                         (const char *uplo, const magma_int_t *n, const PUMICE_R *alpha,
                          const PUMICE_T *x, const magma_int_t *incx, PUMICE_T *A,
                          const magma_int_t *lda));
void PUMICE_F77_BY_FIELD(blasf77_, syr2, her2,
                         (const char *uplo, const magma_int_t *n, const PUMICE_T *alpha,
                          const PUMICE_T *x, const magma_int_t *incx, const PUMICE_T *y,
                          const magma_int_t *incy, PUMICE_T *A, const magma_int_t *lda));

void PUMICE_F77(blasf77_, PUMICE_NAME(, gemm),
                (const char *transA, const char *transB, const magma_int_t *m, const magma_int_t *n,
                 const magma_int_t *k, const PUMICE_T *alpha, const PUMICE_T *A,
                 const magma_int_t *lda, const PUMICE_T *B, const magma_int_t *ldb,
                 const PUMICE_T *beta, PUMICE_T *C, const magma_int_t *ldc));
void PUMICE_F77(blasf77_, PUMICE_NAME(, symm),
                (const char *side, const char *uplo, const magma_int_t *m, const magma_int_t *n,
                 const PUMICE_T *alpha, const PUMICE_T *A, const magma_int_t *lda,
                 const PUMICE_T *B, const magma_int_t *ldb, const PUMICE_T *beta, PUMICE_T *C,
                 const magma_int_t *ldc));
void PUMICE_F77(blasf77_, PUMICE_NAME(, syrk),
                (const char *uplo, const char *trans, const magma_int_t *n, const magma_int_t *k,
                 const PUMICE_T *alpha, const PUMICE_T *A, const magma_int_t *lda,
                 const PUMICE_T *beta, PUMICE_T *C, const magma_int_t *ldc));
void PUMICE_F77(blasf77_, PUMICE_NAME(, syr2k),
                (const char *uplo, const char *trans, const magma_int_t *n, const magma_int_t *k,
                 const PUMICE_T *alpha, const PUMICE_T *A, const magma_int_t *lda,
                 const PUMICE_T *B, const magma_int_t *ldb, const PUMICE_T *beta, PUMICE_T *C,
                 const magma_int_t *ldc));
void PUMICE_F77(blasf77_, PUMICE_NAME(, trmm),
                (const char *side, const char *uplo, const char *trans, const char *diag,
                 const magma_int_t *m, const magma_int_t *n, const PUMICE_T *alpha,
                 const PUMICE_T *A, const magma_int_t *lda, PUMICE_T *B, const magma_int_t *ldb));
void PUMICE_F77(blasf77_, PUMICE_NAME(, trsm),
                (const char *side, const char *uplo, const char *trans, const char *diag,
                 const magma_int_t *m, const magma_int_t *n, const PUMICE_T *alpha,
                 const PUMICE_T *A, const magma_int_t *lda, PUMICE_T *B, const magma_int_t *ldb));

#if PUMICE_IS_COMPLEX
void PUMICE_F77(blasf77_, PUMICE_PICK(, , csscal, zdscal),
                (const magma_int_t *n, const PUMICE_R *alpha, PUMICE_T *x,
                 const magma_int_t *incx));
void PUMICE_F77(blasf77_, PUMICE_PICK(, , csrot, zdrot),
                (const magma_int_t *n, PUMICE_T *x, const magma_int_t *incx, PUMICE_T *y,
                 const magma_int_t *incy, const PUMICE_R *c, const PUMICE_R *s));
void PUMICE_F77(blasf77_, PUMICE_NAME(, gerc),
                (const magma_int_t *m, const magma_int_t *n, const PUMICE_T *alpha,
                 const PUMICE_T *x, const magma_int_t *incx, const PUMICE_T *y,
                 const magma_int_t *incy, PUMICE_T *A, const magma_int_t *lda));
void PUMICE_F77(blasf77_, PUMICE_NAME(, hemv),
                (const char *uplo, const magma_int_t *n, const PUMICE_T *alpha, const PUMICE_T *A,
                 const magma_int_t *lda, const PUMICE_T *x, const magma_int_t *incx,
                 const PUMICE_T *beta, PUMICE_T *y, const magma_int_t *incy));
void PUMICE_F77(blasf77_, PUMICE_NAME(, hemm),
                (const char *side, const char *uplo, const magma_int_t *m, const magma_int_t *n,
                 const PUMICE_T *alpha, const PUMICE_T *A, const magma_int_t *lda,
                 const PUMICE_T *B, const magma_int_t *ldb, const PUMICE_T *beta, PUMICE_T *C,
                 const magma_int_t *ldc));
void PUMICE_F77(blasf77_, PUMICE_NAME(, herk),
                (const char *uplo, const char *trans, const magma_int_t *n, const magma_int_t *k,
                 const PUMICE_R *alpha, const PUMICE_T *A, const magma_int_t *lda,
                 const PUMICE_R *beta, PUMICE_T *C, const magma_int_t *ldc));
void PUMICE_F77(blasf77_, PUMICE_NAME(, her2k),
                (const char *uplo, const char *trans, const magma_int_t *n, const magma_int_t *k,
                 const PUMICE_T *alpha, const PUMICE_T *A, const magma_int_t *lda,
                 const PUMICE_T *B, const magma_int_t *ldb, const PUMICE_R *beta, PUMICE_T *C,
                 const magma_int_t *ldc));
#else
PUMICE_T PUMICE_F77(blasf77_, PUMICE_NAME(, dot),
                    (const magma_int_t *n, const PUMICE_T *x, const magma_int_t *incx,
                     const PUMICE_T *y, const magma_int_t *incy));
#endif
