/* Vectors and matrices: their making, their ownership and their ways in and out. */
#include "tests/heap.h"
#include "tests/samples.h"

static void free_at(magma_location_t location, void *memory)
{
    CHECK_OK(location == Magma_DEV ? magma_free(memory) : magma_free_cpu(memory));
}

TEST(vinit_fills_a_block)
{
    for (int l = 0; l < COUNT(locations); l++) {
        matrix x;
        CHECK_OK(MAGMA(vinit)(&x, locations[l], 37, 3, to_public(make_scalar(2, -3)), queue));
        CHECK(x.storage_type == Magma_DENSE && x.memory_location == locations[l] && x.ownership);
        CHECK(x.num_rows == 37 && x.num_cols == 3 && x.nnz == 111);
        CHECK(x.major == MagmaColMajor && x.ld == 37);
        scalar *values = values_of(&x, x.nnz);
        for (int i = 0; i < x.nnz; i++)
            CHECK(values[i] == make_scalar(2, -3));
        CHECK_OK(MAGMA(mfree)(&x, queue));
        CHECK(!x.val && !x.ownership && x.num_rows == 0 && x.nnz == 0);
        CHECK_OK(MAGMA(mfree)(&x, queue));
    }
}

TEST(vinit_rand_is_uniform_and_the_same_everywhere)
{
    enum { N = 10000, PARTS = PM_PARTS * N };
    matrix host, device;
    CHECK_OK(MAGMA(vinit_rand)(&host, Magma_CPU, N, 1, queue));
    CHECK_OK(MAGMA(vinit_rand)(&device, Magma_DEV, N, 1, queue));
    CHECK(holds(Magma_DEV, device.val, host.val, N, sizeof(scalar)));
    double sum = 0, squares = 0;
    for (int i = 0; i < PARTS; i++) {
        double part = ((const real *)host.val)[i];
        CHECK_AT_MOST(fabs(part), 1);
        sum += part;
        squares += part * part;
    }
    CHECK_AT_MOST(fabs(sum / PARTS), 0.02);
    CHECK_AT_MOST(fabs(squares / PARTS - 1. / 3), 0.02);
    MAGMA(mfree)(&host, queue);
    MAGMA(mfree)(&device, queue);
}

TEST(vget_and_vcopy_reach_either_side)
{
    for (int k = 0; k < 4; k++) {
        magma_location_t from = locations[k / 2], to = locations[k % 2];
        describe_case("from %d to %d", from, to);
        scalar *values = random_scalars(10);
        matrix v = block_at(from, 5, 2, values);
        magma_int_t m = 0, n = 0;
        public_scalar *got = NULL;
        CHECK_OK((to == Magma_DEV ? MAGMA(vget_dev) : MAGMA(vget))(v, &m, &n, &got, queue));
        CHECK(m == 5 && n == 2 && (got == v.val) == (from == to));
        CHECK(holds(to, got, values, 10, sizeof(scalar)));
        if (from != to)
            free_at(to, got);
        got = test_copy_to(to, random_scalars(10), 10, sizeof(scalar));
        CHECK_OK((to == Magma_DEV ? MAGMA(vcopy_dev) : MAGMA(vcopy))(v, &n, &m, got, queue));
        CHECK(n == 5 && m == 2 && holds(to, got, values, 10, sizeof(scalar)));
        /* The harness frees the borrowed array again. */
        CHECK_OK(MAGMA(mfree)(&v, queue));
    }
}

TEST(csrget_lends_or_copies)
{
    for (int k = 0; k < 8; k++) {
        magma_location_t from = locations[k / 2 % 2], to = locations[k % 2];
        describe_case("from %d to %d, %s", from, to, k < 4 ? "CSR" : "ELL");
        sample s = random_sample(from, 9, 7);
        matrix A = s.csr;
        if (k >= 4)
            CHECK_OK(MAGMA(mconvert)(A, &A, Magma_CSR, Magma_ELL, queue));
        matrix got = s.csr;
        CHECK_OK((to == Magma_DEV ? MAGMA(csrget_gpu) : MAGMA(csrget))(A, &got.num_rows,
                                                                       &got.num_cols, &got.row,
                                                                       &got.col, &got.val, queue));
        got.memory_location = to;
        check_same_csr(&got, to, &s);
        got.ownership = k >= 4 || from != to;
        CHECK((got.val != A.val) == got.ownership);
        MAGMA(mfree)(&got, queue);
        MAGMA(mfree)(&A, queue);
    }
}

TEST(mtransfer_copies_each_format_in_each_direction)
{
    static const magma_storage_t formats[] = {Magma_CSR, Magma_ELL, Magma_DENSE};
    for (int k = 0; k < 4 * COUNT(formats); k++) {
        magma_location_t from = locations[k / 2 % 2], to = locations[k % 2];
        describe_case("format %d from %d to %d", formats[k / 4], from, to);
        sample s = random_sample(from, 20, 11);
        matrix A, B;
        CHECK_OK(MAGMA(mconvert)(s.csr, &A, Magma_CSR, formats[k / 4], queue));
        CHECK_OK(MAGMA(mtransfer)(A, &B, from, to, queue));
        CHECK(B.val != A.val && B.ownership && B.memory_location == to);
        CHECK(B.storage_type == A.storage_type && B.nnz == A.nnz && B.major == A.major);
        int count = A.storage_type == Magma_ELL ? 20 * A.max_nnz_row : A.nnz;
        CHECK(holds(to, B.val, values_of(&A, count), count, sizeof(scalar)));
        MAGMA(mfree)(&A, queue);
        CHECK_OK(MAGMA(mconvert)(B, &B, B.storage_type, Magma_CSR, queue));
        if (formats[k / 4] != Magma_DENSE)
            check_same_csr(&B, to, &s);
        MAGMA(mfree)(&B, queue);
    }
}

TEST(a_destination_may_hold_anything)
{
    sample s = random_sample(Magma_CPU, 8, 8);
    for (int l = 0; l < COUNT(locations); l++) {
        matrix live, freed, B;
        CHECK_OK(MAGMA(mtransfer)(s.csr, &live, Magma_CPU, locations[l], queue));
        CHECK_OK(MAGMA(mtransfer)(s.csr, &freed, Magma_CPU, locations[l], queue));
        B = freed;
        MAGMA(mfree)(&B, queue);
        CHECK_OK(MAGMA(vinit)(&freed, locations[l], 3, 1, to_public(1), queue));
        MAGMA(mfree)(&freed, queue);

        B = live;
        CHECK_OK(MAGMA(vinit)(&B, locations[l], 3, 1, to_public(1), queue));
        MAGMA(mfree)(&B, queue);
        for (int byte = 1; byte < 256; byte += 127) {
            memset(&B, byte, sizeof B);
            B.memory_location = locations[l];
            B.ownership = MagmaTrue;
            CHECK_OK(MAGMA(mtransfer)(live, &B, locations[l], Magma_CPU, queue));
            check_same_csr(&B, Magma_CPU, &s);
            MAGMA(mfree)(&B, queue);
        }
        check_same_csr(&live, locations[l], &s);
        MAGMA(mfree)(&live, queue);
    }
}

TEST(a_reused_destination_frees_its_old_arrays)
{
    enum { N = 10000, ROUNDS = 50 };
    matrix x = {.blocksize = 32, .alignment = 4};
    CHECK_OK(MAGMA(vinit)(&x, Magma_CPU, N, 1, to_public(0), queue));
    double before = heap_bytes();
    for (int round = 1; round <= ROUNDS; round++) {
        CHECK_OK(MAGMA(vinit)(&x, Magma_CPU, N, 1, to_public((scalar)round), queue));
        CHECK_OK(MAGMA(mtransfer)(x, &x, Magma_CPU, Magma_CPU, queue));
        CHECK_OK(MAGMA(vset)(N, 1, x.val, &x, queue));
        CHECK(x.ownership && from_public(x.val[N - 1]) == round);
    }
    CHECK_AT_MOST(heap_bytes() - before, N);
    CHECK(x.blocksize == 32 && x.alignment == 4);
    MAGMA(mfree)(&x, queue);
}

TEST(arrays_that_the_caller_took_over_survive_reuse)
{
    matrix x = {0};
    CHECK_OK(MAGMA(vinit)(&x, Magma_CPU, 100, 1, to_public(7), queue));
    public_scalar *taken = x.val;
    x.ownership = MagmaFalse;
    CHECK_OK(MAGMA(vinit)(&x, Magma_CPU, 100, 1, to_public(8), queue));
    CHECK(from_public(taken[0]) == 7 && from_public(x.val[0]) == 8);
    magma_free_cpu(taken);
    MAGMA(mfree)(&x, queue);
}

TEST(a_failing_call_names_the_cause_and_keeps_the_destination)
{
    matrix x = {0}, empty = {.storage_type = Magma_CSR};
    CHECK_OK(MAGMA(vinit)(&x, Magma_CPU, 2, 1, to_public(5), queue));
    CHECK_EQUAL(MAGMA(vinit)(&x, Magma_DEV, -1, 1, to_public(0), queue), MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_MESSAGE("negative size: -1 x 1");
    CHECK_EQUAL(MAGMA(vinit_rand)(&x, Magma_CPU, 1 << 16, 1 << 15, queue),
                MAGMA_ERR_INTERNAL_LIMIT);
    CHECK_MESSAGE("2147483648 values");
    CHECK_EQUAL(MAGMA(vset)(2, 1, NULL, &x, queue), MAGMA_ERR_INVALID_PTR);
    CHECK_EQUAL(MAGMA(csrset)(2, 2, NULL, NULL, NULL, &x, queue), MAGMA_ERR_INVALID_PTR);
    CHECK_MESSAGE("the row array");
    CHECK_EQUAL(MAGMA(mtransfer)(x, &x, Magma_CPU, 0, queue), MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_EQUAL(MAGMA(mtransfer)(x, NULL, Magma_CPU, Magma_DEV, queue), MAGMA_ERR_INVALID_PTR);
    CHECK_EQUAL(MAGMA(mconvert)(empty, &x, Magma_CSR, Magma_ELL, queue), MAGMA_ERR_INVALID_PTR);
    CHECK_MESSAGE("never filled");
    CHECK_EQUAL(MAGMA(mfree)(&empty, queue), MAGMA_ERR_INVALID_PTR);
    empty.storage_type = Magma_HYB;
    CHECK_EQUAL(MAGMA(mtransfer)(empty, &x, Magma_CPU, Magma_DEV, queue), MAGMA_ERR_NOT_SUPPORTED);
    CHECK(x.num_rows == 2 && x.ownership && from_public(x.val[1]) == 5);
    MAGMA(mfree)(&x, queue);
}

static int grid_distance(int n, int a, int b, bool sum_of_axes)
{
    int result = 0;
    for (int axis = 0; axis < 3; axis++, a /= n, b /= n) {
        int gap = a % n > b % n ? a % n - b % n : b % n - a % n;
        result = sum_of_axes ? result + gap : (int)pm_max(result, gap);
    }
    return result;
}

static void check_stencil(const matrix *A, int n, bool five_point)
{
    CHECK_EQUAL(A->num_rows, five_point ? n * n : n * n * n);
    scalar unit = five_point ? make_scalar(1, 1) : 1;
    int at = 0;
    for (int i = 0; n > 0 && i < A->num_rows; i++) {
        CHECK_EQUAL(A->row[i], at);
        for (int j = 0; j < A->num_cols; j++) {
            if (grid_distance(n, i, j, five_point) > 1)
                continue;
            CHECK_EQUAL(A->col[at], j);
            CHECK(from_public(A->val[at++]) == unit * (real)(i != j ? -1 : five_point ? 4 : 26));
        }
    }
    CHECK(A->nnz == at && A->row[A->num_rows] == at);
}

TEST(stencils_couple_grid_neighbours_only)
{
    matrix A = {0};
    for (int n = 0; n <= 4; n++) {
        describe_case("n %d", n);
        CHECK_OK(MAGMA(m_5stencil)(n, &A, queue));
        check_stencil(&A, n, true);
        CHECK_OK(MAGMA(m_27stencil)(n, &A, queue));
        check_stencil(&A, n, false);
    }
    CHECK(A.max_nnz_row == 27 && A.diameter == 21);
    CHECK_EQUAL(MAGMA(m_5stencil)(-1, &A, queue), MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_EQUAL(MAGMA(m_5stencil)(20725, &A, queue), MAGMA_ERR_INTERNAL_LIMIT);
    CHECK_EQUAL(MAGMA(m_27stencil)(INT32_MAX, &A, queue), MAGMA_ERR_INTERNAL_LIMIT);
    MAGMA(mfree)(&A, queue);
}
