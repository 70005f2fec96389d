/* How solves end: at once, without a solution, or with an error. */
#include "tests/solving.h"

TEST(zero_b_gives_zero_x)
{
    system_matrix A = grid_matrix(5, 4, HERMITIAN, 1);
    for (int k = 0; k < PAIRINGS; k++) {
        outcome result = solve(&A, NULL, random_scalars(A.rows), pairing(k));
        CHECK_OK(result.status);
        CHECK_EQUAL(result.report.iterations, 0);
        CHECK(result.report.relative_residual == 0);
        for (int i = 0; i < A.rows; i++)
            CHECK(result.x[i] == 0);
    }
}

TEST(an_exact_guess_is_kept)
{
    system_matrix A = grid_matrix(5, 4, HERMITIAN, 1);
    const scalar *known = random_scalars(A.rows);
    for (int k = 0; k < PAIRINGS; k++) {
        outcome result = solve(&A, product_with(&A, known), known, pairing(k));
        CHECK_OK(result.status);
        CHECK_EQUAL(result.report.iterations, 0);
        CHECK(!memcmp(result.x, known, A.rows * sizeof *known));
    }
}

TEST(systems_of_order_0_and_1)
{
    system_matrix empty = from_dense(0, NULL);
    system_matrix single = from_dense(1, (double[]){-4});
    for (int k = 0; k < PAIRINGS; k++) {
        CHECK_OK(solve(&empty, NULL, NULL, pairing(k)).status);
        CHECK_AT_MOST(distance(solve(&single, (scalar[]){2}, NULL, pairing(k)).x[0], -0.5),
                      REAL_EPSILON);
    }
}

TEST(an_eigenvector_takes_one_step)
{
    system_matrix A = from_dense(2, (double[]){3, 1, 1, 3});
    for (int k = 0; k < PAIRINGS; k++) {
        outcome result = solve(&A, (scalar[]){1, 1}, NULL, pairing(k));
        CHECK_OK(result.status);
        CHECK_EQUAL(result.report.iterations, 1);
    }
}

TEST(atol_alone_can_stop)
{
    system_matrix A = grid_matrix(15, 14, HERMITIAN, 1);
    options opts = pairing(1);
    CHECK(opts.solver_par.atol == 0);
    opts.solver_par.rtol = 0;
    opts.solver_par.atol = 0.01F;
    outcome result = solve(&A, random_scalars(A.rows), NULL, opts);
    CHECK_OK(result.status);
    CHECK(result.report.residual <= 0.01 && result.report.residual > 0.001);
}

TEST(breakdowns_are_named)
{
    system_matrix swap = from_dense(2, (double[]){0, 1, 1, 0});
    const scalar b[] = {1, 0};
    outcome result = solve(&swap, b, NULL, pairing(0));
    CHECK_EQUAL(result.status, MAGMA_NONSPD);
    CHECK(!strcmp(pumice_reason_name(result.report.reason), "zero_curvature"));
    CHECK_MESSAGE("not definite");
    result = solve(&swap, b, NULL, pairing(2));
    CHECK_EQUAL(result.status, MAGMA_DIVERGENCE);
    CHECK_EQUAL(result.report.reason, PUMICE_BREAKDOWN);
    CHECK_OK(solve(&swap, b, NULL, pairing(4)).status);
    options one_step = pairing(4);
    one_step.solver_par.restart = 1;
    CHECK_EQUAL(solve(&swap, b, NULL, one_step).report.reason, PUMICE_STAGNATED);
    CHECK_EQUAL(solve(&swap, b, NULL, pairing(5)).status, MAGMA_ERR_BADPRECOND);
    CHECK_MESSAGE("row 0");
}

/* The second residual is orthogonal to the first, which BiCGSTAB divides by. */
TEST(bicgstab_restarts_after_a_breakdown)
{
    system_matrix A = from_dense(3, (double[]){2, 0, 1, 1, 3, 0, 0, 1, 4});
    outcome result = solve(&A, (scalar[]){1, 0, 0}, NULL, pairing(2));
    CHECK_OK(result.status);
    CHECK(result.report.products > 2 * result.report.iterations + 1);
}

TEST(an_inconsistent_system_is_never_solved)
{
    system_matrix A = grid_matrix(6, 5, CONSTANT, 0);
    scalar *b = test_memory(A.rows, sizeof *b);
    for (int i = 0; i < A.rows; i++) {
        /* All rows sum to zero, and b does not. */
        for (int k = A.row_start[i]; k < A.row_start[i + 1]; k++)
            A.value[k] = A.column[k] == i ? (real)(A.row_start[i + 1] - A.row_start[i] - 1) : -1;
        b[i] = (real)(i % 3);
    }
    for (int k = 0; k < PAIRINGS; k++) {
        options opts = pairing(k);
        PUMICE(solver) *solver = NULL;
        matrix x = vector_at(Magma_DEV, A.rows, NULL);
        opts.solver_par.maxiter = 200;
        CHECK_OK(PUMICE(solver_create)(matrix_at(Magma_DEV, &A), &opts, &solver, queue));
        magma_int_t status = PUMICE(solve)(solver, vector_at(Magma_DEV, A.rows, b), &x, NULL);
        PUMICE(solver_destroy)(solver);
        CHECK(status <= MAGMA_SLOW_CONVERGENCE && status >= MAGMA_NONSPD);
        CHECK(is_finite(values_of(x)[0]));
    }
}

TEST(a_tolerance_out_of_reach_stagnates)
{
    system_matrix A = grid_matrix(9, 8, HERMITIAN, 1);
    for (int k = 0; k < PAIRINGS; k++) {
        options opts = pairing(k);
        opts.solver_par.rtol = REAL_EPSILON / 1000;
        outcome result = solve(&A, random_scalars(A.rows), NULL, opts);
        CHECK_EQUAL(result.status, MAGMA_SLOW_CONVERGENCE);
        CHECK_EQUAL(result.report.reason, PUMICE_STAGNATED);
        CHECK_AT_MOST(result.report.relative_residual, 2 * REAL_EPSILON);
        CHECK_AT_MOST(result.report.iterations, 400);
    }
}

TEST(divergence_keeps_the_guess)
{
    system_matrix A = from_dense(2, (double[]){1e-30, 1, -1, 0});
    outcome result = solve(&A, (scalar[]){1, 0}, NULL, pairing(0));
    CHECK_EQUAL(result.status, MAGMA_DIVERGENCE);
    CHECK_EQUAL(result.report.reason, PUMICE_DIVERGED);
    CHECK(result.x[0] == 0 && result.x[1] == 0);
}

static void check_refused(const system_matrix *A, const scalar *b, const scalar *guess,
                          options opts, magma_int_t status, const char *message)
{
    outcome result = solve(A, b, guess, opts);
    CHECK_EQUAL(result.status, status);
    CHECK_MESSAGE(message);
    CHECK(!memcmp(result.x, guess, A->rows * sizeof *guess));
}

TEST(bad_data_is_refused_and_x_is_kept)
{
    system_matrix A = grid_matrix(5, 4, HERMITIAN, 1);
    const scalar *good = random_scalars(A.rows);
    scalar *bad = random_scalars(A.rows);
    options opts = pairing(1);
    bad[7] = INFINITY;
    check_refused(&A, bad, good, opts, MAGMA_ERR_NAN, "b holds");
    bad[7] = NAN;
    check_refused(&A, good, bad, opts, MAGMA_ERR_NAN, "guess");
    scalar *tiny = test_memory(A.rows, sizeof *tiny);
    tiny[3] = REAL_MIN / 1024;
    check_refused(&A, tiny, good, opts, MAGMA_ERR_ILLEGAL_VALUE, "scale it up");
    A.value[A.row_start[6]] = NAN;
    check_refused(&A, good, good, opts, MAGMA_ERR_NAN, "row 6, column 1");
    A.column[A.row_start[9]] = A.rows;
    check_refused(&A, good, good, opts, MAGMA_ERR_ILLEGAL_VALUE, "row 9 has column 20");
    A.row_start[4] = -3;
    check_refused(&A, good, good, opts, MAGMA_ERR_ILLEGAL_VALUE, "row 3");
}

TEST(bad_options_are_refused)
{
    system_matrix A = grid_matrix(5, 4, HERMITIAN, 1);
    const scalar *b = random_scalars(A.rows);
    options opts = pairing(5);
    opts.solver_par.restart = -1;
    check_refused(&A, b, b, opts, MAGMA_ERR_ILLEGAL_VALUE, "restart");
    opts.solver_par.maxiter = -1;
    check_refused(&A, b, b, opts, MAGMA_ERR_ILLEGAL_VALUE, "maxiter");
    opts.solver_par.rtol = NAN;
    check_refused(&A, b, b, opts, MAGMA_ERR_ILLEGAL_VALUE, "rtol");
    opts.precond_par.solver = Magma_PASTIX;
    check_refused(&A, b, b, opts, MAGMA_ERR_NOT_SUPPORTED, "preconditioner");
    opts.solver_par.solver = Magma_PARDISO;
    check_refused(&A, b, b, opts, MAGMA_ERR_NOT_SUPPORTED, "solver");
}

TEST(bad_operands_are_refused)
{
    system_matrix host = grid_matrix(5, 4, HERMITIAN, 1);
    matrix A = matrix_at(Magma_DEV, &host);
    matrix b = vector_at(Magma_DEV, 20, random_scalars(20));
    matrix too_short = vector_at(Magma_DEV, 19, NULL);
    matrix elsewhere = vector_at(Magma_CPU, 20, NULL);
    PUMICE(solver) *solver = NULL;
    CHECK_OK(PUMICE(solver_create)(A, NULL, &solver, queue));
    CHECK(PUMICE(solve)(solver, b, &too_short, NULL) < 0);
    CHECK_MESSAGE("19");
    CHECK_EQUAL(PUMICE(solve)(solver, b, &elsewhere, NULL), MAGMA_ERR_INVALID_PTR);
    CHECK_EQUAL(PUMICE(solve)(solver, b, NULL, NULL), MAGMA_ERR_INVALID_PTR);
    CHECK_EQUAL(PUMICE(solve)(solver, b, &b, NULL), MAGMA_ERR_INVALID_PTR);
    CHECK_EQUAL(PUMICE(solve)(NULL, b, &b, NULL), MAGMA_ERR_INVALID_PTR);
    PUMICE(solver_destroy)(solver);
    A.num_cols++;
    options opts = pairing(4);
    CHECK_EQUAL(PUMICE(solver_create)(A, &opts, &solver, queue), MAGMA_ERR_NOT_SUPPORTED);
    CHECK_MESSAGE("square");
    CHECK(!solver);
}
