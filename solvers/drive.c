/* Runs a method's cycles, and judges each by the true residual of what it proposes. */
#include "solvers/drive_steps.h"
#include "solvers/stretch.h"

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

/* Gives the norm of `other`, and returns that of x. One pass for both saves a wait. */
static double norms(solve *s, const scalar *x, const scalar *other, double *other_norm)
{
    if (s->is_least_squares) {
        *other_norm = PM(norm)(s->job, s->solver->rows, other, 1);
        return PM(norm)(s->job, s->solver->columns, x, 1);
    }
    double total[PAIR_SUMS];
    pm_reduce(s->job, &two_norms, s->solver->rows, &(vector_pair){x, other}, total);
    *other_norm = read_norm(total + NORM_SUMS);
    return read_norm(total);
}

/* Leaves b - Ax in the cycle's residual vector, and returns its norm, or NaN unless x is finite. */
static double true_residual(solve *s, course *c, const scalar *x)
{
    const pm_operator *A = s->solver->A;
    scalar *r = cycle_vector(c->cycle, RESIDUAL);
    double norm = 0;
    A->residual(s->job, A, &(pm_residual){c->side->b, x, r});
    c->report->products++;
    return isfinite(norms(s, x, r, &norm)) ? norm : NAN;
}

/* ||A'r|| / (||A|| ||r||) for the cycle's r, whose norm is given. It uses up the correction and
 * the vector after the spare one. */
static double normal_residual(solve *s, course *c, double norm)
{
    const pm_solver *solver = s->solver;
    scalar *unit_r = cycle_vector(c->cycle, SPARE + 1);
    scalar *product = cycle_vector(c->cycle, CORRECTION);
    if (!s->is_least_squares || !(norm > 0))
        return 0;
    double factor = 1 / fmax(norm, DBL_MIN);
    pm_fill_bytes(s->job, c->cycle->progress, 0, sizeof *c->cycle->progress);
    pm_run(s->job, &rescale, solver->rows,
           &(power_step){cycle_vector(c->cycle, RESIDUAL), unit_r, factor});
    solver->adjoint->multiply(
        s->job, solver->adjoint,
        &(pm_product){unit_r, product, .stopped = &c->cycle->progress->outcome});
    c->report->products++;
    /* This too is at most ||A||, and stands in where the power method found nothing. */
    double gain = PM(norm)(s->job, solver->columns, product, 1) / (norm * factor);
    return gain == 0 ? 0 : gain / fmax(solver->norm, gain);
}

static bool is_solved(const solve *s, const course *c)
{
    return c->report->residual <= c->tolerance ||
           (s->is_least_squares && c->report->normal_residual <= s->solver->settings.rtol);
}

/* Puts the unfinished courses' cycles into the system. */
static const pm_system *gather(solve *s)
{
    pm_system *system = &s->solver->system;
    system->count = 0;
    for (const course *c = s->courses; c < s->courses + s->count; c++)
        if (!c->is_done)
            system->cycles[system->count++] = *c->cycle;
    return system;
}

static void open_course(solve *s, course *c)
{
    const pm_solver *solver = s->solver;
    double residual = c->report->residual;
    c->unit = ldexp(1, (int)pm_max(-LARGEST_EXPONENT, pm_min(ilogb(residual), LARGEST_EXPONENT)));
    double start = residual / c->unit;
    /* A recurrence means nothing once it is past the precision of its start, up or down. */
    c->progress = (cycle_progress){
        CYCLE_RUNNING,
        0,
        start,
        fmax(c->strictness * c->tolerance / c->unit, REAL_EPSILON * start),
        start / REAL_EPSILON,
        s->is_least_squares
            ? fmax(c->strictness * solver->settings.rtol, REAL_EPSILON) * solver->norm
            : 0};
    pm_run(s->job, &set_progress, 1, &(progress_access){c->cycle->progress, c->progress});
    pm_run(s->job, &open_cycle, solver->rows, &(rescaling){*c->cycle, 1 / c->unit, NULL});
    if (solver->columns > solver->rows)
        pm_fill_bytes(s->job, cycle_vector(c->cycle, CORRECTION), 0,
                      solver->columns * sizeof(scalar));
}

/* Notes it if rounding the proposed x to the working precision explains its residual, so that no
 * other stage would do much better. That x may even be worse than 0, and so have been turned down.
 * It uses up the cycle's vectors. */
static void look_for_rounding(solve *s, course *c, double residual)
{
    /* A cycle rounds its correction in each iteration, and so leaves up to this many times more. */
    enum { MOST_ROUNDINGS = 32, MARGIN = 10 };
    const pm_operator *A = s->solver->A;
    const pumice_report *report = c->report;
    scalar *noise = cycle_vector(c->cycle, CORRECTION);
    if (s->is_least_squares || fmin(residual, report->estimate) > NEARLY_SOLVED * report->b_norm)
        return;
    pm_fill_bytes(s->job, c->cycle->progress, 0, sizeof *c->cycle->progress);
    pm_run(s->job, &draw_rounding, s->solver->rows,
           &(rescaling){*c->cycle, REAL_EPSILON / 2, NULL});
    A->multiply(s->job, A,
                &(pm_product){cycle_vector(c->cycle, SPARE), noise,
                              .stopped = &c->cycle->progress->outcome});
    c->report->products++;
    double left = PM(norm)(s->job, s->solver->rows, noise, 1);
    if (residual <= (left > MARGIN * c->tolerance ? MOST_ROUNDINGS * left : left))
        c->side->rounding = fmin(residual, left) / report->b_norm;
}

/* Takes the cycle's x if that is sound. False, with the reason set, if the cycle is the last. */
static bool judge(solve *s, course *c)
{
    pumice_report *report = c->report;
    cycle_outcome outcome = c->progress.outcome;
    const scalar *proposal = cycle_vector(c->cycle, SPARE);
    pm_run(s->job, &propose, s->solver->columns, &(rescaling){*c->cycle, c->unit, c->side->x});
    double residual = true_residual(s, c, proposal);
    double normal = normal_residual(s, c, residual);
    bool is_sound = outcome != CYCLE_DIVERGED && isfinite(residual + normal);
    /* CG's residual may rise on the way, but one that rises against the estimate is rounding. A
     * plan of several stages passes on nothing but progress. */
    bool is_noise =
        residual > report->residual &&
        (s->is_least_squares ? normal >= report->normal_residual
                             : report->estimate < report->residual || s->solver->plan.count > 1);
    if (is_sound && !is_noise) {
        pm_copy(s->job, c->side->x, proposal, s->solver->columns * sizeof *proposal);
        report->residual = residual;
        report->normal_residual = normal;
    }
    double merit = s->is_least_squares ? normal * residual : residual;
    c->fruitless_cycles = merit < PROGRESS * c->best ? 0 : c->fruitless_cycles + 1;
    c->best = fmin(c->best, merit);
    if (outcome == CYCLE_ON_TARGET &&
        (s->is_least_squares || report->estimate <= c->strictness * c->tolerance))
        c->strictness *= TIGHTER;

    if (is_solved(s, c))
        report->reason = PUMICE_CONVERGED;
    else if (!is_sound)
        report->reason = PUMICE_DIVERGED;
    else if (outcome == CYCLE_ZERO_CURVATURE)
        report->reason = PUMICE_ZERO_CURVATURE;
    else if (s->is_interrupted)
        report->reason = PUMICE_STOPPED_BY_MONITOR;
    else if (report->iterations == s->solver->settings.maxiter)
        report->reason = PUMICE_ITERATION_LIMIT;
    else if (is_noise || c->is_hopeless || c->fruitless_cycles == MOST_FRUITLESS_CYCLES)
        report->reason = outcome == CYCLE_BROKE_DOWN ? PUMICE_BREAKDOWN : PUMICE_STAGNATED;
    else
        return true;
    if (report->reason == PUMICE_STAGNATED)
        look_for_rounding(s, c, residual);
    return false;
}

static void measure_start(solve *s, course *c)
{
    pm_job *job = s->job;
    const pm_solver *solver = s->solver;
    pumice_report *report = c->report;
    const pm_side *side = c->side;
    double x_norm = norms(s, side->x, side->b, &report->b_norm);
    if (!isfinite(report->b_norm) || !isfinite(x_norm))
        pm_job_fail(job, MAGMA_ERR_NAN, "%s holds a NaN or Inf, or its norm overflows",
                    isfinite(report->b_norm) ? "the guess in x" : "b");
    if (report->b_norm > 0 && report->b_norm < REAL_MIN * sqrt((double)solver->all_rows))
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "b is so small that residuals would underflow: scale it up");
    if (x_norm == 0)
        pm_copy(job, cycle_vector(c->cycle, RESIDUAL), side->b, solver->rows * sizeof *side->b);
    report->residual = report->estimate =
        x_norm == 0 ? report->b_norm : true_residual(s, c, side->x);
    if (!isfinite(report->residual))
        pm_job_fail(job, MAGMA_ERR_NAN, "the residual of the guess in x is not finite");
    report->normal_residual = normal_residual(s, c, report->residual);
    c->checked = report->residual;
    c->best = s->is_least_squares ? report->normal_residual * report->residual : report->residual;
    c->tolerance = fmax(solver->settings.rtol * report->b_norm, solver->settings.atol);
    if (!side->has_begun)
        report->initial_residual = report->residual;
}

static void run(solve *s)
{
    const pm_method *method = s->solver->system.method;
    course *end = s->courses + s->count;
    for (course *c = s->courses; c < end; c++)
        measure_start(s, c);
    if (!s->courses->side->has_begun)
        PM(consult_monitor)(s);
    for (course *c = s->courses; c < end; c++) {
        if (c->report->b_norm == 0) {
            pm_fill_bytes(s->job, c->side->x, 0, s->solver->columns * sizeof(scalar));
            c->report->residual = c->report->estimate = c->report->normal_residual = 0;
        }
        c->report->reason = PUMICE_CONVERGED;
        c->is_done = is_solved(s, c);
    }
    while (!s->job->status && gather(s)->count) {
        for (course *c = s->courses; c < end; c++)
            if (!c->is_done)
                open_course(s, c);
        pm_agree(s->job);
        method->begin(s->job, gather(s));
        while (PM(run_stretch)(s))
            ;
        pm_agree(s->job);
        method->end(s->job, gather(s));
        for (course *c = s->courses; c < end; c++)
            c->is_done = c->is_done || !judge(s, c);
    }
}

int PM(drive)(pm_job *job, pm_solver *solver, pm_side *sides, int count)
{
    count = PM(reserve_cycles)(job, solver, count);
    double interval = solver->monitor ? solver->monitor_interval : 0;
    pm_maximum_over_ranks(job, &interval, 1);
    solve s = {job,
               solver,
               &solver->plan.stages[solver->plan.current],
               .count = count,
               .interval = (int)interval,
               .is_least_squares = solver->rows != solver->columns};
    for (int k = 0; k < count; k++) {
        s.courses[k] = (course){&sides[k], &sides[k].report, &solver->cycles[k], .strictness = 1,
                                .earlier_iterations = sides[k].report.iterations};
        s.clock = (int)pm_max(s.clock, sides[k].report.iterations);
    }
    if (count > 0 && !pm_wait(job)) {
        /* The flag may be that of an outer solve, whose preconditioner this is. */
        volatile int *flag = solver->cycles->stop_flag;
        int outer = *flag;
        *flag = 0;
        run(&s);
        pm_wait(job);
        *flag = outer;
    }
    pm_agree(job);
    for (pm_side *side = sides; side < sides + count; side++) {
        pumice_report *report = &side->report;
        report->relative_residual = report->b_norm > 0 ? report->residual / report->b_norm : 0;
        report->reason = job->status ? PUMICE_FAILED : report->reason;
        side->has_begun = true;
    }
    return count;
}
