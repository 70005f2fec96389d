#include "solvers/krylov/method.h"

void PM(run_step_on)(pm_job *job, const pm_system *system, const pm_step *step, pm_index count,
                     int columns, int iteration)
{
    _Alignas(wide_field) char state[MOST_STATE_BYTES];
    for (int k = 0; k < system->count; k++) {
        system->method->describe(system, &system->cycles[k], iteration, state);
        pm_run_columns(job, step, count, columns, state);
    }
}

static pm_product product_in(const pm_cycle *cycle, const cycle_product *p)
{
    return (pm_product){cycle_vector(cycle, p->x), cycle_vector(cycle, p->y),
                        p->summed ? cycle_vector(cycle, p->with) : NULL,
                        (double *)((char *)cycle->scalars + p->sums), &cycle->progress->outcome};
}

void PM(multiply)(pm_job *job, const pm_system *system, cycle_product product)
{
    const pm_operator *A = product.adjoint ? system->adjoint : system->A;
    pm_product each[PM_MOST_PRODUCTS];
    for (int k = 0; k < system->count; k++)
        each[k] = product_in(&system->cycles[k], &product);
    PM(multiply_all)(job, A, each, system->count);
}

void PM(apply_M)(pm_job *job, const pm_system *system, cycle_product product)
{
    const pm_preconditioner *M = system->M;
    for (int k = 0; M && k < system->count; k++) {
        pm_product own = product_in(&system->cycles[k], &product);
        (product.adjoint ? M->apply_adjoint : M->apply)(job, M, &own);
    }
}
