/* Handles of NVIDIA's libraries. They are loaded on demand: linking them would add their start-up
 * time to every program, and make a CUDA build need them on machines that have no GPU. */
#include "runtime/cuda/libraries.h"

#include <cublas_v2.h>
#include <cusolver_common.h>
#include <cusparse.h>
#include <dlfcn.h>

#define SONAME(name, version) name ".so." PM_TEXT(version)

typedef enum { CREATE, SET_STREAM, DESTROY } action;

static const struct {
    const char *file;
    const char *symbol[3];
    int out_of_memory; /* the status that says so */
} libraries[PM_LIBRARIES] = {
    [PM_CUBLAS] = {SONAME("libcublas", CUBLAS_VER_MAJOR),
                   {"cublasCreate_v2", "cublasSetStream_v2", "cublasDestroy_v2"},
                   CUBLAS_STATUS_ALLOC_FAILED},
    [PM_CUSOLVER] = {SONAME("libcusolver", CUSOLVER_VER_MAJOR),
                     {"cusolverDnCreate", "cusolverDnSetStream", "cusolverDnDestroy"},
                     CUSOLVER_STATUS_ALLOC_FAILED},
    [PM_CUSPARSE] = {SONAME("libcusparse", CUSPARSE_VER_MAJOR),
                     {"cusparseCreate", "cusparseSetStream", "cusparseDestroy"},
                     CUSPARSE_STATUS_ALLOC_FAILED},
};

/* The library stays loaded. NULL on failure. */
static void *find_symbol(pm_library library, const char *name)
{
    void *file = dlopen(libraries[library].file, RTLD_LAZY | RTLD_NODELETE);
    void *symbol = file ? dlsym(file, name) : NULL;
    if (!symbol)
        pm_fail(MAGMA_ERR_NOT_FOUND, "%s", dlerror());
    if (file)
        dlclose(file);
    return symbol;
}

static magma_int_t library_status(pm_library library, const char *name, int status)
{
    if (status == libraries[library].out_of_memory)
        return pm_fail(MAGMA_ERR_DEVICE_ALLOC, "%s ran out of GPU memory", name);
    return status ? pm_fail(MAGMA_ERR_UNKNOWN, "%s failed with status %d", name, status)
                  : MAGMA_SUCCESS;
}

static magma_int_t call(pm_library library, action what, void **handle, cudaStream_t stream)
{
    const char *name = libraries[library].symbol[what];
    void *symbol = find_symbol(library, name);
    if (!symbol)
        return MAGMA_ERR_NOT_FOUND;
    int status = what == CREATE    ? ((int (*)(void **))symbol)(handle)
                 : what == DESTROY ? ((int (*)(void *))symbol)(*handle)
                                   : ((int (*)(void *, cudaStream_t))symbol)(*handle, stream);
    return library_status(library, name, status);
}

magma_int_t pm_cuda_adopt_handle(pm_cuda_queue *queue, pm_library library, void *handle)
{
    magma_int_t status = handle ? call(library, SET_STREAM, &handle, queue->stream) : MAGMA_SUCCESS;
    queue->handle[library] = status ? NULL : handle;
    return status;
}

/* The caller holds the queue's handle_lock. */
static magma_int_t ensure_handle(pm_cuda_queue *queue, pm_library library)
{
    if (queue->handle[library])
        return MAGMA_SUCCESS;
    void *handle = NULL;
    magma_int_t status = call(library, CREATE, &handle, NULL);
    if (status)
        return status;
    status = pm_cuda_adopt_handle(queue, library, handle);
    queue->owns_handle[library] = !status;
    if (status)
        call(library, DESTROY, &handle, NULL);
    return status;
}

void *pm_cuda_handle(pm_cuda_queue *queue, pm_library library)
{
    pthread_mutex_lock(&queue->handle_lock);
    ensure_handle(queue, library);
    pthread_mutex_unlock(&queue->handle_lock);
    return queue->handle[library];
}

bool pm_cuda_enter(pm_job *job, pm_library_call *site)
{
    if (job->status)
        return false;
    if (!atomic_load(&site->function))
        atomic_store(&site->function, find_symbol(site->library, site->name));
    if (!atomic_load(&site->function)) {
        job->status = MAGMA_ERR_NOT_FOUND;
        return false;
    }
    pm_cuda_queue *queue = pm_queue_of(job);
    pthread_mutex_lock(&queue->handle_lock);
    job->status = ensure_handle(queue, site->library);
    if (job->status)
        pthread_mutex_unlock(&queue->handle_lock);
    return !job->status;
}

void pm_cuda_leave(pm_job *job, const pm_library_call *site, int status)
{
    pthread_mutex_unlock(&pm_queue_of(job)->handle_lock);
    job->status = library_status(site->library, site->name, status);
}

void pm_cuda_drop_handles(pm_cuda_queue *queue)
{
    for (pm_library library = 0; library < PM_LIBRARIES; library++)
        if (queue->owns_handle[library])
            call(library, DESTROY, &queue->handle[library], NULL);
}
