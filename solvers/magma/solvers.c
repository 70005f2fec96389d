/* MAGMA's solver calls. Each prepares a solver, solves and destroys it, since the caller may change
 * A's arrays between calls. */
#include "solvers/magma/solvers.h"

#include "blas1/norm.h"
#include "solvers/magma/prepared.h"
#include "solvers/solver.h"

typedef MAGMA(_solver_par) parameters;
typedef MAGMA(_preconditioner) preconditioner;

typedef struct {
    parameters *par;
    double start;
} history;

/* Stores relative residuals, which become absolute once the norm of b is known. */
static int record_history(void *context, magma_int_t iterations, double relative_residual)
{
    const history *h = context;
    int entry = iterations / h->par->verbose;
    if (entry < h->par->history_length) {
        h->par->res_vec[entry] = relative_residual;
        h->par->timing[entry] = magma_wtime() - h->start;
    }
    return 0;
}

static magma_int_t solve_once(const pm_matrix *A, const pm_matrix *b, pm_matrix *x,
                              const pm_settings *settings, parameters *par, magma_queue_t queue)
{
    pm_solver *solver = NULL;
    pumice_report report = {.reason = PUMICE_FAILED};
    history h = {par, magma_wtime()};
    bool keeps_history = par->verbose > 0 && par->res_vec && par->timing;
    magma_int_t status = PM(create_solver)(A, settings, &solver, queue);
    if (!status) {
        PUMICE(solver_set_monitor)(solver, keeps_history ? record_history : NULL, &h, par->verbose);
        status = PUMICE(solve)(solver, *b, x, &report);
        keeps_history = keeps_history && report.reason != PUMICE_FAILED;
        for (int k = 0;
             keeps_history && k <= report.iterations / par->verbose && k < par->history_length; k++)
            par->res_vec[k] *= report.b_norm;
    }
    if (report.reason != PUMICE_FAILED) {
        par->init_res = (real)report.initial_residual;
        par->final_res = (real)report.residual;
        par->iter_res = (real)report.estimate;
    }
    PUMICE(solver_destroy)(solver);
    par->numiter = report.iterations;
    par->spmv_count = report.products;
    par->runtime = report.setup_seconds + report.solve_seconds;
    return status;
}

const scalar *PM(given_factors)(pm_job *job, const pm_matrix *A, const preconditioner *precond)
{
    if (precond->solver != Magma_JACOBI || !precond->d.val ||
        precond->d.memory_location != A->memory_location)
        return NULL;
    return PM(vector_view)(job, &precond->d, "the Jacobi preconditioner's d", A->memory_location,
                           A->num_rows);
}

const pm_preconditioner *PM(given_preconditioner)(pm_job *job, const pm_matrix *A,
                                                  const preconditioner *precond, unsigned traits)
{
    const pm_prepared *p = PM(find_prepared)(job, precond);
    if (p && p->rows != A->num_rows)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "A has %d rows, but the preconditioner was set up for %d", A->num_rows,
                    p->rows);
    bool serves = p && (p->hermitian || !(traits & METHOD_NEEDS_HERMITIAN_M)) &&
                  (p->adjoint || !(traits & METHOD_USES_ADJOINT));
    return serves ? p->M : NULL;
}

/* MAGMA's default for `restart` is 50, which its IDR takes to mean that none was chosen. */
static void settle_shadow_dimension(magma_solver_type constant, const pm_matrix *A, parameters *par)
{
    bool is_idr = constant == Magma_IDR || constant == Magma_IDRMERGE || constant == Magma_PIDR ||
                  constant == Magma_PIDRMERGE;
    if (is_idr && par->restart > 0)
        par->restart = par->restart == 50 ? 1 : (int)pm_min(par->restart, pm_max(A->num_rows, 1));
}

/* The norm of b takes a wait, and is found only where it matters. */
static double absolute_tolerance(pm_job *job, const pm_matrix *A, const pm_matrix *b,
                                 const parameters *par)
{
    const scalar *values = par->atol >= 1 ? PM(dense_view)(job, b, "b", A->memory_location) : NULL;
    return pm_usable_atol(par, values ? PM(norm)(job, PM(stored_values)(b), values, 1) : 0);
}

magma_int_t PM(solve_as)(magma_solver_type constant, const pm_matrix *A, const pm_matrix *b,
                         pm_matrix *x, parameters *par, const preconditioner *precond,
                         magma_queue_t queue)
{
    if (!par)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver's parameters are NULL");
    pm_job job = PM(job_for)(A, "A", queue);
    const pm_variant *variant = PM(find_variant)(&job, constant);
    settle_shadow_dimension(constant, A, par);
    pm_settings settings = {constant, par->rtol, absolute_tolerance(&job, A, b, par), par->maxiter,
                            .restart = par->restart};
    if (variant && variant->preconditioned && precond) {
        settings.precond = PM(precond_inputs)(precond);
        if (!variant->own_preconditioner) {
            settings.given_factors = PM(given_factors)(&job, A, precond);
            settings.given = PM(given_preconditioner)(&job, A, precond, PM(traits_of)(constant));
        }
    }
    if (constant == PUMICE_AUTO && !settings.precond.solver) {
        settings.precond.solver = PUMICE_AUTO;
        settings.precond.near_null = precond->near_null;
        settings.precond.coordinates = precond->coordinates;
    }
    par->solver = constant;
    /* Careful programs test final_res, which must not look small after an error. */
    par->init_res = par->final_res = par->iter_res = NAN;
    par->info = job.status ? job.status : solve_once(A, b, x, &settings, par, queue);
    return par->info;
}

magma_int_t MAGMA(_solver)(pm_matrix A, pm_matrix b, pm_matrix *x, MAGMA(opts) *opts,
                           magma_queue_t queue)
{
    if (!opts)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the options are NULL");
    if (opts->solver_par.solver == Magma_LOBPCG)
        return MAGMA(lobpcg)(A, &opts->solver_par, &opts->precond_par, queue);
    return PM(solve_as)(opts->solver_par.solver, &A, &b, x, &opts->solver_par, &opts->precond_par,
                        queue);
}
