/* BLAS 1 on device vectors in one precision; see each_precision.h.
 *
 * Increments are the reference BLAS's. A call with a result waits for it, and the others are
 * ordered on the queue. After a failure the result is NaN, or 0 for an index; see
 * pumice_take_status(). */

PUMICE_R PUMICE_PICK(magma_snrm2, magma_dnrm2, magma_scnrm2,
                     magma_dznrm2)(magma_int_t n, const PUMICE_T *dx, magma_int_t incx,
                                   magma_queue_t queue);
PUMICE_R PUMICE_PICK(magma_sasum, magma_dasum, magma_scasum,
                     magma_dzasum)(magma_int_t n, const PUMICE_T *dx, magma_int_t incx,
                                   magma_queue_t queue);

/* The position, from 1, of the first NaN, or else of the first extreme of |re| + |im|. */
magma_int_t PUMICE_NAME(magma_i, amax)(magma_int_t n, const PUMICE_T *dx, magma_int_t incx,
                                       magma_queue_t queue);
magma_int_t PUMICE_NAME(magma_i, amin)(magma_int_t n, const PUMICE_T *dx, magma_int_t incx,
                                       magma_queue_t queue);

PUMICE_T PUMICE_PICK(magma_sdot, magma_ddot, magma_cdotu,
                     magma_zdotu)(magma_int_t n, const PUMICE_T *dx, magma_int_t incx,
                                  const PUMICE_T *dy, magma_int_t incy, magma_queue_t queue);

void PUMICE_NAME(magma_, scal)(magma_int_t n, PUMICE_T alpha, PUMICE_T *dx, magma_int_t incx,
                               magma_queue_t queue);
void PUMICE_NAME(magma_, axpy)(magma_int_t n, PUMICE_T alpha, const PUMICE_T *dx, magma_int_t incx,
                               PUMICE_T *dy, magma_int_t incy, magma_queue_t queue);
void PUMICE_NAME(magma_, copy)(magma_int_t n, const PUMICE_T *dx, magma_int_t incx, PUMICE_T *dy,
                               magma_int_t incy, magma_queue_t queue);
void PUMICE_NAME(magma_, swap)(magma_int_t n, PUMICE_T *dx, magma_int_t incx, PUMICE_T *dy,
                               magma_int_t incy, magma_queue_t queue);
void PUMICE_NAME(magmablas_, swap)(magma_int_t n, PUMICE_T *dx, magma_int_t incx, PUMICE_T *dy,
                                   magma_int_t incy, magma_queue_t queue);

/* x, y = c x + s y, c y - conj(s) x. */
void PUMICE_NAME(magma_, rot)(magma_int_t n, PUMICE_T *dx, magma_int_t incx, PUMICE_T *dy,
                              magma_int_t incy, PUMICE_R c, PUMICE_T s, magma_queue_t queue);

#if PUMICE_IS_COMPLEX
/* Conjugates x. */
PUMICE_T PUMICE_NAME(magma_, dotc)(magma_int_t n, const PUMICE_T *dx, magma_int_t incx,
                                   const PUMICE_T *dy, magma_int_t incy, magma_queue_t queue);

void PUMICE_PICK(, , magma_csscal, magma_zdscal)(magma_int_t n, PUMICE_R alpha, PUMICE_T *dx,
                                                 magma_int_t incx, magma_queue_t queue);
void PUMICE_PICK(, , magma_csrot, magma_zdrot)(magma_int_t n, PUMICE_T *dx, magma_int_t incx,
                                               PUMICE_T *dy, magma_int_t incy, PUMICE_R c,
                                               PUMICE_R s, magma_queue_t queue);
#endif
