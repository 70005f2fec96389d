/* Finding a rank's ghosts, and telling their owners. */
#include "sparse/distributed/halo.h"

#include "sparse/distributed/halo_steps.h"

#include <stdlib.h>

int64_t *pm_partition(pm_job *job, int rows)
{
    const pm_ranks *r = job->ranks;
    int size = r ? r->size : 1;
    int *counts = pm_allocate_host(job, size * sizeof *counts);
    int64_t *partition = pm_allocate_host(job, (size + 1) * sizeof *partition);
    if (!pm_agree(job) && r)
        pm_check_transport(job, r->transport->all_gather(r->group, rows, counts));
    for (int k = 0; k < size && !job->status; k++)
        partition[k + 1] = partition[k] + (r ? counts[k] : rows);
    free(counts);
    if (!job->status)
        return partition;
    free(partition);
    return NULL;
}

static void find_ghosts(pm_job *job, pm_halo *halo, naming *s, int count)
{
    s->end = halo->all_rows;
    s->origin = pm_allocate(job, count, sizeof *s->origin);
    pm_run(job, &list_origins, count, s);
    pm_sort_pairs(job, &s->wanted, &s->origin, count, 0, 64 - __builtin_clzll(s->end | 1));
    s->number = pm_allocate(job, (size_t)count + 1, sizeof *s->number);
    pm_run(job, &mark_new_ghosts, count, s);
    halo->ghosts = pm_starts_from_lengths(job, s->number, count);
    halo->name = s->name = pm_allocate(job, halo->ghosts, sizeof *s->name);
    pm_run(job, &name_ghosts, count, s);
    pm_release(job, s->origin);
    pm_release(job, s->number);
}

/* Counts the ghosts of each owner into `asked`, and returns each one's row there, for free(). */
static int *locate_ghosts(pm_job *job, const pm_halo *halo, const int64_t *partition, int *asked)
{
    int64_t *name = pm_allocate_host(job, halo->ghosts * sizeof *name);
    int *row = pm_allocate_host(job, halo->ghosts * sizeof *row);
    pm_download(job, name, halo->name, halo->ghosts * sizeof *name);
    for (int k = 0, owner = 0; k < halo->ghosts && !job->status; k++) {
        while (name[k] >= partition[owner + 1])
            owner++;
        row[k] = (int)(name[k] - partition[owner]);
        asked[owner]++;
    }
    free(name);
    return row;
}

/* Room for what this rank takes from each, and then for what it sends to each. */
static int *new_counts(pm_job *job)
{
    return pm_allocate_host(job, 2 * sizeof(int) * job->ranks->size);
}

/* The ranks know one half of the counts, and tell each other the other. Uses them up. */
static void list_peers(pm_job *job, pm_halo *halo, int *counts, bool knows_sent)
{
    const pm_ranks *r = job->ranks;
    int peers = 0;
    pm_index totals[2] = {0};
    if (!pm_agree(job))
        pm_check_transport(job, r->transport->all_to_all(r->group,
                                                         knows_sent ? counts + r->size : counts,
                                                         knows_sent ? counts : counts + r->size));
    for (int k = 0; k < 2 * r->size && !job->status; k++)
        peers += counts[k] > 0;
    halo->peers = pm_allocate_host(job, peers * sizeof *halo->peers);
    for (int k = 0; k < 2 * r->size && halo->peers; k++) {
        if (counts[k] == 0)
            continue;
        halo->peers[halo->sources + halo->targets] = (pm_peer){k % r->size, counts[k]};
        *(k < r->size ? &halo->sources : &halo->targets) += 1;
        totals[k / r->size] += counts[k];
    }
    if (pm_max(totals[0], totals[1]) > INT32_MAX)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT,
                    "a rank would exchange %lld values, above the limit of %d",
                    (long long)pm_max(totals[0], totals[1]), INT32_MAX);
    halo->ghosts = job->status ? 0 : (int)totals[0];
    halo->sent = job->status ? 0 : (int)totals[1];
    free(counts);
}

static void ask_owners(pm_job *job, pm_halo *halo, const int64_t *partition)
{
    int *counts = new_counts(job);
    int *wanted_row = locate_ghosts(job, halo, partition, counts);
    list_peers(job, halo, counts, false);
    int *sent_row = pm_allocate_host(job, halo->sent * sizeof *sent_row);
    halo->sent_row = pm_allocate(job, halo->sent, sizeof *sent_row);
    pm_swap_on_host(job, halo, wanted_row, sent_row, sizeof *sent_row, true);
    pm_copy(job, halo->sent_row, sent_row, halo->sent * sizeof *sent_row);
    pm_wait(job);
    free(sent_row);
    free(wanted_row);
}

static void release_parts(pm_job *job, const pm_halo *halo)
{
    pm_release(job, halo->name);
    pm_release(job, halo->sent_row);
    pm_release(job, halo->arrival);
    free(halo->peers);
}

/* Moves a halo to the heap, or frees its parts if any rank has failed. */
static pm_halo *finished(pm_job *job, pm_halo *parts)
{
    pm_halo *halo = pm_allocate_host(job, sizeof *halo);
    parts->users = 1;
    if (!pm_agree(job))
        return memcpy(halo, parts, sizeof *halo);
    release_parts(job, parts);
    free(halo);
    return NULL;
}

pm_halo *pm_halo_of_list(pm_job *job, const int64_t *partition, uint64_t *wanted, int count,
                         int *ghost)
{
    naming s = {.wanted = wanted, .ghost = ghost};
    pm_halo halo = {.first_row = partition[job->ranks->rank],
                    .all_rows = partition[job->ranks->size]};
    find_ghosts(job, &halo, &s, count);
    pm_release(job, s.wanted);
    ask_owners(job, &halo, partition);
    return finished(job, &halo);
}

/* A counting sort, on the host. */
pm_halo *pm_halo_to_owners(pm_job *job, int *owner, int rows)
{
    int size = job->ranks->size;
    int *counts = new_counts(job);
    int *next = pm_allocate_host(job, size * sizeof *next);
    int *target = pm_allocate_host(job, rows * sizeof *target);
    int *order = pm_allocate_host(job, rows * sizeof *order);
    pm_halo halo = {.sent_row = owner};
    pm_download(job, target, owner, rows * sizeof *target);
    for (int i = 0; i < rows && !job->status; i++)
        counts[size + target[i]]++;
    for (int k = 1; k < size && !job->status; k++)
        next[k] = next[k - 1] + counts[size + k - 1];
    for (int i = 0; i < rows && !job->status; i++)
        order[next[target[i]]++] = i;
    pm_copy(job, halo.sent_row, order, rows * sizeof *order);
    pm_wait(job);
    free(order);
    free(target);
    free(next);
    list_peers(job, &halo, counts, true);
    return finished(job, &halo);
}

pm_halo *pm_halo_back(pm_job *job, const pm_halo *there)
{
    if (job->status)
        return NULL;
    int *counts = new_counts(job);
    pm_halo halo = {.arrival = pm_allocate(job, there->sent, sizeof(int))};
    pm_run(job, &find_arrivals, there->sent,
           &(naming){.origin = there->sent_row, .ghost = halo.arrival});
    for (int k = 0; k < there->sources && counts; k++)
        counts[job->ranks->size + there->peers[k].rank] = there->peers[k].count;
    list_peers(job, &halo, counts, true);
    return finished(job, &halo);
}

pm_halo *pm_halo_of_entries(pm_job *job, const pm_halo *of_rows, const int *start)
{
    int *counts = new_counts(job);
    pm_halo halo = {0};
    for (int k = 0, before = 0, end = 0; !job->status && k < of_rows->targets; k++, before = end) {
        pm_peer target = of_rows->peers[of_rows->sources + k];
        start += target.count;
        pm_download(job, &end, start, sizeof end);
        counts[job->ranks->size + target.rank] = end - before;
    }
    list_peers(job, &halo, counts, true);
    return finished(job, &halo);
}

void pm_drop_halo(pm_job *job, pm_halo *halo)
{
    if (!halo || --halo->users > 0)
        return;
    release_parts(job, halo);
    free(halo);
}
