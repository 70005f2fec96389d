/* Solves across ranks, beside the same solves on one. */
#include "tests/ranks.h"

static void check_as_on_one(const system_matrix *A, sharing how, options opts)
{
    const scalar *b = random_scalars(A->rows);
    outcome alone = solve(A, b, NULL, opts);
    outcome shared = solve_across(A, how, b, opts);
    CHECK_OK(shared.status);
    CHECK_AT_MOST(abs(shared.report.iterations - alone.report.iterations),
                  2 + 0.15 * alone.report.iterations);
    CHECK(!strcmp(shared.report.choice, alone.report.choice));
}

RANKS_TEST(methods_take_the_iterations_of_one_rank)
{
    static const struct {
        magma_solver_type method;
        coupling kind;
    } cases[] = {{Magma_CG, HERMITIAN},    {PUMICE_CG1, HERMITIAN},   {PUMICE_MINRES, HERMITIAN},
                 {PUMICE_COCG, SYMMETRIC}, {Magma_BICGSTAB, GENERAL}, {Magma_GMRES, GENERAL},
                 {Magma_CGS, GENERAL},     {Magma_TFQMR, GENERAL},    {Magma_IDR, GENERAL},
                 {Magma_JACOBI, GENERAL},  {Magma_BOMBARD, GENERAL},  {Magma_BICG, GENERAL},
                 {Magma_QMR, GENERAL},     {Magma_LSQR, GENERAL}};
    static const magma_solver_type kinds[] = {Magma_NONE, Magma_JACOBI, PUMICE_CHEBYSHEV};
    for (int k = 0; k < COUNT(cases); k++) {
        system_matrix A = grid_matrix(13, 11, cases[k].kind, cases[k].kind == HERMITIAN ? 0.2 : 4);
        A = k % 2 ? renumbered(A) : A;
        for (int m = 0; m < COUNT(kinds); m++)
            check_as_on_one(&A, (k + m) % SHARINGS, choosing(cases[k].method, kinds[m]));
    }
}

/* Each rank's diagonal is constant, which the methods must not take for one factor. */
RANKS_TEST(jacobi_tells_the_ranks_diagonals_apart)
{
    system_matrix A = grid_matrix(12, 12, CONSTANT, 0);
    for (int i = first_row_of(ranks - 1, A.rows, EVEN); i < A.rows; i++)
        for (int k = A.row_start[i]; k < A.row_start[i + 1]; k++)
            A.value[k] *= A.column[k] == i ? 50 : 1;
    check_as_on_one(&A, EVEN, choosing(PUMICE_MINRES, Magma_JACOBI));
}

RANKS_TEST(factors_of_each_block_precondition)
{
    static const magma_solver_type kinds[] = {Magma_ILU,    Magma_ICC,      Magma_ILUT,
                                              Magma_PARILU, PUMICE_BJACOBI, Magma_BAITER};
    system_matrix A = diffusion_matrix((diffusion){{12, 30, 1}, .weakness = {1, 10}, .shift = .01});
    const scalar *b = random_scalars(A.rows);
    int plain = solve(&A, b, NULL, choosing(Magma_GMRES, Magma_JACOBI)).report.iterations;
    for (int k = 0; k < COUNT(kinds); k++) {
        options opts = choosing(kinds[k] == Magma_ICC ? Magma_CG
                                : k == 2              ? Magma_QMR
                                                      : Magma_GMRES,
                                kinds[k]);
        opts.precond_par.bsize = 4;
        outcome shared = solve_across(&A, k % SHARINGS, b, opts);
        CHECK_OK(shared.status);
        CHECK_AT_MOST(shared.report.iterations, (k < 4 ? 0.5 : 1) * plain);
    }
}

RANKS_TEST(rows_count_from_0_or_1_in_either_location_and_give_the_same_bits_again)
{
    system_matrix A = renumbered(grid_matrix(20, 15, GENERAL, 1));
    const scalar *b = random_scalars(A.rows);
    for (int k = 0; k < COUNT(locations); k++) {
        outcome results[2];
        for (int base = 0; base < 2; base++) {
            share s = share_at(locations[k], &A, UNEVEN, base);
            results[base] = solve_share(&s, &A, b, choosing(Magma_BICGSTAB, Magma_ILU));
            CHECK_OK(results[base].status);
        }
        CHECK(!memcmp(results[0].x, results[1].x, A.rows * sizeof(scalar)));
    }
}

/* The terms of a row are a million times its sum, and lie on several ranks. */
RANKS_TEST(the_true_residual_loses_nothing_between_ranks)
{
    system_matrix A =
        renumbered(diffusion_matrix((diffusion){{9, 8, 1}, .inclusions = 3, .insulated = true}));
    scalar *guess = random_scalars(A.rows);
    const scalar *b = random_scalars(A.rows);
    for (int i = 0; i < A.rows; i++)
        guess[i] += (real)(0.01 / REAL_EPSILON);
    options opts = choosing(Magma_CG, Magma_NONE);
    opts.solver_par.maxiter = 0;
    double alone = solve_at(Magma_CPU, &A, b, NULL, opts).report.b_norm;
    share s = share_of(&A, EVEN);
    pumice_report reports[2];
    for (int k = 0; k < 2; k++) {
        PUMICE(solver) *solver = NULL;
        matrix x = k ? own_part(&s, guess) : vector_at(Magma_DEV, A.rows, guess);
        CHECK_OK(PUMICE(solver_create)(k ? s.A : matrix_at(Magma_DEV, &A), &opts, &solver, queue));
        PUMICE(solve)
        (solver, k ? own_part(&s, b) : vector_at(Magma_DEV, A.rows, b), &x, reports + k);
        PUMICE(solver_destroy)(solver);
    }
    CHECK_AT_MOST(fabs(reports[1].b_norm / alone - 1), 4 * REAL_EPSILON);
    CHECK_AT_MOST(fabs(reports[1].initial_residual / reports[0].initial_residual - 1),
                  8 * REAL_EPSILON);
}

static long all_reduces_in(const share *s, const system_matrix *A, options opts, int iterations)
{
    opts.solver_par.maxiter = opts.solver_par.restart = iterations;
    long before = all_reduces;
    CHECK_EQUAL(solve_share(s, A, A->value, opts).report.iterations, iterations);
    return all_reduces - before;
}

RANKS_TEST(cg1_reduces_once_an_iteration_and_gmres_twice)
{
    enum { FEW = 3, MORE = 41 };
    system_matrix A = diffusion_matrix((diffusion){{2, 900, 1}, .weakness = {1e6}});
    share s = share_of(&A, EVEN);
    for (int k = 0; k < 4; k++) {
        options opts =
            choosing(k % 2 ? Magma_GMRES : PUMICE_CG1, k / 2 ? PUMICE_CHEBYSHEV : Magma_JACOBI);
        CHECK_EQUAL(all_reduces_in(&s, &A, opts, FEW + MORE) - all_reduces_in(&s, &A, opts, FEW),
                    ranks > 1 ? MORE * (1 + k % 2) : 0);
    }
}

RANKS_TEST(several_right_hand_sides_each_get_a_report)
{
    enum { SIDES = 3 };
    system_matrix A = grid_matrix(10, 12, HERMITIAN, 1);
    share s = share_of(&A, FIRST_EMPTY);
    scalar *b = random_scalars((size_t)SIDES * A.rows);
    scalar *own = test_memory((size_t)SIDES * s.rows, sizeof *own);
    for (size_t k = 0; k < SIDES; k++)
        memcpy(own + k * s.rows, b + k * A.rows + s.first, s.rows * sizeof *b);
    matrix B = vector_at(Magma_DEV, SIDES * s.rows, own);
    matrix X = vector_at(Magma_DEV, SIDES * s.rows, NULL);
    B.num_rows = X.num_rows = B.ld = X.ld = s.rows;
    B.num_cols = X.num_cols = SIDES;
    PUMICE(solver) *solver = NULL;
    pumice_report reports[SIDES];
    CHECK_OK(PUMICE(solver_create)(s.A, NULL, &solver, queue));
    CHECK_OK(PUMICE(solve_many)(solver, B, &X, reports));
    PUMICE(solver_destroy)(solver);
    own = test_copy_from(Magma_DEV, X.val, (size_t)SIDES * s.rows, sizeof *own);
    for (size_t k = 0; k < SIDES; k++) {
        double residual = exact_relative_residual(&A, b + k * A.rows, joined(&s, own + k * s.rows));
        CHECK_AT_MOST(residual, TOLERANCE * 1.01);
        CHECK_AT_MOST(fabs(reports[k].relative_residual / residual - 1), 1e-2);
    }
}

RANKS_TEST(updates_take_new_values_and_new_patterns)
{
    static const magma_solver_type kinds[] = {Magma_JACOBI, Magma_ICC, PUMICE_AMG};
    diffusion d = {{60, 50, 1}, .shift = 0.01};
    system_matrix steps[3] = {diffusion_matrix(d)};
    d.inclusions = 3;
    steps[1] = diffusion_matrix(d);
    steps[2] = diffusion_matrix((diffusion){{50, 60, 1}, .shift = 0.02});
    const scalar *b = random_scalars(steps->rows);
    for (int k = 0; k < COUNT(kinds); k++) {
        options opts = choosing(Magma_CG, kinds[k]);
        PUMICE(solver) *solver = NULL;
        CHECK_OK(PUMICE(solver_create)(share_of(steps, UNEVEN).A, &opts, &solver, queue));
        for (const system_matrix *A = steps + 1; A < steps + COUNT(steps); A++) {
            share s = share_of(A, UNEVEN);
            CHECK_OK(PUMICE(solver_update)(solver, s.A));
            outcome updated = solve_shared(solver, &s, A, b);
            CHECK_OK(updated.status);
            CHECK_AT_MOST(updated.report.iterations,
                          1.5 * solve_share(&s, A, b, opts).report.iterations);
        }
        PUMICE(solver_destroy)(solver);
    }
}

static int stop_at_six(void *context, magma_int_t iterations, PM_UNUSED double residual)
{
    ++*(int *)context;
    return iterations == 6;
}

RANKS_TEST(one_ranks_monitor_stops_all)
{
    system_matrix A = grid_matrix(20, 20, CONSTANT, 0);
    share s = share_of(&A, EVEN);
    PUMICE(solver) *solver = NULL;
    options opts = choosing(Magma_CG, Magma_JACOBI);
    int calls = 0;
    CHECK_OK(PUMICE(solver_create)(s.A, &opts, &solver, queue));
    if (rank == ranks - 1)
        CHECK_OK(PUMICE(solver_set_monitor)(solver, stop_at_six, &calls, 2));
    outcome result = solve_shared(solver, &s, &A, random_scalars(A.rows));
    PUMICE(solver_destroy)(solver);
    CHECK_EQUAL(result.report.reason, PUMICE_STOPPED_BY_MONITOR);
    CHECK_EQUAL(result.report.iterations, 6);
    CHECK_EQUAL(calls, rank == ranks - 1 ? 4 : 0);
}
