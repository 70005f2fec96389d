/* What a solver takes from its options, and their checks. */
#include "solvers/solver.h"

pm_precond_options PM(precond_inputs)(const pm_precond_options *given)
{
    pm_precond_options options = {given->solver, given->trisolver, given->levels,
                                  given->sweeps, given->pattern,   given->bsize,
                                  given->offset, given->format,    given->atol,
                                  given->rtol,   given->maxiter,   .restart = given->restart};
    options.most_work = given->most_work;
    if (given->solver == Magma_FUNCTION) {
        options.apply = given->apply;
        options.context = given->context;
    } else if (given->solver == Magma_CUSTOMILU || given->solver == Magma_CUSTOMIC) {
        options.L = given->L;
        options.U = given->U;
    } else if (given->solver == PUMICE_AMG || given->solver == PUMICE_AUTO) {
        options.near_null = given->near_null;
        options.coordinates = given->coordinates;
    }
    return options;
}

void PM(check_limits)(pm_job *job, double rtol, double atol, int maxiter)
{
    if (!(rtol >= 0 && atol >= 0 && isfinite(rtol + atol)))
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "rtol is %g and atol %g, but both must be finite and not negative", rtol, atol);
    if (rtol > 1)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "rtol is %g, but must be at most 1", rtol);
    if (maxiter < 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "maxiter is %d, but must not be negative",
                    maxiter);
}

/* Ranks that differed in any of these would go separate ways. */
static void compare_ranks(pm_job *job, const pm_settings *s)
{
    const pm_precond_options *M = &s->precond;
    double shared[] = {job->on_gpu, PM_PICK(0, 1, 2, 3), s->method, s->rtol,   s->atol,
                       s->maxiter,  s->restart,          M->solver, M->sweeps, M->most_work};
    if (!pm_ranks_concur(job, shared, sizeof shared / sizeof *shared, true))
        pm_job_fail(
            job, MAGMA_ERR_ILLEGAL_VALUE,
            "the ranks differ in their options, precision or back end, or in where A lives");
}

void PM(check_settings)(pm_job *job, const pm_settings *settings)
{
    const pm_variant *variant = PM(find_variant)(job, settings->method);
    if (settings->precond.solver != PUMICE_AUTO)
        PM(find_preconditioner)(job, settings->precond.solver);
    PM(check_limits)(job, settings->rtol, settings->atol, settings->maxiter);
    if (variant && variant->method && variant->method->usual_restart &&
        settings->method != Magma_ITERREF && settings->restart < 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "restart is %d, but must not be negative",
                    settings->restart);
    compare_ranks(job, settings);
}
