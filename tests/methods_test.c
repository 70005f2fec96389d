/* The methods beside CG, BiCGSTAB and GMRES, in whole solves. */
#include "tests/methods.h"

static const magma_solver_type all[] = {PUMICE_MINRES, PUMICE_COCG,  Magma_LSQR,   Magma_BICG,
                                        Magma_QMR,     Magma_CGS,    Magma_TFQMR,  Magma_IDR,
                                        Magma_BOMBARD, Magma_JACOBI, Magma_BAITER, Magma_BAITERO};
enum { KRYLOV_METHODS = 9, CASES = 2 * COUNT(all) };

/* Each method, plain and with Jacobi. */
static options case_options(int number)
{
    options opts = options_for(all[number / 2], number % 2 ? Magma_JACOBI : Magma_NONE);
    opts.precond_par.levels = 4;
    return opts;
}

static outcome check_solves(const system_matrix *A, options opts)
{
    const scalar *known = random_scalars(A->rows);
    outcome result = solve(A, product_with(A, known), random_scalars(A->rows), opts);
    CHECK_OK(result.status);
    for (int i = 0; i < A->rows; i++)
        CHECK_AT_MOST(distance(result.x[i], known[i]), 500 * TOLERANCE);
    return result;
}

/* More than one true residual beside the guess's would mean that a cycle ended too soon. */
TEST(more_methods_find_the_known_solution)
{
    for (int k = 0; k < CASES; k++) {
        system_matrix A = grid_matrix(37, 31, coupling_for(all[k / 2]), 0.5F);
        system_matrix others[] = {renumbered(A), grid_matrix(23, 19, CONSTANT, 0.5F)};
        pumice_report report = check_solves(&A, case_options(k)).report;
        CHECK(!PM_DOUBLE || fabs(report.estimate / report.residual - 1) < 1e-3);
        CHECK(!PM_DOUBLE ||
              report.products == report.products / report.iterations * report.iterations + 2);
        check_solves(&others[k % 2], case_options(k));
    }
}

TEST(more_methods_take_each_fitting_preconditioner)
{
    const magma_solver_type kinds[] = {Magma_ILU,    Magma_ICC,      Magma_ILUT,       Magma_PARILU,
                                       Magma_PARICT, PUMICE_BJACOBI, PUMICE_CHEBYSHEV, PUMICE_AMG};
    for (int kind = 0; kind < COUNT(kinds); kind++) {
        bool is_general = kinds[kind] == Magma_ILU || kinds[kind] == Magma_ILUT ||
                          kinds[kind] == Magma_PARILU || kinds[kind] == PUMICE_BJACOBI;
        for (int m = 0; m < KRYLOV_METHODS; m++) {
            system_matrix A =
                grid_matrix(21, 19, is_general ? coupling_for(all[m]) : CONSTANT, 0.2F);
            int plain = check_solves(&A, options_for(all[m], Magma_NONE)).report.iterations;
            CHECK(check_solves(&A, options_for(all[m], kinds[kind])).report.iterations <= plain);
        }
    }
}

TEST(minres_solves_indefinite_and_negative_systems)
{
    system_matrix indefinite = with_turned_diagonal(grid_matrix(20, 20, HERMITIAN, 0.5F), -1);
    system_matrix negative = scaled_matrix(grid_matrix(20, 20, HERMITIAN, 0.5F), -1);
    check_solves(&indefinite, options_for(PUMICE_MINRES, Magma_NONE));
    check_solves(&indefinite, options_for(PUMICE_MINRES, Magma_JACOBI));
    check_solves(&negative, options_for(PUMICE_MINRES, Magma_JACOBI));
    check_solves(&negative, options_for(PUMICE_MINRES, Magma_ICC));
}

TEST(more_methods_ignore_extreme_scales)
{
    for (int k = 0; k < CASES; k++) {
        system_matrix A = grid_matrix(12, 11, coupling_for(all[k / 2]), 0.5F);
        const scalar *b = random_scalars(A.rows);
        outcome plain = solve(&A, b, NULL, case_options(k));
        for (int sign = -1; sign <= 1; sign += 2) {
            real factor = (real)ldexp(1, sign * (PM_DOUBLE ? 565 : 83));
            system_matrix scaled = scaled_matrix(A, factor);
            outcome of_b = solve(&A, scaled_copy(b, A.rows, factor), NULL, case_options(k));
            outcome of_A = solve(&scaled, b, NULL, case_options(k));
            CHECK_OK(of_b.status);
            CHECK_OK(of_A.status);
            CHECK_AT_MOST(of_A.report.iterations, plain.report.iterations + 1);
            for (int i = 0; i < A.rows; i++) {
                CHECK(of_b.x[i] == plain.x[i] * factor);
                CHECK_AT_MOST(distance(of_A.x[i] * factor, plain.x[i]), 20 * TOLERANCE);
            }
        }
    }
}

TEST(more_methods_end_at_an_exact_first_step)
{
    system_matrix single = from_dense(1, (double[]){-3});
    system_matrix identity = from_dense(3, (double[]){2, 0, 0, 0, 2, 0, 0, 0, 2});
    for (int k = 0; k < 2 * CASES; k++) {
        outcome result =
            solve(k % 2 ? &single : &identity, (scalar[]){1, 0, 0}, NULL, case_options(k / 2));
        CHECK_OK(result.status);
        CHECK_EQUAL(result.report.iterations, 1);
    }
}

/* Many of these matrices are singular, and x may then be too large for `solve` to check. */
TEST(more_methods_survive_breakdowns)
{
    for (int trial = 0; trial < 25; trial++) {
        int n = 2 + trial % 3;
        double entries[16];
        scalar b[4] = {1};
        for (int i = 0; i < n * n; i++)
            entries[i] = trial ? random_below(3) - 1 : 0;
        for (int i = 1; i < n; i++)
            b[i] = (real)random_below(2);
        system_matrix A = from_dense(n, entries);
        for (int m = 0; m < KRYLOV_METHODS; m++) {
            options opts = options_for(all[m], Magma_NONE);
            opts.solver_par.maxiter = 60;
            matrix x = vector_at(Magma_DEV, n, NULL);
            magma_int_t status = MAGMA(_solver)(matrix_at(Magma_DEV, &A),
                                                vector_at(Magma_DEV, n, b), &x, &opts, queue);
            double residual = exact_relative_residual(&A, b, values_of(x));
            CHECK_AT_MOST(residual, status ? DBL_MAX : 1.01 * TOLERANCE);
            CHECK(!status || status == MAGMA_SLOW_CONVERGENCE || status == MAGMA_DIVERGENCE ||
                  status == MAGMA_NONSPD);
        }
    }
}

/* For this skew matrix r'Ar is 0, which stops all that take r as their shadow. In the second, rho
 * is 0 after one step of BiCGSTAB and TFQMR. */
TEST(idr_and_bombardment_outlast_bicgstab)
{
    system_matrix skew = from_dense(2, (double[]){0, 1, -1, 0});
    CHECK(solve(&skew, (scalar[]){1, 2}, NULL, options_for(Magma_BICGSTAB, Magma_NONE)).status);
    CHECK_OK(solve(&skew, (scalar[]){1, 2}, NULL, options_for(Magma_IDR, Magma_NONE)).status);
    system_matrix A = from_dense(3, (double[]){2, 0, 1, 1, 2, 0, 0, 1, 2});
    CHECK_OK(solve(&A, (scalar[]){1, 0, 0}, NULL, options_for(Magma_BOMBARD, Magma_NONE)).status);
}

/* b is an eigenvector of A', so the first step leaves only rounding of the shadow residual. */
TEST(bicg_restarts_when_its_shadow_is_lost)
{
    for (int k = 0; k < 100; k++) {
        double a = 2 + random_real(), d = 2 + random_real();
        system_matrix A = from_dense(2, (double[]){a, 0.7, 0, d});
        outcome result = solve(&A, (scalar[]){0, 2 + random_scalar()}, NULL,
                               options_for(Magma_BICG, Magma_NONE));
        CHECK_OK(result.status);
        CHECK_AT_MOST(result.report.iterations, 3);
    }
}

/* The sides end at different times, and each as it would alone. */
TEST(more_methods_take_sides_in_lockstep)
{
    enum { SIDES = 5 };
    for (int k = 0; k < CASES; k++) {
        system_matrix A = renumbered(grid_matrix(13, 11, coupling_for(all[k / 2]), 0.5F));
        int n = A.rows;
        scalar *b = random_scalars((size_t)SIDES * n);
        scalar *guess = test_memory((size_t)SIDES * n, sizeof *guess);
        options opts = k % 4 == 3 ? options_for(all[k / 2], Magma_ILU) : case_options(k);
        const scalar *near = solve(&A, b + n, NULL, opts).x;
        for (int i = 0; i < n; i++) {
            guess[n + i] = near[i] * 1.001F;
            b[2 * n + i] = 0;
        }
        PUMICE(solver) *solver = NULL;
        pumice_report reports[SIDES];
        matrix x = vector_at(Magma_DEV, SIDES * n, guess);
        CHECK_OK(PUMICE(solver_create)(matrix_at(Magma_DEV, &A), &opts, &solver, queue));
        magma_int_t status =
            PUMICE(solve_many)(solver, vector_at(Magma_DEV, SIDES * n, b), &x, reports);
        PUMICE(solver_destroy)(solver);
        CHECK_OK(status);
        for (pm_index side = 0; side < SIDES; side++) {
            outcome alone = solve(&A, b + side * n, guess + side * n, opts);
            const scalar *together = values_of(x) + side * n;
            CHECK_AT_MOST(distance(reports[side].iterations, alone.report.iterations), 2);
            for (int i = 0; i < n; i++)
                CHECK_AT_MOST(distance(together[i], alone.x[i]), 50 * TOLERANCE);
        }
    }
}

/* Row `row` of the result of Jacobi sweeps from zero on rows `first` to before `end`. */
static exact swept(const system_matrix *A, const scalar *b, int row, int first, int end, int sweeps)
{
    exact sum = b[row];
    exact diagonal = 0;
    for (int k = A->row_start[row]; k < A->row_start[row + 1]; k++)
        if (A->column[k] == row)
            diagonal = A->value[k];
        else if (sweeps > 1 && A->column[k] >= first && A->column[k] < end)
            sum -= A->value[k] * swept(A, b, A->column[k], first, end, sweeps - 1);
    return sum / diagonal;
}

TEST(block_relaxation_sweeps_within_blocks)
{
    enum { BLOCK = 256 };
    const int overlaps[] = {0, 1, 23, 128};
    system_matrix A = grid_matrix(17, 41, GENERAL, 0.5F);
    const scalar *b = random_scalars(A.rows);
    for (int k = 0; k < 2 * COUNT(overlaps); k++) {
        int overlap = overlaps[k / 2];
        options opts = options_for(overlap ? Magma_BAITERO : Magma_BAITER, Magma_NONE);
        opts.solver_par.maxiter = 1;
        opts.precond_par.maxiter = k % 2 ? 4 : 1 + k / 2 % 2;
        opts.precond_par.levels = overlap ? overlap : 7;
        const scalar *x = solve(&A, b, NULL, opts).x;
        for (int i = 0; i < A.rows; i++) {
            int first = i / BLOCK * BLOCK;
            CHECK_AT_MOST(distance(x[i], swept(&A, b, i, first - overlap, first + BLOCK + overlap,
                                               opts.precond_par.maxiter)),
                          20 * REAL_EPSILON);
        }
    }
    options opts = options_for(Magma_BAITERO, Magma_NONE);
    opts.precond_par.levels = 129;
    CHECK_EQUAL(solve(&A, b, NULL, opts).status, MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_MESSAGE("levels");
}

typedef MAGMA(_solver_par) parameters;
typedef MAGMA(_preconditioner) preconditioner;

static const struct {
    magma_solver_type constant;
    magma_int_t (*plain)(matrix, matrix, matrix *, parameters *, magma_queue_t);
    magma_int_t (*preconditioned)(matrix, matrix, matrix *, parameters *, preconditioner *,
                                  magma_queue_t);
} entries[] = {
    {Magma_BICG, MAGMA(bicg), NULL},
    {Magma_PBICG, NULL, MAGMA(pbicg)},
    {Magma_BICGMERGE, MAGMA(bicg), NULL},
    {Magma_PBICGMERGE, NULL, MAGMA(pbicg)},
    {Magma_CGS, MAGMA(cgs), NULL},
    {Magma_PCGS, NULL, MAGMA(pcgs)},
    {Magma_CGSMERGE, MAGMA(cgs_merge), NULL},
    {Magma_PCGSMERGE, NULL, MAGMA(pcgs_merge)},
    {Magma_QMR, MAGMA(qmr), NULL},
    {Magma_PQMR, NULL, MAGMA(pqmr)},
    {Magma_QMRMERGE, MAGMA(qmr_merge), NULL},
    {Magma_PQMRMERGE, NULL, MAGMA(pqmr_merge)},
    {Magma_TFQMR, MAGMA(tfqmr), NULL},
    {Magma_PTFQMR, NULL, MAGMA(ptfqmr)},
    {Magma_TFQMRMERGE, MAGMA(tfqmr_merge), NULL},
    {Magma_PTFQMRMERGE, NULL, MAGMA(ptfqmr_merge)},
    {Magma_IDR, MAGMA(idr), NULL},
    {Magma_PIDR, NULL, MAGMA(pidr)},
    {Magma_IDRMERGE, MAGMA(idr_merge), NULL},
    {Magma_PIDRMERGE, NULL, MAGMA(pidr_merge)},
    {Magma_IDRMERGE, MAGMA(idr_strms), NULL},
    {Magma_PIDRMERGE, NULL, MAGMA(pidr_strms)},
    {Magma_BOMBARD, MAGMA(bombard), NULL},
    {Magma_BOMBARDMERGE, MAGMA(bombard_merge), NULL},
    {Magma_JACOBI, MAGMA(jacobi), NULL},
    {Magma_LSQR, NULL, MAGMA(lsqr)},
    {Magma_BAITER, NULL, MAGMA(baiter)},
    {Magma_BAITERO, NULL, MAGMA(baiter_overlap)},
};

/* The entry, the constant and the prepared solver must all do the same. */
TEST(magma_names_reach_more_methods)
{
    system_matrix host = grid_matrix(12, 11, GENERAL, 0.5F);
    const scalar *values = random_scalars(host.rows);
    matrix A = matrix_at(Magma_DEV, &host);
    matrix b = vector_at(Magma_DEV, host.rows, values);
    for (int k = 0; k < 2 * COUNT(entries); k++) {
        magma_solver_type constant = entries[k / 2].constant;
        outcome expected =
            solve(&host, values, NULL,
                  options_for(constant, entries[k / 2].plain ? Magma_NONE : Magma_ILU));
        options opts = options_for(constant, Magma_ILU);
        parameters *par = &opts.solver_par;
        matrix x = vector_at(Magma_DEV, host.rows, NULL);
        CHECK_OK(MAGMA(_precondsetup)(A, b, par, &opts.precond_par, queue));
        magma_int_t status =
            k % 2 ? MAGMA(_solver)(A, b, &x, &opts, queue)
            : entries[k / 2].plain
                ? entries[k / 2].plain(A, b, &x, par, queue)
                : entries[k / 2].preconditioned(A, b, &x, par, &opts.precond_par, queue);
        MAGMA(precondfree)(&opts.precond_par, queue);
        CHECK_OK(status);
        CHECK_EQUAL(par->numiter, expected.report.iterations);
        CHECK_AT_MOST(exact_relative_residual(&host, values, values_of(x)), 1.01 * TOLERANCE);
    }
}
