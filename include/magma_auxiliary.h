/* Start-up, devices, queues, memory and timing. */
#ifndef MAGMA_AUXILIARY_H
#define MAGMA_AUXILIARY_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Counted: pairs may nest or repeat. The outermost magma_init picks the back end. */
magma_int_t magma_init(void);
magma_int_t magma_finalize(void);

/* The release of MAGMA whose interface this is. */
void magma_version(magma_int_t *major, magma_int_t *minor, magma_int_t *micro);
/* Describes the library and the machine on standard output, in lines that start with %. */
void magma_print_environment(void);

/* Without a GPU there is one device, of architecture 0. */
magma_int_t magma_num_gpus(void);
void magma_getdevices(magma_device_t *devices, magma_int_t size, magma_int_t *count);
void magma_getdevice(magma_device_t *device);
void magma_setdevice(magma_device_t device);
magma_int_t magma_getdevice_arch(void);

/* Foreign-language bindings link to the _internal symbols, as they do with MAGMA. */
#define PUMICE_CALLER __func__, __FILE__, __LINE__
#define PUMICE_CALLER_PARAMETERS const char *function, const char *file, int line

/* On failure *queue is NULL and pumice_last_error() says why. */
void magma_queue_create_internal(magma_device_t device, magma_queue_t *queue,
                                 PUMICE_CALLER_PARAMETERS);
void magma_queue_destroy_internal(magma_queue_t queue, PUMICE_CALLER_PARAMETERS);
void magma_queue_sync_internal(magma_queue_t queue, PUMICE_CALLER_PARAMETERS);
#define magma_queue_create(device, queue) magma_queue_create_internal(device, queue, PUMICE_CALLER)
#define magma_queue_destroy(queue) magma_queue_destroy_internal(queue, PUMICE_CALLER)
#define magma_queue_sync(queue) magma_queue_sync_internal(queue, PUMICE_CALLER)
magma_int_t magma_queue_get_device(magma_queue_t queue);

#ifdef MAGMA_HAVE_CUDA
/* cudaStream_t, cublasHandle_t and cusparseHandle_t point to these. */
struct CUstream_st;
struct cublasContext;
struct cusparseContext;

/* Adopts the caller's stream and handles. A NULL stream is CUDA's default stream, and a NULL
 * handle is created when it is first asked for. */
void magma_queue_create_from_cuda_internal(magma_device_t device, struct CUstream_st *stream,
                                           struct cublasContext *cublas,
                                           struct cusparseContext *cusparse, magma_queue_t *queue,
                                           PUMICE_CALLER_PARAMETERS);
#define magma_queue_create_from_cuda(device, stream, cublas, cusparse, queue)                      \
    magma_queue_create_from_cuda_internal(device, stream, cublas, cusparse, queue, PUMICE_CALLER)

/* Each is NULL on the CPU back end. */
struct CUstream_st *magma_queue_get_cuda_stream(magma_queue_t queue);
struct cublasContext *magma_queue_get_cublas_handle(magma_queue_t queue);
struct cusparseContext *magma_queue_get_cusparse_handle(magma_queue_t queue);
#endif

void magma_event_create(magma_event_t *event);
void magma_event_destroy(magma_event_t event);
void magma_event_record(magma_event_t event, magma_queue_t queue);
void magma_event_sync(magma_event_t event);
void magma_queue_wait_event(magma_queue_t queue, magma_event_t event);

double magma_wtime(void);
double magma_sync_wtime(magma_queue_t queue);

const char *magma_strerror(magma_int_t code);
void magma_xerbla(const char *name, magma_int_t argument);

/* Device, host and pinned memory. Host memory is aligned to 64 bytes and may go to free(). */
magma_int_t magma_malloc(magma_ptr *memory, size_t bytes);
magma_int_t magma_malloc_cpu(void **memory, size_t bytes);
magma_int_t magma_malloc_pinned(void **memory, size_t bytes);
magma_int_t magma_free_internal(magma_ptr memory, PUMICE_CALLER_PARAMETERS);
magma_int_t magma_free_cpu(void *memory);
magma_int_t magma_free_pinned_internal(void *memory, PUMICE_CALLER_PARAMETERS);
#define magma_free(memory) magma_free_internal(memory, PUMICE_CALLER)
#define magma_free_pinned(memory) magma_free_pinned_internal(memory, PUMICE_CALLER)

magma_int_t magma_memset(void *memory, int value, size_t bytes);
magma_int_t magma_memset_async(void *memory, int value, size_t bytes, magma_queue_t queue);
magma_int_t magma_mem_info(size_t *free_bytes, size_t *total_bytes);
/* 1 for device memory and 0 for host memory; -1 on the CPU back end, where they are one. */
magma_int_t magma_is_devptr(const void *memory);

#ifdef __cplusplus
}
#endif

/* Programs count on the typed allocators coming along. */
#include "magma_transfers.h"

#endif
