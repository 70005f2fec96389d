#include "solvers/precond/factors/strands.h"

#include <omp.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    /* In rows and entries together: enough to pay for a look at another thread's progress. */
    CHUNK_WORK = 1024,
    LEAST_SHARED_WORK = 32 * CHUNK_WORK,
    /* A strand can start once the one before has this many chunks to go, */
    LEAST_OVERLAP = 2,
    /* and no later than this part of its first row's longest dependency, which tells a grid's
     * planes from its lines. */
    PART_OF_REACH = 8,
    ENOUGH_OVERLAP = 4096,
    SPINS_BEFORE_YIELDING = 1 << 10
};

/* The last rows that it needs from the strand before its own, and from earlier ones; or -1. */
typedef struct {
    int near, far;
} chunk;

typedef struct {
    int first_row, first_chunk;
} strand;

typedef struct {
    _Alignas(64) atomic_int rows_done;
} progress;

struct pm_strands {
    int rows, chunk_rows, count;
    strand *strands; /* and one that marks the end */
    chunk *chunks;
    progress *progress;
};

/* The last row before `limit` that `row` needs, or -1. */
static int last_needed(const pm_dependencies *needs, int row, int limit)
{
    for (int k = needs->start[row + 1] - 1; k >= needs->start[row]; k--)
        if (row - distance_at(needs, k) < limit)
            return row - distance_at(needs, k);
    return -1;
}

/* The first row of the strand after the one that starts at `first`. */
static int next_cut(const pm_dependencies *needs, int first, int least_overlap)
{
    for (pm_index cut = (pm_index)first + least_overlap; cut < needs->rows;) {
        int entry = needs->start[cut];
        int reach = entry < needs->start[cut + 1] ? distance_at(needs, entry) : 0;
        pm_index overlap = pm_max(least_overlap, pm_min(reach / PART_OF_REACH, ENOUGH_OVERLAP));
        pm_index end = pm_min(cut + overlap, needs->rows);
        int row = (int)cut;
        while (row < end && row - last_needed(needs, row, (int)cut) >= pm_min(overlap, row + 1))
            row++;
        if (row == end && cut - first >= overlap)
            return (int)cut;
        /* The dependency that spoils this cut also crosses all up to its row. */
        cut = row == end ? first + overlap : row + 1;
    }
    return needs->rows;
}

static void find_needs(pm_strands *s, const pm_dependencies *needs, int number)
{
    int first = s->strands[number].first_row;
    int before = s->strands[pm_max(number - 1, 0)].first_row;
    int end = s->strands[number + 1].first_row;
    chunk *next = s->chunks + s->strands[number].first_chunk;
    for (int row = first; row < end; next++) {
        chunk found = {-1, -1};
        for (pm_index last = pm_min((pm_index)row + s->chunk_rows, end); row < last; row++) {
            for (int k = needs->start[row]; k < needs->start[row + 1]; k++) {
                int needed = row - distance_at(needs, k);
                if (needed >= first)
                    break;
                if (needed >= before)
                    found.near = (int)pm_max(found.near, needed);
                else
                    found.far = (int)pm_max(found.far, needed);
            }
        }
        *next = found;
    }
}

pm_strands *pm_plan_strands(pm_job *job, const pm_dependencies *needs)
{
    pm_strands *s = pm_allocate_host(job, sizeof *s);
    if (!s)
        return NULL;
    pm_index work = (pm_index)needs->rows + needs->start[needs->rows];
    s->rows = needs->rows;
    if (work < LEAST_SHARED_WORK)
        return s;
    s->chunk_rows = (int)pm_ceil_div((pm_index)CHUNK_WORK * s->rows, work);
    int least_overlap = LEAST_OVERLAP * s->chunk_rows;
    s->strands = pm_allocate(job, (size_t)s->rows / least_overlap + 2, sizeof *s->strands);
    if (job->status)
        return s;
    strand next = {0, 0};
    while (next.first_row < s->rows) {
        int end = next_cut(needs, next.first_row, least_overlap);
        s->strands[s->count++] = next;
        next =
            (strand){end, next.first_chunk + (int)pm_ceil_div(end - next.first_row, s->chunk_rows)};
    }
    s->strands[s->count] = next;
    s->chunks = pm_allocate(job, next.first_chunk, sizeof *s->chunks);
    s->progress = pm_allocate(job, s->count, sizeof *s->progress);
    if (job->status)
        return s;
#pragma omp parallel for schedule(dynamic, 4)
    for (int number = 0; number < s->count; number++)
        find_needs(s, needs, number);
    return s;
}

void pm_release_strands(pm_job *job, pm_strands *s)
{
    if (!s)
        return;
    pm_release(job, s->strands);
    pm_release(job, s->chunks);
    pm_release(job, s->progress);
    free(s);
}

/* Returns how far the strand has come. The thread on it may be waiting for this one's core. */
static int await_row(progress *of_strand, int row)
{
    for (int spins = 0;;) {
        int done = atomic_load_explicit(&of_strand->rows_done, memory_order_acquire);
        if (done > row)
            return done;
        if (spins < SPINS_BEFORE_YIELDING)
            spins++;
        else
            sched_yield();
#ifdef __x86_64__
        __builtin_ia32_pause();
#endif
    }
}

/* What one thread knows: all rows before `row`, which is in or ends `strand`, are done. */
typedef struct {
    int strand, row;
} finished_rows;

static void await_all_up_to(pm_strands *s, finished_rows *known, int row)
{
    while (known->row <= row) {
        int end = s->strands[known->strand + 1].first_row;
        known->row = await_row(s->progress + known->strand, (int)pm_min(row, end - 1));
        known->strand += known->row == end;
    }
}

static void run_strand(pm_strands *s, int number, finished_rows *known, pm_chunk_work *work,
                       const void *state)
{
    const chunk *needs = s->chunks + s->strands[number].first_chunk;
    int end = s->strands[number + 1].first_row;
    int done_before = 0;
    for (int row = s->strands[number].first_row; row < end; needs++) {
        int last = (int)pm_min((pm_index)row + s->chunk_rows, end);
        await_all_up_to(s, known, needs->far);
        if (needs->near >= done_before)
            done_before = await_row(s->progress + number - 1, needs->near);
        work(state, row, last);
        atomic_store_explicit(&s->progress[number].rows_done, last, memory_order_release);
        row = last;
    }
}

void pm_run_strands(pm_strands *s, pm_chunk_work *work, const void *state)
{
    if (s->count < 2 || omp_get_max_threads() == 1) {
        work(state, 0, s->rows);
        return;
    }
    atomic_int taken = 0;
    for (int number = 0; number < s->count; number++)
        atomic_init(&s->progress[number].rows_done, 0);
#pragma omp parallel
    /* Threads beyond the cores would only keep the others waiting. */
    if (omp_get_thread_num() < omp_get_num_procs() || omp_get_proc_bind() != omp_proc_bind_false) {
        finished_rows known = {0, 0};
        for (int number; (number = atomic_fetch_add(&taken, 1)) < s->count;)
            run_strand(s, number, &known, work, state);
    }
}
