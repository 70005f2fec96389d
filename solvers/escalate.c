/* Moving through a plan's stages. */
#include "solvers/direct/direct.h"
#include "solvers/escalate_steps.h"
#include "solvers/null_vector.h"
#include "solvers/precond/blockwise.h"
#include "sparse/distributed/given.h"

/* For fewer entries than this, exact factors are often quick. */
enum { MANY_ENTRIES = 500000 };

static const char *fate_of_set_up(magma_int_t status)
{
    return status == MAGMA_ERR_BADPRECOND || status == MAGMA_ERR_NOT_SUPPORTED
               ? "could not be set up"
               : "would be too costly";
}

void PM(equip_first_possible)(pm_job *job, pm_solver *solver, const pm_source *A)
{
    pm_plan *plan = &solver->plan;
    pm_failure earlier = pm_last_failure();
    while (!pm_agree(job)) {
        PM(equip)(job, solver, A, false);
        if (!pm_is_setback(job->status) || plan->current + 1 == plan->count)
            return;
        PM(advance_plan)(plan, fate_of_set_up(job->status));
        pm_recover(job, &earlier);
    }
}

/* As for Neumann problems, graph Laplacians and Markov chains. The sum of all entries spares other
 * matrices the transposition. */
static bool columns_sum_to_zero(pm_job *job, const pm_source *A)
{
    double total[BALANCE_SUMS];
    pm_border border;
    pm_reduce(job, &measure_balance, A->csr.rows,
              &(product_terms){A->csr, .border = pm_entries_of(A->border)}, total);
    if (!isfinite(total[ALL_MODULI]) || wide_abs(read_sum(total)) > CANCELLED * total[ALL_MODULI])
        return false;
    pm_source adjoint = PM(open_adjoint)(job, A, &border);
    pm_reduce(job, &measure_balance, A->csr.rows, &(product_terms){adjoint.csr, .border = border.A},
              total);
    PM(close_source)(job, &adjoint);
    PM(release_border)(job, &border);
    return total[UNBALANCED_ROWS] == 0 && !job->status;
}

static const pm_stage *stage_of(const pm_solver *solver)
{
    return &solver->plan.stages[solver->plan.current];
}

/* As exact factors show. Across ranks, only one has them. Collective. */
static bool is_singular(pm_job *job, const pm_solver *solver)
{
    return pm_total(job, PM(has_singular_factors)(PM(own_part)(solver->M))) > 0;
}

/* Exact factors know whether there is a null vector, and make the search cheap. */
static bool seeks_null(pm_job *job, const pm_solver *solver, const pm_side *side)
{
    if (stage_of(solver)->preconditioner == PUMICE_DIRECT)
        return stage_of(solver)->seeks_null || is_singular(job, solver);
    return stage_of(solver)->seeks_null && side->report.relative_residual > NEARLY_SOLVED;
}

/* Why no x can meet the tolerance, or NULL. If the columns' sums are not exactly zero, an x that
 * makes up for the sum of b is so large that rounding it leaves more than 1/MARGIN of that sum. */
static const char *inconsistency(pm_job *job, const pm_solver *solver, const pm_source *A,
                                 const pm_side *side)
{
    enum { MARGIN = 100 };
    double total[REACH_SUMS];
    product_terms whole = {A->csr, pm_entries_of(A->border), side->b};
    if (solver->function.apply || solver->rows != solver->columns)
        return NULL;
    double tolerance = fmax(solver->settings.rtol * side->report.b_norm, solver->settings.atol);
    pm_reduce(job, &measure_reach, solver->rows, &whole, total);
    if (read_norm(total) > tolerance)
        return "there is no solution: a row of A is zero where b is not";
    double along_ones = wide_abs(read_sum(total + NORM_SUMS)) / sqrt((double)solver->all_rows);
    if (along_ones > MARGIN * fmax(tolerance, REAL_EPSILON * side->report.b_norm) &&
        columns_sum_to_zero(job, A))
        return "there is no solution in " PM_PRECISION
               ": each column of A sums to zero, and b does not";
    if (seeks_null(job, solver, side) && PM(is_out_of_range)(job, solver, A, side, tolerance))
        return "A is singular and there is no solution, or it is too ill-conditioned "
               "for " PM_PRECISION;
    return NULL;
}

static bool is_unfinished(const pm_solver *solver, const pm_side *side)
{
    return side->report.reason != PUMICE_CONVERGED && !side->inconsistency &&
           side->report.iterations < solver->settings.maxiter;
}

static bool has_unfinished(const pm_solver *solver, const pm_side *sides, int count)
{
    bool any = false;
    for (const pm_side *side = sides; side < sides + count; side++) {
        if (side->report.reason == PUMICE_STOPPED_BY_MONITOR)
            return false;
        any = any || is_unfinished(solver, side);
    }
    return any;
}

static bool has_plain_factors(const pm_solver *solver)
{
    return stage_of(solver)->preconditioner == PUMICE_DIRECT && !stage_of(solver)->is_damped &&
           !solver->settings.given && solver->rows == solver->columns;
}

/* Good pivots can hide a nearly singular A, as in a Jordan block. */
static bool may_damp(pm_job *job, const pm_solver *solver, const pm_side *side)
{
    return has_plain_factors(solver) &&
           (side->report.relative_residual > NEARLY_SOLVED || is_singular(job, solver));
}

/* Exact factors may still hit on an x that needs no rounding, as in many a test problem. And those
 * of a singular A may have given an x that is needlessly large. */
static bool may_beat_rounding(pm_job *job, const pm_solver *solver, const pm_side *side)
{
    return may_damp(job, solver, side) ||
           (solver->survey.entries < MANY_ENTRIES && PM(has_quick_factors_ahead)(&solver->plan));
}

/* A side that another stage might solve, or NULL. */
static const pm_side *find_hopeful(pm_job *job, const pm_solver *solver, const pm_source *A,
                                   pm_side *sides, int count)
{
    for (pm_side *side = sides; side < sides + count; side++) {
        if (!is_unfinished(solver, side))
            continue;
        side->inconsistency = inconsistency(job, solver, A, side);
        if (!side->inconsistency && (side->rounding == 0 || may_beat_rounding(job, solver, side)))
            return side;
    }
    return NULL;
}

static const char *fate_of(const pumice_report *report)
{
    return report->reason == PUMICE_STAGNATED  ? "was too slow"
           : report->reason == PUMICE_DIVERGED ? "diverged"
                                               : "broke down";
}

static void go_back_for_good(pm_job *job, pm_solver *solver, const pm_source *A, int stage)
{
    solver->plan.current = stage;
    solver->plan.count = stage + 1;
    PM(equip)(job, solver, A, false);
}

static void move_on(pm_job *job, pm_solver *solver, const pm_source *A, const char *fate)
{
    pm_plan *plan = &solver->plan;
    pm_failure earlier = pm_last_failure();
    int working = plan->current;
    PM(advance_plan)(plan, fate);
    PM(equip_first_possible)(job, solver, A);
    if (!pm_is_setback(job->status))
        return;
    PM(advance_plan)(plan, fate_of_set_up(job->status));
    pm_recover(job, &earlier);
    go_back_for_good(job, solver, A, working);
}

/* Shifted factors can leave so much of a null vector in x that its rounding is the obstacle, and
 * no correction would take it out. */
static void try_from_zero(pm_job *job, pm_solver *solver, pm_side *side)
{
    size_t bytes = solver->columns * sizeof(scalar);
    pm_side trial = *side;
    trial.x = pm_allocate(job, bytes, 1);
    pm_fill_bytes(job, trial.x, 0, bytes);
    if (!job->status)
        PM(drive)(job, solver, &trial, 1);
    if (!job->status && trial.report.residual < side->report.residual) {
        pm_copy(job, side->x, trial.x, bytes);
        side->report = trial.report;
    }
    side->report.iterations = trial.report.iterations;
    side->report.products = trial.report.products;
    if (trial.report.reason == PUMICE_STOPPED_BY_MONITOR)
        side->report.reason = trial.report.reason;
    pm_release(job, trial.x);
}

static void damp(pm_job *job, pm_solver *solver, const pm_source *A, pm_side *sides, int count,
                 const char *fate)
{
    PM(plan_damped_factors)(&solver->plan, &solver->survey, is_singular(job, solver));
    move_on(job, solver, A, fate);
    for (pm_side *side = sides; side < sides + count && stage_of(solver)->is_damped; side++)
        if (is_unfinished(solver, side))
            try_from_zero(job, solver, side);
}

bool PM(escalate)(pm_job *job, pm_solver *solver, pm_side *sides, int count)
{
    pm_plan *plan = &solver->plan;
    int working = plan->current;
    bool has_more = working + 1 < plan->count && stage_of(solver)->preconditioner != PUMICE_DIRECT;
    if (job->status || !has_unfinished(solver, sides, count) ||
        !(*plan->story || has_plain_factors(solver)))
        return false;
    double start = magma_wtime();
    pm_source A = {.csr = {solver->rows, solver->columns}};
    pm_border border = job->ranks ? PM(unpack_border)(job, solver->A) : (pm_border){0};
    if (!solver->function.apply)
        A = PM(source_across)(job, solver->A->unpack(job, solver->A), &border);
    const pm_side *hopeful = find_hopeful(job, solver, &A, sides, count);
    if (!pm_agree(job) && hopeful && may_damp(job, solver, hopeful))
        damp(job, solver, &A, sides, count, fate_of(&hopeful->report));
    else if (!job->status && hopeful && has_more)
        move_on(job, solver, &A, fate_of(&hopeful->report));
    /* Damping blurs a regular A that is ill-conditioned, which would harm later solves. */
    else if (!job->status && stage_of(solver)->is_damped)
        go_back_for_good(job, solver, &A, working - 1);
    PM(close_source)(job, &A);
    PM(release_border)(job, &border);
    pm_wait(job);
    pm_agree(job);
    solver->setup_seconds += magma_wtime() - start;
    return !job->status && plan->current > working && has_unfinished(solver, sides, count);
}
