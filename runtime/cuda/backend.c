/* The CUDA back end's devices, events and errors, and the table of all its parts. */
#include "runtime/cuda/backend.h"

magma_int_t pm_cuda_status(cudaError_t error, const char *action)
{
    if (error == cudaSuccess)
        return MAGMA_SUCCESS;
    /* Reported here, so the caller's own check of CUDA must not find it again. */
    cudaGetLastError();
    return pm_fail(error == cudaErrorMemoryAllocation ? MAGMA_ERR_DEVICE_ALLOC : MAGMA_ERR_UNKNOWN,
                   "%s: %s", action, cudaGetErrorString(error));
}

bool pm_cuda_check(pm_job *job, cudaError_t error, const char *action)
{
    if (!job->status)
        job->status = pm_cuda_status(error, action);
    else if (error)
        cudaGetLastError();
    return !job->status;
}

static int device_count(void)
{
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? (int)pm_min(count, PM_MOST_DEVICES) : 0;
}

magma_device_t pm_cuda_current_device(void)
{
    int device = 0;
    pm_cuda_status(cudaGetDevice(&device), "finding the current GPU");
    return device;
}

static void select_device(magma_device_t device)
{
    pm_cuda_status(cudaSetDevice(device), "selecting a GPU");
}

static magma_int_t architecture(void)
{
    int device = pm_cuda_current_device();
    int major = 0;
    int minor = 0;
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
    return 100 * major + 10 * minor;
}

static magma_int_t start(void)
{
    enum { AMPERE = 800 };
    int count = 0;
    int has_pools = 0;
    cudaError_t error = cudaGetDeviceCount(&count);
    if (error != cudaSuccess)
        return pm_fail(MAGMA_ERR_NOT_FOUND, "no usable GPU: %s", cudaGetErrorString(error));
    if (architecture() < AMPERE)
        return pm_fail(MAGMA_ERR_NOT_SUPPORTED, "no usable GPU: this one is older than Ampere");
    cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, pm_cuda_current_device());
    if (!has_pools)
        return pm_fail(MAGMA_ERR_NOT_SUPPORTED, "no usable GPU: its driver has no memory pools");
    return MAGMA_SUCCESS;
}

static void stop(void)
{
    pm_cuda_drop_default_queues();
    pm_cuda_trim_pools();
}

static magma_event_t create_event(void)
{
    cudaEvent_t event = NULL;
    return pm_cuda_status(cudaEventCreate(&event), "creating an event") ? NULL : event;
}

static void destroy_event(magma_event_t event)
{
    pm_cuda_status(cudaEventDestroy(event), "destroying an event");
}

static void record_event(pm_job *job, magma_event_t event)
{
    pm_cuda_check(job, cudaEventRecord(event, job->stream), "recording an event");
}

static void await_event(pm_job *job, magma_event_t event)
{
    pm_cuda_status(job ? cudaStreamWaitEvent(job->stream, event, 0) : cudaEventSynchronize(event),
                   "waiting for an event");
}

static void await_queue(pm_job *job)
{
    pm_cuda_check(job, cudaStreamSynchronize(job->stream), "waiting for the GPU");
}

static volatile int *stop_flag(pm_job *job)
{
    return &pm_queue_of(job)->host->stop;
}

const pm_backend pm_cuda_backend = {
    .name = "cuda",
    .start = start,
    .stop = stop,
    .device_count = device_count,
    .current_device = pm_cuda_current_device,
    .select_device = select_device,
    .architecture = architecture,
    .create_queue = pm_cuda_create_queue,
    .destroy_queue = pm_cuda_destroy_queue,
    .create_event = create_event,
    .destroy_event = destroy_event,
    .record_event = record_event,
    .await_event = await_event,
    .allocate_lasting = pm_cuda_allocate_lasting,
    .free_lasting = pm_cuda_free_lasting,
    .memory_info = pm_cuda_memory_info,
    .is_device_pointer = pm_cuda_is_device_pointer,
    .is_reachable = pm_cuda_is_reachable,
    .begin_job = pm_cuda_begin_job,
    .allocate = pm_cuda_allocate,
    .release = pm_cuda_release,
    .fill = pm_cuda_fill,
    .transfer = pm_cuda_transfer,
    .wait = await_queue,
    .run = pm_cuda_run,
    .finish = pm_cuda_finish,
    .scan = pm_cuda_scan,
    .sort_pairs = pm_cuda_sort_pairs,
    .stop_flag = stop_flag,
    .record_loop = pm_cuda_record_loop,
    .repeat = pm_cuda_repeat,
    .forget_loop = pm_cuda_forget_loop,
};
