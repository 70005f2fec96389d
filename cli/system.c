/* The parts of `pumice solve` and `pumice eig` that depend on the precision. */
#include "cli/eig.h"
#include "cli/progress.h"
#include "cli/solve.h"

#include <stdlib.h>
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

typedef bool typed_work(solve_run *run);

static bool in_precision(solve_run *run, typed_work *s, typed_work *d, typed_work *c, typed_work *z)
{
    int letter = run->chosen.precision;
    return (letter == 's' ? s : letter == 'c' ? c : letter == 'z' ? z : d)(run);
}

bool solve_system(solve_run *run)
{
    return in_precision(run, s_solve_system, d_solve_system, c_solve_system, z_solve_system);
}

bool find_eigenpairs(solve_run *run)
{
    return settle_pairs(run) &&
           in_precision(run, s_find_pairs, d_find_pairs, c_find_pairs, z_find_pairs);
}
