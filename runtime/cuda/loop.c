/* Loops on the GPU. Iterations go out in batches, replayed as a CUDA graph where they are uniform.
 * The host stays one batch ahead of the device, so that neither waits for the other. */
#include "runtime/cuda/backend.h"

/* Even, unless all iterations start with the same sweep direction. */
static int batch_of(const pm_loop *loop)
{
    return loop->is_long ? 1 : 4;
}

static void issue(pm_job *job, const pm_loop *loop, int first, int count)
{
    for (int k = 0; k < count; k++)
        pm_loop_once(job, loop, first + k);
}

/* Records on a stream of its own: the queue's may be the default one, which cannot capture, or be
 * in use by other threads. */
void pm_cuda_record_loop(pm_job *job, pm_loop *loop)
{
    loop->is_to_be_recorded = false;
    pm_job recorder = *job;
    pm_failure earlier = pm_last_failure();
    cudaGraph_t graph = NULL;
    cudaGraphExec_t recording = NULL;
    if (!pm_cuda_check(job, cudaStreamCreateWithFlags(&recorder.stream, cudaStreamNonBlocking),
                       "creating a stream"))
        return;
    if (pm_cuda_check(&recorder,
                      cudaStreamBeginCapture(recorder.stream, cudaStreamCaptureModeThreadLocal),
                      "recording iterations")) {
        issue(&recorder, loop, 0, batch_of(loop));
        pm_cuda_check(&recorder, cudaStreamEndCapture(recorder.stream, &graph),
                      "recording iterations");
    }
    if (!recorder.status &&
        pm_cuda_check(&recorder, cudaGraphInstantiate(&recording, graph, 0), "building a graph"))
        loop->recording = recording;
    if (loop->recording)
        pm_cuda_check(&recorder, cudaGraphUpload(recording, job->stream), "loading a graph");
    if (graph)
        cudaGraphDestroy(graph);
    cudaStreamDestroy(recorder.stream);
    /* Another thread's cudaDeviceSynchronize ends a recording, and the loop runs without one. */
    if (recorder.status)
        pm_restore_failure(&earlier);
}

void pm_cuda_repeat(pm_job *job, pm_loop *loop, int first, int count)
{
    pm_cuda_queue *queue = pm_queue_of(job);
    for (int batch = 0; count > 0 && !queue->host->stop && !job->status; batch++) {
        int size = first % 2 ? 1 : (int)pm_min(count, batch_of(loop));
        if (loop->recording && size == batch_of(loop))
            pm_cuda_check(job, cudaGraphLaunch(loop->recording, job->stream),
                          "replaying iterations");
        else
            issue(job, loop, first, size);
        first += size;
        count -= size;
        if (count > 0)
            pm_cuda_check(job, cudaEventRecord(queue->batch_done[batch % 2], job->stream),
                          "marking a batch");
        if (count > 0 && loop->is_to_be_recorded)
            pm_cuda_record_loop(job, loop);
        if (count > 0 && batch > 0)
            pm_cuda_check(job, cudaEventSynchronize(queue->batch_done[(batch - 1) % 2]),
                          "iterating");
    }
}

void pm_cuda_forget_loop(pm_loop *loop)
{
    cudaGraphExecDestroy(loop->recording);
}
