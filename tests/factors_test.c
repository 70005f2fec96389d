/* The patterns and values of incomplete factors, and what becomes of bad pivots. */
#include "tests/factoring.h"

enum { ABSENT = 1 << 20, KINDS_OF_MATRIX = 5 };

static system_matrix small_matrix(int number)
{
    describe_case("matrix %d", number);
    if (number == 3)
        return renumbered(grid_matrix(6, 5, HERMITIAN, 1));
    return number == 4 ? scattered_matrix(30, 3) : grid_matrix(5, 6, SYMMETRIC + number, 1);
}

/* ILU(k) as in the textbooks: L below the diagonal of the result, and U on and above it. */
static exact *textbook_ilu(system_matrix A, int levels, int *entries)
{
    int n = A.rows;
    exact *a = densified(A);
    int *level = test_memory((size_t)n * n, sizeof *level);
    for (int k = 0; k < n * n; k++)
        level[k] = a[k] == 0 ? ABSENT : 0;
    *entries = 0;
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < i; k++)
            for (int j = k + 1; j < n && level[i * n + k] <= levels; j++)
                if (level[k * n + j] <= levels)
                    level[i * n + j] =
                        (int)pm_min(level[i * n + j], level[i * n + k] + level[k * n + j] + 1);
        for (int k = 0; k < i; k++) {
            a[i * n + k] /= a[k * n + k];
            for (int j = k + 1; j < n; j++)
                a[i * n + j] -= level[i * n + j] <= levels ? a[i * n + k] * a[k * n + j] : 0;
        }
        for (int j = 0; j < n; j++)
            *entries += level[i * n + j] <= levels;
    }
    return a;
}

static void check_against_textbook(system_matrix A, pm_precond_options options, int levels)
{
    int n = A.rows;
    int entries;
    const exact *expected = textbook_ilu(A, levels, &entries);
    factored f = factors_of(&A, options, false);
    system_matrix L = one_factor(&f, PM_FACTOR_L);
    system_matrix U = one_factor(&f, PM_FACTOR_U);
    finish(&f);
    const exact *l = densified(L);
    const exact *u = densified(U);
    if (options.solver == Magma_ILU)
        CHECK_EQUAL(L.entries + U.entries - n, entries);
    for (int k = 0; k < n * n; k++) {
        CHECK_AT_MOST(distance(l[k], k % n < k / n ? expected[k] : k % n == k / n), ROUNDING);
        CHECK_AT_MOST(distance(u[k], k % n < k / n ? 0 : expected[k]), ROUNDING);
    }
}

TEST(factors_by_level_are_the_textbook_ones)
{
    static const int levels[] = {0, 1, 2, 3, 1000};
    for (int number = 0; number < KINDS_OF_MATRIX; number++)
        for (int k = 0; k < COUNT(levels); k++)
            check_against_textbook(small_matrix(number),
                                   (pm_precond_options){.solver = Magma_ILU, .levels = levels[k]},
                                   levels[k]);
}

TEST(factors_by_enough_sweeps_are_exact)
{
    for (int number = 0; number < KINDS_OF_MATRIX; number++)
        check_against_textbook(small_matrix(number),
                               (pm_precond_options){.solver = Magma_PARILU,
                                                    .levels = number % 2,
                                                    .sweeps = 30 + number},
                               number % 2);
}

TEST(factors_by_size_are_complete_if_nothing_limits_them)
{
    static const magma_solver_type kinds[] = {Magma_ILUT, Magma_PARILUT};
    for (int k = 0; k < 2 * KINDS_OF_MATRIX; k++)
        check_against_textbook(
            small_matrix(k / 2),
            (pm_precond_options){.solver = kinds[k % 2], .sweeps = 12, .atol = 100, .rtol = 1e-30},
            1000);
}

/* The Frobenius norm of A - LU, which must vanish wherever a factor has an entry if `on_pattern`.
 */
static double defect_of(system_matrix A, pm_precond_options options, bool on_pattern, int *entries)
{
    int n = A.rows;
    factored f = factors_of(&A, options, false);
    system_matrix L = one_factor(&f, PM_FACTOR_L);
    system_matrix U = one_factor(&f, PM_FACTOR_U);
    finish(&f);
    exact *defect = densified(A);
    for (int i = 0; i < n; i++)
        for (int k = L.row_start[i]; k < L.row_start[i + 1]; k++)
            for (int m = U.row_start[L.column[k]]; m < U.row_start[L.column[k] + 1]; m++)
                defect[i * n + U.column[m]] -= (exact)L.value[k] * U.value[m];
    const exact *l = densified(L);
    const exact *u = densified(U);
    double squares = 0;
    for (int k = 0; k < n * n; k++) {
        double size = defect[k] == 0 ? 0 : distance(defect[k], 0);
        squares += size * size;
        if (on_pattern && (l[k] != 0 || u[k] != 0))
            CHECK_AT_MOST(size, ROUNDING);
        if (options.solver == Magma_ICC || options.solver == Magma_PARICT)
            CHECK_AT_MOST(distance(u[k], conjl(l[k % n * n + k / n])), ROUNDING);
    }
    *entries = L.entries + U.entries - 2 * n;
    return sqrt(squares);
}

TEST(factors_reproduce_a_on_their_pattern_and_keep_to_the_fill_ratio)
{
    static const magma_solver_type kinds[] = {Magma_ILUT, Magma_PARILUT, Magma_PARICT};
    for (int k = 0; k < 2 * COUNT(kinds); k++) {
        bool hermitian = k % 2 || kinds[k / 2] == Magma_PARICT;
        system_matrix A = renumbered(grid_matrix(9, 8, hermitian ? HERMITIAN : GENERAL, 0.1F));
        int least, entries;
        describe_case("kind %d, case %d", kinds[k / 2], k);
        double plain = defect_of(
            A, (pm_precond_options){.solver = hermitian ? Magma_ICC : Magma_ILU}, true, &least);
        pm_precond_options options = {kinds[k / 2], .atol = 2, .rtol = 1e-9};
        CHECK_AT_MOST(defect_of(A, options, true, &entries), plain / 1.5);
        CHECK(entries > 1.7 * least && entries <= 2 * least);
    }
}

TEST(factors_improve_with_sweeps_and_with_a_lower_drop_tolerance)
{
    system_matrix A = grid_matrix(8, 8, CONSTANT, 0);
    int few, many;
    CHECK(defect_of(A, (pm_precond_options){.solver = Magma_PARIC, .levels = 20, .sweeps = 4},
                    false, &few) <
          defect_of(A, (pm_precond_options){.solver = Magma_PARIC, .levels = 20, .sweeps = 1},
                    false, &few));
    CHECK(defect_of(A, (pm_precond_options){.solver = Magma_ILUT, .atol = 9, .rtol = 1e-3}, true,
                    &many) <
          defect_of(A, (pm_precond_options){.solver = Magma_ILUT, .atol = 9, .rtol = 5e-2}, true,
                    &few) /
              5);
    CHECK(few < many);
}

static const magma_solver_type all_kinds[] = {Magma_ILU,     Magma_ICC,    Magma_ILUT,
                                              Magma_ISAI,    Magma_PARILU, Magma_PARIC,
                                              Magma_PARILUT, Magma_PARICT};

static void check_solves(system_matrix A, magma_solver_type method)
{
    const scalar *b = product_with(&A, random_scalars(A.rows));
    for (int k = 0; k < COUNT(all_kinds); k++) {
        options opts;
        PUMICE(opts_init)(&opts);
        opts.solver_par.solver = method;
        opts.precond_par.solver = all_kinds[k];
        describe_case("%d rows, method %d, preconditioner %d", A.rows, method, all_kinds[k]);
        CHECK_OK(solve(&A, b, NULL, opts).status);
    }
}

TEST(factors_survive_bad_pivots)
{
    /* Kershaw's matrix is definite, but its last incomplete pivot is negative. */
    static const double kershaw[] = {3, -2, 0, 2, -2, 3, -2, 0, 0, -2, 3, -2, 2, 0, -2, 3};
    static const double no_diagonal[] = {0, 1, 0, 0, 0, 2, 3, 0, 0};
    static const double cancelling[] = {1, 1, 0, 1, 1, 1, 0, 1, 1};
    static const double singular[] = {1, -1, 0, 0, -1, 2, -1, 0, 0, -1, 1, 0, 0, 0, 0, 0};
    check_solves(from_dense(4, kershaw), Magma_CG);
    check_solves(scaled_by(from_dense(4, kershaw), -1), Magma_CG);
    check_solves(from_dense(3, no_diagonal), Magma_GMRES);
    check_solves(from_dense(3, cancelling), Magma_GMRES);
    check_solves(from_dense(4, singular), Magma_CG);
    check_solves(from_dense(1, (double[]){-2}), Magma_CG);
    check_solves(from_dense(0, NULL), Magma_GMRES);
}

TEST(factors_serve_each_method_at_any_scale)
{
    real huge = (real)pow(REAL_MAX, 0.6);
    check_solves(scaled_by(grid_matrix(7, 6, HERMITIAN, 0.1F), -huge), Magma_CG);
    check_solves(scaled_by(scattered_matrix(40, 3), 1 / huge), Magma_BICGSTAB);
}

/* Every pivot is 1, but substitution grows by a factor of 3 in each row. */
TEST(factors_that_would_overflow_are_shifted)
{
    enum { ROWS = 800 };
    system_matrix A = begin_matrix(ROWS, 2 * (size_t)ROWS);
    for (int i = 0; i < ROWS; i++, end_row(&A)) {
        add_entry(&A, i, 1);
        add_entry(&A, (i + ROWS - 1) % ROWS, -3);
    }
    factored f = factors_of(&A, (pm_precond_options){.solver = Magma_ILU}, false);
    const scalar *y = applied(&f, false, random_scalars(ROWS));
    finish(&f);
    CHECK_AT_MOST(largest_difference(ROWS, y, test_memory(ROWS, sizeof *y)), 1e6);
}

TEST(factors_report_a_pivot_that_no_shift_can_invert)
{
    system_matrix A = from_dense(3, (double[]){1, 0, 0, 0, REAL_MIN / 4096, 0, 0, 0, 1});
    for (int k = 0; k < COUNT(all_kinds); k++) {
        describe_case("preconditioner %d", all_kinds[k]);
        factored f = try_factors(&A, (pm_precond_options){.solver = all_kinds[k]}, false);
        CHECK(!f.M);
        CHECK_EQUAL(f.job.status, MAGMA_ERR_BADPRECOND);
        CHECK_MESSAGE("row 1 ");
    }
}

TEST(factors_by_level_refuse_the_fill_of_a_large_hub_without_counting_it)
{
    enum { N = 50000 };
    system_matrix A = begin_matrix(N, 3 * (size_t)N);
    for (int i = 0; i < N; i++, end_row(&A))
        for (int j = 0; j < N; j += i == 0 ? 1 : j == 0 ? i : N)
            add_entry(&A, j, j == i ? N : -1);
    factored f = try_factors(&A, (pm_precond_options){Magma_ILU, .levels = 1}, false);
    CHECK_EQUAL(f.job.status, MAGMA_ERR_NOT_SUPPORTED);
    CHECK_MESSAGE("a hub row would fill the factors with 2499900001 entries");
}

TEST(factors_take_new_values_as_a_new_set_up_would)
{
    static const pm_precond_options choices[] = {{Magma_ILU, .levels = 1},
                                                 {Magma_PARILU, .trisolver = Magma_JACOBI},
                                                 {Magma_ILU, .trisolver = Magma_ISAI}};
    for (int k = 0; k < 2 * COUNT(choices); k++) {
        system_matrix A = grid_matrix(6, 5, k % 2 ? HERMITIAN : GENERAL, 1);
        system_matrix B = grid_matrix(6, 5, k % 2 ? HERMITIAN : GENERAL, 2);
        const scalar *x = random_scalars(A.rows);
        factored updated = factors_of(&A, choices[k / 2], false);
        factored fresh = factors_of(&B, choices[k / 2], false);
        pm_precond_request request = request_for(&updated, &B);
        CHECK(updated.M->update(&updated.job, updated.M, &request));
        for (int adjoint = 0; adjoint < 2; adjoint++)
            CHECK(largest_difference(A.rows, applied(&updated, adjoint, x),
                                     applied(&fresh, adjoint, x)) == 0);
        B = grid_matrix(6, 5, GENERAL, 1);
        request = request_for(&updated, &B);
        CHECK(k % 2 == 0 || !updated.M->update(&updated.job, updated.M, &request));
        finish(&updated);
        finish(&fresh);
    }
}
