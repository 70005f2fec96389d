/* Sending a halo's values. */
#include "sparse/distributed/exchange_steps.h"
#include "sparse/distributed/halo.h"

#include <magma_auxiliary.h>
#include <stdlib.h>

enum { WORD = sizeof(uint32_t) };

/* The ghosts' values come from their owners, or go to them if `backward`. */
static void post_all(pm_job *job, const pm_exchange *e, bool backward)
{
    const pm_ranks *r = job->ranks;
    const pm_halo *halo = e->halo;
    char *next[] = {e->inbox, e->outbox};
    for (int k = 0; k < halo->sources + halo->targets && !job->all_failed; k++) {
        bool is_target = k >= halo->sources;
        size_t bytes = halo->peers[k].count * e->size;
        pm_check_transport(job, r->transport->post(r->group, is_target != backward,
                                                   halo->peers[k].rank, next[is_target],
                                                   (int)(bytes / WORD), e->requests, k));
        next[is_target] += bytes;
    }
}

static void await_all(pm_job *job, const pm_exchange *e)
{
    int count = e->halo->sources + e->halo->targets;
    if (!job->all_failed)
        pm_check_transport(job, job->ranks->transport->await(e->requests, count));
}

static void *new_requests(pm_job *job, const pm_halo *halo, size_t size)
{
    if (pm_max(halo->ghosts, halo->sent) * (size / WORD) > INT32_MAX)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT, "a rank cannot exchange over 8 GiB at once");
    return pm_allocate_host(job,
                            (halo->sources + halo->targets) * job->ranks->transport->request_size);
}

void pm_swap_on_host(pm_job *job, const pm_halo *halo, void *ghosts, void *sent, size_t size,
                     bool backward)
{
    pm_exchange e = {(pm_halo *)halo, size, sent, ghosts,
                     .requests = new_requests(job, halo, size)};
    if (!pm_agree(job)) {
        post_all(job, &e, backward);
        await_all(job, &e);
    }
    free(e.requests);
}

/* The elements of x that `row` lists, or its first ones if that is NULL. */
static void *pick(pm_job *job, const int *row, int count, const void *x, size_t size, void *to)
{
    if (row)
        pm_run(job, &fill_outbox, count, &(mailing){row, x, to, (int)size / WORD});
    else
        pm_copy(job, to, x, count * size);
    return to;
}

static void *picked(pm_job *job, const int *row, int count, const void *x, size_t size)
{
    return pick(job, row, count, x, size, pm_allocate(job, count, size));
}

void *pm_fetch_ghosts(pm_job *job, const pm_halo *halo, const void *x, size_t size)
{
    if (job->status)
        return NULL;
    void *sent = halo->sent_row ? picked(job, halo->sent_row, halo->sent, x, size) : NULL;
    void *ghosts = pm_allocate(job, halo->ghosts, size);
    void *outbox = job->on_gpu ? pm_allocate_host(job, halo->sent * size) : NULL;
    void *inbox = job->on_gpu ? pm_allocate_host(job, halo->ghosts * size) : NULL;
    x = sent ? sent : x;
    if (outbox)
        pm_download(job, outbox, x, halo->sent * size);
    pm_swap_on_host(job, halo, inbox ? inbox : ghosts, outbox ? outbox : (void *)x, size, false);
    if (inbox)
        pm_download(job, ghosts, inbox, halo->ghosts * size);
    pm_release(job, sent);
    free(outbox);
    free(inbox);
    if (!halo->arrival)
        return ghosts;
    void *ordered = picked(job, halo->arrival, halo->ghosts, ghosts, size);
    pm_release(job, ghosts);
    return ordered;
}

/* MPI gets no memory from the GPU's pool, which it could not map into another process. */
pm_exchange pm_new_exchange(pm_job *job, pm_halo *halo, size_t size)
{
    if (job->status)
        return (pm_exchange){0};
    pm_exchange e = {halo, size, .requests = new_requests(job, halo, size)};
    size_t inbox_bytes = pm_padded_length(halo->ghosts) * size;
    size_t bytes = inbox_bytes + halo->sent * size;
    void *boxes = NULL;
    halo->users++;
    e.ordered = halo->arrival ? pm_allocate(job, halo->ghosts, size) : NULL;
    if (job->on_gpu && !job->ranks->transport->takes_device_memory())
        e.staged = pm_allocate(job, halo->ghosts, size);
    if (!job->status)
        job->status = e.staged      ? magma_malloc_pinned(&boxes, bytes)
                      : job->on_gpu ? magma_malloc(&boxes, bytes)
                                    : magma_malloc_cpu(&boxes, bytes);
    e.inbox = boxes;
    e.outbox = boxes ? e.inbox + inbox_bytes : NULL;
    return e;
}

void pm_drop_exchange(pm_job *job, pm_exchange *e)
{
    if (!e->halo)
        return;
    pm_wait(job);
    if (e->staged)
        magma_free_pinned(e->inbox);
    else if (job->on_gpu)
        magma_free(e->inbox);
    else
        magma_free_cpu(e->inbox);
    pm_release(job, e->staged);
    pm_release(job, e->ordered);
    pm_drop_halo(job, e->halo);
    free(e->requests);
    *e = (pm_exchange){0};
}

/* The wait also ends the GPU's use of the last ghosts. */
void pm_start_exchange(pm_job *job, const pm_exchange *e, const void *x)
{
    pick(job, e->halo->sent_row, e->halo->sent, x, e->size, e->outbox);
    if (e->halo->sources + e->halo->targets > 0)
        pm_wait(job);
    post_all(job, e, false);
}

const void *pm_finish_exchange(pm_job *job, const pm_exchange *e)
{
    await_all(job, e);
    if (e->staged)
        pm_copy(job, e->staged, e->inbox, e->halo->ghosts * e->size);
    const void *ghosts = e->staged ? e->staged : e->inbox;
    return e->ordered ? pick(job, e->halo->arrival, e->halo->ghosts, ghosts, e->size, e->ordered)
                      : ghosts;
}
