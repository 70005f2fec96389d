/* A solve: runs the method's cycles, and judges each by the true residual of what it proposes. */

#include "solvers/drive_steps.h"
#include "solvers/solver.h"

enum {
    /* Cycles in a row that leave the best residual standing, after which the solve gives up. */
    MOST_FRUITLESS_CYCLES = 10,
    /* Leaves 2^exponent and its inverse finite. */
    LARGEST_EXPONENT = 1000
};

/* A cycle is fruitless unless it takes the best residual below this share. */
#define PROGRESS (1 - 1e-8)
/* After each cycle whose estimate was too good, the next aims this much lower. */
#define TIGHTER 0.8

typedef struct {
    pm_job job;
    pm_solver *solver;
    const scalar *b;
    scalar *x;
    double tolerance;
    double aim;  /* the estimate at which a cycle stops */
    double best; /* of the true residuals */
    int fruitless_cycles;
    bool interrupted;
    pumice_report report;
} solve;

/* Gives the norm of `other`, and returns that of x. One pass for both saves a wait. */
static double norms(solve *s, const scalar *x, const scalar *other, double *other_norm)
{
    double total[PAIR_SUMS];
    pm_reduce(&s->job, &two_norms, s->solver->system.cycle.rows, &(vector_pair){x, other}, total);
    *other_norm = read_norm(total + NORM_SUMS);
    return read_norm(total);
}

/* Leaves b - Ax in the cycle's residual vector, and returns its norm, or NaN unless x is finite. */
static double true_residual(solve *s, const scalar *x)
{
    const pm_system *system = &s->solver->system;
    scalar *r = cycle_vector(&system->cycle, RESIDUAL);
    double norm = 0;
    system->A->residual(&s->job, system->A, &(pm_residual){s->b, x, r});
    s->report.products++;
    return isfinite(norms(s, x, r, &norm)) ? norm : NAN;
}

static void read_progress(solve *s, cycle_progress *progress)
{
    double total[PROGRESS_SUMS];
    pm_reduce(&s->job, &get_progress, 1,
              &(progress_access){.stored = s->solver->system.cycle.progress}, total);
    if (s->job.status)
        return;
    progress->outcome = (int)total[OUTCOME];
    progress->iterations = (int)total[ITERATIONS];
    progress->estimate = total[ESTIMATE];
}

static void consult_monitor(solve *s)
{
    const pm_solver *solver = s->solver;
    if (solver->monitor && !s->job.status && s->report.iterations % solver->monitor_interval == 0)
        s->interrupted =
            solver->monitor(solver->monitor_context, s->report.iterations,
                            s->report.b_norm > 0 ? s->report.estimate / s->report.b_norm : 0) != 0;
}

static int iterations_ahead(const solve *s, const cycle_progress *progress)
{
    const pm_solver *solver = s->solver;
    pm_index ahead = solver->settings.maxiter - s->report.iterations;
    if (solver->method->restarts)
        ahead = pm_min(ahead, solver->system.cycle.restart - progress->iterations);
    if (solver->monitor)
        ahead = pm_min(ahead,
                       solver->monitor_interval - s->report.iterations % solver->monitor_interval);
    return progress->outcome != CYCLE_RUNNING || s->interrupted || s->job.status ? 0 : (int)ahead;
}

/* Leaves the proposed x in the spare vector. */
static cycle_outcome run_cycle(solve *s)
{
    pm_job *job = &s->job;
    pm_solver *solver = s->solver;
    const pm_cycle *cycle = &solver->system.cycle;
    double unit = ldexp(
        1, (int)pm_max(-LARGEST_EXPONENT, pm_min(ilogb(s->report.residual), LARGEST_EXPONENT)));
    double start = s->report.residual / unit;
    /* A recurrence means nothing once it is past the precision of its start, up or down. */
    cycle_progress progress = {CYCLE_RUNNING, 0, start, fmax(s->aim / unit, REAL_EPSILON * start),
                               start / REAL_EPSILON};
    pm_run(job, &set_progress, 1, &(progress_access){cycle->progress, progress});
    pm_run(job, &open_cycle, cycle->rows, &(rescaling){*cycle, 1 / unit, NULL});
    solver->method->begin(job, cycle);
    for (int ahead; (ahead = iterations_ahead(s, &progress)) > 0;) {
        int before = progress.iterations;
        pm_repeat(job, &solver->loop, before, ahead);
        read_progress(s, &progress);
        *cycle->stop_flag = 0;
        s->report.iterations += progress.iterations - before;
        s->report.products += (progress.iterations - before) * solver->method->products;
        s->report.estimate = progress.estimate * unit;
        if (progress.iterations > before)
            consult_monitor(s);
    }
    solver->method->end(job, cycle);
    pm_run(job, &propose, cycle->rows, &(rescaling){*cycle, unit, s->x});
    return progress.outcome;
}

/* Runs a cycle and takes its x if that is sound. False, with the reason set, if it is the last. */
static bool improve(solve *s)
{
    pumice_report *report = &s->report;
    const pm_cycle *cycle = &s->solver->system.cycle;
    const scalar *proposal = cycle_vector(cycle, SPARE);
    cycle_outcome outcome = run_cycle(s);
    double residual = true_residual(s, proposal);
    bool is_sound = outcome != CYCLE_DIVERGED && isfinite(residual);
    /* CG's residual may rise on the way, but one that rises against the estimate is rounding. */
    bool is_noise = residual > report->residual && report->estimate < report->residual;
    if (is_sound && !is_noise) {
        pm_copy(&s->job, s->x, proposal, cycle->rows * sizeof *proposal);
        report->residual = residual;
    }
    s->fruitless_cycles = residual < PROGRESS * s->best ? 0 : s->fruitless_cycles + 1;
    s->best = fmin(s->best, residual);
    if (outcome == CYCLE_ON_TARGET && report->estimate <= s->aim)
        s->aim *= TIGHTER;

    if (report->residual <= s->tolerance)
        report->reason = PUMICE_CONVERGED;
    else if (!is_sound)
        report->reason = PUMICE_DIVERGED;
    else if (outcome == CYCLE_ZERO_CURVATURE)
        report->reason = PUMICE_ZERO_CURVATURE;
    else if (s->interrupted)
        report->reason = PUMICE_STOPPED_BY_MONITOR;
    else if (report->iterations == s->solver->settings.maxiter)
        report->reason = PUMICE_ITERATION_LIMIT;
    else if (is_noise || s->fruitless_cycles == MOST_FRUITLESS_CYCLES)
        report->reason = outcome == CYCLE_BROKE_DOWN ? PUMICE_BREAKDOWN : PUMICE_STAGNATED;
    else
        return !s->job.status;
    return false;
}

static void measure_start(solve *s)
{
    pm_job *job = &s->job;
    const pm_cycle *cycle = &s->solver->system.cycle;
    double x_norm = norms(s, s->x, s->b, &s->report.b_norm);
    if (!isfinite(s->report.b_norm) || !isfinite(x_norm))
        pm_job_fail(job, MAGMA_ERR_NAN, "%s holds a NaN or Inf, or its norm overflows",
                    isfinite(s->report.b_norm) ? "the guess in x" : "b");
    if (s->report.b_norm > 0 && s->report.b_norm < REAL_MIN * sqrt((double)cycle->rows))
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "b is so small that residuals would underflow: scale it up");
    if (x_norm == 0)
        pm_copy(job, cycle_vector(cycle, RESIDUAL), s->b, cycle->rows * sizeof *s->b);
    s->best = x_norm == 0 ? s->report.b_norm : true_residual(s, s->x);
    if (!isfinite(s->best))
        pm_job_fail(job, MAGMA_ERR_NAN, "the residual of the guess in x overflows");
    s->report.initial_residual = s->report.residual = s->report.estimate = s->best;
    s->aim = s->tolerance =
        fmax(s->solver->settings.rtol * s->report.b_norm, s->solver->settings.atol);
}

static void run(solve *s)
{
    measure_start(s);
    consult_monitor(s);
    if (s->report.b_norm == 0) {
        pm_fill_bytes(&s->job, s->x, 0, s->solver->system.cycle.rows * sizeof *s->x);
        s->report.residual = s->report.estimate = 0;
    }
    if (s->report.residual <= s->tolerance)
        s->report.reason = PUMICE_CONVERGED;
    else
        while (!s->job.status && improve(s))
            ;
    s->report.relative_residual = s->report.b_norm > 0 ? s->report.residual / s->report.b_norm : 0;
    if (pm_wait(&s->job))
        s->report.reason = PUMICE_FAILED;
}

static magma_int_t verdict(const solve *s)
{
    static const char *const causes[] = {
        [PUMICE_ITERATION_LIMIT] = "reached maxiter",
        [PUMICE_STAGNATED] = "stagnated",
        [PUMICE_BREAKDOWN] = "broke down",
        [PUMICE_ZERO_CURVATURE] = "met p'Ap = 0, so the matrix is not definite,",
        [PUMICE_DIVERGED] = "diverged",
        [PUMICE_STOPPED_BY_MONITOR] = "was stopped by the monitor",
    };
    const pumice_report *report = &s->report;
    pumice_reason reason = report->reason;
    if (reason == PUMICE_CONVERGED || reason == PUMICE_FAILED)
        return s->job.status;
    bool ran_its_course = reason == PUMICE_ITERATION_LIMIT || reason == PUMICE_STAGNATED;
    magma_int_t code = reason == PUMICE_ZERO_CURVATURE       ? MAGMA_NONSPD
                       : reason == PUMICE_STOPPED_BY_MONITOR ? MAGMA_NOTCONVERGED
                       : ran_its_course && report->residual < report->initial_residual
                           ? MAGMA_SLOW_CONVERGENCE
                           : MAGMA_DIVERGENCE;
    return pm_fail(
        code, "%s %s after %d iterations; the relative residual is %.3g, and %.3g was asked for",
        s->solver->method->name, causes[reason], report->iterations, report->relative_residual,
        s->tolerance / s->report.b_norm);
}

static void take_operands(solve *s, const pm_matrix *b, const pm_matrix *x)
{
    const pm_solver *solver = s->solver;
    pm_index rows = solver->system.cycle.rows;
    if (!solver->system.A)
        pm_job_fail(&s->job, MAGMA_ERR_UNALLOCATED,
                    "the solver has no matrix, since its last update failed");
    PM(check_pointer)(&s->job, x, "x");
    if (s->job.status)
        return;
    s->b = PM(vector_view)(&s->job, b, "b", solver->location, rows);
    s->x = PM(vector_view)(&s->job, x, "x", solver->location, rows);
    if (!s->job.status && (uintptr_t)s->x < (uintptr_t)(s->b + rows) &&
        (uintptr_t)s->b < (uintptr_t)(s->x + rows))
        pm_job_fail(&s->job, MAGMA_ERR_INVALID_PTR,
                    "b and x share memory, but the true residual needs b to the end");
}

static void describe_solver(const pm_solver *solver, pumice_report *report)
{
    const pm_cycle *cycle = &solver->system.cycle;
    report->setup_seconds = solver->setup_seconds;
    report->packing = solver->system.A->form;
    report->matrix_bytes = solver->system.A->bytes;
    report->work_bytes = (solver->method->vectors(cycle->restart) * cycle->stride +
                          (solver->factors ? cycle->rows : 0)) *
                         sizeof(scalar);
}

magma_int_t PUMICE(solve)(pm_solver *solver, pm_matrix b, pm_matrix *x, pumice_report *report)
{
    solve s = {.solver = solver, .report = {.reason = PUMICE_FAILED, .packing = ""}};
    if (solver) {
        s.job = pm_job_at(solver->location, solver->queue);
        take_operands(&s, &b, x);
    } else {
        pm_job_fail(&s.job, MAGMA_ERR_INVALID_PTR, "the solver is NULL");
    }
    if (solver && !pm_wait(&s.job)) {
        double start = magma_wtime();
        /* On the CPU the flag is the calling thread's, which need not be the creator. */
        solver->system.cycle.stop_flag = pm_stop_flag(&s.job);
        run(&s);
        s.report.solve_seconds = magma_wtime() - start;
        describe_solver(solver, &s.report);
    }
    if (report)
        *report = s.report;
    return verdict(&s);
}
