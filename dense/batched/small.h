/* Pumice's own kernels, which take the problem as views. The sizes must be above 0. */
#ifndef PM_BATCHED_SMALL_H
#define PM_BATCHED_SMALL_H

#include "dense/batched/factors.h"
#include "dense/batched/product.h"

/* Beyond this size OpenBLAS multiplies faster than the lanes do. */
enum { LARGEST_LANE_PRODUCT = 20 };

/* On the CPU, m and k must be small. On the GPU a triangle may have up to TALLEST_STRIP rows, and
 * other products any size. */
void PM(small_product)(pm_job *job, product_state s);

/* Overwrites B. m must be small. */
void PM(small_solve)(pm_job *job, const product_state *s);

/* The lower factor of a small matrix. */
void PM(small_cholesky)(pm_job *job, const factor_state *s);

/* On the CPU the matrix must be small. On the GPU it may have any size, but is faster if it fits in
 * shared memory. */
void PM(small_lu)(pm_job *job, factor_state s);
void PM(small_qr)(pm_job *job, factor_state s);

static inline bool fits_shared_memory(pm_index rows, pm_index columns)
{
    return (rows | 1) * columns <= CREW_BYTES / (pm_index)sizeof(scalar);
}

enum { WARP_LANES = 32 };

/* Launches whole blocks, with `team` threads for each task. */
static inline void run_kernel(pm_job *job, pm_kernel *kernel, pm_index tasks, int team,
                              const void *state, size_t state_size)
{
    pm_step step = {.state_size = state_size, .kernel = kernel};
    pm_index blocks = task_at(tasks * team);
    if (blocks > INT32_MAX)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT, "a batch needs 2^31 blocks of threads or more");
    pm_run(job, &step, task_count(blocks), state);
}

#endif
