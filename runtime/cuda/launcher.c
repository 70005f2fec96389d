/* Runs steps as kernels. A reduction's grid is no larger than the GPU holds at once, and strides
 * over the rows, so its order depends on the GPU and the count alone. */
#include "runtime/cuda/backend.h"

/* How often the host, while it spins on a mailbox, asks CUDA whether the kernel has failed. */
enum { SPINS_BETWEEN_QUERIES = 1 << 16 };

static int resident_blocks(pm_job *job, pm_kernel *kernel)
{
    /* Each device must be told. */
    if (kernel->shared_bytes)
        pm_cuda_check(job,
                      cudaFuncSetAttribute(kernel->function,
                                           cudaFuncAttributeMaxDynamicSharedMemorySize,
                                           kernel->shared_bytes),
                      "reserving shared memory");
    int blocks = __atomic_load_n(&kernel->resident_blocks, __ATOMIC_RELAXED);
    if (!blocks) {
        pm_cuda_check(job,
                      cudaOccupancyMaxActiveBlocksPerMultiprocessor(
                          &blocks, kernel->function, PM_BLOCK_THREADS, kernel->shared_bytes),
                      "loading a kernel");
        blocks = (int)pm_min(pm_max(blocks, 1), PM_MOST_RESIDENT_BLOCKS);
        __atomic_store_n(&kernel->resident_blocks, job->status ? 0 : blocks, __ATOMIC_RELAXED);
    }
    return blocks * pm_queue_of(job)->multiprocessors;
}

static void launch_kernel(pm_job *job, const pm_kernel *kernel, dim3 grid, const void *state,
                          pm_launch *launch)
{
    cudaLaunchAttribute overlap = {.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                                   .val.programmaticStreamSerializationAllowed = 1};
    cudaLaunchConfig_t config = {.gridDim = grid,
                                 .blockDim = {PM_BLOCK_THREADS, 1, 1},
                                 .dynamicSmemBytes = kernel->shared_bytes,
                                 .stream = job->stream,
                                 .attrs = &overlap,
                                 .numAttrs = pm_queue_of(job)->overlaps_launches};
    void *arguments[] = {(void *)state, launch};
    pm_cuda_check(job, cudaLaunchKernelExC(&config, kernel->function, arguments),
                  "launching a kernel");
}

/* Sees the totals several microseconds before cudaStreamSynchronize would return. */
static void await_mailbox(pm_job *job, const pm_launch *launch)
{
    for (unsigned spins = 1; *launch->host_serial != launch->serial; spins++) {
        if (spins % SPINS_BETWEEN_QUERIES)
            continue;
        cudaError_t state = cudaStreamQuery(job->stream);
        if (state == cudaErrorNotReady)
            continue;
        if (pm_cuda_check(job, state, "running a kernel") && *launch->host_serial != launch->serial)
            pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT, "more than %d threads share a queue",
                        PM_MAILBOXES);
        break;
    }
    atomic_thread_fence(memory_order_acquire);
}

void pm_cuda_run(pm_job *job, const pm_step *step, pm_index count, int columns, const void *state,
                 double *total)
{
    pm_cuda_queue *queue = pm_queue_of(job);
    if (step->kernel->state_size != step->state_size) {
        pm_job_fail(job, MAGMA_ERR_UNEXPECTED, "C and CUDA lay out a step's state differently");
        return;
    }
    pm_launch launch = {.count = count,
                        .backward = job->backward,
                        .partials = queue->partials,
                        .zeros = queue->zeros};
    if (total) {
        launch.serial = ++queue->serial;
        launch.host_results = queue->host->mailbox[launch.serial % PM_MAILBOXES].total;
        launch.host_serial = &queue->host->mailbox[launch.serial % PM_MAILBOXES].serial;
    }
    int room = resident_blocks(job, step->kernel);
    if (step->kernel->block_for_each_tile)
        room = INT32_MAX;
    pm_index tiles = pm_max(pm_ceil_div(count, PM_BLOCK_THREADS), 1);
    while (launch.first_column < columns && !job->status) {
        int side_by_side =
            (int)pm_min(columns - launch.first_column, pm_min(room, PM_MOST_COLUMNS));
        pm_index rounds = pm_ceil_div(tiles, room / side_by_side);
        launch_kernel(job, step->kernel,
                      (dim3){(unsigned)pm_ceil_div(tiles, rounds), (unsigned)side_by_side, 1},
                      state, &launch);
        launch.first_column += side_by_side;
    }
    if (total && !job->status)
        await_mailbox(job, &launch);
    if (total && !job->status)
        memcpy(total, launch.host_results, (size_t)(step->sums + step->maxima) * sizeof *total);
}

void pm_cuda_scan(pm_job *job, int *values, pm_index count)
{
    size_t bytes = 0;
    pm_cuda_check(job, pm_cub_scan(NULL, &bytes, values, count, job->stream), "sizing a scan");
    void *work = pm_allocate(job, bytes, 1);
    if (work)
        pm_cuda_check(job, pm_cub_scan(work, &bytes, values, count, job->stream), "running a scan");
    pm_release(job, work);
}
