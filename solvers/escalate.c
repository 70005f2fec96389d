/* Moving through a plan's stages. */
#include "solvers/escalate_steps.h"
#include "solvers/solver.h"
#include "sparse/algebra.h"

/* For fewer entries than this, trying everything takes no time. */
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
    while (!job->status) {
        PM(equip)(job, solver, A, false);
        if (!pm_is_setback(job->status) || plan->current + 1 == plan->count)
            return;
        PM(advance_plan)(plan, fate_of_set_up(job->status));
        pm_restore_failure(&earlier);
        job->status = MAGMA_SUCCESS;
    }
}

/* Whether rounding x to the working precision leaves about the residual that is there, so that no
 * other stage would do better. */
static bool is_at_rounding(pm_job *job, const pm_csr *A, const pm_side *side)
{
    double total[NORM_SUMS];
    const pumice_report *report = &side->report;
    if (A->entries < MANY_ENTRIES || report->relative_residual > sqrt(sqrt(REAL_EPSILON)))
        return false;
    pm_reduce(job, &measure_terms, A->rows, &(product_terms){*A, side->x}, total);
    return report->residual <= REAL_EPSILON / 2 * read_norm(total);
}

static const char *fate_of(const pumice_report *report)
{
    return report->reason == PUMICE_STAGNATED  ? "was too slow"
           : report->reason == PUMICE_DIVERGED ? "diverged"
                                               : "broke down";
}

/* If no later stage can be set up, the solver goes back to the one that it had, for good. */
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
    plan->current = working;
    plan->count = working + 1;
    pm_restore_failure(&earlier);
    job->status = MAGMA_SUCCESS;
    PM(equip)(job, solver, A, false);
}

bool PM(escalate)(pm_job *job, pm_solver *solver, const pm_side *unsolved)
{
    pm_plan *plan = &solver->plan;
    int working = plan->current;
    if (job->status || working + 1 == plan->count ||
        plan->stages[working].preconditioner == PUMICE_DIRECT)
        return false;
    double start = magma_wtime();
    pm_source A = {.csr = {solver->rows, solver->columns}};
    if (!solver->function.apply) {
        A.csr = solver->A->unpack(job, solver->A);
        A.facts = PM(inspect_csr)(job, &A.csr);
    }
    if (!is_at_rounding(job, &A.csr, unsolved) && !job->status)
        move_on(job, solver, &A, fate_of(&unsolved->report));
    PM(release_csr)(job, &A.csr);
    pm_wait(job);
    solver->setup_seconds += magma_wtime() - start;
    return !job->status && plan->current > working;
}
