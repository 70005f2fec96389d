/* Transfers to the device (set), from it (get) and within it (copy), and the typed allocators. */
#ifndef MAGMA_TRANSFERS_H
#define MAGMA_TRANSFERS_H

#include "magma_auxiliary.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The source comes first. A transfer finishes before it returns, and its _async twin is only
 * ordered on the queue. With a bad argument it copies nothing; see pumice_take_status(). */
typedef void pumice_vector_transfer(magma_int_t n, magma_int_t element_size, const void *x,
                                    magma_int_t incx, void *y, magma_int_t incy,
                                    magma_queue_t queue, PUMICE_CALLER_PARAMETERS);
typedef void pumice_matrix_transfer(magma_int_t m, magma_int_t n, magma_int_t element_size,
                                    const void *A, magma_int_t lda, void *B, magma_int_t ldb,
                                    magma_queue_t queue, PUMICE_CALLER_PARAMETERS);

pumice_vector_transfer magma_setvector_internal, magma_setvector_async_internal;
pumice_vector_transfer magma_getvector_internal, magma_getvector_async_internal;
pumice_vector_transfer magma_copyvector_internal, magma_copyvector_async_internal;
pumice_matrix_transfer magma_setmatrix_internal, magma_setmatrix_async_internal;
pumice_matrix_transfer magma_getmatrix_internal, magma_getmatrix_async_internal;
pumice_matrix_transfer magma_copymatrix_internal, magma_copymatrix_async_internal;

#define magma_setvector(...) magma_setvector_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_setvector_async(...) magma_setvector_async_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_getvector(...) magma_getvector_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_getvector_async(...) magma_getvector_async_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_copyvector(...) magma_copyvector_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_copyvector_async(...) magma_copyvector_async_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_setmatrix(...) magma_setmatrix_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_setmatrix_async(...) magma_setmatrix_async_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_getmatrix(...) magma_getmatrix_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_getmatrix_async(...) magma_getmatrix_async_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_copymatrix(...) magma_copymatrix_internal(__VA_ARGS__, PUMICE_CALLER)
#define magma_copymatrix_async(...) magma_copymatrix_async_internal(__VA_ARGS__, PUMICE_CALLER)

/* Calls one of the three allocators for count * size bytes, unless that product overflows. */
magma_int_t pumice_malloc_array(magma_int_t (*allocator)(void **, size_t), void **memory,
                                size_t count, size_t size);

#define PUMICE_TYPED "memory.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_T magma_int_t
#define PUMICE_NAME(head, tail) head##i##tail
#include "pumice_typed/memory.h"

#include "pumice_typed/end_precision.h"

#define PUMICE_T magma_index_t
#define PUMICE_NAME(head, tail) head##index_##tail
#include "pumice_typed/memory.h"

#include "pumice_typed/end_precision.h"

#ifdef __cplusplus
}
#endif

#endif
