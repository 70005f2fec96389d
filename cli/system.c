/* The part of `pumice solve` that depends on the precision. */
#include "cli/progress.h"
#include "cli/solve.h"

#include <string.h>

/* A solve that ends without a solution is a result, and any other failure is an error. */
static bool accept_outcome(solve_run *run, magma_int_t status)
{
    run->no_preconditioner = status == MAGMA_ERR_BADPRECOND;
    if (status != MAGMA_SLOW_CONVERGENCE && status != MAGMA_DIVERGENCE && status != MAGMA_NONSPD &&
        status != MAGMA_NOTCONVERGED && !run->no_preconditioner)
        return succeeded(status);
    snprintf(run->message, sizeof run->message, "%s", pumice_last_error());
    return true;
}

#define PUMICE_TYPED "cli/system_typed.h"
#include <pumice_typed/each_precision.h>

bool solve_system(solve_run *run)
{
    switch (run->chosen.precision) {
    case 's':
        return s_solve_system(run);
    case 'c':
        return c_solve_system(run);
    case 'z':
        return z_solve_system(run);
    default:
        return d_solve_system(run);
    }
}
