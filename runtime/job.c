#include "runtime/backend.h"

#include <pumice.h>

static pm_job begin_job(magma_location_t location, magma_queue_t queue)
{
    pm_job job = {.backend = &pm_cpu_backend, .queue = queue};
    if (location == Magma_DEV) {
        const pm_backend *backend = queue ? queue->backend : pm_active_backend();
        if (backend)
            job.backend = backend;
        else
            pm_job_fail(&job, MAGMA_ERR_NOT_INITIALIZED, "%s", pumice_last_error());
    } else if (location != Magma_CPU) {
        pm_job_fail(&job, MAGMA_ERR_INVALID_PTR,
                    "memory location %d is neither Magma_CPU nor Magma_DEV", (int)location);
    }
    job.on_gpu = job.backend != &pm_cpu_backend;
    job.backend->begin_job(&job);
    return job;
}

pm_job pm_queue_job(magma_queue_t queue)
{
    return begin_job(Magma_DEV, queue);
}

pm_job pm_job_at(magma_location_t location, magma_queue_t queue)
{
    pm_job job = begin_job(location, queue);
    if (job.on_gpu && !job.status && job.backend->current_device() != job.queue->device)
        job.backend->select_device(job.queue->device);
    return job;
}

void *pm_allocate(pm_job *job, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        pm_job_fail(job, MAGMA_ERR_ALLOCATION, "%zu elements of %zu bytes exceed any memory", count,
                    size);
    return job->status ? NULL : job->backend->allocate(job, bytes ? bytes : 1);
}

void pm_release(pm_job *job, void *memory)
{
    if (memory)
        job->backend->release(job, memory);
}

void *pm_allocate_host(pm_job *job, size_t bytes)
{
    void *memory = NULL;
    if (!job->status)
        job->status = magma_malloc_cpu(&memory, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void pm_fill_bytes(pm_job *job, void *memory, int byte, size_t bytes)
{
    if (!job->status && bytes)
        job->backend->fill(job, memory, byte, bytes);
}

void pm_transfer_lines(pm_job *job, const pm_transfer *transfer)
{
    pm_transfer t = *transfer;
    if (t.lines == 1 || (t.to_pitch == t.bytes && t.from_pitch == t.bytes)) {
        t.bytes *= t.lines;
        t.lines = 1;
    }
    if (!job->status && t.bytes && t.lines)
        job->backend->transfer(job, &t);
}

void pm_copy(pm_job *job, void *to, const void *from, size_t bytes)
{
    pm_transfer_lines(job, &(pm_transfer){.to = to, .from = from, .bytes = bytes, .lines = 1});
}

void pm_download(pm_job *job, void *host, const void *from, size_t bytes)
{
    pm_copy(job, host, from, bytes);
    pm_wait(job);
}

magma_int_t pm_wait(pm_job *job)
{
    if (!job->status)
        job->backend->wait(job);
    return job->status;
}

static void run(pm_job *job, const pm_step *step, pm_index count, int columns, const void *state,
                double *total)
{
    bool has_work = count > 0 || step->sums + step->maxima > 0;
    /* Checked on the CPU too, so that a machine with no GPU finds the mistake. */
    if (step->kernel && step->kernel->state_size != step->state_size)
        pm_job_fail(job, MAGMA_ERR_UNEXPECTED, "C and CUDA lay out a step's state differently");
    if (!job->status && has_work && columns > 0)
        job->backend->run(job, step, pm_max(count, 0), columns, state, total);
    job->backward ^= count > 1;
}

void pm_run(pm_job *job, const pm_step *step, pm_index count, const void *state)
{
    pm_run_columns(job, step, count, 1, state);
}

void pm_run_columns(pm_job *job, const pm_step *step, pm_index count, int columns,
                    const void *state)
{
    bool is_shared = job->ranks && step->sums + step->maxima > 0;
    if (is_shared && (step->maxima > 0 || columns * step->sums > PM_MOST_SHARED_RESULTS)) {
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT, "ranks can share only sums, and at most %d",
                    PM_MOST_SHARED_RESULTS);
        pm_agree(job);
    }
    run(job, step, count, columns, state, NULL);
    if (is_shared)
        pm_share_totals(job, columns * step->sums);
    if (is_shared && !job->status && columns > 0)
        job->backend->finish(job, step, columns, state);
}

void pm_reduce(pm_job *job, const pm_step *step, pm_index count, const void *state, double *total)
{
    size_t bytes = (size_t)(step->sums + step->maxima) * sizeof *total;
    pm_ranks *ranks = pm_leave_ranks(job);
    run(job, step, count, 1, state, memset(total, 0, bytes));
    job->ranks = ranks;
    pm_sum_over_ranks(job, total, step->sums);
    pm_maximum_over_ranks(job, total + step->sums, step->maxima);
    if (job->status)
        memset(total, 0, bytes);
}

void pm_scan(pm_job *job, int *values, pm_index count)
{
    if (!job->status && count > 0)
        job->backend->scan(job, values, count);
}

int pm_starts_from_lengths(pm_job *job, int *lengths, pm_index count)
{
    int total = 0;
    if (job->status)
        return 0;
    pm_fill_bytes(job, lengths + count, 0, sizeof *lengths);
    pm_scan(job, lengths, count + 1);
    pm_download(job, &total, lengths + count, sizeof total);
    return job->status ? 0 : total;
}

void pm_sort_pairs(pm_job *job, uint64_t **keys, int **values, int count, int low_bit, int high_bit)
{
    if (!job->status && count > 1 && low_bit < high_bit)
        job->backend->sort_pairs(job, keys, values, count, low_bit, high_bit);
}

volatile int *pm_stop_flag(pm_job *job)
{
    return job->status ? NULL : job->backend->stop_flag(job);
}

void pm_loop_once(pm_job *job, const pm_loop *loop, int iteration)
{
    /* The sweeps alternate throughout if an iteration has an odd number of steps, and they are the
     * same however the iterations are batched, which keeps the bits the same. */
    job->backward = !(loop->is_long && job->on_gpu) && iteration % 2;
    loop->iterate(job, loop->context, iteration);
}

void pm_record_loop(pm_job *job, pm_loop *loop)
{
    pm_forget_loop(job, loop);
    if (job->status || job->ranks || !job->backend->record_loop)
        return;
    if (loop->is_long)
        loop->is_to_be_recorded = true;
    else
        job->backend->record_loop(job, loop);
}

/* The ranks stop on what a reduction has told them all, which a rank that has failed hears too. */
static void repeat_together(pm_job *job, const pm_loop *loop, int first, int count)
{
    pm_agree(job);
    job->ranks->has_stopped = false;
    for (int k = 0; k < count && !job->ranks->has_stopped && !job->all_failed; k++) {
        double *news = &job->ranks->mail[PM_STOPPED_RANKS];
        *news = NAN;
        pm_loop_once(job, loop, first + k);
        /* The iteration had no reduction. */
        if (isnan(*news))
            pm_share_totals(job, 0);
    }
}

void pm_repeat(pm_job *job, pm_loop *loop, int first, int count)
{
    if (job->ranks)
        repeat_together(job, loop, first, count);
    else if (!job->status)
        job->backend->repeat(job, loop, first, count);
    job->backward = false;
}

void pm_forget_loop(pm_job *job, pm_loop *loop)
{
    if (loop->recording)
        job->backend->forget_loop(loop);
    loop->recording = NULL;
    loop->is_to_be_recorded = false;
}
