/* Callers' mistakes, by each way into the solvers: a clear error, and nothing changed. */
#include "tests/fingerprint.h"
#include "tests/methods.h"
#include "tests/scratch.h"

enum { WIDTH = 6, HEIGHT = 5, N = WIDTH * HEIGHT };

typedef struct {
    matrix A, b, x;
    options opts;
} call;

typedef enum {
    /* In the arrays of A. */
    FALLING_STARTS,
    COUNTED_FROM_ONE,
    WRONG_NNZ,
    LARGE_COLUMN,
    NEGATIVE_COLUMN,
    NULL_ROW,
    NULL_COL,
    NULL_VAL,
    NEVER_FILLED,
    NEGATIVE_SIZE,
    UNKNOWN_FORMAT,
    /* What only a solver minds. */
    NAN_IN_A,
    INF_IN_A,
    NAN_IN_B,
    INF_IN_GUESS,
    SHORT_B,
    LONG_X,
    B_ELSEWHERE,
    X_ELSEWHERE,
    NULL_B,
    NULL_X,
    X_IS_B,
    SPARSE_B,
    /* In the options. */
    UNKNOWN_METHOD,
    UNKNOWN_PRECONDITIONER,
    NAN_RTOL,
    HUGE_RTOL,
    NEGATIVE_MAXITER,
    MISTAKES
} mistake;

static const char *const causes[MISTAKES] = {"row starts must rise",
                                             "row starts must rise",
                                             "nnz",
                                             "column 30, out of range",
                                             "column -1, out of range",
                                             "row array",
                                             "col array",
                                             "val array",
                                             "A ",
                                             "-30",
                                             "format 12345",
                                             "row 6, column 0",
                                             "row 6, column 0",
                                             "b holds a NaN",
                                             "guess in x holds",
                                             "b is 29 x 1",
                                             "x is 31 x 1",
                                             "b is on the host",
                                             "x is on the host",
                                             "val array of b",
                                             "val array of x",
                                             "share memory",
                                             "b must be DENSE",
                                             "solver 12345",
                                             "preconditioner 12345",
                                             "rtol",
                                             "rtol",
                                             "maxiter"};

static call call_with(mistake m, magma_solver_type preconditioner)
{
    system_matrix A = grid_matrix(WIDTH, HEIGHT, HERMITIAN, 1);
    scalar *b = random_scalars(N), *x = random_scalars(N + 1);
    int entry = A.row_start[WIDTH];
    A.row_start[4] = m == FALLING_STARTS ? A.row_start[2] : A.row_start[4];
    A.row_start[0] += m == COUNTED_FROM_ONE;
    A.entries -= m == WRONG_NNZ;
    A.column[entry] = m == LARGE_COLUMN ? N : m == NEGATIVE_COLUMN ? -1 : A.column[entry];
    A.value[entry] = m == NAN_IN_A   ? make_scalar(PM_COMPLEX ? 1 : NAN, NAN)
                     : m == INF_IN_A ? -INFINITY
                                     : A.value[entry];
    b[N - 1] = m == NAN_IN_B ? NAN : b[N - 1];
    x[N - 1] = m == INF_IN_GUESS ? INFINITY : x[N - 1];
    call c = {matrix_at(Magma_DEV, &A),
              vector_at(m == B_ELSEWHERE ? Magma_CPU : Magma_DEV, N - (m == SHORT_B), b),
              vector_at(m == X_ELSEWHERE ? Magma_CPU : Magma_DEV, N + (m == LONG_X), x),
              options_for(m == UNKNOWN_METHOD ? 12345 : Magma_PGMRES,
                          m == UNKNOWN_PRECONDITIONER ? 12345 : preconditioner)};
    c.A.row = m == NULL_ROW ? NULL : c.A.row;
    c.A.col = m == NULL_COL ? NULL : c.A.col;
    c.A.val = m == NULL_VAL ? NULL : c.A.val;
    c.A.storage_type = m == UNKNOWN_FORMAT ? 12345 : Magma_CSR;
    c.A.num_rows = c.A.num_cols = m == NEGATIVE_SIZE ? -N : N;
    c.A = m == NEVER_FILLED ? (matrix){.storage_type = Magma_CSR} : c.A;
    c.b.val = m == NULL_B ? NULL : c.b.val;
    c.x.val = m == NULL_X ? NULL : m == X_IS_B ? c.b.val : c.x.val;
    c.b = m == SPARSE_B ? c.A : c.b;
    c.opts.solver_par.rtol = m == NAN_RTOL ? NAN : m == HUGE_RTOL ? 1e8F : TOLERANCE;
    c.opts.solver_par.maxiter = m == NEGATIVE_MAXITER ? -5 : 100;
    return c;
}

typedef enum { PREPARED, UPDATED, BY_CONSTANT, AFTER_SET_UP, WAYS } way;

static magma_int_t solve_by(way w, call *c)
{
    PUMICE(solver) *solver = NULL;
    magma_int_t status = MAGMA_SUCCESS;
    if (w == AFTER_SET_UP)
        status = MAGMA(_precondsetup)(c->A, c->b, &c->opts.solver_par, &c->opts.precond_par, queue);
    if (w >= BY_CONSTANT) {
        status = status ? status : MAGMA(_solver)(c->A, c->b, &c->x, &c->opts, queue);
        MAGMA(precondfree)(&c->opts.precond_par, queue);
        return status;
    }
    status = PUMICE(solver_create)(w == UPDATED ? call_with(MISTAKES, 0).A : c->A, &c->opts,
                                   &solver, queue);
    if (!status && w == UPDATED)
        status = PUMICE(solver_update)(solver, c->A);
    status = status ? status : PUMICE(solve)(solver, c->b, &c->x, NULL);
    PUMICE(solver_destroy)(solver);
    return status;
}

static long long fingerprints(const call *c)
{
    return fingerprint(&c->A) + 3 * fingerprint(&c->b) + 5 * fingerprint(&c->x);
}

static bool is_refusal(magma_int_t status)
{
    return status <= MAGMA_ERR && status > MAGMA_SLOW_CONVERGENCE;
}

TEST(mistakes_are_named_by_each_way_into_the_solvers)
{
    static const magma_solver_type kinds[] = {Magma_JACOBI, Magma_ILU, PUMICE_AUTO, PUMICE_AMG};
    for (mistake m = 0; m < MISTAKES; m++) {
        call c = call_with(m, kinds[(m + 2 * PM_COMPLEX + PM_DOUBLE) % COUNT(kinds)]);
        long long before = fingerprints(&c);
        for (way w = 0; w < WAYS; w++) {
            call copy = c;
            magma_int_t status = solve_by(w, &copy);
            describe_case("mistake %d, way %d", m, w);
            CHECK(is_refusal(status));
            CHECK_MESSAGE(causes[m]);
            CHECK_EQUAL(fingerprints(&copy), before);
        }
    }
}

TEST(mistakes_in_csr_are_named_by_the_matrix_tools)
{
    public_scalar one = to_public(1);
    const char *path = scratch_path("never.mtx");
    for (mistake m = 0; m < NAN_IN_A; m++) {
        call c = call_with(m, 0);
        matrix good = call_with(MISTAKES, 0).A, result = {0};
        real value = 0;
        double difference = 0;
        /* An owner is changed in place. */
        c.A.ownership = MagmaTrue;
        long long before = fingerprints(&c);
        describe_case("mistake %d", m);
        CHECK(is_refusal(MAGMA(mconvert)(c.A, &result, c.A.storage_type, Magma_ELL, queue)));
        CHECK(is_refusal(MAGMA(mtranspose)(c.A, &result, queue)));
        CHECK(is_refusal(MAGMA(_spmm)(one, good, c.A, &result, queue)));
        CHECK(is_refusal(MAGMA(cuspaxpy)(&one, c.A, &one, good, &result, queue)));
        CHECK(is_refusal(MAGMA(mdiff)(good, c.A, &difference, queue)));
        CHECK(is_refusal(MAGMA(_spmv)(one, c.A, c.b, one, c.x, queue)));
        CHECK_MESSAGE(causes[m]);
        CHECK(is_refusal(MAGMA(residual)(c.A, c.b, c.x, &value, queue)));
        CHECK(is_refusal(MAGMA(mscale)(&c.A, Magma_UNITDIAG, queue)));
        CHECK(is_refusal(MAGMA(mscale_matrix_rhs)(&c.A, &c.b, &result, Magma_UNITROW, queue)));
        CHECK(is_refusal(MAGMA(mdiagadd)(&c.A, one, queue)));
        CHECK(is_refusal(MAGMA(mcsrcompressor)(&c.A, queue)));
        CHECK(is_refusal(MAGMA(print_matrix)(c.A, queue)));
        CHECK(is_refusal(PUMICE(write_file)(path, c.A, queue)));
        CHECK(is_refusal(PUMICE(eig)(c.A, NULL, &c.x, &value, NULL, NULL, queue)));
        CHECK(fingerprints(&c) == before && !result.val && value == 0 && difference == 0);
    }
}

TEST(mistakes_made_between_two_products_are_found)
{
    call c = call_with(MISTAKES, 0);
    public_scalar one = to_public(1);
    int stray = N;
    for (int k = 0; k < 2; k++)
        CHECK_OK(MAGMA(_spmv)(one, c.A, c.b, one, c.x, queue));
    magma_index_setvector(1, &stray, 1, c.A.col + c.A.nnz - 1, 1, queue);
    long long before = fingerprints(&c);
    CHECK(is_refusal(MAGMA(_spmv)(one, c.A, c.b, one, c.x, queue)));
    CHECK_MESSAGE("column 30, out of range");
    CHECK_EQUAL(fingerprints(&c), before);
}

/* As programs for MAGMA do, this sets only a few fields. */
static options mostly_garbage(int byte, magma_solver_type method, magma_solver_type preconditioner)
{
    options opts;
    memset(&opts, byte, sizeof opts);
    opts.solver_par.solver = method;
    opts.solver_par.rtol = TOLERANCE;
    opts.solver_par.maxiter = 200;
    opts.solver_par.restart = 20;
    opts.precond_par.solver = preconditioner;
    CHECK_OK(MAGMA(solverinfo_init)(&opts.solver_par, &opts.precond_par, queue));
    describe_case("bytes of %#x, method %d, preconditioner %d", byte, method, preconditioner);
    return opts;
}

TEST(mistakes_of_unset_fields_give_a_solution_or_name_the_field)
{
    static const magma_solver_type kinds[] = {
        Magma_NONE,     Magma_JACOBI, Magma_ILU,        Magma_ILUT, Magma_PARILU,  Magma_PARILUT,
        PUMICE_BJACOBI, Magma_ISAI,   PUMICE_CHEBYSHEV, PUMICE_AMG, Magma_BAITERO, Magma_CG};
    static const int bytes[] = {0x01, 0x55, 0x7f, 0xbe};
    system_matrix A = grid_matrix(WIDTH, HEIGHT, HERMITIAN, 1);
    const scalar *b = random_scalars(N);
    for (int k = 0; k < COUNT(kinds) * COUNT(bytes); k++) {
        call c = {matrix_at(Magma_DEV, &A), vector_at(Magma_DEV, N, b),
                  vector_at(Magma_DEV, N, NULL),
                  mostly_garbage(bytes[k % COUNT(bytes)], Magma_PGMRES, kinds[k / COUNT(bytes)])};
        magma_int_t status = solve_by(AFTER_SET_UP, &c);
        MAGMA(solverinfo_free)(&c.opts.solver_par, &c.opts.precond_par, queue);
        CHECK(!status || (status == MAGMA_ERR_ILLEGAL_VALUE && k / COUNT(bytes) > 1));
        if (!status)
            CHECK_AT_MOST(exact_relative_residual(&A, b, values_of(c.x)), 1.01 * TOLERANCE);
    }
    call c = call_with(MISTAKES, Magma_PARILU);
    c.opts.precond_par.sweeps = 32767;
    CHECK_EQUAL(solve_by(PREPARED, &c), MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_MESSAGE("sweeps is 32767");
    c.opts.precond_par.solver = Magma_ILU;
    CHECK_OK(solve_by(PREPARED, &c));
}

TEST(mistakes_are_not_seen_in_an_atol_that_may_be_meant)
{
    system_matrix A = grid_matrix(WIDTH, HEIGHT, HERMITIAN, 1);
    static const struct {
        real size_of_b, rtol, atol;
    } meant[] = {{1e6F, 1e-30F, 1e3F}, {1e-6F, 1e-30F, 1e-3F}, {1, 0, 1e3F}};
    for (int k = 0; k < COUNT(meant); k++) {
        call c = {matrix_at(Magma_DEV, &A),
                  vector_at(Magma_DEV, N, scaled_copy(random_scalars(N), N, meant[k].size_of_b)),
                  vector_at(Magma_DEV, N, NULL), options_for(Magma_CG, 0)};
        c.opts.solver_par.rtol = meant[k].rtol;
        c.opts.solver_par.atol = meant[k].atol;
        CHECK_OK(solve_by(BY_CONSTANT, &c));
        CHECK(c.opts.solver_par.final_res <= meant[k].atol &&
              !c.opts.solver_par.numiter == (k > 0));
    }
}

TEST(mistakes_of_an_unset_atol_do_not_end_lobpcg)
{
    system_matrix A = grid_matrix(N, 1, CONSTANT, 0);
    options opts = mostly_garbage(0x55, Magma_LOBPCG, Magma_NONE);
    MAGMA(_solver_par) *par = &opts.solver_par;
    par->num_eigenvalues = 1;
    par->ev_length = N;
    CHECK_OK(MAGMA(eigensolverinfo_init)(par, queue));
    CHECK_OK(MAGMA(lobpcg)(matrix_at(Magma_DEV, &A), par, &opts.precond_par, queue));
    CHECK_AT_MOST(fabs(par->eigenvalues[0] - (4 - 2 * cos(M_PI / (N + 1)))), 10 * TOLERANCE);
    MAGMA(solverinfo_free)(par, &opts.precond_par, queue);
}

TEST(mistakes_of_location_are_seen_when_arrays_are_wrapped)
{
    if (!on_gpu())
        skip_test("without a GPU, both locations are the same memory");
    call c = call_with(MISTAKES, 0);
    matrix result = {0};
    CHECK_EQUAL(MAGMA(csrset)(N, N, c.A.row, c.A.col, c.A.val, &result, queue),
                MAGMA_ERR_INVALID_PTR);
    CHECK_MESSAGE("array is on the device");
    CHECK_EQUAL(MAGMA(vset)(N, 1, c.b.val, &result, queue), MAGMA_ERR_INVALID_PTR);
    CHECK_EQUAL(MAGMA(mtransfer)(c.A, &result, Magma_CPU, Magma_CPU, queue), MAGMA_ERR_INVALID_PTR);
    CHECK(!result.val);
    /* On some systems the GPU reaches all of the host's memory. */
    if (MAGMA(vset_dev)(N, 1, (public_scalar *)random_scalars(N), &c.b, queue))
        CHECK_MESSAGE("array is on the host");
    CHECK_OK(solve_by(PREPARED, &c));
}

#define CHECK_REFUSES_NULL(call)                                                                   \
    ((void)(call), CHECK_EQUAL(pumice_take_status(), MAGMA_ERR_INVALID_PTR))

TEST(mistakes_of_null_pointers)
{
    call c = call_with(MISTAKES, Magma_JACOBI);
    MAGMA(_preconditioner) *precond = &c.opts.precond_par;
    magma_int_t size = 0;
    CHECK_REFUSES_NULL(magma_queue_create(0, NULL));
    CHECK_REFUSES_NULL(magma_event_create(NULL));
    CHECK_REFUSES_NULL(magma_getdevice(NULL));
    CHECK_REFUSES_NULL(magma_getdevices(NULL, 1, &size));
    CHECK_REFUSES_NULL(magma_mem_info(NULL, NULL));
    CHECK_REFUSES_NULL(PUMICE(opts_init)(NULL));
    CHECK_REFUSES_NULL(PUMICE(solver_create)(c.A, NULL, NULL, queue));
    CHECK_REFUSES_NULL(PUMICE(solver_update)(NULL, c.A));
    CHECK_REFUSES_NULL(PUMICE(solver_set_monitor)(NULL, NULL, NULL, 1));
    CHECK_REFUSES_NULL(PUMICE(eig)(c.A, NULL, NULL, NULL, NULL, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(solverinfo_init)(NULL, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(solverinfo_free)(NULL, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(solverinfo)(NULL, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(precondfree)(NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(_precondsetup)(c.A, c.b, NULL, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(_applyprecond_left)(MagmaNoTrans, c.A, c.b, NULL, precond, queue));
    CHECK_REFUSES_NULL(MAGMA(_solver)(c.A, c.b, &c.x, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(_solver)(c.A, c.b, NULL, &c.opts, queue));
    CHECK_REFUSES_NULL(MAGMA(pcg)(c.A, c.b, &c.x, NULL, precond, queue));
    CHECK_REFUSES_NULL(MAGMA(csrset)(N, N, NULL, NULL, NULL, &c.A, queue));
    CHECK_REFUSES_NULL(MAGMA(vinit)(NULL, Magma_DEV, N, 1, to_public(0), queue));
    CHECK_REFUSES_NULL(MAGMA(vcopy)(c.b, &size, &size, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(mconvert)(c.A, NULL, Magma_CSR, Magma_SELLP, queue));
    CHECK_REFUSES_NULL(MAGMA(mtranspose)(c.A, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(mscale)(NULL, Magma_UNITDIAG, queue));
    CHECK_REFUSES_NULL(MAGMA(mscale_matrix_rhs)(&c.A, NULL, NULL, Magma_UNITDIAG, queue));
    CHECK_REFUSES_NULL(MAGMA(mscale_apply)(0, NULL, NULL, NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(mdiagadd)(NULL, to_public(1), queue));
    CHECK_REFUSES_NULL(MAGMA(mcsrcompressor)(NULL, queue));
    CHECK_REFUSES_NULL(MAGMA(dimv)(NULL, &c.b, queue));
    CHECK_REFUSES_NULL(PUMICE(read_sparse)(NULL, &c.A));
    CHECK_REFUSES_NULL(PUMICE(write_file)(NULL, c.A, queue));
}
