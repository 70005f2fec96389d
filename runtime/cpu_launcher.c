/* Runs steps on OpenMP threads.
 *
 * The rows are cut into chunks whose number depends on the work alone, and the chunks' results are
 * combined in order. So any number of threads gives the same bits. */
#include "runtime/backend.h"

#include <omp.h>

enum {
    MOST_CHUNKS = 256,
    LEAST_CHUNK_WORK = 2048,
    /* Chunks start on a cache line, and hold whole slices of a packed matrix. */
    CHUNK_ALIGNMENT = 32,
    /* Results for all chunks and columns of one pass; they lie on the stack. */
    RESULT_ROOM = 4096,
    LEAST_ROOM_FOR_CHUNKS = 64,
    /* A backward sweep takes this many stretches in reverse, each forward for the prefetcher. */
    STRETCHES = 16,
    FORK_WORK = 4096,
    FORK_WORK_PER_THREAD = 1024
};

typedef struct {
    const pm_step *step;
    const void *state;
    pm_index count;
    int chunks;
    int first_column, columns;
    bool backward;
    double *results; /* [column][chunk][result] */
} sweep;

static pm_index chunk_start(const sweep *s, int chunk)
{
    pm_index units = pm_ceil_div(s->count, CHUNK_ALIGNMENT);
    return pm_min(units * chunk / s->chunks * CHUNK_ALIGNMENT, s->count);
}

static double *results_of(const sweep *s, int column, int chunk)
{
    return s->results + ((size_t)column * s->chunks + chunk) * (s->step->sums + s->step->maxima);
}

static void run_share(const sweep *s, int thread, int threads)
{
    int first = s->chunks * thread / threads;
    int share = s->chunks * (thread + 1) / threads - first;
    for (int k = 0; k < STRETCHES; k++) {
        int stretch = s->backward ? STRETCHES - 1 - k : k;
        int last = first + share * (stretch + 1) / STRETCHES;
        for (int chunk = first + share * stretch / STRETCHES; chunk < last; chunk++)
            for (int column = 0; column < s->columns; column++)
                s->step->span(s->state, s->first_column + column, chunk_start(s, chunk),
                              chunk_start(s, chunk + 1), results_of(s, column, chunk));
    }
}

static void finish_column(const pm_job *job, const sweep *s, int column, double *total)
{
    const pm_step *step = s->step;
    double *sum = results_of(s, column, 0);
    for (int chunk = 1; chunk < s->chunks; chunk++)
        pm_combine(sum, results_of(s, column, chunk), step->sums, step->maxima);
    if (job->ranks)
        total = pm_shared_totals(job) + (size_t)(s->first_column + column) * step->sums;
    else if (step->finish)
        step->finish(s->state, s->first_column + column, sum);
    if (total)
        memcpy(total, sum, (size_t)(step->sums + step->maxima) * sizeof *total);
}

void pm_cpu_run(pm_job *job, const pm_step *step, pm_index count, int columns, const void *state,
                double *total)
{
    double results[RESULT_ROOM];
    int width = step->sums + step->maxima;
    int columns_a_pass = width ? RESULT_ROOM / LEAST_ROOM_FOR_CHUNKS / width : columns;
    sweep s = {step, state, count, .backward = job->backward, .results = results};
    for (; s.first_column < columns; s.first_column += s.columns) {
        s.columns = (int)pm_min(columns - s.first_column, columns_a_pass);
        pm_index work = count * step->row_cost * s.columns;
        pm_index most = pm_min(work / LEAST_CHUNK_WORK, count / CHUNK_ALIGNMENT);
        most = pm_min(most,
                      width ? pm_min(MOST_CHUNKS, RESULT_ROOM / (width * s.columns)) : MOST_CHUNKS);
        s.chunks = 1;
        while (2 * (pm_index)s.chunks <= most)
            s.chunks *= 2;
        /* A skipped step writes no results. */
        memset(results, 0, (size_t)width * s.columns * s.chunks * sizeof *results);

        /* All threads or one: a change in the size of the team makes OpenMP restart threads. */
        if (s.chunks > 1 &&
            work >= FORK_WORK + (pm_index)FORK_WORK_PER_THREAD * omp_get_max_threads()) {
#pragma omp parallel
            run_share(&s, omp_get_thread_num(), omp_get_num_threads());
        } else {
            run_share(&s, 0, 1);
        }
        for (int column = 0; width && column < s.columns; column++)
            finish_column(job, &s, column, total);
    }
}

void pm_cpu_finish(pm_job *job, const pm_step *step, int columns, const void *state)
{
    for (int column = 0; step->finish && column < columns; column++)
        step->finish(state, column, pm_shared_totals(job) + (size_t)column * step->sums);
}
