/* LOBPCG (Knyazev, SIAM J. Sci. Comput. 23, 2001). Each iteration takes the lowest Ritz pairs of
 * S = [X P W]: the present vectors, their last steps and their preconditioned residuals. A pair
 * that has converged keeps its column of X, and has none in P and W.
 *
 * AS, S'S and S'AS are computed afresh each time. Recurrences would save products, but carry along
 * errors of the size of ||A||, which drown small eigenvalues. */
#include "solvers/eigen/lobpcg.h"

#include "dense/auxiliary/auxiliary.h"
#include "dense/blas_room.h"
#include "solvers/eigen/ritz.h"

#include <stdlib.h>

enum { MOST_MENDINGS = 4, LEAST_PATIENCE = 25 };

typedef struct {
    pm_job *job;
    const pm_hermitian *A;
    pm_pairs pairs;
    pm_subspace small;
    pm_view S, T;   /* room for three blocks each; T holds AS, the residuals, or the next S */
    int directions; /* the columns of P */
    int *active, active_count;
    int *running; /* a zero in the job's memory */
    pumice_report report;
} iteration;

static void allocate(iteration *it)
{
    pm_job *job = it->job;
    int n = it->A->source.csr.rows;
    size_t m = it->pairs.count;
    pm_index stride = pm_padded_length(n);
    if (stride > INT32_MAX || 3 * m > INT32_MAX)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT, "the blocks of vectors are too large for BLAS");
    it->S = it->T = pm_view_of(NULL, n, (int)(3 * m), (int)stride);
    it->S.data = pm_allocate(job, 3 * m * stride, sizeof(scalar));
    it->T.data = pm_allocate(job, 3 * m * stride, sizeof(scalar));
    it->running = pm_allocate(job, 1, sizeof *it->running);
    pm_fill_bytes(job, it->running, 0, sizeof *it->running);
    it->active = pm_allocate_host(job, m * sizeof *it->active);
    it->small = (pm_subspace){pm_job_at(Magma_CPU, job->queue), .epsilon = REAL_EPSILON};
    wide *matrices = pm_allocate_host(job, 4 * sizeof(wide) * 9 * m * m);
    double *numbers = pm_allocate_host(job, 7 * m * sizeof *numbers);
    it->small.G = matrices;
    it->pairs.values = numbers;
    if (job->status)
        return;
    it->small.H = matrices + 9 * m * m;
    it->small.C = matrices + 18 * m * m;
    it->small.work = matrices + 27 * m * m;
    it->pairs.residuals = numbers + m;
    it->pairs.tolerances = numbers + 2 * m;
    it->pairs.blurs = numbers + 3 * m;
    it->small.values = numbers + 4 * m;
    it->report.work_bytes = 6 * m * stride * sizeof(scalar);
}

static void release(iteration *it)
{
    pm_release(it->job, it->S.data);
    pm_release(it->job, it->T.data);
    pm_release(it->job, it->running);
    free(it->active);
    free(it->small.G);
    free(it->pairs.values);
}

static void copy_block(pm_job *job, pm_view to, pm_view from)
{
    if (!job->status && from.columns > 0)
        PM(copy_entries)(job, MagmaFull, from.rows, from.columns, single(from.data, from.ld),
                         single(to.data, to.ld), 1);
}

/* Columns `first` to end - 1 of T = AS. */
static void multiply(iteration *it, int first, int end)
{
    it->report.products += end - first;
    while (first < end) {
        pm_product products[PM_MOST_PRODUCTS];
        int count = 0;
        for (; count < PM_MOST_PRODUCTS && first < end; first++)
            products[count++] = (pm_product){column_of(it->S, first), column_of(it->T, first),
                                             .stopped = it->running};
        PM(multiply_all)(it->job, it->A->packed, products, count);
    }
}

/* Makes the columns of S that are not fixed independent, and finds S'S. */
static void mend_basis(iteration *it)
{
    pm_subspace *small = &it->small;
    int fixed = small->fixed;
    for (int pass = 0; !it->job->status; pass++) {
        pm_view S = columns_of(it->S, 0, small->order);
        PM(gram)(it->job, S, S, small->G);
        int threads = pm_begin_one_blas_thread();
        int kept = it->job->status ? -1 : PM_WIDE(mend_basis)(small, pass > 0);
        pm_end_one_blas_thread(threads);
        if (kept < 0)
            return;
        kept = pass < MOST_MENDINGS ? kept : 0;
        PM(combine)(it->job, S, small->C, columns_of(it->T, fixed, kept));
        copy_block(it->job, columns_of(it->S, fixed, kept), columns_of(it->T, fixed, kept));
        small->order = fixed + kept;
    }
}

/* The next X and P, from the `order` columns of S. For the first `fixed`, T holds AS already. False
 * if numbers overflow, and X then stays. */
static bool rayleigh_ritz(iteration *it, int fixed, int order)
{
    pm_subspace *small = &it->small;
    int m = it->pairs.count;
    small->order = order;
    small->fixed = fixed;
    mend_basis(it);
    multiply(it, fixed, small->order);
    pm_view S = columns_of(it->S, 0, small->order);
    PM(gram)(it->job, S, columns_of(it->T, 0, small->order), small->H);
    it->directions = (int)pm_min(it->active_count, small->order - m);
    int threads = pm_begin_one_blas_thread();
    bool sound = !it->job->status && small->order >= m && PM_WIDE(ritz_pairs)(small, m);
    if (sound)
        PM_WIDE(ritz_directions)(small, m, it->active, it->directions);
    pm_end_one_blas_thread(threads);
    if (!it->job->status)
        it->job->status = small->host.status;
    if (!sound)
        return false;
    memcpy(it->pairs.values, small->values, m * sizeof *small->values);
    PM(combine)(it->job, S, small->C, columns_of(it->T, 0, m + it->directions));
    S = it->S;
    it->S = it->T;
    it->T = S;
    return true;
}

/* Random vectors join the caller's, which may be dependent or lack the lowest eigenvectors. If S
 * has room for the whole space, this is a dense solve. */
static void start(iteration *it, pm_view given)
{
    pm_job *job = it->job;
    int n = given.rows;
    int m = it->pairs.count;
    int order = n <= 3 * m ? n : m + given.columns;
    if (order == n) {
        PM(set_entries)(job, MagmaFull, n, n, 0, 1, single(it->S.data, it->S.ld), 1);
    } else {
        pm_matrix random = {0};
        job->status =
            MAGMA(vinit_rand)(&random, job->on_gpu ? Magma_DEV : Magma_CPU, n, m, job->queue);
        copy_block(job, it->S, given);
        copy_block(job, columns_of(it->S, given.columns, m), pm_view_of(random.val, n, m, n));
        PM(normalise_columns)(job, columns_of(it->S, 0, order));
        pm_wait(job);
        PM(discard)(&random);
    }
    if (!rayleigh_ritz(it, 0, order))
        pm_job_fail(job, MAGMA_ERR_NAN, "the products with A overflow");
}

/* Leaves the residuals in T's second block. Plain products round as much as the tolerance may
 * allow, so only exact ones can end the iteration; they leave no AX. */
static double measure(iteration *it, bool exactly)
{
    int m = it->pairs.count;
    const pm_operator *A = it->A->packed;
    scalar *zeros = column_of(it->T, 2 * m);
    if (exactly) {
        pm_fill_bytes(it->job, zeros, 0, it->T.rows * sizeof *zeros);
        for (int j = 0; j < m; j++, it->report.products++)
            A->residual(it->job, A,
                        &(pm_residual){zeros, column_of(it->S, j), column_of(it->T, j)});
    } else {
        multiply(it, 0, m);
    }
    PM(measure_pairs)(it->job, it->A, it->S, it->T, exactly ? -1 : 1, columns_of(it->T, m, m),
                      &it->pairs);
    it->report.residual = 0;
    for (int j = 0; j < it->pairs.wanted; j++)
        it->report.residual = pm_larger(it->report.residual, it->pairs.residuals[j]);
    double size = fmax(fabs(it->pairs.values[0]), fabs(it->pairs.values[it->pairs.wanted - 1]));
    it->report.relative_residual = size > 0 ? it->report.residual / size : 0;
    return PM(shortfall)(&it->pairs);
}

static bool is_confirmed(iteration *it)
{
    if (measure(it, true) == 0)
        return true;
    multiply(it, 0, it->pairs.count);
    return false;
}

static bool advance(iteration *it, const pm_shifting *M)
{
    int m = it->pairs.count;
    int first = m + it->directions;
    it->active_count = 0;
    for (int j = 0; j < m; j++) {
        /* The margin spares a second exact measurement. */
        if (it->pairs.residuals[j] <= 0.8 * it->pairs.tolerances[j])
            continue;
        PM(apply_shifting)(it->job, M, it->S.rows,
                           &(pm_product){column_of(it->T, m + j),
                                         column_of(it->S, first + it->active_count),
                                         .stopped = it->running});
        it->active[it->active_count++] = j;
    }
    PM(normalise_columns)(it->job, columns_of(it->S, first, it->active_count));
    return rayleigh_ritz(it, m, first + it->active_count);
}

typedef struct {
    double shortfall, sum; /* the least so far; the sum is of the wanted values */
    int iteration;         /* at which either last fell */
} best_so_far;

static bool has_stalled(best_so_far *best, const iteration *it, double shortfall)
{
    double sum = 0;
    double blur = 0;
    for (int j = 0; j < it->pairs.wanted; j++) {
        sum += it->pairs.values[j];
        blur += it->pairs.blurs[j];
    }
    if (shortfall < best->shortfall - 0.1 || sum < best->sum - blur)
        *best = (best_so_far){fmin(shortfall, best->shortfall), fmin(sum, best->sum),
                              it->report.iterations};
    return it->report.iterations - best->iteration > LEAST_PATIENCE + best->iteration / 2;
}

static void record(const MAGMA(_solver_par) *par, const pumice_report *report, double start)
{
    if (par->verbose <= 0 || !par->res_vec || !par->timing || report->iterations % par->verbose)
        return;
    int entry = report->iterations / par->verbose;
    if (entry < par->history_length) {
        par->res_vec[entry] = report->residual;
        par->timing[entry] = magma_wtime() - start;
    }
}

static pumice_reason iterate(iteration *it, pm_eigenproblem *problem)
{
    double start = magma_wtime();
    best_so_far best = {INFINITY, INFINITY, 0};
    pm_shifting *M = &problem->preconditioner;
    for (int *k = &it->report.iterations; !it->job->status; ++*k) {
        double shortfall = measure(it, false);
        it->report.initial_residual = *k ? it->report.initial_residual : it->report.residual;
        record(problem->par, &it->report, start);
        if (shortfall == 0 && is_confirmed(it))
            return PUMICE_CONVERGED;
        if (problem->monitor && !it->job->status &&
            problem->monitor(problem->context, *k, it->report.relative_residual))
            return PUMICE_STOPPED_BY_MONITOR;
        if (*k == problem->par->maxiter)
            return PUMICE_ITERATION_LIMIT;
        bool stalled = has_stalled(&best, it, shortfall);
        bool renewed = PM(review_shifting)(it->job, M, it->A, &it->pairs, *k, stalled);
        if (stalled && !renewed && it->pairs.stalled)
            return PUMICE_STAGNATED;
        it->pairs.stalled = it->pairs.stalled || (stalled && !renewed);
        best.iteration = stalled || renewed ? *k : best.iteration;
        if (!advance(it, M))
            return PUMICE_BREAKDOWN;
    }
    return PUMICE_FAILED;
}

static void deliver(const iteration *it, const pm_eigenproblem *problem)
{
    copy_block(it->job, problem->vectors, columns_of(it->S, 0, it->pairs.wanted));
    if (pm_wait(it->job))
        return;
    for (int j = 0; j < it->pairs.wanted; j++) {
        problem->values[j] = (real)it->pairs.values[j];
        if (problem->residuals)
            problem->residuals[j] = it->pairs.residuals[j];
    }
}

pumice_report PM(lobpcg)(pm_job *job, const pm_hermitian *A, pm_eigenproblem *problem)
{
    int wanted = problem->vectors.columns;
    int count = pm_block_width(wanted, A->source.csr.rows);
    iteration it = {job, A, .pairs = {wanted, count, problem->par->rtol, .atol = problem->atol}};
    pm_need_blas_buffer(job);
    allocate(&it);
    if (!job->status)
        start(&it, problem->vectors);
    if (!job->status) {
        it.report.reason = iterate(&it, problem);
        if (it.report.reason != PUMICE_CONVERGED)
            measure(&it, true);
        deliver(&it, problem);
        problem->is_too_fine = it.pairs.is_too_fine;
    }
    release(&it);
    return it.report;
}
