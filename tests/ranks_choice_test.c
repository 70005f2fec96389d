/* Multigrid and the automatic choice across ranks. */
#include "tests/ranks.h"
#include "tests/singular.h"

static void check_near_one_rank(const system_matrix *A, const share *s, const scalar *b,
                                options alone, options shared)
{
    shared.solver_par.rtol = alone.solver_par.rtol = PM_DOUBLE ? 1e-8 : 1e-3;
    outcome reference = solve(A, b, NULL, alone);
    outcome result = solve_share(s, A, b, shared);
    CHECK_OK(result.status);
    CHECK_AT_MOST(result.report.iterations, 1 + 1.2 * reference.report.iterations);
    CHECK(!strcmp(result.report.choice, reference.report.choice));
}

/* The first has rows enough for a coarse level that spans four ranks. */
RANKS_TEST(multigrid_takes_about_the_iterations_of_one_rank)
{
    const diffusion cases[] = {{{200, 260, 1}, .inclusions = 10},
                               {{14, 12, 40}, .wind = 2},
                               {{40, 50, 1}, .insulated = true},
                               {{30, 30, 1}, .weakness = {1, 100}},
                               {{19, 19, 1}, .shift = 0}};
    for (int k = 0; k < COUNT(cases); k++) {
        system_matrix A = diffusion_matrix(cases[k]);
        share s = share_of(&A, k % SHARINGS);
        options opts = choosing(k == 0   ? PUMICE_AUTO
                                : k == 2 ? PUMICE_CG1
                                         : Magma_GMRES,
                                PUMICE_AMG);
        describe_case("problem %d", k);
        check_near_one_rank(&A, &s, product_with(&A, random_scalars(A.rows)), opts, opts);
    }
}

/* Each row's one strong coupling is to the row half the matrix away, and so to another rank. */
RANKS_TEST(multigrid_waits_for_strong_couplings_between_ranks)
{
    system_matrix A = diffusion_matrix(
        (diffusion){{24, 24, 2}, .weakness = {100, 100}, .shift = 1e-3, .insulated = true});
    share s = share_of(&A, EVEN);
    options opts = choosing(Magma_CG, PUMICE_AMG);
    check_near_one_rank(&A, &s, product_with(&A, random_scalars(A.rows)), opts, opts);
}

/* Each node is tied to an earlier one, so that the first become hubs, and some to a second. */
static system_matrix network_matrix(int n)
{
    int links = n + n / 2;
    int(*ends)[2] = test_memory(links, sizeof *ends);
    for (int k = 0; k < links; k++) {
        ends[k][0] = k < n ? k : random_below(n);
        ends[k][1] = (int)(ends[k][0] * pow(random_below(1000) / 1000.0, 3));
    }
    system_matrix A = begin_matrix(n, n + 2 * (size_t)links);
    for (int i = 0; i < n; i++, end_row(&A)) {
        real diagonal = (real)1e-3;
        for (int k = 0; k < links; k++)
            if ((ends[k][0] == i) != (ends[k][1] == i)) {
                add_entry(&A, ends[k][0] + ends[k][1] - i, (real)(-1 - k % 10));
                diagonal += (real)(1 + k % 10);
            }
        add_entry(&A, i, diagonal);
    }
    return A;
}

RANKS_TEST(multigrid_regroups_rows_in_random_order)
{
    const system_matrix cases[] = {diffusion_matrix((diffusion){{24, 24, 24}, .inclusions = 10}),
                                   diffusion_matrix((diffusion){{70, 60, 1}, .wind = 0.2}),
                                   network_matrix(3000)};
    for (int k = 0; k < COUNT(cases); k++) {
        system_matrix A = renumbered(cases[k]);
        share s = share_of(&A, k % SHARINGS);
        options opts = choosing(PUMICE_AUTO, PUMICE_AMG);
        describe_case("problem %d", k);
        check_near_one_rank(&A, &s, product_with(&A, random_scalars(A.rows)), opts, opts);
    }
}

RANKS_TEST(regrouped_rows_take_new_values_and_keep_their_names)
{
    system_matrix A = renumbered(diffusion_matrix((diffusion){{40, 30, 1}, .shift = 0}));
    const scalar *b = product_with(&A, random_scalars(A.rows));
    options opts = choosing(Magma_GMRES, PUMICE_AMG);
    PUMICE(solver) *solver = NULL;
    share s = share_of(&A, EVEN);
    CHECK_OK(PUMICE(solver_create)(s.A, &opts, &solver, queue));
    int first = solve_shared(solver, &s, &A, b).report.iterations;
    A = times(A, 8);
    CHECK_OK(PUMICE(solver_update)(solver, share_of(&A, EVEN).A));
    outcome updated = solve_shared(solver, &s, &A, b);
    CHECK_OK(updated.status);
    CHECK_EQUAL(updated.report.iterations, first);
    A.value[A.row_start[78] - 1] = 0;
    CHECK_EQUAL(PUMICE(solver_update)(solver, share_of(&A, EVEN).A), MAGMA_ERR_BADPRECOND);
    CHECK_MESSAGE("row 77");
    PUMICE(solver_destroy)(solver);
}

static matrix coordinates_of(int first, int nodes, int width)
{
    scalar *xy = test_memory(2 * (size_t)nodes, sizeof *xy);
    for (int k = 0; k < 2 * nodes; k++)
        xy[k] = (real)(100 + beam_coordinate(first + k % nodes, k / nodes, 2, width));
    matrix M = vector_at(Magma_CPU, 2 * nodes, xy);
    M.num_rows = M.ld = nodes;
    M.num_cols = 2;
    return M;
}

RANKS_TEST(multigrid_finds_the_block_size_and_takes_coordinates)
{
    enum { WIDTH = 12 };
    system_matrix A = beam_matrix(2, WIDTH, 60);
    const scalar *b = product_with(&A, random_scalars(A.rows));
    share s = share_of(&A, FIRST_EMPTY);
    options alone = choosing(Magma_CG, PUMICE_AMG);
    options shared = alone;
    check_near_one_rank(&A, &s, b, alone, shared);
    alone.precond_par.coordinates = coordinates_of(0, A.rows / 2, WIDTH);
    shared.precond_par.coordinates = coordinates_of(s.first / 2, s.rows / 2, WIDTH);
    check_near_one_rank(&A, &s, b, alone, shared);
}

RANKS_TEST(the_automatic_choice_sees_the_whole_matrix)
{
    for (coupling kind = CONSTANT; kind <= GENERAL; kind++) {
        system_matrix A = renumbered(grid_matrix(20, 18, kind, 1));
        share s = share_of(&A, (sharing)kind);
        options opts = choosing(PUMICE_AUTO, PUMICE_AUTO);
        check_near_one_rank(&A, &s, random_scalars(A.rows), opts, opts);
    }
    describe_case("one entry between two ranks is not mirrored");
    system_matrix A = grid_matrix(20, 18, CONSTANT, 1);
    A.value[A.row_start[first_row_of(ranks / 2, A.rows, EVEN) + 1]] *= (real)0.5;
    outcome result = solve_across(&A, EVEN, A.value, choosing(PUMICE_AUTO, PUMICE_AUTO));
    CHECK_EQUAL(result.report.method, Magma_BICGSTAB);
}

/* A cycle of all rows has no diagonal, which one process meets with exact factors. */
RANKS_TEST(exact_factors_come_when_asked_for_or_last)
{
    enum { ROWS = 300 };
    system_matrix A = begin_matrix(ROWS, ROWS);
    for (int i = 0; i < ROWS; i++, end_row(&A))
        add_entry(&A, (i + 101) % ROWS, 2 + random_scalar());
    for (int k = 0; k < 2; k++) {
        options opts = choosing(k ? PUMICE_DIRECT : PUMICE_AUTO, PUMICE_AUTO);
        outcome result = solve_across(&A, k ? FIRST_EMPTY : UNEVEN, random_scalars(ROWS), opts);
        CHECK_OK(result.status);
        CHECK_EQUAL(result.report.preconditioner == PUMICE_DIRECT, k || ranks == 1);
    }
}

RANKS_TEST(escalation_goes_on_from_the_packed_matrix)
{
    system_matrix A = diffusion_matrix((diffusion){{45, 45, 1}, .shift = -1.3});
    outcome result =
        solve_across(&A, UNEVEN, random_scalars(A.rows), choosing(PUMICE_AUTO, PUMICE_AUTO));
    CHECK_OK(result.status);
    CHECK(strstr(result.report.choice, ", then "));

    A = diffusion_matrix((diffusion){{24, 20, 1}, .insulated = true});
    scalar *b = random_scalars(A.rows);
    b[0] += 100;
    CHECK(solve_across(&A, EVEN, b, choosing(PUMICE_AUTO, PUMICE_AUTO)).status);
    CHECK_MESSAGE("there is no solution");
}

RANKS_TEST(singular_systems_are_solved_or_found_out_with_no_rank_holding_all)
{
    system_matrix matrices[] = {floating_grid(true), floating_grid(false), with_a_repeated_row()};
    options defaults = choosing(PUMICE_AUTO, PUMICE_AUTO);
    for (int c = 0; c < COUNT(matrices); c++) {
        describe_case("matrix %d", c);
        scalar *b = product_with(&matrices[c], random_scalars(SINGULAR_ROWS));
        outcome result = solve_across(&matrices[c], c + 1, b, defaults);
        CHECK(!result.status && result.report.preconditioner != PUMICE_DIRECT);
        for (int i = 0; i < SINGULAR_ROWS; i++)
            b[i] += c < 2 ? 50 : i == SINGULAR_WIDTH + 1 ? 500 : 0;
        result = solve_across(&matrices[c], c, b, defaults);
        describe_case("matrix %d: %s", c, result.report.choice);
        CHECK(result.status);
        /* In single precision the search may fail, in one process too. */
        if (!PM_DOUBLE)
            continue;
        CHECK(result.report.preconditioner != PUMICE_DIRECT);
        CHECK_MESSAGE("there is no solution");
    }
}

/* Without a solution, x may grow too large for the tests' own residual to be exact. */
RANKS_TEST(gathered_factors_cope_with_a_repeated_row)
{
    system_matrix A = chain_with_a_repeated_row(60);
    share s = share_of(&A, UNEVEN);
    scalar *b = product_with(&A, random_scalars(A.rows));
    CHECK_OK(solve_share(&s, &A, b, choosing(PUMICE_AUTO, PUMICE_AUTO)).status);
    b[A.rows / 8] += 1;
    PUMICE(solver) *solver = NULL;
    options opts = choosing(PUMICE_AUTO, PUMICE_AUTO);
    matrix x = own_part(&s, NULL);
    CHECK_OK(PUMICE(solver_create)(s.A, &opts, &solver, queue));
    magma_int_t status = PUMICE(solve)(solver, own_part(&s, b), &x, NULL);
    PUMICE(solver_destroy)(solver);
    CHECK(status && is_same_on_all(status));
    CHECK_MESSAGE("there is no solution");
}
