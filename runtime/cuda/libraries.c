/* Handles of NVIDIA's libraries. They are loaded on demand: linking them would add their start-up
 * time to every program, and make a CUDA build need them on machines that have no GPU. */
#include "runtime/cuda/backend.h"

#include <cublas_v2.h>
#include <cusparse.h>
#include <dlfcn.h>

#define SONAME(name, version) name ".so." PM_TEXT(version)

typedef enum { CREATE, SET_STREAM, DESTROY } action;

static const struct {
    const char *file;
    const char *symbol[3];
} libraries[PM_LIBRARIES] = {
    [PM_CUBLAS] = {SONAME("libcublas", CUBLAS_VER_MAJOR),
                   {"cublasCreate_v2", "cublasSetStream_v2", "cublasDestroy_v2"}},
    [PM_CUSPARSE] = {SONAME("libcusparse", CUSPARSE_VER_MAJOR),
                     {"cusparseCreate", "cusparseSetStream", "cusparseDestroy"}},
};

static magma_int_t call(pm_library library, action what, void **handle, cudaStream_t stream)
{
    const char *name = libraries[library].symbol[what];
    void *file = dlopen(libraries[library].file, RTLD_LAZY | RTLD_NODELETE);
    void *symbol = file ? dlsym(file, name) : NULL;
    if (!symbol)
        return pm_fail(MAGMA_ERR_NOT_FOUND, "%s", dlerror());
    int status = what == CREATE    ? ((int (*)(void **))symbol)(handle)
                 : what == DESTROY ? ((int (*)(void *))symbol)(*handle)
                                   : ((int (*)(void *, cudaStream_t))symbol)(*handle, stream);
    dlclose(file);
    return status ? pm_fail(MAGMA_ERR_UNKNOWN, "%s failed with status %d", name, status)
                  : MAGMA_SUCCESS;
}

magma_int_t pm_cuda_adopt_handle(pm_cuda_queue *queue, pm_library library, void *handle)
{
    magma_int_t status = handle ? call(library, SET_STREAM, &handle, queue->stream) : MAGMA_SUCCESS;
    queue->handle[library] = status ? NULL : handle;
    return status;
}

void *pm_cuda_handle(pm_cuda_queue *queue, pm_library library)
{
    void *handle = NULL;
    if (!queue->handle[library] && !call(library, CREATE, &handle, NULL)) {
        queue->owns_handle[library] = !pm_cuda_adopt_handle(queue, library, handle);
        if (!queue->owns_handle[library])
            call(library, DESTROY, &handle, NULL);
    }
    return queue->handle[library];
}

void pm_cuda_drop_handles(pm_cuda_queue *queue)
{
    for (pm_library library = 0; library < PM_LIBRARIES; library++)
        if (queue->owns_handle[library])
            call(library, DESTROY, &queue->handle[library], NULL);
}
