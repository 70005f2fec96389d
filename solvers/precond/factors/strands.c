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
    SPINS_BEFORE_YIELDING = 1 << 10,
    MOST_SLOW_YIELDS = 3
};

#define LEAST_SPEED_UP 1.7
#define SLOW_YIELD_SECONDS 1e-4

/* The last rows that it needs from the strand before its own, and from earlier ones; or -1. */
typedef struct {
    int near, far;
} chunk;

typedef struct {
    int first_row, first_chunk;
} strand;

typedef struct {
    _Alignas(64) atomic_int done; /* all of the strand's rows before this */
} progress;

struct pm_strands {
    int rows, chunk_rows, count, useful_threads;
    bool reversed;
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

static int chunk_holding(const pm_strands *s, int row)
{
    const strand *found = s->strands;
    for (int left = s->count; left > 1; left -= left / 2)
        found += found[left / 2].first_row <= row ? left / 2 : 0;
    return found->first_chunk + (row - found->first_row) / s->chunk_rows;
}

/* Plays the run through with unlimited threads, in the time of a chunk. A wait costs one more. */
static int count_useful_threads(pm_job *job, const pm_strands *s)
{
    int chunks = s->strands[s->count].first_chunk;
    int *finished = pm_allocate(job, chunks, 2 * sizeof *finished);
    if (!finished)
        return 1;
    int *all_finished = finished + chunks;
    int last = 1;
    for (int k = 0, number = 0; k < chunks; k++) {
        chunk needs = s->chunks[k];
        number += k == s->strands[number + 1].first_chunk;
        pm_index start = k > s->strands[number].first_chunk ? finished[k - 1] : 0;
        if (needs.near >= 0)
            start = pm_max(start, finished[chunk_holding(s, needs.near)] + 1);
        if (needs.far >= 0)
            start = pm_max(start, all_finished[chunk_holding(s, needs.far)] + 1);
        finished[k] = (int)start + 1;
        all_finished[k] = last = (int)pm_max(last, finished[k]);
    }
    pm_release(job, finished);
    double speed_up = (double)chunks / last;
    /* Threads beyond the cores would only keep the others waiting. */
    return speed_up < LEAST_SPEED_UP ? 1 : (int)fmin(ceil(2 * speed_up), omp_get_num_procs());
}

pm_strands *pm_plan_strands(pm_job *job, const pm_dependencies *needs, bool reversed)
{
    pm_strands *s = pm_allocate_host(job, sizeof *s);
    if (!s)
        return NULL;
    pm_index work = (pm_index)needs->rows + needs->start[needs->rows];
    s->rows = needs->rows;
    s->reversed = reversed;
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
    s->useful_threads = count_useful_threads(job, s);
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

/* One thread's view of a run. */
typedef struct {
    pm_strands *strands;
    pm_chunk_work *work;
    const void *state;
    atomic_bool *abandoned;
    int slow_yields;
    /* All rows before this one, which is in or ends that strand, are done. */
    int known_row, known_strand;
} worker;

/* A yield that takes long shows that the core is shared, and then each wait may cost a time slice.
 */
static void give_way(worker *w)
{
    double start = omp_get_wtime();
    sched_yield();
    if (omp_get_wtime() - start > SLOW_YIELD_SECONDS && ++w->slow_yields == MOST_SLOW_YIELDS)
        atomic_store(w->abandoned, true);
}

/* How far the strand has come once it is past `row`, or -1 if the run is abandoned. */
static int await_row(worker *w, int number, int row)
{
    for (int spins = 0; !atomic_load_explicit(w->abandoned, memory_order_relaxed);) {
        int done = atomic_load_explicit(&w->strands->progress[number].done, memory_order_acquire);
        if (done > row)
            return done;
        if (spins < SPINS_BEFORE_YIELDING)
            spins++;
        else
            give_way(w);
#ifdef __x86_64__
        __builtin_ia32_pause();
#endif
    }
    return -1;
}

static bool await_all_up_to(worker *w, int row)
{
    while (w->known_row <= row) {
        int end = w->strands->strands[w->known_strand + 1].first_row;
        w->known_row = await_row(w, w->known_strand, (int)pm_min(row, end - 1));
        if (w->known_row < 0)
            return false;
        w->known_strand += w->known_row == end;
    }
    return true;
}

/* Chunks `first` to `end` - 1 of a strand; false if the run is abandoned. */
static bool run_part(worker *w, int number, int first, int end)
{
    pm_strands *s = w->strands;
    const strand *own = s->strands + number;
    int row = own->first_row + first * s->chunk_rows;
    int done_before = 0;
    if (first > 0 && await_row(w, number, row - 1) < 0)
        return false;
    for (int k = first; k < end; k++) {
        chunk needs = s->chunks[own->first_chunk + k];
        if (needs.near >= done_before)
            done_before = await_row(w, number - 1, needs.near);
        if (done_before < 0 || !await_all_up_to(w, needs.far))
            return false;
        int last = (int)pm_min((pm_index)row + s->chunk_rows, own[1].first_row);
        w->work(w->state, row, last);
        atomic_store_explicit(&s->progress[number].done, last, memory_order_release);
        row = last;
    }
    return true;
}

/* A thread has the same part of each strand, so most of the rows that it needs are its own. Strands
 * with too few chunks for that take the threads in turn. */
static void run_parts(worker *w, int thread, int threads)
{
    const pm_strands *s = w->strands;
    for (int number = 0; number < s->count; number++) {
        pm_index before = s->strands[number].first_chunk;
        pm_index chunks = s->strands[number + 1].first_chunk - before;
        pm_index parts = pm_min(chunks, threads);
        pm_index part = chunks < threads ? (thread + threads - before % threads) % threads
                        : s->reversed    ? threads - 1 - thread
                                         : thread;
        if (part < parts &&
            !run_part(w, number, (int)(chunks * part / parts), (int)(chunks * (part + 1) / parts)))
            return;
    }
}

void pm_run_strands(pm_strands *s, pm_chunk_work *work, const void *state)
{
    int most = s->useful_threads;
    if (most < 2 || omp_get_max_threads() < 2) {
        work(state, 0, s->rows);
        return;
    }
    _Alignas(64) atomic_bool abandoned = false;
    for (int number = 0; number < s->count; number++)
        atomic_init(&s->progress[number].done, s->strands[number].first_row);
#pragma omp parallel
    if (omp_get_thread_num() < most)
        run_parts(&(worker){s, work, state, .abandoned = &abandoned}, omp_get_thread_num(),
                  (int)pm_min(omp_get_num_threads(), most));
    for (int number = 0; abandoned && number < s->count; number++)
        if (s->progress[number].done < s->strands[number + 1].first_row)
            work(state, s->progress[number].done, s->strands[number + 1].first_row);
}
