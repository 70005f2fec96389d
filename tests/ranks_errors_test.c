/* What goes wrong on one rank is returned on all. A mistake here shows as a hang. */
#include "tests/faults.h"
#include "tests/ranks.h"

static bool is_last(void)
{
    return rank == ranks - 1;
}

static void check_refused(const share *s, options opts, magma_int_t code, const char *message)
{
    PUMICE(solver) *solver = NULL;
    CHECK_EQUAL(PUMICE(solver_create)(s->A, &opts, &solver, queue), code);
    CHECK_MESSAGE(message);
    CHECK(!solver);
}

RANKS_TEST(one_ranks_bad_matrix_is_refused_on_all)
{
    static const struct {
        int column;
        real value;
        magma_solver_type preconditioner;
        magma_int_t code;
        const char *message;
    } cases[] = {{120, 1, PUMICE_AUTO, MAGMA_ERR_ILLEGAL_VALUE, "row 119 (counted from 0 over"},
                 {-1, 1, PUMICE_AUTO, MAGMA_ERR_ILLEGAL_VALUE, "out of range"},
                 {0, NAN, PUMICE_AUTO, MAGMA_ERR_NAN, "NaN or Inf in row 119"},
                 {119, 0, Magma_JACOBI, MAGMA_ERR_BADPRECOND, "Jacobi divides"},
                 {119, 0, PUMICE_CHEBYSHEV, MAGMA_ERR_BADPRECOND, "diagonal"},
                 {119, 0, PUMICE_AMG, MAGMA_ERR_BADPRECOND, "nonzero diagonal"}};
    system_matrix A = grid_matrix(10, 12, CONSTANT, 1);
    for (int k = 0; k < COUNT(cases); k++) {
        A.column[A.entries - 1] = cases[k].column;
        A.value[A.entries - 1] = cases[k].value;
        share s = share_of(&A, EVEN);
        check_refused(&s, choosing(Magma_CG, cases[k].preconditioner), cases[k].code,
                      cases[k].message);
    }
    A.row_start[A.rows - 1] = A.entries + 1;
    share s = share_of(&A, EVEN);
    check_refused(&s, choosing(Magma_CG, Magma_NONE), MAGMA_ERR_ILLEGAL_VALUE, "row starts");
    s.A.val = is_last() ? NULL : s.A.val;
    check_refused(&s, choosing(Magma_CG, Magma_NONE), MAGMA_ERR_INVALID_PTR, "NULL");
}

RANKS_TEST(options_that_differ_are_refused)
{
    system_matrix A = grid_matrix(10, 12, CONSTANT, 1);
    share s = share_of(&A, EVEN);
    options opts = choosing(Magma_CG, Magma_JACOBI);
    opts.solver_par.maxiter = is_last() ? -1 : 10;
    check_refused(&s, opts, MAGMA_ERR_ILLEGAL_VALUE, "maxiter is -1");
    if (ranks == 1)
        return;
    opts.solver_par.maxiter = 10 + is_last();
    check_refused(&s, opts, MAGMA_ERR_ILLEGAL_VALUE, "the ranks differ");
}

RANKS_TEST(one_ranks_bad_operands_leave_the_solver_sound)
{
    system_matrix A = grid_matrix(10, 12, CONSTANT, 1);
    share s = share_of(&A, EVEN);
    scalar *b = random_scalars(A.rows);
    PUMICE(solver) *solver = NULL;
    matrix x = own_part(&s, NULL);
    CHECK_OK(PUMICE(solver_create)(s.A, NULL, &solver, queue));
    CHECK_EQUAL(PUMICE(solve)(solver, own_part(&s, b), is_last() ? NULL : &x, NULL),
                MAGMA_ERR_INVALID_PTR);
    b[A.rows - 1] = INFINITY;
    CHECK_EQUAL(solve_shared(solver, &s, &A, b).status, MAGMA_ERR_NAN);
    matrix shorter = s.A;
    shorter.num_rows -= is_last();
    CHECK_EQUAL(PUMICE(solver_update)(solver, shorter), MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_OK(PUMICE(solver_update)(solver, s.A));
    b[A.rows - 1] = 1;
    CHECK_OK(solve_shared(solver, &s, &A, b).status);
    PUMICE(solver_destroy)(solver);
}

typedef struct {
    int rows, calls_left;
} failing;

static int copy_until_failure(void *context, PM_UNUSED magma_trans_t trans, const public_scalar *x,
                              public_scalar *y, magma_queue_t own_queue)
{
    failing *f = context;
    MAGMA(copy)(f->rows, x, 1, y, 1, own_queue);
    return is_last() && f->calls_left-- == 0 ? 7 : 0;
}

RANKS_TEST(a_failure_within_an_iteration_ends_all)
{
    static const magma_solver_type kinds[] = {Magma_CG,    PUMICE_CG1,     PUMICE_MINRES,
                                              Magma_GMRES, Magma_BICGSTAB, Magma_IDR};
    system_matrix A = grid_matrix(10, 12, CONSTANT, 0);
    share s = share_of(&A, EVEN);
    for (int k = 0; k < 2 * COUNT(kinds); k++) {
        options opts = choosing(kinds[k / 2], Magma_FUNCTION);
        opts.precond_par.apply = copy_until_failure;
        opts.precond_par.context = &(failing){s.rows, 3 * (k % 2)};
        CHECK_EQUAL(solve_share(&s, &A, A.value, opts).status, MAGMA_ERR);
        CHECK_MESSAGE("preconditioner returned 7");
    }
}

static magma_int_t set_up_solve_and_update(const share *s, const options *opts, matrix b, matrix x,
                                           PUMICE(solver) * *solver)
{
    magma_int_t status = PUMICE(solver_create)(s->A, opts, solver, queue);
    status = status ? status : PUMICE(solve)(*solver, b, &x, NULL);
    return status ? status : PUMICE(solver_update)(*solver, s->A);
}

/* The faults are the last rank's, and so are the trials. */
static void check_each_fault(fault_kind kind, const system_matrix *A, options opts)
{
    share s = share_of(A, EVEN);
    matrix b = own_part(&s, A->value);
    matrix x = own_part(&s, NULL);
    begin_trials(kind, "preconditioner %d", opts.precond_par.solver);
    for (;;) {
        int goes_on = is_last() && next_trial();
        MPI_Bcast(&goes_on, 1, MPI_INT, ranks - 1, MPI_COMM_WORLD);
        if (!goes_on)
            return;
        MAGMA(scal)(s.rows, to_public(0), x.val, 1, queue);
        if (!is_last())
            begin_watching();
        PUMICE(solver) *solver = NULL;
        magma_int_t status = is_last()
                                 ? WITH_FAULT(set_up_solve_and_update(&s, &opts, b, x, &solver))
                                 : set_up_solve_and_update(&s, &opts, b, x, &solver);
        PUMICE(solver_destroy)(solver);
        if (!is_last())
            check_nothing_leaked();
        CHECK(is_same_on_all(status));
    }
}

RANKS_TEST(no_memory_on_one_rank_hangs_none)
{
    /* Each trial takes hundreds of messages. */
    bool is_full = is_thorough() || (ranks == 2 && !on_gpu());
    system_matrix A = renumbered(diffusion_matrix((diffusion){{16, 16, 1}, .shift = 0}));
    options opts = choosing(Magma_CG, is_full ? PUMICE_AMG : Magma_JACOBI);
    opts.solver_par.rtol = (real)0.5;
    check_each_fault(LACK_OF_MEMORY, &A, opts);
    if (!is_full)
        return;
    if (on_gpu())
        check_each_fault(CUDA_ERRORS, &A, opts);
    opts.solver_par.solver = PUMICE_AUTO;
    opts.precond_par.solver = PUMICE_AUTO;
    A = diffusion_matrix((diffusion){{6, 6, 1}, .wind = 1, .shift = -5});
    check_each_fault(LACK_OF_MEMORY, &A, opts);
    opts.solver_par.solver = Magma_BICG;
    opts.precond_par.solver = Magma_NONE;
    check_each_fault(LACK_OF_MEMORY, &A, opts);
}
