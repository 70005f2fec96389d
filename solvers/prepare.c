/* Creating, updating and destroying the prepared solver. */
#include "solvers/solver.h"

#include <stdlib.h>

enum { DEFAULT_MAXITER = 20000 };

void PUMICE(opts_init)(MAGMA(opts) *opts)
{
    *opts = (MAGMA(opts)){.solver_par = {.solver = Magma_GMRES,
                                         .rtol = PM_DOUBLE ? 1e-8 : 1e-5,
                                         .maxiter = DEFAULT_MAXITER,
                                         .restart = DEFAULT_RESTART},
                          .precond_par = {.solver = Magma_NONE}};
}

pm_csr PM(square_csr)(pm_job *job, const pm_matrix *A, pm_matrix *temporary, pm_csr_facts *facts)
{
    *temporary = (pm_matrix){0};
    PM(check_matrix)(job, A, "A");
    if (A->num_rows != A->num_cols)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "A has %d rows and %d columns, but the solvers need a square matrix",
                    A->num_rows, A->num_cols);
    if (!job->status && !pm_is_csr(A->storage_type)) {
        *temporary = PM(converted)(job, A, Magma_CSR);
        A = temporary;
    }
    pm_csr csr = PM(csr_view)(job, A, "A");
    *facts = PM(inspect_finite_csr)(job, &csr);
    return csr;
}

static void check_settings(pm_job *job, const pm_settings *settings, const pm_method *method)
{
    PM(check_preconditioner)(job, settings->preconditioner);
    if (!(settings->rtol >= 0 && settings->atol >= 0 && isfinite(settings->rtol + settings->atol)))
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "rtol is %g and atol %g, but both must be finite and not negative",
                    settings->rtol, settings->atol);
    if (settings->maxiter < 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "maxiter is %d, but must not be negative",
                    settings->maxiter);
    if (method->restarts && settings->restart < 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "restart is %d, but must not be negative",
                    settings->restart);
}

static void drop_matrix(pm_job *job, pm_solver *solver)
{
    pm_forget_loop(job, &solver->loop);
    if (solver->system.A)
        solver->system.A->destroy(job, solver->system.A);
    pm_release(job, solver->factors);
    solver->system.A = NULL;
    solver->factors = NULL;
}

static pm_scaling build_preconditioner(pm_job *job, pm_solver *solver, const pm_csr *A,
                                       const pm_csr_facts *facts)
{
    if (solver->settings.preconditioner != Magma_JACOBI)
        return PM(neutral_scaling)(facts);
    if (solver->settings.given_factors)
        return PM(scaling_by)(job, A->rows, solver->settings.given_factors);
    solver->factors = pm_allocate(job, A->rows, sizeof *solver->factors);
    PM(invert_diagonal)(job, A, facts, solver->factors);
    pm_scaling M = PM(scaling_by)(job, A->rows, solver->factors);
    if (!M.factors) {
        pm_release(job, solver->factors);
        solver->factors = NULL;
    }
    return M;
}

static void allocate_cycle(pm_job *job, pm_solver *solver)
{
    pm_cycle *cycle = &solver->system.cycle;
    const pm_settings *settings = &solver->settings;
    /* A longer cycle than this cannot be filled. */
    pm_index longest = pm_max(pm_min(cycle->rows, settings->maxiter), 1);
    cycle->restart =
        (int)pm_min(settings->restart > 0 ? settings->restart : DEFAULT_RESTART, longest);
    cycle->stride = pm_padded_length(cycle->rows);
    cycle->vectors =
        pm_allocate(job, solver->method->vectors(cycle->restart), cycle->stride * sizeof(scalar));
    /* The system hands out the CPU's pages at their first use. GMRES may never need all of its own.
     */
    if (!job->on_gpu && !solver->method->restarts)
        for (pm_index k = 0; k < solver->method->vectors(0) && cycle->vectors; k++)
            pm_fill_bytes(job, cycle_vector(cycle, k), 0, cycle->stride * sizeof(scalar));
    if (cycle->vectors)
        cycle->scalars = pm_allocate(job, 1, solver->method->scalar_bytes(cycle->restart));
    cycle->progress = pm_allocate(job, 1, sizeof *cycle->progress);
}

/* All that depends on A's values. The vectors come last, after the packer's temporaries have gone.
 */
static magma_int_t take_matrix(pm_job *job, pm_solver *solver, const pm_matrix *A)
{
    pm_wait(job);
    double start = magma_wtime();
    pm_cycle *cycle = &solver->system.cycle;
    pm_matrix temporary;
    pm_csr_facts facts;
    drop_matrix(job, solver);
    pm_csr csr = PM(square_csr)(job, A, &temporary, &facts);
    cycle->M = build_preconditioner(job, solver, &csr, &facts);
    solver->system.A = PM(pack)(job, &csr, &facts);
    if (!cycle->vectors)
        allocate_cycle(job, solver);
    cycle->stop_flag = pm_stop_flag(job);
    if (!solver->method->restarts)
        pm_record_loop(job, &solver->loop);
    if (pm_wait(job))
        drop_matrix(job, solver);
    PM(discard)(&temporary);
    solver->setup_seconds = magma_wtime() - start;
    return job->status;
}

magma_int_t PM(create_solver)(const pm_matrix *A, const pm_settings *settings, pm_solver **result,
                              magma_queue_t queue)
{
    pm_job job = PM(job_for)(A, "A", queue);
    *result = NULL;
    const pm_variant *variant = PM(find_variant)(&job, settings->method);
    if (variant)
        check_settings(&job, settings, variant->method);
    pm_solver *solver = pm_allocate_host(&job, sizeof *solver);
    if (!solver || !variant)
        return job.status;
    *solver = (pm_solver){.location = A->memory_location,
                          .queue = queue,
                          .settings = *settings,
                          .method = variant->method,
                          .system.cycle.rows = A->num_rows,
                          .loop = {variant->method->iterate, &solver->system, NULL}};
    if (take_matrix(&job, solver, A))
        PUMICE(solver_destroy)(solver);
    else
        *result = solver;
    return job.status;
}

magma_int_t PUMICE(solver_create)(pm_matrix A, const MAGMA(opts) *opts, pm_solver **solver,
                                  magma_queue_t queue)
{
    if (!solver)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the pointer that is to take the solver is NULL");
    MAGMA(opts) defaults;
    PUMICE(opts_init)(&defaults);
    opts = opts ? opts : &defaults;
    const MAGMA(_solver_par) *par = &opts->solver_par;
    pm_settings settings = {
        par->solver, opts->precond_par.solver, par->rtol, par->atol, par->maxiter, par->restart,
        NULL};
    return PM(create_solver)(&A, &settings, solver, queue);
}

magma_int_t PUMICE(solver_update)(pm_solver *solver, pm_matrix A)
{
    if (!solver)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver is NULL");
    pm_job job = pm_job_at(solver->location, solver->queue);
    if (A.memory_location != solver->location)
        pm_job_fail(&job, MAGMA_ERR_INVALID_PTR,
                    "A is not in the location for which the solver was created");
    if (A.num_rows != solver->system.cycle.rows)
        pm_job_fail(&job, MAGMA_ERR_ILLEGAL_VALUE,
                    "A has %d rows, but the solver was created for %d", A.num_rows,
                    (int)solver->system.cycle.rows);
    return take_matrix(&job, solver, &A);
}

magma_int_t PUMICE(solver_set_monitor)(pm_solver *solver, pumice_monitor *monitor, void *context,
                                       magma_int_t interval)
{
    if (!solver)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver is NULL");
    if (monitor && interval < 1)
        return pm_fail(MAGMA_ERR_ILLEGAL_VALUE,
                       "the monitor's interval is %d, but must be at least 1", interval);
    solver->monitor = monitor;
    solver->monitor_context = context;
    solver->monitor_interval = interval;
    return MAGMA_SUCCESS;
}

void PUMICE(solver_destroy)(pm_solver *solver)
{
    if (!solver)
        return;
    pm_job job = pm_job_at(solver->location, solver->queue);
    drop_matrix(&job, solver);
    pm_release(&job, solver->system.cycle.vectors);
    pm_release(&job, solver->system.cycle.scalars);
    pm_release(&job, solver->system.cycle.progress);
    free(solver);
}
