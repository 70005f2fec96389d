/* The methods' mathematics: solutions, iterates against the textbook, and scales. */
#include "tests/columns.h"

static void check_solves(const system_matrix *A, int first_pairing)
{
    const scalar *known = random_scalars(A->rows);
    const scalar *b = product_with(A, known);
    for (int k = first_pairing; k < PAIRINGS; k++) {
        outcome result = solve(A, b, k % 3 ? NULL : random_scalars(A->rows), pairing(k));
        CHECK_OK(result.status);
        for (int i = 0; i < A->rows; i++)
            CHECK_AT_MOST(distance(result.x[i], known[i]), 500 * TOLERANCE);
    }
}

TEST(each_method_finds_the_known_solution)
{
    system_matrix hermitian = grid_matrix(37, 31, HERMITIAN, 0.5F);
    system_matrix constant = grid_matrix(37, 31, CONSTANT, 0.5F);
    system_matrix scattered = renumbered(hermitian);
    system_matrix general = grid_matrix(37, 31, GENERAL, 0.5F);
    check_solves(&hermitian, 0);
    check_solves(&constant, 0);
    check_solves(&scattered, 0);
    check_solves(&general, 2);
    CHECK_OK(solve_at(Magma_CPU, &general, random_scalars(general.rows), NULL, pairing(5)).status);
}

/* The x in the preconditioned Krylov space that minimises the error's energy, as CG does, or the
 * residual, as GMRES does. It comes from explicit orthogonalisation, with no recurrence. */
static column best_iterate(const system_matrix *A, column r, bool energy)
{
    column x = {{0}};
    column search[STEPS];
    column image[STEPS];
    const column *test = energy ? search : image;
    for (int k = 0; k < STEPS; k++) {
        search[k] = applied(A, k ? image[k - 1] : r, true);
        image[k] = applied(A, search[k], false);
        for (int j = 0; j < k; j++) {
            exact share = dot(test[j], image[k]) / dot(test[j], image[j]);
            search[k] = plus(search[k], -share, search[j]);
            image[k] = plus(image[k], -share, image[j]);
        }
        x = plus(x, dot(test[k], r) / dot(test[k], image[k]), search[k]);
    }
    return x;
}

/* As van der Vorst gives it, SIAM J. Sci. Stat. Comput. 13 (1992). */
static column bicgstab_iterate(const system_matrix *A, column r, int steps)
{
    column x = {{0}};
    column p = r;
    const column shadow = r;
    for (int k = 0; k < steps; k++) {
        exact rho = dot(shadow, r);
        column y = applied(A, p, true);
        column v = applied(A, y, false);
        exact alpha = rho / dot(shadow, v);
        column s = plus(r, -alpha, v);
        column z = applied(A, s, true);
        column t = applied(A, z, false);
        exact omega = dot(t, s) / dot(t, t);
        x = plus(plus(x, alpha, y), omega, z);
        r = plus(s, -omega, t);
        p = plus(r, dot(shadow, r) / rho * alpha / omega, plus(p, -omega, v));
    }
    return x;
}

TEST(iterates_are_the_textbook_ones)
{
    for (int method = 0; method < COUNT(methods); method++) {
        system_matrix A = grid_matrix(7, 6, method == 0 ? HERMITIAN : GENERAL, 0.01F);
        const scalar *b = random_scalars(ORDER);
        column r = column_of(b);
        options opts = pairing(2 * method + 1);
        opts.solver_par.maxiter = method == 1 ? STEPS / 2 : STEPS;
        column expected =
            method == 1 ? bicgstab_iterate(&A, r, STEPS / 2) : best_iterate(&A, r, method == 0);
        outcome result = solve(&A, b, NULL, opts);
        CHECK_EQUAL(result.status, MAGMA_SLOW_CONVERGENCE);
        CHECK_EQUAL(result.report.reason, PUMICE_ITERATION_LIMIT);
        CHECK_EQUAL(result.report.iterations, opts.solver_par.maxiter);
        CHECK_EQUAL(result.report.products, STEPS + 1);
        CHECK_AT_MOST(fabs(result.report.estimate / result.report.residual - 1), 1e-3);
        for (int i = 0; i < ORDER; i++)
            CHECK_AT_MOST(distance(result.x[i], expected.at[i]), 1000 * REAL_EPSILON);
    }
}

/* A basis that has lost its orthogonality would need more steps than the order. */
TEST(full_gmres_ends_within_the_order)
{
    enum { N = 150 };
    system_matrix A = begin_matrix(N, 2 * (size_t)N);
    for (int i = 0; i < N; i++, end_row(&A)) {
        real size = (real)pow(PM_DOUBLE ? 1e6 : 1e3, (double)i / N);
        add_entry(&A, i, i % 2 ? size : -size);
        add_entry(&A, (i + 7) % N, random_scalar() / 2);
    }
    options opts = pairing(4);
    opts.solver_par.restart = 1000;
    opts.solver_par.rtol = PM_DOUBLE ? 1e-8 : 1e-3;
    outcome result = solve(&A, random_scalars(N), NULL, opts);
    CHECK_OK(result.status);
    CHECK_AT_MOST(result.report.iterations, N);
}

TEST(gmres_restarts)
{
    system_matrix A = grid_matrix(20, 20, GENERAL, 0.5F);
    const scalar *b = random_scalars(A.rows);
    options opts = pairing(5);
    int unrestarted = solve(&A, b, NULL, opts).report.iterations;
    for (opts.solver_par.restart = 1; opts.solver_par.restart < 6; opts.solver_par.restart += 2) {
        outcome result = solve(&A, b, NULL, opts);
        CHECK_OK(result.status);
        CHECK(result.report.iterations >= unrestarted);
        CHECK_EQUAL(result.report.products - result.report.iterations,
                    magma_ceildiv(result.report.iterations, opts.solver_par.restart));
    }
}

TEST(jacobi_solves_a_diagonal_system_in_one_step)
{
    system_matrix A = begin_matrix(100, 200);
    for (int i = 0; i < 100; i++, end_row(&A)) {
        add_entry(&A, i, (real)i);
        add_entry(&A, i, 1);
    }
    for (int k = 1; k < PAIRINGS; k += 2)
        CHECK_EQUAL(solve(&A, random_scalars(100), NULL, pairing(k)).report.iterations, 1);
}

static scalar *times(const scalar *values, int count, real factor)
{
    scalar *result = test_memory(count, sizeof *result);
    for (int i = 0; i < count; i++)
        result[i] = values[i] * factor;
    return result;
}

/* Powers of two near 1e170 and 1e-170 (1e25 and 1e-25 in single precision) change no digit. */
TEST(extreme_scales_change_nothing)
{
    system_matrix A = grid_matrix(12, 11, HERMITIAN, 0.5F);
    const scalar *b = random_scalars(A.rows);
    for (int k = 0; k < PAIRINGS; k++) {
        outcome plain = solve(&A, b, NULL, pairing(k));
        for (int sign = -1; sign <= 1; sign += 2) {
            real factor = (real)ldexp(1, sign * (PM_DOUBLE ? 565 : 83));
            system_matrix scaled = A;
            scaled.value = times(A.value, A.entries, factor);
            outcome of_b = solve(&A, times(b, A.rows, factor), NULL, pairing(k));
            outcome of_A = solve(&scaled, b, NULL, pairing(k));
            CHECK_OK(of_b.status);
            CHECK_OK(of_A.status);
            for (int i = 0; i < A.rows; i++) {
                CHECK(of_b.x[i] == plain.x[i] * factor);
                CHECK_AT_MOST(distance(of_A.x[i] * factor, plain.x[i]), TOLERANCE);
            }
        }
    }
}

/* From a guess this far off, the recurrence reaches the target long before the residual does. */
TEST(a_drifted_recurrence_carries_on)
{
    system_matrix A = grid_matrix(12, 11, HERMITIAN, 0.5F);
    const scalar *guess = times(random_scalars(A.rows), A.rows, PM_DOUBLE ? 1e12 : 1e5);
    for (int k = 0; k < PAIRINGS; k++) {
        outcome result = solve(&A, random_scalars(A.rows), guess, pairing(k));
        CHECK_OK(result.status);
        CHECK(result.report.products >= result.report.iterations * (k / 2 == 1 ? 2 : 1) + 3);
    }
}
