/* MAGMA's calls that initialise and free what its solver and preconditioner structs hold. */
#include "solvers/magma/prepared.h"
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
    p->d = p->d2 = p->work1 = p->work2 = p->near_null = p->coordinates = (pm_matrix){0};
    p->most_work = 0;
    p->apply = NULL;
    p->context = NULL;
    p->prepared = 0;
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
    pm_matrix *held[] = {&precond->d, &precond->L, &precond->U, NULL};
    for (pm_matrix **each = held; *each; each++)
        if ((*each)->val)
            MAGMA(mfree)(*each, queue);
    PM(free_prepared)(precond, queue);
    precond->solver = Magma_NONE;
    return MAGMA_SUCCESS;
}

magma_int_t MAGMA(solverinfo_free)(parameters *par, preconditioner *precond, magma_queue_t queue)
{
    if (!par)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver's parameters are NULL");
    free_history(par);
    free(par->eigenvalues);
    if (par->eigenvectors)
        magma_free(par->eigenvectors);
    par->eigenvalues = NULL;
    par->eigenvectors = NULL;
    par->init_res = par->final_res = par->iter_res = 0;
    return precond ? MAGMA(precondfree)(precond, queue) : MAGMA_SUCCESS;
}
