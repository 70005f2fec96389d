/* Memory that the caller owns. */
#include "runtime/memory.h"

#include "runtime/backend.h"
#include "runtime/trusted.h"

#include <magma_auxiliary.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, PAGE = 4096, HUGE_PAGE = 2 << 20 };

magma_int_t magma_malloc_cpu(void **memory, size_t bytes)
{
    if (!memory)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "magma_malloc_cpu: the destination is NULL");
    if (posix_memalign(memory, CACHE_LINE, bytes ? bytes : 1)) {
        *memory = NULL;
        return pm_fail(MAGMA_ERR_HOST_ALLOC, "out of host memory for %zu bytes", bytes);
    }
    pm_distrust(*memory, bytes);
    /* Huge pages make the first touch of a large array several times faster. */
    if (bytes >= HUGE_PAGE) {
        size_t lead = (PAGE - (uintptr_t)*memory % PAGE) % PAGE;
        madvise((char *)*memory + lead, (bytes - lead) / PAGE * PAGE, MADV_HUGEPAGE);
    }
    return MAGMA_SUCCESS;
}

magma_int_t magma_free_cpu(void *memory)
{
    free(memory);
    return MAGMA_SUCCESS;
}

static magma_int_t allocate(pm_memory_kind kind, void **memory, size_t bytes)
{
    if (!memory)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "magma_malloc: the destination is NULL");
    *memory = NULL;
    const pm_backend *backend = pm_active_backend();
    magma_int_t status = backend ? backend->allocate_lasting(kind, memory, bytes ? bytes : 1)
                                 : MAGMA_ERR_NOT_INITIALIZED;
    if (!status)
        pm_distrust(*memory, bytes);
    return status;
}

magma_int_t magma_malloc(magma_ptr *memory, size_t bytes)
{
    return allocate(PM_DEVICE_MEMORY, memory, bytes);
}

magma_int_t magma_malloc_pinned(void **memory, size_t bytes)
{
    return allocate(PM_PINNED_MEMORY, memory, bytes);
}

magma_int_t pumice_malloc_array(magma_int_t (*allocator)(void **, size_t), void **memory,
                                size_t count, size_t size)
{
    size_t bytes;
    if (!__builtin_mul_overflow(count, size, &bytes))
        return allocator(memory, bytes);
    if (memory)
        *memory = NULL;
    return pm_fail(allocator == magma_malloc ? MAGMA_ERR_DEVICE_ALLOC : MAGMA_ERR_HOST_ALLOC,
                   "%zu elements of %zu bytes exceed any memory", count, size);
}

magma_int_t magma_free_internal(magma_ptr memory, PM_UNUSED_CALLER)
{
    return memory ? pm_any_backend()->free_lasting(PM_DEVICE_MEMORY, memory) : MAGMA_SUCCESS;
}

magma_int_t magma_free_pinned_internal(void *memory, PM_UNUSED_CALLER)
{
    return memory ? pm_any_backend()->free_lasting(PM_PINNED_MEMORY, memory) : MAGMA_SUCCESS;
}

magma_int_t magma_memset_async(void *memory, int value, size_t bytes, magma_queue_t queue)
{
    if (!memory && bytes)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "magma_memset: the memory is NULL");
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_distrust(memory, bytes);
    pm_fill_bytes(&job, memory, value, bytes);
    return job.status;
}

magma_int_t magma_memset(void *memory, int value, size_t bytes)
{
    magma_int_t status = magma_memset_async(memory, value, bytes, NULL);
    pm_job job = pm_job_at(Magma_DEV, NULL);
    return status ? status : pm_wait(&job);
}

magma_int_t magma_mem_info(size_t *free_bytes, size_t *total_bytes)
{
    if (!free_bytes || !total_bytes)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "magma_mem_info: a destination is NULL");
    return pm_any_backend()->memory_info(free_bytes, total_bytes);
}

magma_int_t magma_is_devptr(const void *memory)
{
    return pm_any_backend()->is_device_pointer(memory);
}

bool pm_is_reachable(magma_location_t location, const void *memory)
{
    const pm_backend *backend = pm_started_backend();
    return !backend || !backend->is_reachable || backend->is_reachable(location, memory);
}
