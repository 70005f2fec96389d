/* Memory on the GPU: the caller's, the pool of work memory, and transfers. */
#include "runtime/cuda/backend.h"

#include <pthread.h>
#include <stdio.h>

/* Between calls a pool keeps at most this share of the GPU's memory for the next set-up. */
enum { KEPT_SHARE = 8 };

static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static cudaMemPool_t pools[PM_MOST_DEVICES];

static cudaError_t create_pool(magma_device_t device, cudaMemPool_t *pool)
{
    struct cudaMemPoolProps properties = {.allocType = cudaMemAllocationTypePinned,
                                          .location = {cudaMemLocationTypeDevice, device}};
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    cudaError_t error = cudaMemGetInfo(&free_bytes, &total_bytes);
    if (!error)
        error = cudaMemPoolCreate(pool, &properties);
    uint64_t kept = total_bytes / KEPT_SHARE;
    return error ? error : cudaMemPoolSetAttribute(*pool, cudaMemPoolAttrReleaseThreshold, &kept);
}

cudaError_t pm_cuda_pool(magma_device_t device, cudaMemPool_t *pool)
{
    pthread_mutex_lock(&pool_lock);
    cudaError_t error = pools[device] ? cudaSuccess : create_pool(device, &pools[device]);
    *pool = pools[device];
    pthread_mutex_unlock(&pool_lock);
    return error;
}

void pm_cuda_trim_pools(void)
{
    pthread_mutex_lock(&pool_lock);
    for (int device = 0; device < PM_MOST_DEVICES; device++)
        if (pools[device])
            cudaMemPoolTrimTo(pools[device], 0);
    pthread_mutex_unlock(&pool_lock);
}

static magma_int_t allocation_status(cudaError_t error, size_t bytes)
{
    char action[64] = "";
    if (error)
        snprintf(action, sizeof action, "allocating %zu bytes for the GPU", bytes);
    return pm_cuda_status(error, action);
}

magma_int_t pm_cuda_allocate_lasting(pm_memory_kind kind, void **memory, size_t bytes)
{
    if (kind == PM_PINNED_MEMORY) {
        if (allocation_status(cudaHostAlloc(memory, bytes, cudaHostAllocPortable), bytes))
            return pm_fail(MAGMA_ERR_HOST_ALLOC, "out of pinned host memory for %zu bytes", bytes);
        return MAGMA_SUCCESS;
    }
    /* The driver takes back what a pool holds unused when this needs it. */
    return allocation_status(cudaMalloc(memory, bytes), bytes);
}

magma_int_t pm_cuda_free_lasting(pm_memory_kind kind, void *memory)
{
    cudaError_t error = kind == PM_PINNED_MEMORY ? cudaFreeHost(memory) : cudaFree(memory);
    if (pm_cuda_status(error, "freeing memory"))
        return pm_fail(MAGMA_ERR_INVALID_PTR, "freeing %p: %s", memory, cudaGetErrorString(error));
    return MAGMA_SUCCESS;
}

magma_int_t pm_cuda_memory_info(size_t *free_bytes, size_t *total_bytes)
{
    pm_cuda_trim_pools();
    return pm_cuda_status(cudaMemGetInfo(free_bytes, total_bytes), "asking for the GPU's memory");
}

magma_int_t pm_cuda_is_device_pointer(const void *memory)
{
    struct cudaPointerAttributes attributes;
    if (pm_cuda_status(cudaPointerGetAttributes(&attributes, memory), "locating a pointer"))
        return -1;
    return attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged;
}

/* Both sides reach pinned and managed memory, and some systems let the GPU reach all memory. */
bool pm_cuda_is_reachable(magma_location_t location, const void *memory)
{
    struct cudaPointerAttributes attributes;
    int reaches_all = 1;
    /* Work on the host alone must not pay for starting CUDA. */
    if (!pm_cuda_has_queues())
        return true;
    if (cudaPointerGetAttributes(&attributes, memory)) {
        cudaGetLastError();
        return true;
    }
    if (location == Magma_CPU)
        return attributes.type != cudaMemoryTypeDevice;
    if (attributes.type == cudaMemoryTypeUnregistered)
        cudaDeviceGetAttribute(&reaches_all, cudaDevAttrPageableMemoryAccess,
                               pm_cuda_current_device());
    return reaches_all;
}

void *pm_cuda_allocate(pm_job *job, size_t bytes)
{
    void *memory = NULL;
    job->status = allocation_status(
        cudaMallocFromPoolAsync(&memory, bytes, pm_queue_of(job)->pool, job->stream), bytes);
    return job->status ? NULL : memory;
}

void pm_cuda_release(pm_job *job, void *memory)
{
    pm_cuda_check(job, cudaFreeAsync(memory, job->stream), "freeing work memory");
}

void pm_cuda_fill(pm_job *job, void *memory, int byte, size_t bytes)
{
    pm_cuda_check(job, cudaMemsetAsync(memory, byte, bytes, job->stream), "filling GPU memory");
}

static bool is_pageable(const void *memory)
{
    struct cudaPointerAttributes attributes;
    return !cudaPointerGetAttributes(&attributes, memory) &&
           attributes.type == cudaMemoryTypeUnregistered;
}

void pm_cuda_transfer(pm_job *job, const pm_transfer *t)
{
    cudaError_t error = cudaSuccess;
    /* CUDA's largest pitch is that of an int. Few lines can lie further apart. */
    if (t->lines > 1 && t->to_pitch <= INT32_MAX && t->from_pitch <= INT32_MAX)
        error = cudaMemcpy2DAsync(t->to, t->to_pitch, t->from, t->from_pitch, t->bytes, t->lines,
                                  cudaMemcpyDefault, job->stream);
    else
        for (size_t line = 0; line < t->lines && !error; line++)
            error = cudaMemcpyAsync((char *)t->to + line * t->to_pitch,
                                    (const char *)t->from + line * t->from_pitch, t->bytes,
                                    cudaMemcpyDefault, job->stream);
    /* Callers reuse a pageable source at once. Other systems have staged it by now. */
    if (!error && pm_queue_of(job)->shares_page_tables && is_pageable(t->from))
        error = cudaStreamSynchronize(job->stream);
    pm_cuda_check(job, error, "copying to or from the GPU");
}
