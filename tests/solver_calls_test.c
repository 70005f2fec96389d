/* The ways to reach the methods: the prepared solver's life, and MAGMA's calls. */
#include "tests/heap.h"
#include "tests/solving.h"

#include <omp.h>

TEST(a_prepared_solver_serves_many_systems)
{
    system_matrix host = grid_matrix(40, 30, HERMITIAN, 1);
    matrix A = matrix_at(Magma_DEV, &host);
    options opts = pairing(1);
    PUMICE(solver) *solver = NULL;
    pumice_report report;
    CHECK_OK(PUMICE(solver_create)(A, &opts, &solver, queue));
    /* The solver has its own copy. */
    CHECK_OK(magma_memset(A.val, 0xff, host.entries * sizeof(scalar)));
    for (int step = 0; step < 4; step++) {
        const scalar *b = random_scalars(host.rows);
        matrix x = vector_at(Magma_DEV, host.rows, NULL);
        matrix db = vector_at(Magma_DEV, host.rows, b);
        if (step == 2) {
            CHECK_EQUAL(PUMICE(solver_update)(solver, A), MAGMA_ERR_NAN);
            CHECK_EQUAL(PUMICE(solve)(solver, db, &x, NULL), MAGMA_ERR_UNALLOCATED);
            host = grid_matrix(40, 30, HERMITIAN, 2);
            CHECK_OK(PUMICE(solver_update)(solver, matrix_at(Magma_DEV, &host)));
        }
        CHECK_OK(PUMICE(solve)(solver, db, &x, &report));
        CHECK_AT_MOST(exact_relative_residual(&host, b, values_of(x)), TOLERANCE);
    }
    CHECK_AT_MOST(report.work_bytes, 6.0 * host.rows * sizeof(scalar));
    CHECK_AT_MOST(report.matrix_bytes, (double)host.entries * sizeof(scalar));
    CHECK(report.setup_seconds > 0 && report.solve_seconds > 0);
    PUMICE(solver_destroy)(solver);
}

typedef struct {
    int calls, stop_at;
    double most_heap;
} watcher;

static int watch(void *context, magma_int_t iterations,
                 __attribute__((unused)) double relative_residual)
{
    watcher *w = context;
    w->calls++;
    w->most_heap = fmax(w->most_heap, heap_bytes());
    return iterations == w->stop_at;
}

TEST(a_monitor_sees_no_allocation_and_can_stop)
{
    system_matrix host = grid_matrix(20, 20, CONSTANT, 0.1F);
    matrix b = vector_at(Magma_CPU, host.rows, random_scalars(host.rows));
    for (int k = 0; k < PAIRINGS; k++) {
        options opts = pairing(k);
        matrix x = vector_at(Magma_CPU, host.rows, NULL);
        PUMICE(solver) *solver = NULL;
        pumice_report report;
        watcher w = {.stop_at = 9};
        CHECK_OK(PUMICE(solver_create)(matrix_at(Magma_CPU, &host), &opts, &solver, queue));
        CHECK_OK(PUMICE(solver_set_monitor)(solver, watch, &w, 3));
        double heap = heap_bytes();
        CHECK_EQUAL(PUMICE(solve)(solver, b, &x, &report), MAGMA_NOTCONVERGED);
        PUMICE(solver_destroy)(solver);
        CHECK_EQUAL(report.reason, PUMICE_STOPPED_BY_MONITOR);
        CHECK_EQUAL(report.iterations, 9);
        CHECK_EQUAL(w.calls, 4);
        CHECK(w.most_heap == heap);
    }
}

/* Large enough for threads and for many blocks. A history changes how iterations are batched. */
TEST(the_bits_do_not_depend_on_threads_or_history)
{
    system_matrix host = grid_matrix(130, 120, HERMITIAN, 1);
    matrix A = matrix_at(Magma_DEV, &host);
    matrix b = vector_at(Magma_DEV, host.rows, random_scalars(host.rows));
    int threads = omp_get_max_threads();
    for (int method = 0; method < COUNT(methods); method++) {
        const scalar *results[2];
        for (int run = 0; run < 2; run++) {
            options opts = pairing(2 * method);
            matrix x = vector_at(Magma_DEV, host.rows, NULL);
            opts.solver_par.verbose = 11 * run;
            omp_set_num_threads(1 + 2 * run);
            MAGMA(solverinfo_init)(&opts.solver_par, &opts.precond_par, queue);
            magma_int_t status = MAGMA(_solver)(A, b, &x, &opts, queue);
            MAGMA(solverinfo_free)(&opts.solver_par, &opts.precond_par, queue);
            omp_set_num_threads(threads);
            CHECK_OK(status);
            results[run] = values_of(x);
        }
        CHECK(!memcmp(results[0], results[1], host.rows * sizeof(scalar)));
    }
}

TEST(magma_solver_fills_its_results)
{
    system_matrix host = grid_matrix(20, 20, HERMITIAN, 1);
    const scalar *b = random_scalars(host.rows);
    matrix A = matrix_at(Magma_DEV, &host);
    matrix db = vector_at(Magma_DEV, host.rows, b);
    matrix x = vector_at(Magma_DEV, host.rows, NULL);
    /* Programs set only what they care about. */
    options opts;
    memset(&opts, 0xff, sizeof opts);
    MAGMA(_solver_par) *par = &opts.solver_par;
    par->solver = Magma_PCGMERGE;
    par->rtol = TOLERANCE;
    par->maxiter = 0;
    par->verbose = 2;
    opts.precond_par.solver = Magma_JACOBI;
    CHECK_OK(MAGMA(solverinfo_init)(par, &opts.precond_par, queue));
    CHECK_EQUAL(par->maxiter, 1000);
    CHECK_OK(MAGMA(_precondsetup)(matrix_at(Magma_CPU, &host), db, par, &opts.precond_par, queue));
    CHECK_EQUAL(opts.precond_par.d.memory_location, Magma_DEV);
    CHECK_AT_MOST(distance(values_of(opts.precond_par.d)[0] * host.value[0], 1), 2 * REAL_EPSILON);
    CHECK_OK(MAGMA(_solver)(A, db, &x, &opts, queue));

    double residual = exact_relative_residual(&host, b, values_of(x));
    CHECK_AT_MOST(residual, TOLERANCE);
    CHECK_AT_MOST(fabs(par->final_res / par->init_res / residual - 1), 1e-3);
    CHECK_EQUAL(par->numiter, solve(&host, b, NULL, pairing(1)).report.iterations);
    CHECK_EQUAL(par->spmv_count, par->numiter + 1);
    CHECK_AT_MOST(fabs(par->res_vec[0] / par->init_res - 1), 1e-6);
    CHECK(par->res_vec[par->numiter / 2] < 10 * par->iter_res && par->timing[1] > par->timing[0]);
    CHECK_OK(MAGMA(solverinfo_free)(par, &opts.precond_par, queue));
    CHECK(!par->res_vec && !opts.precond_par.d.val && opts.precond_par.solver == Magma_NONE);
}

TEST(named_entry_points_run_their_methods)
{
    typedef MAGMA(_solver_par) parameters;
    typedef magma_int_t plain_entry(matrix, matrix, matrix *, parameters *, magma_queue_t);
    typedef magma_int_t preconditioned_entry(matrix, matrix, matrix *, parameters *,
                                             MAGMA(_preconditioner) *, magma_queue_t);
    static const struct {
        int pairing;
        plain_entry *plain;
        preconditioned_entry *preconditioned;
    } entries[] = {{0, MAGMA(cg), NULL},
                   {0, MAGMA(cg_res), NULL},
                   {0, MAGMA(cg_merge), NULL},
                   {1, NULL, MAGMA(pcg)},
                   {1, NULL, MAGMA(pcg_merge)},
                   {2, MAGMA(bicgstab), NULL},
                   {2, MAGMA(bicgstab_merge), NULL},
                   {3, NULL, MAGMA(pbicgstab)},
                   {3, NULL, MAGMA(pbicgstab_merge)},
                   {4, NULL, MAGMA(fgmres)},
                   {5, NULL, MAGMA(fgmres)}};
    system_matrix host = grid_matrix(9, 8, HERMITIAN, 1);
    const scalar *b = random_scalars(host.rows);
    const scalar *guess = random_scalars(host.rows);
    matrix A = {0};
    matrix db = vector_at(Magma_DEV, host.rows, b);
    CHECK_OK(MAGMA(mconvert)(matrix_at(Magma_DEV, &host), &A, Magma_CSR, Magma_ELL, queue));
    for (int k = 0; k < COUNT(entries); k++) {
        options opts = pairing(entries[k].pairing);
        outcome expected = solve(&host, b, guess, opts);
        matrix x = vector_at(Magma_DEV, host.rows, guess);
        opts.solver_par.solver = Magma_NONE;
        CHECK_OK(entries[k].plain ? entries[k].plain(A, db, &x, &opts.solver_par, queue)
                                  : entries[k].preconditioned(A, db, &x, &opts.solver_par,
                                                              &opts.precond_par, queue));
        CHECK(!memcmp(values_of(x), expected.x, host.rows * sizeof *b));
    }
    MAGMA(mfree)(&A, queue);
}

TEST(magma_solver_never_passes_off_an_error)
{
    system_matrix host = from_dense(2, (double[]){1, 1, 1, 0});
    matrix A = matrix_at(Magma_DEV, &host);
    matrix b = vector_at(Magma_DEV, 2, (scalar[]){1, 2});
    matrix x = vector_at(Magma_DEV, 2, NULL);
    options opts = pairing(1);
    CHECK_EQUAL(MAGMA(_precondsetup)(A, b, &opts.solver_par, &opts.precond_par, queue),
                MAGMA_ERR_BADPRECOND);
    CHECK_MESSAGE("row 1");
    opts.solver_par.solver = Magma_PASTIX;
    CHECK_EQUAL(MAGMA(_solver)(A, b, &x, &opts, queue), MAGMA_ERR_NOT_SUPPORTED);
    CHECK_EQUAL(opts.solver_par.info, MAGMA_ERR_NOT_SUPPORTED);
    CHECK(isnan(opts.solver_par.final_res));
    /* A constant without P ignores precond_par. */
    opts.solver_par.solver = Magma_CG;
    CHECK_OK(MAGMA(_solver)(A, b, &x, &opts, NULL));
}

TEST(a_dense_matrix_is_read_by_columns_as_in_spmv)
{
    matrix A = vector_at(Magma_DEV, 4, (scalar[]){4, 0, 1, 3});
    A = (matrix){.storage_type = Magma_DENSE,
                 .memory_location = Magma_DEV,
                 .num_rows = 2,
                 .num_cols = 2,
                 .nnz = 4,
                 .val = A.val};
    matrix x = vector_at(Magma_DEV, 2, NULL);
    options opts = pairing(4);
    CHECK_OK(MAGMA(_solver)(A, vector_at(Magma_DEV, 2, (scalar[]){5, 3}), &x, &opts, queue));
    CHECK_AT_MOST(distance(values_of(x)[0], 1) + distance(values_of(x)[1], 1), 10 * TOLERANCE);
}
