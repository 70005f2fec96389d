/* MAGMA's calls that set up and free what its solver and preconditioner structs hold. */
#include "solvers/solver.h"

#include <stdlib.h>

typedef MAGMA(_solver_par) parameters;
typedef MAGMA(_preconditioner) preconditioner;

enum { MAGMA_DEFAULT_MAXITER = 1000 };

static void forget_results(preconditioner *p)
{
    p->numiter = p->spmv_count = 0;
    p->init_res = p->final_res = 0;
    p->runtime = p->setuptime = 0;
    p->M = p->L = p->LT = p->U = p->UT = p->LD = p->UD = p->LDT = p->UDT = (pm_matrix){0};
    p->d = p->d2 = p->work1 = p->work2 = (pm_matrix){0};
}

static void free_history(parameters *par)
{
    free(par->res_vec);
    free(par->timing);
    par->res_vec = par->timing = NULL;
    par->history_length = 0;
}

magma_int_t MAGMA(solverinfo_init)(parameters *par, preconditioner *precond, magma_queue_t queue)
{
    if (!par)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver's parameters are NULL");
    *par = (parameters){.solver = par->solver ? par->solver : Magma_CG,
                        .version = par->version,
                        .atol = par->atol,
                        .rtol = par->rtol,
                        .maxiter = par->maxiter ? par->maxiter : MAGMA_DEFAULT_MAXITER,
                        .restart = par->restart ? par->restart : DEFAULT_RESTART,
                        .ortho = par->ortho,
                        .verbose = par->verbose,
                        .num_eigenvalues = par->num_eigenvalues,
                        .ev_length = par->ev_length};
    if (precond)
        forget_results(precond);
    pm_job job = pm_job_at(Magma_CPU, queue);
    if (par->verbose > 0 && par->maxiter > 0) {
        par->history_length =
            (magma_int_t)pm_min((pm_index)par->maxiter / par->verbose + 1, INT32_MAX);
        par->res_vec = calloc(par->history_length, sizeof *par->res_vec);
        par->timing = calloc(par->history_length, sizeof *par->timing);
        if (!par->res_vec || !par->timing) {
            free_history(par);
            pm_job_fail(&job, MAGMA_ERR_HOST_ALLOC,
                        "out of memory for the history of %d iterations", par->maxiter);
        }
    }
    return job.status;
}

magma_int_t MAGMA(precondfree)(preconditioner *precond, magma_queue_t queue)
{
    if (!precond)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the preconditioner is NULL");
    if (precond->d.val)
        MAGMA(mfree)(&precond->d, queue);
    precond->solver = Magma_NONE;
    return MAGMA_SUCCESS;
}

magma_int_t MAGMA(solverinfo_free)(parameters *par, preconditioner *precond, magma_queue_t queue)
{
    if (!par)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver's parameters are NULL");
    free_history(par);
    par->init_res = par->final_res = par->iter_res = 0;
    return precond ? MAGMA(precondfree)(precond, queue) : MAGMA_SUCCESS;
}

/* The factors are computed where A is, and then go to the device, where MAGMA keeps them. */
static magma_int_t set_up_jacobi(pm_job *job, const pm_matrix *A, pm_matrix *d)
{
    pm_matrix temporary;
    pm_csr_facts facts;
    pm_csr csr = PM(square_csr)(job, A, &temporary, &facts);
    pm_matrix factors = PM(new_matrix)(job, (pm_matrix){.storage_type = Magma_DENSE,
                                                        .memory_location = A->memory_location,
                                                        .num_rows = csr.rows,
                                                        .num_cols = 1,
                                                        .major = MagmaColMajor});
    PM(invert_diagonal)(job, &csr, &facts, (scalar *)factors.val);
    PM(discard)(&temporary);
    if (job->status || A->memory_location == Magma_DEV)
        return PM(conclude)(job, d, factors);
    magma_int_t status = MAGMA(mtransfer)(factors, d, Magma_CPU, Magma_DEV, job->queue);
    PM(discard)(&factors);
    return status;
}

magma_int_t MAGMA(_precondsetup)(pm_matrix A, PM_UNUSED pm_matrix b, PM_UNUSED parameters *par,
                                 preconditioner *precond, magma_queue_t queue)
{
    if (!precond)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the preconditioner is NULL");
    double start = magma_wtime();
    pm_job job = PM(job_for)(&A, "A", queue);
    if (!job.status && A.num_rows != A.num_cols)
        precond->solver = Magma_NONE;
    PM(check_preconditioner)(&job, precond->solver);
    magma_int_t status = !job.status && precond->solver == Magma_JACOBI
                             ? set_up_jacobi(&job, &A, &precond->d)
                             : job.status;
    precond->setuptime = magma_wtime() - start;
    return status;
}
