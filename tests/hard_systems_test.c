/* Relatives of tests/cases at other sizes and scales, and large systems that have no solution. */
#include "tests/singular.h"
#include "tests/solving.h"

#include <stdlib.h>

static options with(magma_solver_type method, magma_solver_type preconditioner)
{
    options opts;
    PUMICE(opts_init)(&opts);
    opts.solver_par.solver = method;
    opts.precond_par.solver = preconditioner;
    return opts;
}

static void scale(scalar *values, int count, int exponent)
{
    for (int k = 0; k < count; k++)
        values[k] *= (real)ldexp(1, exponent);
}

typedef enum { CYCLE, TINY_PIVOT, SADDLE, SKEW, EMPTY_COLUMN, REPEATED_ROW, KINDS } kind_of_case;

static double entry_of(kind_of_case kind, int n, int i, int j)
{
    double usual = i == j ? 3 : i == j + 1 ? -1 : j == i + 1 ? -0.7 : 0;
    switch (kind) {
    case CYCLE:
        return j == (i + 1) % n;
    case TINY_PIVOT:
        return i + j == 0 ? 1e-11 : usual;
    case SADDLE:
        return 2 * i < n && 2 * j < n ? usual : 2 * abs(i - j) == n;
    case SKEW:
        return abs(i - j) == 1 ? i - j : 0;
    case EMPTY_COLUMN:
        return j == 0 ? 0 : usual;
    default:
        return entry_of(TINY_PIVOT, n, i % (n - 1), j);
    }
}

static system_matrix small_case(kind_of_case kind, int n)
{
    const scalar turn = make_scalar(1, PM_COMPLEX ? 1 : 0);
    system_matrix A = begin_matrix(n, (size_t)n * n);
    for (int i = 0; i < n; i++, end_row(&A))
        for (int j = 0; j < n; j++)
            if (entry_of(kind, n, i, j) != 0)
                add_entry(&A, j, turn * (real)entry_of(kind, n, i, j));
    return A;
}

TEST(hard_cases_end_alike_at_any_scale)
{
    /* The squares of these powers of two are out of range. */
    enum { FAR = PM_DOUBLE ? 960 : 90 };
    static const int exponents[][2] = {{0, FAR}, {0, -FAR}, {FAR, FAR}, {-FAR, -FAR}, {FAR, 0}};
    for (int c = 0; c < KINDS * COUNT(exponents); c++) {
        int kind = c % KINDS, n = 2 + 2 * random_below(10);
        const int *exponent = exponents[c / KINDS];
        describe_case("kind %d, order %d, 2^%d A, 2^%d b", kind, n, exponent[0], exponent[1]);
        system_matrix A = small_case(kind, n);
        scalar *b = random_scalars(n);
        b[0] = 2;
        scale(A.value, A.entries, exponent[0]);
        scale(b, n, exponent[1]);
        matrix x = vector_at(Magma_DEV, n, NULL);
        PUMICE(solver) *solver = NULL;
        CHECK_OK(PUMICE(solver_create)(matrix_at(Magma_DEV, &A), NULL, &solver, queue));
        magma_int_t status = PUMICE(solve)(solver, vector_at(Magma_DEV, n, b), &x, NULL);
        PUMICE(solver_destroy)(solver);
        double residual = exact_relative_residual(&A, b, values_of(x));
        CHECK_EQUAL(status == 0, kind < EMPTY_COLUMN);
        CHECK(kind != EMPTY_COLUMN || strstr(pumice_last_error(), "no solution"));
        CHECK(status ? isfinite(residual) : residual <= 1.01 * TOLERANCE);
    }
}

TEST(refinement_takes_the_largest_entries)
{
    system_matrix A = grid_matrix(5, 4, GENERAL, 1);
    scale(A.value, A.entries, ilogb((double)REAL_MAX) - 20);
    scalar *b = product_with(&A, random_scalars(A.rows));
    CHECK_OK(solve(&A, b, NULL, with(Magma_ITERREF, PUMICE_AUTO)).status);
}

TEST(a_system_without_a_solution_is_found_out_before_exact_factors)
{
    system_matrix matrices[] = {floating_grid(true), floating_grid(false), with_a_repeated_row()};
    options defaults = with(PUMICE_AUTO, PUMICE_AUTO);
    for (int c = 0; c < COUNT(matrices); c++) {
        describe_case("matrix %d", c);
        scalar *b = product_with(&matrices[c], random_scalars(SINGULAR_ROWS));
        CHECK_OK(solve(&matrices[c], b, NULL, defaults).status);
        for (int i = 0; i < SINGULAR_ROWS; i++)
            b[i] += c < 2 ? 50 : i == SINGULAR_WIDTH + 1 ? 500 : 0;
        outcome result = solve(&matrices[c], b, NULL, defaults);
        CHECK(result.status && result.report.preconditioner != PUMICE_DIRECT);
        CHECK_MESSAGE("A is singular and there is no solution");
    }
}

TEST(a_repeated_row_is_solved_if_its_sides_agree)
{
    static const magma_solver_type tried[][2] = {
        {PUMICE_AUTO, PUMICE_AUTO}, {PUMICE_DIRECT, PUMICE_AUTO}, {Magma_GMRES, PUMICE_DIRECT}};
    for (int c = 0; c < 2 * COUNT(tried); c++) {
        system_matrix A = chain_with_a_repeated_row(c % 2 ? 300 : 60);
        options opts = choosing(tried[c / 2][0], tried[c / 2][1]);
        scalar *b = product_with(&A, random_scalars(A.rows));
        outcome result = solve(&A, b, NULL, opts);
        describe_case("case %d: %s", c, result.report.choice);
        CHECK_OK(result.status);
        b[A.rows / 8] += 1;
        CHECK(solve(&A, b, NULL, opts).status);
        if (c < 2)
            CHECK_MESSAGE("there is no solution");
    }
}

/* All pivots are 1, but the inverse has entries of 2^n. */
TEST(a_jordan_block_is_solved_for_a_b_with_a_modest_solution)
{
    enum { N = 300 };
    system_matrix A = begin_matrix(N, 2 * (size_t)N);
    for (int i = 0; i < N; i++, end_row(&A))
        for (int j = i; j < pm_min(i + 2, N); j++)
            add_entry(&A, j, j == i ? 1 : 2);
    const scalar *b = product_with(&A, random_scalars(N));
    CHECK_OK(solve(&A, b, NULL, with(PUMICE_AUTO, PUMICE_AUTO)).status);
}

/* Central differences on a cube with an odd edge, too large for quick factors. */
TEST(a_singular_skew_matrix_is_left_to_lsqr)
{
    enum { EDGE = 31, N = EDGE * EDGE * EDGE };
    if (PM_COMPLEX || !PM_DOUBLE)
        return;
    system_matrix A = begin_matrix(N, 6 * (size_t)N);
    for (int i = 0; i < N; i++, end_row(&A))
        for (int step = 1; step < N; step *= EDGE)
            for (int sign = -1; sign <= 1; sign += 2)
                if ((unsigned)(i / step % EDGE + sign) < EDGE)
                    add_entry(&A, i + sign * step, (real)sign);
    outcome result = solve(&A, random_scalars(N), NULL, with(PUMICE_AUTO, PUMICE_AUTO));
    CHECK(result.status && result.report.method == Magma_LSQR);
    CHECK_MESSAGE("there is no solution");
}

/* The solution is n^2 / 8 times as large as b, and no multiple of a short binary fraction. */
TEST(a_tolerance_below_rounding_is_given_up_at_once_and_blamed_on_the_precision)
{
    static const int lengths[] = {500, 170000};
    for (int c = 0; c < COUNT(lengths); c++) {
        system_matrix A = grid_matrix(lengths[c], 1, CONSTANT, -2);
        scalar *b = random_scalars(A.rows);
        for (int i = 0; i < A.rows; i++)
            b[i] += 2;
        options opts = with(PUMICE_AUTO, PUMICE_AUTO);
        opts.solver_par.rtol = 10 * REAL_EPSILON;
        outcome result = solve(&A, b, NULL, opts);
        describe_case("%s", result.report.choice);
        CHECK(result.status && result.report.preconditioner == (c ? PUMICE_AMG : PUMICE_DIRECT));
        CHECK_MESSAGE(PM_DOUBLE ? "double precision" : "single precision");
        CHECK(c || !strstr(pumice_last_error(), "no solution"));
    }
}
