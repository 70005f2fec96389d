/* How incomplete factors are applied, and MAGMA's calls for them. */
#include "tests/factoring.h"

#include <omp.h>

static const pm_precond_options trisolvers[] = {
    {.trisolver = Magma_CUSOLVE},
    {.trisolver = Magma_JACOBI},
    {.trisolver = Magma_ISAI},
    {.trisolver = Magma_ISAI, .maxiter = 2},
};

static pm_precond_options with_trisolver(magma_solver_type kind, int number)
{
    pm_precond_options options = trisolvers[number];
    options.solver = kind;
    describe_case("preconditioner %d, trisolver %d", kind, number);
    return options;
}

static exact dot(int n, const scalar *conjugated, const scalar *plain)
{
    exact sum = 0;
    for (int i = 0; i < n; i++)
        sum += conjl(conjugated[i]) * plain[i];
    return sum;
}

/* L U (M x) must be x. */
static scalar *check_inverse(system_matrix A, pm_precond_options options, const scalar *x)
{
    factored f = factors_of(&A, options, false);
    system_matrix L = one_factor(&f, PM_FACTOR_L);
    system_matrix U = one_factor(&f, PM_FACTOR_U);
    scalar *y = applied(&f, false, x);
    finish(&f);
    CHECK_AT_MOST(largest_difference(A.rows, product_with(&L, product_with(&U, y)), x), ROUNDING);
    return y;
}

/* Row 0 and one in the middle touch all others. The rest has a band that reaches `reach` rows. */
static system_matrix hub_matrix(int n, int reach)
{
    system_matrix A = begin_matrix(n, 8 * (size_t)n);
    for (int i = 0; i < n; i++, end_row(&A)) {
        int others[] = {0, n / 2, i - reach, i + reach, i - 1 - random_below(40)};
        add_entry(&A, i, 9);
        for (int k = 0; k < COUNT(others); k++)
            if (others[k] >= 0 && others[k] < n)
                add_entry(&A, others[k], random_scalar());
        for (int j = 0; j < n && (i == 0 || i == n / 2); j++)
            add_entry(&A, j, random_scalar() / (real)n);
    }
    return A;
}

TEST(trisolvers_are_exact_with_the_same_bits_on_any_number_of_threads)
{
    int threads = omp_get_max_threads();
    /* Long lines, each of which is a strand; uneven rows, which the CPU pads; and hubs. */
    system_matrix matrices[] = {grid_matrix(900, 14, GENERAL, 1), scattered_matrix(9000, 2),
                                hub_matrix(700, 90)};
    for (int k = 0; k < COUNT(matrices); k++) {
        const scalar *x = random_scalars(matrices[k].rows);
        const scalar *y[2];
        describe_case("matrix %d", k);
        for (int run = 0; run < 2; run++) {
            omp_set_num_threads(run ? 3 : 1);
            y[run] = check_inverse(matrices[k], (pm_precond_options){.solver = Magma_ILU}, x);
            omp_set_num_threads(threads);
        }
        CHECK(largest_difference(matrices[k].rows, y[0], y[1]) == 0);
    }
}

TEST(trisolvers_reach_beyond_short_indices)
{
    enum { ROWS = 66000 };
    system_matrix A = begin_matrix(ROWS, 2 * (size_t)ROWS);
    for (int i = 0; i < ROWS; i++, end_row(&A)) {
        add_entry(&A, i, 3);
        if (i < 100 || i >= ROWS - 100)
            add_entry(&A, ROWS - 1 - i, random_scalar());
    }
    check_inverse(A, (pm_precond_options){.solver = Magma_ILU}, random_scalars(ROWS));
}

TEST(trisolvers_that_relax_become_exact)
{
    system_matrix A = scattered_matrix(25, 4);
    const scalar *x = random_scalars(A.rows);
    check_inverse(
        A, (pm_precond_options){.solver = Magma_ILU, .trisolver = Magma_VBJACOBI, .maxiter = 25},
        x);
    check_inverse(A, (pm_precond_options){.solver = Magma_ISAI, .maxiter = 12}, x);
    /* On a full pattern the approximate inverse is the inverse. */
    check_inverse(scattered_matrix(8, 80), (pm_precond_options){.solver = Magma_ISAI, .levels = 8},
                  x);
}

TEST(trisolvers_have_their_adjoints_and_keep_symmetry)
{
    for (int k = 0; k < 4 * COUNT(trisolvers); k++) {
        coupling kind = SYMMETRIC + k % 4 % 3;
        system_matrix A = k % 4 == 3 ? scattered_matrix(37, 3) : grid_matrix(6, 5, kind, 1);
        int n = A.rows;
        scalar *x = random_scalars(n);
        scalar *y = random_scalars(n);
        factored f = factors_of(&A, with_trisolver(Magma_ILU, k / 4), false);
        exact y_m_x = dot(n, y, applied(&f, false, x));
        CHECK_AT_MOST(distance(dot(n, applied(&f, true, y), x), y_m_x), ROUNDING);
        for (int i = 0; i < n && k % 4 == 0; i++) {
            x[i] = conjugate(x[i]);
            y[i] = conjugate(y[i]);
        }
        if (k % 4 == 0)
            CHECK_AT_MOST(distance(dot(n, x, applied(&f, false, y)), y_m_x), ROUNDING);
        finish(&f);
    }
}

TEST(trisolvers_give_a_definite_preconditioner_on_request)
{
    static const magma_solver_type kinds[] = {Magma_ILU, Magma_ILUT, Magma_PARILU};
    for (int k = 0; k < 3 * COUNT(trisolvers); k++) {
        system_matrix A = grid_matrix(5, 4, HERMITIAN, k % 2 ? -1 : 1);
        int sign = k % 3 ? 1 : -1;
        A = scaled_by(A, k % 2 ? 1 : (real)sign);
        factored f = factors_of(&A, with_trisolver(kinds[k % 3], k / 3), true);
        scalar *m[20];
        for (int j = 0; j < A.rows; j++) {
            scalar unit[20] = {0};
            unit[j] = k % 2 ? 1 : (real)sign;
            m[j] = applied(&f, false, unit);
        }
        finish(&f);
        /* Gaussian elimination meets only positive pivots in a definite matrix. */
        for (int j = 0; j < A.rows; j++)
            for (int i = 0; i < j; i++)
                CHECK_AT_MOST(distance(m[j][i], conjugate(m[i][j])),
                              ROUNDING * (distance(m[i][i], 0) + distance(m[j][j], 0)));
        for (int j = 0; j < A.rows; j++) {
            CHECK(real_part(m[j][j]) > 0);
            for (int i = j + 1; i < A.rows; i++)
                for (int c = A.rows - 1; c >= j; c--)
                    m[i][c] -= m[i][j] / m[j][j] * m[j][c];
        }
    }
}

TEST(trisolvers_sum_and_stop_as_products_do)
{
    system_matrix A = grid_matrix(6, 5, GENERAL, 1);
    int n = A.rows;
    const scalar *x = random_scalars(n);
    const scalar *before = random_scalars(n);
    for (int k = 0; k < 2 * COUNT(trisolvers); k++) {
        int stopped = k % 2;
        factored f = factors_of(&A, with_trisolver(Magma_ILU, k / 2), false);
        const scalar *given = test_copy_to(Magma_DEV, x, n, sizeof *x);
        pm_product p = {given, test_copy_to(Magma_DEV, before, n, sizeof *x), given,
                        test_copy_to(Magma_DEV, (double[3]){0}, 3, sizeof(double)),
                        test_copy_to(Magma_DEV, &stopped, 1, sizeof stopped)};
        f.M->apply(&f.job, f.M, &p);
        const scalar *expected = stopped ? before : applied(&f, false, x);
        finish(&f);
        CHECK(largest_difference(n, test_copy_from(Magma_DEV, p.y, n, sizeof *x), expected) == 0);
        const double *sums = test_copy_from(Magma_DEV, p.sums, 3, sizeof *sums);
        CHECK_AT_MOST(distance(read_sum(sums + DOT_WITH), stopped ? 0 : dot(n, x, expected)),
                      ROUNDING);
    }
}

/* magma_applyprecond_left and _right must invert these two factors. */
static void check_sides(pm_precond_options *precond, const system_matrix factors[2])
{
    int n = factors[0].rows;
    const scalar *b = random_scalars(n);
    for (int k = 0; k < 4; k++) {
        matrix x = vector_at(Magma_DEV, n, NULL);
        CHECK_OK((k % 2 ? MAGMA(_applyprecond_right)
                        : MAGMA(_applyprecond_left))(k / 2 ? MagmaTrans : MagmaNoTrans, (matrix){0},
                                                     vector_at(Magma_DEV, n, b), &x, precond,
                                                     queue));
        const exact *F = densified(factors[k % 2]);
        const scalar *solution = values_of(x);
        for (int i = 0; i < n; i++) {
            exact sum = 0;
            for (int j = 0; j < n; j++)
                sum += (k / 2 ? conjl(F[j * n + i]) : F[i * n + j]) * solution[j];
            CHECK_AT_MOST(distance(sum, b[i]), ROUNDING);
        }
    }
}

static magma_int_t set_up(system_matrix A, options *opts)
{
    return MAGMA(_precondsetup)(matrix_at(Magma_CPU, &A), (matrix){0}, &opts->solver_par,
                                &opts->precond_par, queue);
}

TEST(trisolvers_apply_one_factor_for_magma_and_take_the_programs_own)
{
    for (int k = 0; k < 4; k++) {
        bool cholesky = k % 2;
        system_matrix A = cholesky ? grid_matrix(5, 4, HERMITIAN, 1) : scattered_matrix(20, 3);
        options made = {.solver_par.solver = Magma_PGMRES,
                        .precond_par.solver = cholesky ? Magma_ICC : Magma_ILU};
        describe_case("case %d", k);
        CHECK_OK(set_up(A, &made));
        const matrix *L = &made.precond_par.L;
        const matrix *U = &made.precond_par.U;
        system_matrix factors[] = {on_host(A.rows, L->row, L->col, L->val),
                                   on_host(A.rows, U->row, U->col, U->val)};
        check_sides(&made.precond_par, factors);
        CHECK_OK(MAGMA(precondfree)(&made.precond_par, queue));

        factors[0] = scaled_by(factors[0], 2);
        factors[1] = scaled_by(factors[1], cholesky ? 2 : -3);
        options own = {.solver_par.solver = Magma_PGMRES,
                       .precond_par = {cholesky ? Magma_CUSTOMIC : Magma_CUSTOMILU,
                                       .L = matrix_at(locations[k / 2], &factors[0])}};
        if (!cholesky)
            own.precond_par.U = matrix_at(locations[1 - k / 2], &factors[1]);
        CHECK_OK(set_up(A, &own));
        check_sides(&own.precond_par, factors);
        CHECK_OK(MAGMA(precondfree)(&own.precond_par, queue));
    }
}

TEST(trisolvers_refuse_bad_factors_from_the_program)
{
    system_matrix A = from_dense(2, (double[]){2, 1, 1, 2});
    system_matrix singular = from_dense(2, (double[]){1, 0, 1, 1});
    system_matrix small = from_dense(1, (double[]){1});
    singular.value[2] = 0;
    pm_precond_options options = {Magma_CUSTOMIC, .L = matrix_at(Magma_CPU, &singular)};
    CHECK_EQUAL(try_factors(&A, options, false).job.status, MAGMA_ERR_BADPRECOND);
    CHECK_MESSAGE("row 1 ");
    options.L = matrix_at(Magma_DEV, &A);
    CHECK_EQUAL(try_factors(&A, options, false).job.status, MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_MESSAGE("above the diagonal in row 0 ");
    options.L = matrix_at(Magma_DEV, &small);
    CHECK_EQUAL(try_factors(&A, options, false).job.status, MAGMA_ERR_ILLEGAL_VALUE);
    options = (pm_precond_options){.solver = Magma_CUSTOMILU, .L = matrix_at(Magma_CPU, &singular)};
    CHECK(try_factors(&A, options, false).job.status != MAGMA_SUCCESS);
    CHECK_MESSAGE("precond_par.U");
}
