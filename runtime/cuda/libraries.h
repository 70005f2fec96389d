/* Calls into NVIDIA's libraries, which are loaded on demand and never linked. */
#ifndef PM_CUDA_LIBRARIES_H
#define PM_CUDA_LIBRARIES_H

#include "runtime/cuda/backend.h"

typedef struct {
    pm_library library;
    const char *name;
    void *_Atomic function; /* found at the first call */
} pm_library_call;

/* If this is true, the function is known and the queue's handle is the thread's until it leaves. */
bool pm_cuda_enter(pm_job *job, pm_library_call *site);
void pm_cuda_leave(pm_job *job, const pm_library_call *site, int status);

/* Calls callee(handle, ...) with the handle of the job's queue, unless the job has failed. A
 * status other than 0 fails the job. The arguments are checked against the library's header. */
#define PM_LIBRARY_CALL(job, which, callee, ...)                                                   \
    do {                                                                                           \
        static pm_library_call site = {.library = (which), .name = PM_TEXT(callee)};               \
        if (pm_cuda_enter(job, &site))                                                             \
            pm_cuda_leave(job, &site,                                                              \
                          ((__typeof__(callee) *)site.function)(pm_queue_of(job)->handle[which],   \
                                                                __VA_ARGS__));                     \
    } while (0)

#endif
