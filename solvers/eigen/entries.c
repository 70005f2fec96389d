/* The public calls of the eigensolver. */
#include "dense/auxiliary/auxiliary.h"
#include "solvers/eigen/lobpcg.h"
#include "solvers/solver.h"

static void check_problem(pm_job *job, const pm_eigenproblem *problem, int order)
{
    pm_view X = problem->vectors;
    PM(check_limits)(job, problem->par->rtol, problem->atol, problem->par->maxiter);
    if (X.rows != order)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "the eigenvectors have %d rows, but A has %d",
                    X.rows, order);
    if (X.columns < 1 || X.columns > order)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "%d eigenpairs were asked for, but the number must be from 1 to A's order, %d",
                    X.columns, order);
    PM(check_pointer)(job, X.data, "the array of eigenvectors");
    PM(check_pointer)(job, problem->values, "the array of eigenvalues");
    if (!job->status &&
        !isfinite(PM(general_norm)(job, MagmaMaxNorm, X.rows, X.columns, X.data, X.ld)))
        pm_job_fail(job, MAGMA_ERR_NAN, "the start vectors hold a NaN or Inf");
}

static magma_int_t verdict(const pumice_report *report, bool is_too_fine)
{
    if (report->reason == PUMICE_CONVERGED)
        return MAGMA_SUCCESS;
    if (report->reason == PUMICE_STOPPED_BY_MONITOR)
        return pm_fail(MAGMA_NOTCONVERGED, "LOBPCG was stopped by the monitor after %d iterations",
                       report->iterations);
    const char *cause =
        !is_too_fine ? ""
        : PM_DOUBLE
            ? "; rounding hides eigenvalues this small beside A's entries"
            : "; rounding hides eigenvalues this small beside A's entries: use double precision";
    bool fell = report->reason != PUMICE_BREAKDOWN && report->residual < report->initial_residual;
    return pm_fail(fell ? MAGMA_SLOW_CONVERGENCE : MAGMA_DIVERGENCE,
                   "LOBPCG %s after %d iterations; the largest residual is %.3g, or %.3g of the "
                   "largest eigenvalue found%s",
                   report->reason == PUMICE_ITERATION_LIMIT ? "reached maxiter"
                   : report->reason == PUMICE_STAGNATED     ? "stagnated"
                                                            : "broke down",
                   report->iterations, report->residual, report->relative_residual, cause);
}

magma_int_t PM(find_pairs)(pm_job *job, const pm_matrix *given, pm_eigenproblem *problem,
                           pumice_report *report)
{
    double start = magma_wtime();
    pm_shifting *M = &problem->preconditioner;
    *report = (pumice_report){.reason = PUMICE_FAILED};
    pm_hermitian A = PM(hermitian_of)(job, given);
    if (problem->may_lack_atol)
        problem->atol = pm_usable_atol(problem->par, A.scale);
    check_problem(job, problem, given->num_rows);
    if (!job->status)
        PM(begin_shifting)(job, M, &A, pm_block_width(problem->vectors.columns, A.source.csr.rows));
    double setup_seconds = magma_wtime() - start;
    pumice_report result = job->status ? *report : PM(lobpcg)(job, &A, problem);
    if (!job->status) {
        *report = result;
        report->estimate = result.residual;
        report->packing = A.packed->form;
        report->matrix_bytes = A.packed->bytes;
        report->work_bytes += M->M ? M->M->bytes : 0;
    }
    report->method = Magma_LOBPCG;
    report->preconditioner = M->kind;
    report->setup_seconds = setup_seconds;
    report->solve_seconds = magma_wtime() - start - setup_seconds;
    PM(end_shifting)(job, M);
    PM(release_hermitian)(job, &A);
    return job->status ? job->status : verdict(report, problem->is_too_fine);
}

magma_int_t PUMICE(eig)(pm_matrix A, const MAGMA(opts) *opts, pm_matrix *X, real *eigenvalues,
                        double *residuals, pumice_report *report, magma_queue_t queue)
{
    return PUMICE(eig_monitored)(A, opts, X, eigenvalues, residuals, report, NULL, NULL, queue);
}

magma_int_t PUMICE(eig_monitored)(pm_matrix A, const MAGMA(opts) *opts, pm_matrix *X,
                                  real *eigenvalues, double *residuals, pumice_report *report,
                                  pumice_monitor *monitor, void *context, magma_queue_t queue)
{
    MAGMA(opts) defaults;
    PUMICE(opts_init)(&defaults);
    opts = opts ? opts : &defaults;
    pumice_report unwanted;
    pm_job job = PM(job_for)(&A, "A", queue);
    pm_eigenproblem problem = {&opts->solver_par, opts->solver_par.atol,
                               .preconditioner.options = PM(precond_inputs)(&opts->precond_par)};
    problem.values = eigenvalues;
    problem.residuals = residuals;
    problem.monitor = monitor;
    problem.context = context;
    PM(check_pointer)(&job, X, "X");
    if (!job.status) {
        problem.vectors = pm_view_of(PM(dense_view)(&job, X, "X", A.memory_location), X->num_rows,
                                     X->num_cols, X->num_rows);
        if (X->num_cols > 1 && X->major == MagmaRowMajor)
            pm_job_fail(&job, MAGMA_ERR_NOT_SUPPORTED, "X must be stored by columns");
    }
    return PM(find_pairs)(&job, &A, &problem, report ? report : &unwanted);
}
