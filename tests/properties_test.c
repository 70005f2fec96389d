/* What must hold for any system, tried on seeded random ones. Conversions and packed products have
 * theirs in layouts_test.c and products_test.c. */
#include "tests/methods.h"

static const struct {
    magma_solver_type method, preconditioner;
} choices[] = {
    {PUMICE_AUTO, PUMICE_AUTO},  {Magma_CG, Magma_JACOBI},     {Magma_BICGSTAB, Magma_ILU},
    {Magma_CG, PUMICE_AMG},      {Magma_GMRES, Magma_ILUT},    {PUMICE_MINRES, Magma_ICC},
    {Magma_QMR, PUMICE_BJACOBI}, {Magma_CG, PUMICE_CHEBYSHEV}, {Magma_GMRES, PUMICE_DIRECT},
    {PUMICE_AUTO, PUMICE_AUTO},  {Magma_IDR, Magma_PARILU},    {Magma_ITERREF, Magma_PCG}};

/* Line i of the new system is line old[i] of the given one, times scale[i]. */
typedef struct {
    int *old;
    real *scale;
} relabelling;

static relabelling random_relabelling(int n, bool permutes)
{
    relabelling r = {test_memory(n, sizeof(int)), test_memory(n, sizeof(real))};
    double common = pow(10, 6 * random_real());
    for (int i = 0; i < n; i++) {
        int j = permutes ? random_below(i + 1) : i;
        r.old[i] = r.old[j];
        r.old[j] = i;
        r.scale[i] = (real)(common * pow(3, random_real()));
    }
    return r;
}

static system_matrix relabelled(const system_matrix *A, relabelling rows, relabelling columns)
{
    int *new_column = test_memory(A->rows, sizeof(int));
    for (int j = 0; j < A->rows; j++)
        new_column[columns.old[j]] = j;
    system_matrix B = begin_matrix(A->rows, A->entries);
    for (int i = 0; i < A->rows; i++, end_row(&B)) {
        for (int k = A->row_start[rows.old[i]]; k < A->row_start[rows.old[i] + 1]; k++) {
            int j = new_column[A->column[k]];
            add_entry(&B, j, A->value[k] * (rows.scale[i] * columns.scale[j]));
        }
    }
    return B;
}

TEST(solutions_are_unchanged_by_permutation_and_scaling)
{
    /* Bounds A's condition, times the spread of the rows' scales. */
    const double magnification = 13 * 9;
    for (int trial = 0; trial < 2 * COUNT(choices); trial++) {
        int k = trial % COUNT(choices);
        options opts = options_for(choices[k].method, choices[k].preconditioner);
        system_matrix A =
            grid_matrix(1 + random_below(24), 1 + random_below(24), k % 2 ? HERMITIAN : GENERAL, 1);
        int n = A.rows;
        relabelling rows = random_relabelling(n, trial < COUNT(choices)), columns = rows;
        if (k % 2 == 0)
            columns.scale = random_relabelling(n, false).scale;
        /* These two also find the diagonal wherever it has gone. */
        if (k == 0 || choices[k].preconditioner == PUMICE_DIRECT)
            columns.old = random_relabelling(n, true).old;
        system_matrix B = relabelled(&A, rows, columns);
        const scalar *x = random_scalars(n), *b = product_with(&A, x);
        scalar *c = test_memory(n, sizeof *c);
        for (int i = 0; i < n; i++)
            c[i] = rows.scale[i] * b[rows.old[i]];
        outcome result = solve(&B, c, NULL, opts);
        CHECK_OK(result.status);
        double error = 0, size = 0;
        for (int j = 0; j < n; j++) {
            error = hypot(error, distance(result.x[j] * columns.scale[j], x[columns.old[j]]));
            size = hypot(size, distance(x[j], 0));
        }
        CHECK_AT_MOST(error, magnification * TOLERANCE * size);
    }
}

/* Rounding leaves such a matrix barely regular, so its exact solution is huge and meaningless. */
TEST(no_method_solves_an_inconsistent_system_by_a_huge_x)
{
    system_matrix A = grid_matrix(5, 4, HERMITIAN, 0);
    scalar *b = random_scalars(A.rows);
    for (int i = 0; i < A.rows; i++) {
        for (int k = A.row_start[i]; k < A.row_start[i + 1]; k++)
            A.value[k] = (real)distance(A.value[k], 0) * (A.column[k] == i ? 1 : -1);
        b[i] += 1;
    }
    for (int k = 0; k < COUNT(choices); k++) {
        options opts = options_for(choices[k].method, choices[k].preconditioner);
        matrix x = vector_at(Magma_DEV, A.rows, NULL);
        opts.solver_par.maxiter = 60;
        opts.precond_par.maxiter = 4;
        magma_int_t status = MAGMA(_solver)(matrix_at(Magma_DEV, &A),
                                            vector_at(Magma_DEV, A.rows, b), &x, &opts, queue);
        CHECK(status <= MAGMA_SLOW_CONVERGENCE && is_finite(values_of(x)[0]));
    }
}

/* A with one row replaced by a dominant diagonal entry and up to `length` others. */
static system_matrix with_row_of_length(system_matrix A, int row, int length)
{
    system_matrix B = begin_matrix(A.rows, (size_t)A.entries + A.rows);
    for (int i = 0; i < A.rows; i++, end_row(&B)) {
        for (int k = A.row_start[i]; i != row && k < A.row_start[i + 1]; k++)
            add_entry(&B, A.column[k], A.value[k]);
        for (int j = 0; i == row && j < A.rows; j++)
            if (j == row || j < length)
                add_entry(&B, j, j == row ? 4 : random_scalar() / (real)length);
    }
    return B;
}

/* Whatever a solver keeps of one pattern must never stand in for the next. */
TEST(an_update_may_bring_any_pattern)
{
    enum { WIDTH = 20, HEIGHT = 15, ROWS = WIDTH * HEIGHT, UPDATES = 8 };
    static const int lengths[] = {ROWS, 0, ROWS / 3, 2};
    static const magma_solver_type kinds[] = {PUMICE_AUTO, Magma_NONE, Magma_ILU, PUMICE_AMG};
    for (int k = 0; k < COUNT(kinds); k++) {
        options opts = choosing(k ? Magma_GMRES : PUMICE_AUTO, kinds[k]);
        system_matrix A = grid_matrix(WIDTH, HEIGHT, GENERAL, 1);
        PUMICE(solver) *solver = NULL;
        CHECK_OK(PUMICE(solver_create)(matrix_at(Magma_DEV, &A), &opts, &solver, queue));
        for (int update = 0; update < UPDATES; update++) {
            if (update == UPDATES / 2)
                A = renumbered(grid_matrix(WIDTH, HEIGHT, HERMITIAN, 1));
            system_matrix B = with_row_of_length(A, ROWS / 2, lengths[update % COUNT(lengths)]);
            const scalar *b = product_with(&B, random_scalars(ROWS));
            matrix x = vector_at(Magma_DEV, ROWS, NULL);
            CHECK_OK(PUMICE(solver_update)(solver, matrix_at(Magma_DEV, &B)));
            CHECK_OK(PUMICE(solve)(solver, vector_at(Magma_DEV, ROWS, b), &x, NULL));
            CHECK_AT_MOST(exact_relative_residual(&B, b, values_of(x)), 1.01 * TOLERANCE);
        }
        PUMICE(solver_destroy)(solver);
    }
}
