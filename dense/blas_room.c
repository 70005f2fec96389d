#include "dense/blas_room.h"

#include <lapacke.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* That of x86-64, which is the largest of the usual builds, with its padding. */
#define BUFFER ((size_t)129 << 20)

static bool has_room(size_t bytes)
{
    void *trial = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return trial != MAP_FAILED && !munmap(trial, bytes);
}

bool pm_has_blas_buffer(void)
{
    static _Thread_local bool is_mapped;
    if (!is_mapped && has_room(BUFFER)) {
        /* Even this takes a buffer, before other allocations can use up its room. */
        LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', 1, &(double){1}, 1);
        is_mapped = true;
    }
    return is_mapped;
}

void pm_need_blas_buffer(pm_job *job)
{
    if (!job->on_gpu && !job->status && !pm_has_blas_buffer())
        pm_job_fail(job, MAGMA_ERR_HOST_ALLOC,
                    "out of host memory for OpenBLAS, which needs %zu MiB more of address space",
                    BUFFER >> 20);
}

static bool is_capped(int resource)
{
    struct rlimit limit;
    return !getrlimit(resource, &limit) && limit.rlim_cur != RLIM_INFINITY;
}

int pm_blas_callers(int threads)
{
    /* A new thread also maps a stack, and a heap of its own. */
    if (threads > 1 && (is_capped(RLIMIT_AS) || is_capped(RLIMIT_DATA)))
        while (threads > 1 && !has_room(2 * BUFFER * (threads - 1)))
            threads /= 2;
    return threads;
}
