/* Solves with a fault. Each must give an error, or a right answer by a leaner route. */
#ifndef PUMICE_TESTS_FAULTY_SOLVES_H
#define PUMICE_TESTS_FAULTY_SOLVES_H

#include "tests/faults.h"
#include "tests/methods.h"

/* Up to two right-hand sides. */
typedef struct {
    system_matrix host;
    matrix A, b, x;
    const scalar *sides;
    options opts;
} problem;

static inline problem problem_with(system_matrix A, int sides, options opts)
{
    scalar *b = test_memory((size_t)sides * A.rows, sizeof *b);
    for (pm_index k = 0; k < sides; k++)
        memcpy(b + k * A.rows, product_with(&A, random_scalars(A.rows)), A.rows * sizeof *b);
    return (problem){A,
                     matrix_at(Magma_DEV, &A),
                     vector_at(Magma_DEV, sides * A.rows, b),
                     vector_at(Magma_DEV, sides * A.rows, NULL),
                     b,
                     opts};
}

/* Clears x for the next solve. */
static inline void check_outcome(problem *p, magma_int_t status)
{
    const scalar *x = values_of(p->x);
    for (int i = 0; i < p->x.num_rows; i++)
        CHECK(is_finite(x[i]));
    for (int at = 0; at < p->x.num_rows && !status; at += p->host.rows)
        CHECK_AT_MOST(exact_relative_residual(&p->host, p->sides + at, x + at),
                      1.01 * p->opts.solver_par.rtol);
    CHECK_OK(magma_memset(p->x.val, 0, p->x.num_rows * sizeof *x));
}

static inline magma_int_t create_and_solve(problem *p, PUMICE(solver) * *solver,
                                           pumice_report *report)
{
    magma_int_t status = PUMICE(solver_create)(p->A, &p->opts, solver, queue);
    return status ? status : PUMICE(solve)(*solver, p->b, &p->x, report);
}

/* Gives the report of the solve without a fault. */
static inline pumice_report try_each_fault(problem p)
{
    pumice_report report, first = {0};
    while (next_trial()) {
        PUMICE(solver) *solver = NULL;
        magma_int_t status = WITH_FAULT(create_and_solve(&p, &solver, &report));
        check_outcome(&p, status);
        first = is_first_trial() ? report : first;
        if (status && solver) {
            /* Once the fault is over, an update makes the solver as good as new. */
            check_outcome(&p, PUMICE(solve)(solver, p.b, &p.x, NULL));
            CHECK_OK(PUMICE(solver_update)(solver, p.A));
            CHECK_OK(PUMICE(solve)(solver, p.b, &p.x, NULL));
            check_outcome(&p, MAGMA_SUCCESS);
        }
        PUMICE(solver_destroy)(solver);
    }
    return first;
}

static inline options loose(magma_solver_type method, magma_solver_type preconditioner)
{
    options opts = options_for(method, preconditioner);
    opts.solver_par.rtol = 1e-2F;
    opts.solver_par.maxiter = 400;
    return opts;
}

#endif
