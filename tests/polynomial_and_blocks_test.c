/* Block Jacobi and Chebyshev, as matrices and within solves. */
#include "solvers/precond/preconditioner.h"
#include "tests/solving.h"

#include <lapacke.h>

/* M and its adjoint by columns. Odd columns are computed in place. */
typedef struct {
    magma_int_t status;
    scalar *plain, *adjoint;
} dense_forms;

static scalar *columns_of(pm_job *job, const pm_preconditioner *M, int n, bool adjoint)
{
    scalar *identity = test_memory((size_t)n * n, sizeof *identity);
    for (size_t j = 0; j < (size_t)n; j++)
        identity[j * n + j] = 1;
    scalar *x = test_copy_to(Magma_DEV, identity, (size_t)n * n, sizeof *x);
    scalar *y = test_copy_to(Magma_DEV, identity, (size_t)n * n, sizeof *y);
    const int *flags = test_copy_to(Magma_DEV, (int[]){0, 1}, 2, sizeof *flags);
    for (size_t j = 0; j < (size_t)n; j++)
        for (int stopped = 0; stopped < 2; stopped++)
            (adjoint ? M->apply_adjoint
                     : M->apply)(job, M,
                                 &(pm_product){(j % 2 || stopped ? y : x) + j * n, y + j * n,
                                               .stopped = flags + stopped});
    CHECK_OK(pm_wait(job));
    return test_copy_from(Magma_DEV, y, (size_t)n * n, sizeof *y);
}

static dense_forms build(const system_matrix *A, pm_precond_options settings, bool hermitian)
{
    pm_job job = pm_job_at(Magma_DEV, queue);
    matrix copy = matrix_at(Magma_DEV, A);
    pm_csr csr = PM(csr_view)(&job, &copy, "A");
    pm_csr_facts facts = PM(inspect_finite_csr)(&job, &csr);
    pm_operator *packed = PM(pack)(&job, &csr, &facts);
    pm_preconditioner *M = PM(build_preconditioner)(
        &job, &(pm_precond_request){csr, facts, packed, &settings, true, .hermitian = hermitian});
    dense_forms forms = {.status = job.status};
    if (M) {
        forms.plain = columns_of(&job, M, A->rows, false);
        forms.adjoint = columns_of(&job, M, A->rows, true);
        M->destroy(&job, M);
    }
    pm_destroy_operator(&job, packed);
    for (size_t n = A->rows, k = 0; forms.plain && k < n * n; k++)
        CHECK_AT_MOST(distance(forms.plain[k], conjugate(forms.adjoint[k % n * n + k / n])),
                      1000 * REAL_EPSILON);
    return forms;
}

TEST(block_jacobi_inverts_the_blocks)
{
    static const int sizes[] = {1, 2, 3, 7, 33, 1000};
    for (int k = 0; k < 2 * COUNT(sizes); k++) {
        int size = sizes[k / 2];
        describe_case("blocks of %d, way %d", size, k % 2);
        system_matrix A = grid_matrix(5, 8, k % 2 ? HERMITIAN : GENERAL, 0.5F);
        A = k % 3 ? A : renumbered(A);
        dense_forms M = build(&A, (pm_precond_options){Magma_VBJACOBI, .bsize = size}, k % 2);
        CHECK_OK(M.status);
        for (int j = 0; j < A.rows; j++)
            for (int i = 0; i < A.rows; i++) {
                const scalar *column = M.plain + (size_t)j * A.rows;
                if (i / size == j / size)
                    CHECK_AT_MOST(distance(exact_row(&A, i, column, NULL), i == j),
                                  100 * REAL_EPSILON);
                else
                    CHECK(is_zero(column[i]));
            }
    }
}

TEST(block_jacobi_names_a_bad_block)
{
    static const double entries[] = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 2, 0, 1, 2, 4};
    system_matrix A = from_dense(4, entries);
    pm_precond_options settings = {PUMICE_BJACOBI, .bsize = 2};
    CHECK_EQUAL(build(&A, settings, false).status, MAGMA_ERR_BADPRECOND);
    CHECK_MESSAGE("row 3 (counted from 0) is singular");
    CHECK_EQUAL(build(&A, settings, true).status, MAGMA_ERR_BADPRECOND);
    CHECK_MESSAGE("row 0 (counted from 0) is not definite");
    settings.bsize = 3;
    CHECK_OK(build(&A, settings, false).status);
    settings.bsize = -1;
    CHECK_EQUAL(build(&A, settings, false).status, MAGMA_ERR_ILLEGAL_VALUE);
}

static bool is_definite(const scalar *M, int n)
{
    double complex *copy = test_memory((size_t)n * n, sizeof *copy);
    for (int k = 0; k < n * n; k++)
        copy[k] = real_part(M[0]) < 0 ? -M[k] : M[k];
    return LAPACKE_zpotrf(LAPACK_COL_MAJOR, 'L', n, (void *)copy, n) == 0;
}

TEST(chebyshev_is_definite_for_any_hermitian_matrix)
{
    for (int trial = 0; trial < 16; trial++) {
        describe_case("trial %d", trial);
        /* Definite, negative definite, indefinite, and with both signs on the diagonal. */
        int way = trial % 4;
        system_matrix A =
            grid_matrix(6, 5, way == 2 ? CONSTANT : HERMITIAN, way == 2 ? -0.3F : 0.5F);
        for (int i = 0; i < A.rows; i++)
            for (int k = A.row_start[i]; k < A.row_start[i + 1]; k++)
                A.value[k] *= way == 1 || (way == 3 && i == 7 && A.column[k] == i) ? -1 : 1;
        dense_forms M =
            build(&A, (pm_precond_options){PUMICE_CHEBYSHEV, .sweeps = trial / 4}, true);
        CHECK_OK(M.status);
        CHECK(M.plain && is_definite(M.plain, A.rows));
    }
    system_matrix A = grid_matrix(6, 5, GENERAL, 1);
    A.value[0] *= make_scalar(1, 1);
    CHECK_OK(build(&A, (pm_precond_options){.solver = PUMICE_CHEBYSHEV}, false).status);
}

static int iterations_with(const system_matrix *A, const scalar *b, magma_solver_type method,
                           pm_precond_options settings)
{
    options opts;
    PUMICE(opts_init)(&opts);
    opts.solver_par.solver = method;
    opts.precond_par = settings;
    outcome result = solve(A, b, NULL, opts);
    CHECK_OK(result.status);
    return result.report.iterations;
}

TEST(block_jacobi_and_chebyshev_save_iterations)
{
    for (int k = 0; k < 2 * COUNT(methods); k++) {
        describe_case("method %d, way %d", methods[k / 2], k % 2);
        system_matrix A = grid_matrix(24, 21, CONSTANT, 0.05F);
        for (int at = 0; k % 2 && at < A.entries; at++)
            A.value[at] = -A.value[at];
        const scalar *b = random_scalars(A.rows);
        magma_solver_type method = methods[k / 2];
        int plain = iterations_with(&A, b, method, (pm_precond_options){.solver = Magma_JACOBI});
        CHECK_AT_MOST(
            iterations_with(&A, b, method, (pm_precond_options){.solver = PUMICE_BJACOBI}),
            0.95 * plain);
        CHECK_AT_MOST(
            iterations_with(&A, b, method, (pm_precond_options){.solver = PUMICE_CHEBYSHEV}),
            0.4 * plain);
    }
}
