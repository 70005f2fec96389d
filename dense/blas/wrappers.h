/* What the wrappers of BLAS 2 and 3 share. */
#ifndef PM_DENSE_WRAPPERS_H
#define PM_DENSE_WRAPPERS_H

#include "dense/arguments.h"
#include "dense/blas_room.h"
#include "dense/libraries.h"

/* For two routines with the same arguments, such as hemm and symm. */
#define CUBLAS_EITHER(job, takes_first, first, second, ...)                                        \
    do {                                                                                           \
        if (takes_first)                                                                           \
            CUBLAS(job, first, __VA_ARGS__);                                                       \
        if (!(takes_first))                                                                        \
            CUBLAS(job, second, __VA_ARGS__);                                                      \
    } while (0)

#define MAGMABLAS_TWIN(name) SECOND_NAME(MAGMABLAS(name), MAGMA(name))

/* False if an argument is bad, or if the queue cannot take work. */
static inline bool pm_begin_checked(pm_job *job, const pm_arguments *check, magma_queue_t queue)
{
    if (check->info)
        return false;
    *job = pm_job_at(Magma_DEV, queue);
    pm_need_blas_buffer(job);
    return !job->status;
}

#endif
