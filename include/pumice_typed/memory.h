/* Allocators and transfers for one type of element; see each_precision.h. Counts are in elements.
 */

static inline magma_int_t PUMICE_NAME(magma_, malloc)(PUMICE_T **memory, size_t count)
{
    return pumice_malloc_array(magma_malloc, (void **)memory, count, sizeof **memory);
}

static inline magma_int_t PUMICE_NAME(magma_, malloc_cpu)(PUMICE_T **memory, size_t count)
{
    return pumice_malloc_array(magma_malloc_cpu, (void **)memory, count, sizeof **memory);
}

static inline magma_int_t PUMICE_NAME(magma_, malloc_pinned)(PUMICE_T **memory, size_t count)
{
    return pumice_malloc_array(magma_malloc_pinned, (void **)memory, count, sizeof **memory);
}

static inline void PUMICE_NAME(magma_, setvector)(magma_int_t n, const PUMICE_T *hx,
                                                  magma_int_t incx, PUMICE_T *dy, magma_int_t incy,
                                                  magma_queue_t queue)
{
    magma_setvector(n, sizeof *hx, hx, incx, dy, incy, queue);
}

static inline void PUMICE_NAME(magma_, setvector_async)(magma_int_t n, const PUMICE_T *hx,
                                                        magma_int_t incx, PUMICE_T *dy,
                                                        magma_int_t incy, magma_queue_t queue)
{
    magma_setvector_async(n, sizeof *hx, hx, incx, dy, incy, queue);
}

static inline void PUMICE_NAME(magma_, getvector)(magma_int_t n, const PUMICE_T *dx,
                                                  magma_int_t incx, PUMICE_T *hy, magma_int_t incy,
                                                  magma_queue_t queue)
{
    magma_getvector(n, sizeof *dx, dx, incx, hy, incy, queue);
}

static inline void PUMICE_NAME(magma_, getvector_async)(magma_int_t n, const PUMICE_T *dx,
                                                        magma_int_t incx, PUMICE_T *hy,
                                                        magma_int_t incy, magma_queue_t queue)
{
    magma_getvector_async(n, sizeof *dx, dx, incx, hy, incy, queue);
}

static inline void PUMICE_NAME(magma_, copyvector)(magma_int_t n, const PUMICE_T *dx,
                                                   magma_int_t incx, PUMICE_T *dy, magma_int_t incy,
                                                   magma_queue_t queue)
{
    magma_copyvector(n, sizeof *dx, dx, incx, dy, incy, queue);
}

static inline void PUMICE_NAME(magma_, copyvector_async)(magma_int_t n, const PUMICE_T *dx,
                                                         magma_int_t incx, PUMICE_T *dy,
                                                         magma_int_t incy, magma_queue_t queue)
{
    magma_copyvector_async(n, sizeof *dx, dx, incx, dy, incy, queue);
}

static inline void PUMICE_NAME(magma_, setmatrix)(magma_int_t m, magma_int_t n, const PUMICE_T *hA,
                                                  magma_int_t lda, PUMICE_T *dB, magma_int_t ldb,
                                                  magma_queue_t queue)
{
    magma_setmatrix(m, n, sizeof *hA, hA, lda, dB, ldb, queue);
}

static inline void PUMICE_NAME(magma_, setmatrix_async)(magma_int_t m, magma_int_t n,
                                                        const PUMICE_T *hA, magma_int_t lda,
                                                        PUMICE_T *dB, magma_int_t ldb,
                                                        magma_queue_t queue)
{
    magma_setmatrix_async(m, n, sizeof *hA, hA, lda, dB, ldb, queue);
}

static inline void PUMICE_NAME(magma_, getmatrix)(magma_int_t m, magma_int_t n, const PUMICE_T *dA,
                                                  magma_int_t lda, PUMICE_T *hB, magma_int_t ldb,
                                                  magma_queue_t queue)
{
    magma_getmatrix(m, n, sizeof *dA, dA, lda, hB, ldb, queue);
}

static inline void PUMICE_NAME(magma_, getmatrix_async)(magma_int_t m, magma_int_t n,
                                                        const PUMICE_T *dA, magma_int_t lda,
                                                        PUMICE_T *hB, magma_int_t ldb,
                                                        magma_queue_t queue)
{
    magma_getmatrix_async(m, n, sizeof *dA, dA, lda, hB, ldb, queue);
}

static inline void PUMICE_NAME(magma_, copymatrix)(magma_int_t m, magma_int_t n, const PUMICE_T *dA,
                                                   magma_int_t lda, PUMICE_T *dB, magma_int_t ldb,
                                                   magma_queue_t queue)
{
    magma_copymatrix(m, n, sizeof *dA, dA, lda, dB, ldb, queue);
}

static inline void PUMICE_NAME(magma_, copymatrix_async)(magma_int_t m, magma_int_t n,
                                                         const PUMICE_T *dA, magma_int_t lda,
                                                         PUMICE_T *dB, magma_int_t ldb,
                                                         magma_queue_t queue)
{
    magma_copymatrix_async(m, n, sizeof *dA, dA, lda, dB, ldb, queue);
}
