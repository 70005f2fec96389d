/* Multigrid: its iterations on hard elliptic problems, and its conduct on all others. */
#include "tests/multigrid.h"

#include <omp.h>

static int iterations(system_matrix A)
{
    return iterations_with(A, with_multigrid(Magma_CG));
}

TEST(multigrid_takes_few_iterations_on_elliptic_problems)
{
    static const diffusion cases[] = {{.size = {17, 16, 15}},
                                      {.size = {70, 61, 1}},
                                      {.size = {2000, 1, 1}},
                                      {.size = {16, 16, 16}, .weakness = {1000}},
                                      {.size = {16, 16, 16}, .weakness = {0, 100, 100}},
                                      {.size = {60, 60, 1}, .weakness = {0, 1000}},
                                      {.size = {60, 60, 1}, .shift = 0.5},
                                      {.size = {16, 16, 16}, .inclusions = PM_DOUBLE ? 1e8 : 1e3},
                                      {.size = {60, 60, 1}, .inclusions = 1e-8},
                                      {.size = {16, 16, 16}, .insulated = true},
                                      {.size = {60, 60, 1}, .weakness = {3, 7}, .insulated = true},
                                      {.size = {12, 12, 1}, .weakness = {3, 7}, .insulated = true}};
    for (int c = 0; c < COUNT(cases); c++) {
        describe_case("case %d", c);
        CHECK_AT_MOST(iterations(diffusion_matrix(cases[c])), FEW);
    }
    CHECK_AT_MOST(iterations(renumbered(cube(16))), FEW);
    CHECK_AT_MOST(iterations(renumbered(square(60))), FEW);
}

TEST(multigrid_iterations_hardly_grow)
{
    CHECK_AT_MOST(iterations(cube(40)), 1.5 * iterations(cube(10)));
}

TEST(multigrid_ignores_the_scale_and_sign)
{
    int usual = iterations(cube(12));
    const real factors[] = {-1, (real)(PM_DOUBLE ? 1e150 : 1e15),
                            (real)(PM_DOUBLE ? -1e-150 : -1e-15)};
    for (int k = 0; k < COUNT(factors); k++)
        CHECK_AT_MOST(iterations(times(cube(12), factors[k])), usual + 2);
    system_matrix turned = times(cube(12), make_scalar(PM_COMPLEX ? 0 : 2, 1));
    CHECK_AT_MOST(iterations_with(turned, with_multigrid(Magma_GMRES)), usual + 8);
}

TEST(multigrid_solves_convection)
{
    for (int wind = 1; wind <= 100; wind *= 10) {
        describe_case("wind %d", wind);
        system_matrix A = diffusion_matrix((diffusion){.size = {50, 50, 1}, .wind = wind});
        CHECK_AT_MOST(iterations_with(A, with_multigrid(Magma_BICGSTAB)), FEW);
        CHECK_AT_MOST(iterations_with(A, with_multigrid(Magma_GMRES)), 2 * FEW);
    }
}

TEST(multigrid_has_an_adjoint_only_while_the_matrix_is_hermitian)
{
    system_matrix A = square(40);
    system_matrix windy = diffusion_matrix((diffusion){.size = {40, 40, 1}, .wind = 1});
    options opts = with_multigrid(Magma_BICG);
    CHECK_AT_MOST(iterations_with(A, opts), FEW);
    CHECK_AT_MOST(iterations_with(A, with_multigrid(Magma_QMR)), FEW);
    CHECK_EQUAL(solve(&windy, right_side(&windy), NULL, opts).status, MAGMA_ERR_NOT_SUPPORTED);
    PUMICE(solver) *solver = NULL;
    CHECK_OK(PUMICE(solver_create)(matrix_at(Magma_DEV, &A), &opts, &solver, queue));
    CHECK_EQUAL(PUMICE(solver_update)(solver, matrix_at(Magma_DEV, &windy)),
                MAGMA_ERR_NOT_SUPPORTED);
    PUMICE(solver_destroy)(solver);
}

/* A, then `loose` rows with no couplings, then a hub that is tied to all of A's. */
static system_matrix with_loose_rows_and_hub(system_matrix A, int loose)
{
    int hub = A.rows + loose;
    real tie = 1.0F / 1024;
    system_matrix B = begin_matrix(hub + 1, (size_t)A.entries + 4 * (size_t)hub + 1);
    for (int i = 0; i < hub; i++, end_row(&B)) {
        for (int k = 0; i < A.rows && k < A.row_start[i + 1] - A.row_start[i]; k++)
            add_entry(&B, A.column[A.row_start[i] + k], A.value[A.row_start[i] + k]);
        add_entry(&B, i, i < A.rows ? tie : (real)(1 + i % 5));
        if (i < A.rows)
            add_entry(&B, hub, -tie);
    }
    for (int i = 0; i < A.rows; i++)
        add_entry(&B, i, -tie);
    add_entry(&B, hub, tie * (real)A.rows);
    end_row(&B);
    return B;
}

TEST(multigrid_copes_with_loose_rows_and_hubs)
{
    CHECK_AT_MOST(iterations(with_loose_rows_and_hub(square(60), 700)), FEW);
    for (int n = 1; n < 1000; n *= 30) {
        system_matrix diagonal = begin_matrix(n, n);
        for (int i = 0; i < n; i++, end_row(&diagonal))
            add_entry(&diagonal, i, (real)(1 + i));
        CHECK_EQUAL(iterations(diagonal), 1);
    }
    CHECK_AT_MOST(iterations_with(grid_matrix(40, 40, GENERAL, 0.1F), with_multigrid(Magma_GMRES)),
                  2 * FEW);
    CHECK_AT_MOST(iterations(grid_matrix(40, 40, HERMITIAN, 0.1F)), 2 * FEW);
}

/* Each node of a grid is the hub of many leaves, which are tightly bound pairs. */
TEST(multigrid_lets_leaves_join_their_hubs)
{
    enum { LEAVES = 12 };
    system_matrix grid = square(50);
    int hubs = grid.rows, n = hubs * (1 + 2 * LEAVES);
    system_matrix A = begin_matrix(n, grid.entries + 5 * (size_t)n);
    for (int i = 0; i < hubs; i++, end_row(&A)) {
        for (int k = grid.row_start[i]; k < grid.row_start[i + 1]; k++)
            add_entry(&A, grid.column[k], grid.value[k] + (grid.column[k] == i ? LEAVES : 0));
        for (int leaf = 0; leaf < LEAVES; leaf++)
            add_entry(&A, hubs + 2 * (i * LEAVES + leaf), -1);
    }
    for (int k = 0; k < n - hubs; k++, end_row(&A)) {
        add_entry(&A, hubs + k, k % 2 ? 8 : 9);
        add_entry(&A, hubs + (k ^ 1), -8);
        if (k % 2 == 0)
            add_entry(&A, k / 2 / LEAVES, -1);
    }
    CHECK_AT_MOST(iterations(A), on_gpu() ? 4 * FEW : FEW);
}

TEST(multigrid_names_a_zero_diagonal)
{
    system_matrix A = square(20);
    A.value[A.row_start[78] - 1] = 0;
    CHECK_EQUAL(solve(&A, random_scalars(A.rows), NULL, with_multigrid(Magma_GMRES)).status,
                MAGMA_ERR_BADPRECOND);
    CHECK_MESSAGE("row 77");
}

/* The first matrix needs no coarse level, and the others do. */
TEST(multigrid_follows_new_values)
{
    static const diffusion steps[] = {{.size = {50, 50, 1}, .shift = 100},
                                      {.size = {50, 50, 1}, .shift = 0.01},
                                      {.size = {50, 50, 1}, .weakness = {1e-3, 1e-3}},
                                      {.size = {50, 50, 1}, .inclusions = 2}};
    for (int vectors = 0; vectors < 2; vectors++) {
        system_matrix A = diffusion_matrix(steps[0]);
        options opts = with_multigrid(Magma_CG);
        scalar *ones = test_memory(A.rows, sizeof *ones);
        for (int i = 0; i < A.rows; i++)
            ones[i] = 1;
        if (vectors)
            opts.precond_par.near_null = dense_at(Magma_CPU, A.rows, 1, ones);
        PUMICE(solver) *solver = NULL;
        CHECK_OK(PUMICE(solver_create)(matrix_at(Magma_DEV, &A), &opts, &solver, queue));
        for (int k = 1; k < COUNT(steps); k++) {
            pumice_report report;
            A = diffusion_matrix(steps[k]);
            matrix x = vector_at(Magma_DEV, A.rows, NULL);
            CHECK_OK(PUMICE(solver_update)(solver, matrix_at(Magma_DEV, &A)));
            CHECK_OK(
                PUMICE(solve)(solver, vector_at(Magma_DEV, A.rows, right_side(&A)), &x, &report));
            CHECK_AT_MOST(report.iterations, FEW);
        }
        PUMICE(solver_destroy)(solver);
    }
}

TEST(multigrid_gives_the_same_bits_on_any_threads)
{
    system_matrix A = renumbered(cube(14));
    const scalar *b = right_side(&A);
    const scalar *x[2];
    int threads = omp_get_max_threads();
    for (int k = 0; k < 2; k++) {
        omp_set_num_threads(k + 1);
        x[k] = solve(&A, b, NULL, with_multigrid(Magma_CG)).x;
    }
    omp_set_num_threads(threads);
    CHECK(!memcmp(x[0], x[1], A.rows * sizeof(scalar)));
}

static pm_precond_request request_for(pm_job *job, system_matrix A)
{
    static const pm_precond_options none;
    pm_precond_request request = {on_device(A), .options = &none, .hermitian = true};
    request.facts = PM(inspect_csr)(job, &request.A);
    request.packed = PM(pack)(job, &request.A, &request.facts);
    return request;
}

/* u'Mv, with M applied in place. */
static exact form_of(pm_job *job, const pm_preconditioner *M, int n, const scalar *u,
                     const scalar *v)
{
    scalar *y = test_copy_to(Magma_DEV, v, n, sizeof *v);
    double sums[PRODUCT_SUMS] = {0};
    pm_product product = {y, y, test_copy_to(Magma_DEV, u, n, sizeof *u),
                          test_copy_to(Magma_DEV, sums, PRODUCT_SUMS, sizeof *sums),
                          test_copy_to(Magma_DEV, &(int){0}, 1, sizeof(int))};
    M->apply(job, M, &product);
    pm_download(job, sums, product.sums, sizeof sums);
    CHECK_OK(job->status);
    return read_sum(sums + DOT_WITH);
}

TEST(multigrid_is_hermitian_and_definite_and_keeps_its_levels_in_an_update)
{
    system_matrix A = beam_matrix(2, 30, 40);
    int n = A.rows;
    const scalar *u = random_scalars(n);
    const scalar *v = random_scalars(n);
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_precond_request first = request_for(&job, A);
    pm_preconditioner *M = PM(multigrid)(&job, &first);
    CHECK(M && !M->waits);
    double energy = (double)creall(form_of(&job, M, n, u, u));
    exact form = form_of(&job, M, n, u, v);
    CHECK(energy > 0);
    CHECK_AT_MOST(distance(form, conjl(form_of(&job, M, n, v, u))), 1e4 * REAL_EPSILON * energy);

    pm_precond_request second = request_for(&job, times(A, 4));
    CHECK(M->update(&job, M, &second));
    CHECK_AT_MOST(distance(form, 4 * form_of(&job, M, n, u, v)), 100 * REAL_EPSILON * energy);
    M->destroy(&job, M);
    first.packed->destroy(&job, (pm_operator *)first.packed);
    second.packed->destroy(&job, (pm_operator *)second.packed);
}
