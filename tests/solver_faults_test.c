/* Faults in set-up and solving. */
#include "dense/lapack/parts.h"
#include "tests/faulty_solves.h"
#include "tests/meshes.h"

static system_matrix with_hub(system_matrix grid)
{
    system_matrix A = begin_matrix(grid.rows, (size_t)grid.entries + grid.rows);
    for (int i = 0; i < grid.rows; i++, end_row(&A)) {
        for (int k = grid.row_start[i]; k < grid.row_start[i + 1]; k++)
            add_entry(&A, grid.column[k], grid.value[k]);
        for (int j = 0; i == 0 && j < grid.rows; j++)
            add_entry(&A, j, random_scalar() / (real)grid.rows);
    }
    return A;
}

TEST(faults_in_packing_and_in_the_methods)
{
    const system_matrix matrices[] = {
        grid_matrix(9, 7, CONSTANT, 4), grid_matrix(9, 7, HERMITIAN, 4),
        renumbered(grid_matrix(20, 9, GENERAL, 4)), with_hub(grid_matrix(40, 30, GENERAL, 4)),
        grid_matrix(9, 7, GENERAL, 4)};
    static const magma_solver_type kinds[] = {Magma_CG, PUMICE_MINRES, Magma_QMR, Magma_GMRES,
                                              Magma_ITERREF};
    for (int k = 0; k < COUNT(kinds); k++) {
        problem p = problem_with(matrices[k], 2, loose(kinds[k], k == 4 ? 0 : Magma_JACOBI));
        begin_trials(LACK_OF_MEMORY, "method %d", kinds[k]);
        try_each_fault(p);
    }
}

TEST(faults_in_each_preconditioner)
{
    static const MAGMA(_preconditioner) kinds[] = {
        {Magma_ICC, .levels = 0},
        {Magma_ILU, .levels = 1},
        {Magma_PARIC, Magma_JACOBI, .sweeps = 1},
        {Magma_ISAI, .maxiter = 1},
        {Magma_PARICT, .sweeps = 1},
        {Magma_PARILUT, .sweeps = 1},
        {Magma_CUSTOMIC, .levels = 0},
        {Magma_ILUT, .levels = 0},
        {Magma_BAITERO, .levels = 2},
        {PUMICE_BJACOBI, .bsize = 0},
        {PUMICE_CHEBYSHEV, .sweeps = 2},
        {PUMICE_DIRECT, .levels = 0},
    };
    system_matrix identity = begin_matrix(30, 30);
    for (int i = 0; i < 30; i++, end_row(&identity))
        add_entry(&identity, i, 1);
    for (int k = 0; k < COUNT(kinds); k++) {
        system_matrix A =
            k % 2 ? renumbered(grid_matrix(6, 5, GENERAL, 4)) : grid_matrix(6, 5, HERMITIAN, 4);
        bool has_adjoint = kinds[k].solver != Magma_BAITERO;
        problem p = problem_with(A, 1, loose(has_adjoint ? Magma_BICG : Magma_GMRES, 0));
        p.opts.precond_par = kinds[k];
        p.opts.precond_par.L = matrix_at(Magma_CPU, &identity);
        begin_trials(LACK_OF_MEMORY, "preconditioner %d", kinds[k].solver);
        try_each_fault(p);
    }
}

TEST(faults_in_multigrid)
{
    problem p = problem_with(diffusion_matrix((diffusion){{24, 20, 1}, .wind = 1}), 1,
                             loose(Magma_BICGSTAB, PUMICE_AMG));
    begin_trials(LACK_OF_MEMORY, "convection");
    CHECK(try_each_fault(p).iterations > 1);

    system_matrix beam = beam_matrix(2, 8, 28);
    int nodes = beam.rows / 2;
    scalar *xy = test_memory(beam.rows, sizeof *xy);
    for (int k = 0; k < beam.rows; k++)
        xy[k] = (real)beam_coordinate(k % nodes, k / nodes, 2, 8);
    p = problem_with(beam, 1, loose(Magma_CG, PUMICE_AMG));
    p.opts.precond_par.coordinates = vector_at(Magma_CPU, beam.rows, xy);
    p.opts.precond_par.coordinates.num_rows = nodes;
    p.opts.precond_par.coordinates.num_cols = 2;
    begin_trials(LACK_OF_MEMORY, "a beam");
    CHECK(try_each_fault(p).iterations > 1);
}

TEST(faults_in_least_squares)
{
    for (int is_direct = 0; is_direct < 2; is_direct++) {
        problem p = problem_with(grid_matrix(5, 4, GENERAL, 4), 1,
                                 loose(is_direct ? PUMICE_DIRECT : PUMICE_AUTO, PUMICE_AUTO));
        /* Empty columns keep the check of a square system valid. */
        p.A.num_cols++;
        p.x = vector_at(Magma_DEV, p.A.num_cols, NULL);
        for (begin_trials(LACK_OF_MEMORY, "is_direct %d", is_direct); next_trial();) {
            magma_int_t status = WITH_FAULT(MAGMA(_solver)(p.A, p.b, &p.x, &p.opts, queue));
            p.x.num_rows--;
            check_outcome(&p, status);
            p.x.num_rows++;
        }
    }
}

TEST(faults_in_updates_never_leave_the_old_matrix)
{
    static const magma_solver_type kinds[] = {Magma_JACOBI, Magma_ILU, PUMICE_AMG, PUMICE_DIRECT};
    for (int k = 0; k < COUNT(kinds); k++) {
        diffusion d = {{kinds[k] == PUMICE_AMG ? 120 : 5, 6, 1}, .wind = 1};
        system_matrix old = diffusion_matrix(d);
        matrix first = matrix_at(Magma_DEV, &old);
        d.shift = 2;
        problem p = problem_with(diffusion_matrix(d), 1, loose(Magma_BICGSTAB, kinds[k]));
        for (begin_trials(LACK_OF_MEMORY, "preconditioner %d", kinds[k]); next_trial();) {
            PUMICE(solver) *solver = NULL;
            CHECK_OK(PUMICE(solver_create)(first, &p.opts, &solver, queue));
            magma_int_t failed = WITH_FAULT(PUMICE(solver_update)(solver, p.A));
            magma_int_t status = PUMICE(solve)(solver, p.b, &p.x, NULL);
            CHECK_EQUAL(status, failed ? MAGMA_ERR_UNALLOCATED : MAGMA_SUCCESS);
            check_outcome(&p, status);
            PUMICE(solver_destroy)(solver);
        }
    }
}

static magma_int_t solve_as_in_magma(problem *p, matrix on_host, options *opts)
{
    magma_int_t status = MAGMA(solverinfo_init)(&opts->solver_par, &opts->precond_par, queue);
    if (!status)
        status = MAGMA(_precondsetup)(on_host, p->b, &opts->solver_par, &opts->precond_par, queue);
    return status ? status : MAGMA(_solver)(p->A, p->b, &p->x, opts, queue);
}

TEST(faults_in_magmas_calls)
{
    static const magma_solver_type kinds[] = {Magma_JACOBI, Magma_ICC, PUMICE_CHEBYSHEV};
    for (int k = 0; k < COUNT(kinds); k++) {
        problem p = problem_with(grid_matrix(6, 5, HERMITIAN, 4), 1, loose(Magma_PCG, kinds[k]));
        matrix on_host = matrix_at(Magma_CPU, &p.host);
        p.opts.solver_par.verbose = 100;
        for (begin_trials(LACK_OF_MEMORY, "preconditioner %d", kinds[k]); next_trial();) {
            options opts = p.opts;
            check_outcome(&p, WITH_FAULT(solve_as_in_magma(&p, on_host, &opts)));
            MAGMA(solverinfo_free)(&opts.solver_par, &opts.precond_par, queue);
        }
    }
}

TEST(faults_in_the_eigensolver)
{
    enum { N = 40 };
    system_matrix host = grid_matrix(N, 1, CONSTANT, 0);
    matrix A = matrix_at(Magma_DEV, &host);
    matrix X = vector_at(Magma_DEV, N, NULL);
    options opts = options_for(PUMICE_AUTO, PUMICE_AUTO);
    opts.solver_par.rtol = 1e-3F;
    for (begin_trials(LACK_OF_MEMORY, "the lowest pair"); next_trial();) {
        real value = 0;
        CHECK_OK(magma_memset(X.val, 0, N * sizeof(scalar)));
        if (!WITH_FAULT(PUMICE(eig)(A, &opts, &X, &value, NULL, NULL, queue)))
            CHECK_AT_MOST(fabs(value - (4 - 2 * cos(M_PI / (N + 1)))), 3e-3);
    }
}

/* Solves the system with 2 on the diagonal and 1 elsewhere, whose solution is all ones. */
static magma_int_t solve_dense(int routine, public_scalar *x, int n)
{
    public_scalar *A = test_memory((size_t)n * n, sizeof *A);
    public_scalar *work = test_memory(200 * (size_t)n, sizeof *work);
    magma_int_t *pivots = test_memory(n, sizeof *pivots), info = 0;
    for (int k = 0; k < n * n; k++)
        A[k] = to_public(k % (n + 1) ? 1 : 2);
    for (int i = 0; i < n; i++)
        x[i] = to_public((real)n + 1);
    pm_set_offload(PM_OFFLOAD_ALWAYS);
    magma_int_t status = routine == 0 ? MAGMA(gesv)(n, 1, A, n, pivots, x, n, &info)
                         : routine == 1
                             ? MAGMA(posv)(MagmaLower, n, 1, A, n, x, n, &info)
                             : MAGMA(gels)(MagmaNoTrans, n, n, 1, A, n, x, n, work, 200 * n, &info);
    pm_set_offload(PM_OFFLOAD_AUTO);
    return status;
}

TEST(faults_in_dense_solves)
{
    public_scalar x[20];
    for (int routine = 0; routine < 3; routine++) {
        for (begin_trials(LACK_OF_MEMORY, "routine %d", routine); next_trial();) {
            magma_int_t status = WITH_FAULT(solve_dense(routine, x, COUNT(x)));
            for (int i = 0; i < COUNT(x) && !status; i++)
                CHECK_AT_MOST(distance(from_public(x[i]), 1), 10 * TOLERANCE);
        }
    }
}

TEST(cuda_faults_in_a_solve_come_back_as_a_status)
{
    if (!on_gpu())
        skip_test("only a GPU makes calls of CUDA");
    static const magma_solver_type kinds[] = {PUMICE_AUTO, Magma_ICC, PUMICE_AMG};
    for (int k = 0; k < COUNT(kinds); k++) {
        problem p = problem_with(grid_matrix(6, 5, HERMITIAN, 4), 1, loose(Magma_CG, kinds[k]));
        begin_trials(CUDA_ERRORS, "preconditioner %d", kinds[k]);
        try_each_fault(p);
    }
}
