/* MAGMA's calls of the eigensolver. */
#include "solvers/eigen/lobpcg.h"
#include "solvers/magma/solvers.h"
#include "solvers/solver.h"
#include "sparse/ledger.h"

#include <stdlib.h>

typedef MAGMA(_solver_par) parameters;

enum { MAGMA_DEFAULT_PAIRS = 32 };

magma_int_t MAGMA(lobpcg)(pm_matrix A, parameters *par, pm_precond_options *precond,
                          magma_queue_t queue)
{
    if (!par)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver's parameters are NULL");
    pm_job job = PM(job_for)(&A, "A", queue);
    if (!job.status && !job.on_gpu && pm_job_at(Magma_DEV, queue).on_gpu)
        pm_job_fail(&job, MAGMA_ERR_INVALID_PTR,
                    "A must be on the device, as the eigenvectors are");
    pm_eigenproblem problem = {par, .may_lack_atol = true,
                               .vectors = pm_view_of(par->eigenvectors, par->ev_length,
                                                     par->num_eigenvalues, par->ev_length),
                               .values = par->eigenvalues};
    if (precond)
        problem.preconditioner =
            (pm_shifting){PM(precond_inputs)(precond),
                          PM(given_preconditioner)(&job, &A, precond, PM(traits_of)(Magma_LOBPCG)),
                          .given_factors = PM(given_factors)(&job, &A, precond)};
    pumice_report report;
    par->solver = Magma_LOBPCG;
    par->info = PM(find_pairs)(&job, &A, &problem, &report);
    par->numiter = report.iterations;
    par->spmv_count = report.products;
    par->runtime = report.setup_seconds + report.solve_seconds;
    par->init_res = job.status ? NAN : (real)report.initial_residual;
    par->final_res = par->iter_res = job.status ? NAN : (real)report.residual;
    return par->info;
}

magma_int_t MAGMA(eigensolverinfo_init)(parameters *par, magma_queue_t queue)
{
    if (!par)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver's parameters are NULL");
    par->eigenvalues = NULL;
    par->eigenvectors = NULL;
    if (par->solver != Magma_LOBPCG)
        return MAGMA_SUCCESS;
    if (par->num_eigenvalues == 0)
        par->num_eigenvalues = (int)pm_min(MAGMA_DEFAULT_PAIRS, par->ev_length);
    if (par->num_eigenvalues < 1 || par->num_eigenvalues > par->ev_length)
        return pm_fail(MAGMA_ERR_ILLEGAL_VALUE,
                       "num_eigenvalues is %d, but must be from 1 to ev_length, which is %d and "
                       "must be the order of the matrix",
                       par->num_eigenvalues, par->ev_length);
    pm_job job = pm_job_at(Magma_CPU, queue);
    pm_matrix start = {0};
    real *values = pm_allocate_host(&job, par->num_eigenvalues * sizeof *values);
    if (!job.status)
        job.status =
            MAGMA(vinit_rand)(&start, Magma_DEV, par->ev_length, par->num_eigenvalues, queue);
    if (job.status) {
        free(values);
        return job.status;
    }
    pm_ledger_forget(start.val);
    par->eigenvalues = values;
    par->eigenvectors = start.val;
    return MAGMA_SUCCESS;
}
