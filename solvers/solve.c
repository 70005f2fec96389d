/* The prepared solver's solves: their operands, the plan's stages, and the verdict. */
#include "blas1/norm.h"
#include "solvers/solver.h"
#include "sparse/rows.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const scalar *b;
    scalar *x;
    int count;
} operands;

static vector_block vectors_in(pm_job *job, const pm_matrix *v, const char *name,
                               magma_location_t location, int length)
{
    vector_block block = PM(block_view)(job, v, name, location, length);
    if (block.vectors < 1 && length > 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "%s has no columns", name);
    if (block.step > 1 && length > 1)
        pm_job_fail(
            job, MAGMA_ERR_NOT_SUPPORTED,
            "%s is row-major, but the solvers need each vector in one piece: see vtranspose", name);
    block.vectors = (int)pm_max(block.vectors, 1);
    return block;
}

static operands take_operands(pm_job *job, const pm_solver *solver, const pm_matrix *b,
                              const pm_matrix *x)
{
    operands o = {0};
    if (!solver->A || !solver->cycle_count)
        pm_job_fail(job, MAGMA_ERR_UNALLOCATED,
                    "the solver has no matrix, since its last update or set-up failed");
    PM(check_pointer)(job, x, "x");
    if (job->status)
        return o;
    vector_block sides = vectors_in(job, b, "b", solver->location, solver->rows);
    vector_block guesses = vectors_in(job, x, "x", solver->location, solver->columns);
    o = (operands){sides.values, guesses.values, sides.vectors};
    if (guesses.vectors != o.count)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "b is %d x %d and x is %d x %d, so they hold different numbers of vectors",
                    b->num_rows, b->num_cols, x->num_rows, x->num_cols);
    if (!job->status && (uintptr_t)o.x < (uintptr_t)(o.b + (pm_index)o.count * solver->rows) &&
        (uintptr_t)o.b < (uintptr_t)(o.x + (pm_index)o.count * solver->columns))
        pm_job_fail(job, MAGMA_ERR_INVALID_PTR,
                    "b and x share memory, but the true residual needs b to the end");
    return o;
}

static bool is_worse(const pumice_report *a, const pumice_report *b)
{
    if ((a->reason == PUMICE_CONVERGED) != (b->reason == PUMICE_CONVERGED))
        return b->reason == PUMICE_CONVERGED;
    return a->reason == PUMICE_FAILED ||
           (b->reason != PUMICE_FAILED && a->relative_residual > b->relative_residual);
}

static void describe_solver(const pm_solver *solver, pumice_report *report)
{
    const pm_system *system = &solver->system;
    const pm_stage *stage = &solver->plan.stages[solver->plan.current];
    report->setup_seconds = solver->setup_seconds;
    report->method = stage->method;
    report->preconditioner = stage->preconditioner ? stage->preconditioner : Magma_NONE;
    memcpy(report->choice, solver->plan.story, sizeof report->choice);
    report->packing = solver->A->form;
    report->matrix_bytes = solver->A->bytes + (solver->adjoint ? solver->adjoint->bytes : 0);
    if (solver->cycle_count)
        report->work_bytes =
            (solver->cycle_count * system->method->vectors(system) * system->cycles->stride +
             (solver->factors ? solver->rows : 0)) *
                sizeof(scalar) +
            (system->M ? system->M->bytes : 0);
}

static void solve_together(pm_job *job, pm_solver *solver, pm_side *sides, int count)
{
    double start = magma_wtime() - solver->setup_seconds;
    do {
        for (int first = 0; first < count;)
            first += PM(drive)(job, solver, sides + first, count - first);
    } while (PM(escalate)(job, solver, sides, count));
    for (pm_side *side = sides; side < sides + count; side++) {
        side->report.reason = job->status ? PUMICE_FAILED : side->report.reason;
        side->report.solve_seconds = magma_wtime() - solver->setup_seconds - start;
        describe_solver(solver, &side->report);
    }
}

static magma_int_t verdict(const pm_solver *solver, const pm_side *side)
{
    static const char *const causes[] = {
        [PUMICE_ITERATION_LIMIT] = "reached maxiter",
        [PUMICE_STAGNATED] = "stagnated",
        [PUMICE_BREAKDOWN] = "broke down",
        [PUMICE_ZERO_CURVATURE] = "met p'Ap = 0, so the matrix is not definite,",
        [PUMICE_DIVERGED] = "diverged",
        [PUMICE_STOPPED_BY_MONITOR] = "was stopped by the monitor",
        [PUMICE_FAILED] = "failed",
    };
    const pumice_report *report = &side->report;
    pumice_reason reason = report->reason;
    if (reason == PUMICE_CONVERGED)
        return MAGMA_SUCCESS;
    bool ran_its_course = reason == PUMICE_ITERATION_LIMIT || reason == PUMICE_STAGNATED;
    magma_int_t code = reason == PUMICE_ZERO_CURVATURE       ? MAGMA_NONSPD
                       : reason == PUMICE_STOPPED_BY_MONITOR ? MAGMA_NOTCONVERGED
                       : ran_its_course && report->residual < report->initial_residual
                           ? MAGMA_SLOW_CONVERGENCE
                           : MAGMA_DIVERGENCE;
    if (side->inconsistency)
        return pm_fail(code, "%s; the relative residual is %.3g", side->inconsistency,
                       report->relative_residual);
    bool is_square = solver->rows == solver->columns;
    char rounding[80] = "";
    if (side->rounding > 0)
        snprintf(rounding, sizeof rounding,
                 ", but rounding x to " PM_PRECISION " leaves about %.1g", side->rounding);
    return pm_fail(
        code,
        "%s %s after %d iterations; the relative residual%s is %.3g, and %.3g was asked for%s",
        PM(method_name)(report->method), causes[reason], report->iterations,
        is_square ? "" : " of the normal equations",
        is_square ? report->relative_residual : report->normal_residual,
        fmax(solver->settings.rtol, is_square ? solver->settings.atol / report->b_norm : 0),
        rounding);
}

/* Sharing the pass over A pays if that outweighs the vectors, which then no longer stay in cache.
 * A preconditioner or a basis has more to lose. */
static int sides_at_once(const pm_job *job, const pm_solver *solver)
{
    enum { VECTORS_ON_GPU = 3, VECTORS_ON_CPU = 12, WITH_MORE_TO_CACHE = 25 };
    const pm_system *system = &solver->system;
    int least = job->on_gpu                                             ? VECTORS_ON_GPU
                : system->M || system->method->traits & METHOD_RESTARTS ? WITH_MORE_TO_CACHE
                                                                        : VECTORS_ON_CPU;
    size_t vector = solver->rows * sizeof(scalar);
    bool pays = solver->A->multiply_many && solver->A->bytes > least * vector;
    return pays ? PM_MOST_PRODUCTS : 1;
}

/* Bad input in any side must show before the first x changes. */
static void check_later_sides(pm_job *job, const pm_solver *solver, const operands *o)
{
    for (pm_index k = sides_at_once(job, solver); k < o->count; k++)
        if (!isfinite(PM(norm)(job, solver->rows, o->b + k * solver->rows, 1) +
                      PM(norm)(job, solver->columns, o->x + k * solver->columns, 1)))
            pm_job_fail(job, MAGMA_ERR_NAN,
                        "column %d of b or x holds a NaN or Inf, or its norm overflows", (int)k);
}

/* `each` takes one report for each side, and `summary` that of the worst; either may be NULL. */
static magma_int_t solve(pm_solver *solver, const pm_matrix *b, const pm_matrix *x,
                         pumice_report *each, pumice_report *summary)
{
    const pumice_report failed = {.reason = PUMICE_FAILED, .packing = ""};
    if (summary || each)
        *(summary ? summary : each) = failed;
    if (!solver)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver is NULL");
    pm_job job = pm_solver_job(solver);
    operands o = take_operands(&job, solver, b, x);
    double sides_of_rank = o.count;
    if (!pm_ranks_concur(&job, &sides_of_rank, 1, true))
        pm_job_fail(&job, MAGMA_ERR_ILLEGAL_VALUE,
                    "b has more columns on some ranks than on others");
    if (pm_agree(&job))
        return job.status;
    check_later_sides(&job, solver, &o);
    pm_side worst = {.report = failed};
    double seconds = 0;
    for (int first = 0, count; first < o.count; first += count) {
        pm_side sides[PM_MOST_PRODUCTS];
        count = (int)pm_min(o.count - first, sides_at_once(&job, solver));
        for (pm_index k = 0; k < count; k++)
            sides[k] = (pm_side){.b = o.b + (first + k) * solver->rows,
                                 .x = o.x + (first + k) * solver->columns};
        solve_together(&job, solver, sides, count);
        seconds += sides->report.solve_seconds;
        for (int k = 0; k < count; k++) {
            if (first + k == 0 || is_worse(&sides[k].report, &worst.report))
                worst = sides[k];
            if (each)
                each[first + k] = sides[k].report;
        }
    }
    worst.report.solve_seconds = seconds;
    if (summary)
        *summary = worst.report;
    return job.status ? job.status : verdict(solver, &worst);
}

magma_int_t PUMICE(solve)(pm_solver *solver, pm_matrix b, pm_matrix *x, pumice_report *report)
{
    return solve(solver, &b, x, NULL, report);
}

magma_int_t PUMICE(solve_many)(pm_solver *solver, pm_matrix b, pm_matrix *x, pumice_report *reports)
{
    return solve(solver, &b, x, reports, NULL);
}
