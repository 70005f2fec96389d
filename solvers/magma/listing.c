/* MAGMA's listing of a solve. Lines that are not data start with %, so that Octave loads it. */
#include "solvers/words.h"
#include "sparse/matrix.h"

#include <stdio.h>

static void print_name(const char *label, magma_solver_type constant)
{
    int variant = 0;
    const pm_name *name = pm_name_for_constant(constant, &variant);
    if (name)
        printf("%% %-18s%s%s\n", label, variant & PM_PRECONDITIONED ? "P" : "",
               pm_in_capitals(name).text);
    else
        printf("%% %-18s%d\n", label, (int)constant);
}

static void print_row(pm_index iteration, double residual, double seconds, pm_index products,
                      int info)
{
    printf("%11lld %14.6e %14.6f %10lld %6d\n", (long long)iteration, residual, seconds,
           (long long)products, info);
}

static void print_rows(const MAGMA(_solver_par) *par)
{
    printf("%% iteration       residual        seconds   products   info\n");
    if (par->verbose <= 0 || !par->res_vec || !par->timing || par->history_length <= 0) {
        print_row(par->numiter, par->final_res, par->runtime, par->spmv_count, par->info);
        return;
    }
    for (int j = 0; j <= par->numiter / par->verbose && j < par->history_length; j++) {
        pm_index iteration = (pm_index)j * par->verbose;
        /* Only the total of the products is known. */
        print_row(iteration, par->res_vec[j], par->timing[j],
                  iteration * par->spmv_count / pm_max(par->numiter, 1), par->info);
    }
}

magma_int_t MAGMA(solverinfo)(MAGMA(_solver_par) *par, MAGMA(_preconditioner) *precond,
                              PM_UNUSED magma_queue_t queue)
{
    if (!par)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the solver's parameters are NULL");
    print_rows(par);
    print_name("solver", par->solver);
    if (precond) {
        print_name("preconditioner", precond->solver ? precond->solver : Magma_NONE);
        printf("%% set-up seconds    %.6f\n", precond->setuptime);
    }
    printf("%% initial residual  %.6e\n", (double)par->init_res);
    printf("%% final residual    %.6e\n", (double)par->final_res);
    printf("%% iterations        %d\n", par->numiter);
    printf("%% products          %d\n", par->spmv_count);
    printf("%% seconds           %.6f\n", par->runtime);
    printf("%% info              %d (%s)\n", par->info, magma_strerror(par->info));
    return MAGMA_SUCCESS;
}
