/* Rectangular systems, whose solutions are made first and their right-hand sides from them. */
#include "tests/methods.h"

typedef struct {
    system_matrix A, adjoint;
} rectangle;

/* Rows 2i and 2i + 1 are equal, so (1, -1) in them is orthogonal to the range; the last third are
 * empty. Each column stands `copies` times, which leaves the rank as it is. */
static rectangle doubled(int width, int height, int copies)
{
    system_matrix core = grid_matrix(width, height, GENERAL, 2);
    system_matrix A = begin_matrix(3 * core.rows, 3 * (size_t)copies * core.entries);
    for (int i = 0; i < 3 * core.rows; i++, end_row(&A))
        for (int copy = 0; copy < copies && i < 2 * core.rows; copy++)
            for (int k = core.row_start[i / 2]; k < core.row_start[i / 2 + 1]; k++)
                add_entry(&A, copy * core.rows + core.column[k], core.value[k]);
    return (rectangle){A, adjoint_of(&A, copies * core.rows)};
}

static outcome fit(rectangle R, const scalar *b, const scalar *guess, options opts)
{
    PUMICE(solver) *solver = NULL;
    outcome result = {0};
    matrix A = matrix_at(Magma_DEV, &R.A);
    A.num_cols = R.adjoint.rows;
    matrix x = vector_at(Magma_DEV, A.num_cols, guess);
    result.status = PUMICE(solver_create)(A, &opts, &solver, queue);
    if (!result.status)
        result.status =
            PUMICE(solve)(solver, vector_at(Magma_DEV, A.num_rows, b), &x, &result.report);
    PUMICE(solver_destroy)(solver);
    result.x = values_of(x);
    return result;
}

/* Any x in the range of A' is the shortest solution of Ax = b, whatever is added to b that is
 * orthogonal to A's range. */
static void check_shortest_fit(rectangle R, bool inconsistent, real scale)
{
    const scalar *known = product_with(&R.adjoint, random_scalars(R.A.rows));
    scalar *b = product_with(&R.A, known);
    for (int i = 0; inconsistent && i + 1 < R.A.rows; i += 2) {
        scalar misfit = 20 * random_scalar();
        b[i] += misfit;
        b[i + 1] -= misfit;
    }
    R.A = scaled_matrix(R.A, scale);
    outcome result = fit(R, b, NULL, options_for(Magma_LSQR, Magma_NONE));
    describe_case("%d x %d, scale %g", R.A.rows, R.adjoint.rows, scale);
    CHECK_OK(result.status);
    CHECK_AT_MOST(result.report.iterations, 100);
    CHECK_AT_MOST(inconsistent ? result.report.normal_residual : result.report.relative_residual,
                  TOLERANCE);
    CHECK(!inconsistent || result.report.relative_residual > 0.01);
    for (int j = 0; j < R.adjoint.rows; j++)
        CHECK_AT_MOST(distance(result.x[j] * scale, known[j]), 1000 * TOLERANCE);
}

TEST(lsqr_finds_the_shortest_best_fit)
{
    for (int k = 0; k < 6; k++) {
        real scale = (real)ldexp(1, (k / 2 - 1) * (PM_DOUBLE ? 565 : 83));
        rectangle tall = doubled(9, 7, 1 + k % 2);
        check_shortest_fit(tall, false, scale);
        check_shortest_fit(tall, true, scale);
        check_shortest_fit((rectangle){tall.adjoint, tall.A}, false, scale);
        check_shortest_fit(doubled(9, 7, 4), true, scale);
    }
}

TEST(lsqr_takes_empty_and_single_lines)
{
    system_matrix row = begin_matrix(1, 2);
    add_entry(&row, 0, 3);
    add_entry(&row, 1, 4);
    end_row(&row);
    rectangle wide_line = {row, adjoint_of(&row, 2)};
    options opts = options_for(PUMICE_AUTO, PUMICE_AUTO);
    outcome result = fit(wide_line, (scalar[]){25}, NULL, opts);
    CHECK_OK(result.status);
    CHECK_AT_MOST(distance(result.x[0], 3) + distance(result.x[1], 4), 20 * REAL_EPSILON);

    rectangle tall_line = {wide_line.adjoint, row};
    result = fit(tall_line, (scalar[]){7, 1}, (scalar[]){-5}, opts);
    CHECK_OK(result.status);
    CHECK_AT_MOST(distance(result.x[0], 1), 20 * REAL_EPSILON);
    result = fit(tall_line, (scalar[]){4, -3}, NULL, opts);
    CHECK_OK(result.status);
    CHECK_EQUAL(result.report.iterations, 0);

    tall_line.A = scaled_matrix(tall_line.A, 0);
    result = fit(tall_line, (scalar[]){7, 1}, NULL, opts);
    CHECK_OK(result.status);
    CHECK(result.x[0] == 0);
}

/* Sums over this row overflow, so nothing is known about ||A||. */
TEST(a_rectangular_solve_is_not_fooled_by_overflow)
{
    enum { N = 100 };
    system_matrix line = begin_matrix(1, N);
    for (int j = 0; j < N; j++)
        add_entry(&line, j, j < N / 2 ? REAL_MAX : -REAL_MAX);
    end_row(&line);
    const scalar b[] = {REAL_MAX};
    outcome result =
        fit((rectangle){line, adjoint_of(&line, N)}, b, NULL, options_for(Magma_LSQR, Magma_NONE));
    CHECK(result.status || exact_relative_residual(&line, b, result.x) <= TOLERANCE);
}

TEST(a_rectangular_solve_says_when_it_fails)
{
    rectangle R = doubled(9, 7, 1);
    const scalar *b = random_scalars(R.A.rows);
    options opts = options_for(Magma_LSQR, Magma_NONE);
    opts.solver_par.maxiter = 3;
    outcome result = fit(R, b, NULL, opts);
    CHECK_EQUAL(result.status, MAGMA_SLOW_CONVERGENCE);
    CHECK(result.report.normal_residual > TOLERANCE);

    /* No precision reaches this, and the best fit must not be lost in trying. */
    opts.solver_par.maxiter = 20000;
    opts.solver_par.rtol = 0;
    result = fit(doubled(9, 7, 2), b, NULL, opts);
    CHECK_EQUAL(result.report.reason, PUMICE_STAGNATED);
    CHECK_AT_MOST(result.report.normal_residual, 10 * REAL_EPSILON);
    CHECK_AT_MOST(result.report.iterations, 1000);
    for (int j = 0; j < R.adjoint.rows; j++)
        CHECK_AT_MOST(distance(result.x[j], result.x[R.adjoint.rows + j]), 100 * REAL_EPSILON);

    CHECK_EQUAL(fit(R, b, NULL, options_for(Magma_LSQR, Magma_JACOBI)).status,
                MAGMA_ERR_NOT_SUPPORTED);
    CHECK_MESSAGE("square");
}
