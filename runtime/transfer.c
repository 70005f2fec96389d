/* The public transfers. A back end tells host from device memory by address, so set, get and copy
 * are one function. */
#include "runtime/backend.h"
#include "runtime/trusted.h"

#include <magma_auxiliary.h>

/* In elements: `lines` runs of `length`, the strides apart. */
typedef struct {
    magma_int_t length, lines, element_size;
    const void *from;
    magma_int_t from_stride;
    void *to;
    magma_int_t to_stride;
    const char *stride_fault; /* what to say of a stride that is too small */
} request;

static const char *fault_of(const request *r)
{
    if (r->length < 0 || r->lines < 0)
        return "a size is negative";
    if (r->element_size < 1)
        return "the element size is not positive";
    if (r->length == 0 || r->lines == 0)
        return NULL;
    if (!r->from || !r->to)
        return r->from ? "the destination is NULL" : "the source is NULL";
    if (r->lines > 1 && (r->from_stride < r->length || r->to_stride < r->length))
        return r->stride_fault;
    return NULL;
}

static void transfer(const request *r, bool wait, magma_queue_t queue, const char *caller)
{
    const char *fault = fault_of(r);
    if (fault) {
        pm_fail(MAGMA_ERR_ILLEGAL_VALUE, "transfer in %s: %s", caller ? caller : "a program",
                fault);
        return;
    }
    size_t size = (size_t)r->element_size;
    pm_job job = pm_queue_job(queue);
    if (r->lines > 0)
        pm_distrust(r->to, ((size_t)(r->lines - 1) * r->to_stride + r->length) * size);
    pm_transfer_lines(&job, &(pm_transfer){.to = r->to,
                                           .to_pitch = r->to_stride * size,
                                           .from = r->from,
                                           .from_pitch = r->from_stride * size,
                                           .bytes = r->length * size,
                                           .lines = (size_t)r->lines});
    if (wait)
        pm_wait(&job);
}

static const char bad_increment[] = "an increment is not positive";
static const char bad_leading_dimension[] = "a leading dimension is less than the number of rows";

void magma_copyvector_internal(magma_int_t n, magma_int_t element_size, const void *x,
                               magma_int_t incx, void *y, magma_int_t incy, magma_queue_t queue,
                               PM_UNUSED_CALLER)
{
    transfer(&(request){1, n, element_size, x, incx, y, incy, bad_increment}, true, queue,
             function);
}

void magma_copyvector_async_internal(magma_int_t n, magma_int_t element_size, const void *x,
                                     magma_int_t incx, void *y, magma_int_t incy,
                                     magma_queue_t queue, PM_UNUSED_CALLER)
{
    transfer(&(request){1, n, element_size, x, incx, y, incy, bad_increment}, false, queue,
             function);
}

void magma_copymatrix_internal(magma_int_t m, magma_int_t n, magma_int_t element_size,
                               const void *A, magma_int_t lda, void *B, magma_int_t ldb,
                               magma_queue_t queue, PM_UNUSED_CALLER)
{
    transfer(&(request){m, n, element_size, A, lda, B, ldb, bad_leading_dimension}, true, queue,
             function);
}

void magma_copymatrix_async_internal(magma_int_t m, magma_int_t n, magma_int_t element_size,
                                     const void *A, magma_int_t lda, void *B, magma_int_t ldb,
                                     magma_queue_t queue, PM_UNUSED_CALLER)
{
    transfer(&(request){m, n, element_size, A, lda, B, ldb, bad_leading_dimension}, false, queue,
             function);
}

#define SAME_AS(function) __attribute__((alias(#function)))
pumice_vector_transfer magma_setvector_internal SAME_AS(magma_copyvector_internal);
pumice_vector_transfer magma_getvector_internal SAME_AS(magma_copyvector_internal);
pumice_vector_transfer magma_setvector_async_internal SAME_AS(magma_copyvector_async_internal);
pumice_vector_transfer magma_getvector_async_internal SAME_AS(magma_copyvector_async_internal);
pumice_matrix_transfer magma_setmatrix_internal SAME_AS(magma_copymatrix_internal);
pumice_matrix_transfer magma_getmatrix_internal SAME_AS(magma_copymatrix_internal);
pumice_matrix_transfer magma_setmatrix_async_internal SAME_AS(magma_copymatrix_async_internal);
pumice_matrix_transfer magma_getmatrix_async_internal SAME_AS(magma_copymatrix_async_internal);
