/* BLAS 2 on device data in one precision; see each_precision.h.
 *
 * The calls mean what the reference BLAS's do, and are ordered on the queue. A bad argument i
 * changes nothing, and pumice_take_status() then gives -i. */

void PUMICE_NAME(magma_, gemv)(magma_trans_t trans, magma_int_t m, magma_int_t n, PUMICE_T alpha,
                               const PUMICE_T *dA, magma_int_t ldda, const PUMICE_T *dx,
                               magma_int_t incx, PUMICE_T beta, PUMICE_T *dy, magma_int_t incy,
                               magma_queue_t queue);
void PUMICE_NAME(magmablas_, gemv)(magma_trans_t trans, magma_int_t m, magma_int_t n,
                                   PUMICE_T alpha, const PUMICE_T *dA, magma_int_t ldda,
                                   const PUMICE_T *dx, magma_int_t incx, PUMICE_T beta,
                                   PUMICE_T *dy, magma_int_t incy, magma_queue_t queue);
void PUMICE_NAME(magma_, symv)(magma_uplo_t uplo, magma_int_t n, PUMICE_T alpha, const PUMICE_T *dA,
                               magma_int_t ldda, const PUMICE_T *dx, magma_int_t incx,
                               PUMICE_T beta, PUMICE_T *dy, magma_int_t incy, magma_queue_t queue);
magma_int_t PUMICE_NAME(magmablas_, symv)(magma_uplo_t uplo, magma_int_t n, PUMICE_T alpha,
                                          const PUMICE_T *dA, magma_int_t ldda, const PUMICE_T *dx,
                                          magma_int_t incx, PUMICE_T beta, PUMICE_T *dy,
                                          magma_int_t incy, magma_queue_t queue);
void PUMICE_NAME(magma_, trmv)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag,
                               magma_int_t n, const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dx,
                               magma_int_t incx, magma_queue_t queue);
void PUMICE_NAME(magmablas_, trmv)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag,
                                   magma_int_t n, const PUMICE_T *dA, magma_int_t ldda,
                                   PUMICE_T *dx, magma_int_t incx, magma_queue_t queue);
void PUMICE_NAME(magma_, trsv)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag,
                               magma_int_t n, const PUMICE_T *dA, magma_int_t ldda, PUMICE_T *dx,
                               magma_int_t incx, magma_queue_t queue);
void PUMICE_NAME(magmablas_, trsv)(magma_uplo_t uplo, magma_trans_t trans, magma_diag_t diag,
                                   magma_int_t n, const PUMICE_T *dA, magma_int_t ldda,
                                   PUMICE_T *dx, magma_int_t incx, magma_queue_t queue);

void PUMICE_BY_FIELD(magma_, ger, geru)(magma_int_t m, magma_int_t n, PUMICE_T alpha,
                                        const PUMICE_T *dx, magma_int_t incx, const PUMICE_T *dy,
                                        magma_int_t incy, PUMICE_T *dA, magma_int_t ldda,
                                        magma_queue_t queue);
void PUMICE_BY_FIELD(magma_, syr, her)(magma_uplo_t uplo, magma_int_t n, PUMICE_R alpha,
                                       const PUMICE_T *dx, magma_int_t incx, PUMICE_T *dA,
                                       magma_int_t ldda, magma_queue_t queue);
void PUMICE_BY_FIELD(magma_, syr2, her2)(magma_uplo_t uplo, magma_int_t n, PUMICE_T alpha,
                                         const PUMICE_T *dx, magma_int_t incx, const PUMICE_T *dy,
                                         magma_int_t incy, PUMICE_T *dA, magma_int_t ldda,
                                         magma_queue_t queue);

#if PUMICE_IS_COMPLEX
void PUMICE_NAME(magma_, hemv)(magma_uplo_t uplo, magma_int_t n, PUMICE_T alpha, const PUMICE_T *dA,
                               magma_int_t ldda, const PUMICE_T *dx, magma_int_t incx,
                               PUMICE_T beta, PUMICE_T *dy, magma_int_t incy, magma_queue_t queue);
magma_int_t PUMICE_NAME(magmablas_, hemv)(magma_uplo_t uplo, magma_int_t n, PUMICE_T alpha,
                                          const PUMICE_T *dA, magma_int_t ldda, const PUMICE_T *dx,
                                          magma_int_t incx, PUMICE_T beta, PUMICE_T *dy,
                                          magma_int_t incy, magma_queue_t queue);
void PUMICE_NAME(magma_, gerc)(magma_int_t m, magma_int_t n, PUMICE_T alpha, const PUMICE_T *dx,
                               magma_int_t incx, const PUMICE_T *dy, magma_int_t incy, PUMICE_T *dA,
                               magma_int_t ldda, magma_queue_t queue);
#endif
