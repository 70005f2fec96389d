/* MAGMA's transposes, sums, products and scalings, against dense arithmetic. */
#include "tests/layouts.h"

enum { M = 14, N = 9 };

TEST(tools_transpose_in_each_format)
{
    for (int k = 0; k < 2 * COUNT(forms); k++) {
        describe_case("form %d at %d", k / 2, locations[k % 2]);
        sample s = random_sample(locations[k % 2], M, N);
        matrix A = in_form(s.csr, forms[k / 2]), B = {0};
        CHECK_OK(MAGMA(mtranspose)(A, &B, queue));
        CHECK(B.storage_type == A.storage_type && B.memory_location == A.memory_location);
        check_matrix_is(B, N, M, dense_transpose(&s, false));
        CHECK_OK(MAGMA(mtransposeconjugate)(A, &B, queue));
        check_matrix_is(B, N, M, dense_transpose(&s, true));
        MAGMA(mfree)(&A, queue);
        MAGMA(mfree)(&B, queue);
    }
}

TEST(tools_flip_a_block)
{
    for (int k = 0; k < 4; k++) {
        int m = k < 2 ? M : N, n = M + N - m;
        scalar *values = random_scalars((size_t)m * n);
        matrix y = {0};
        CHECK_OK(MAGMA(vtranspose)(block_at(locations[k % 2], m, n, values), &y, queue));
        CHECK(y.major == MagmaRowMajor && y.num_rows == m && y.num_cols == n && y.ld == n);
        scalar *flipped = values_of(&y, m * n);
        for (int p = 0; p < m * n; p++)
            CHECK(flipped[p % m * n + p / m] == values[p]);
        CHECK_OK(MAGMA(vtranspose)(y, &y, queue));
        CHECK(y.major == MagmaColMajor &&
              holds(locations[k % 2], y.val, values, (size_t)m * n, sizeof *values));
        MAGMA(mfree)(&y, queue);
    }
}

TEST(tools_add_multiply_and_compare)
{
    for (int l = 0; l < COUNT(locations); l++) {
        sample a = random_sample(locations[l], M, N), b = random_sample(locations[l], M, N);
        sample c = random_sample(locations[l], N, M);
        public_scalar alpha = to_public(random_scalar()), beta = to_public(random_scalar());
        exact sum[M * N], product[M * M] = {0};
        double squares = 0, norm = 0;
        for (int p = 0; p < M * N; p++) {
            sum[p] = from_public(alpha) * a.dense[p] + from_public(beta) * b.dense[p];
            for (int j = 0; j < M; j++)
                product[p / N * M + j] += from_public(alpha) * a.dense[p] * c.dense[p % N * M + j];
            if (a.dense[p] != 0 && b.dense[p] != 0)
                squares += pow((double)creall(a.dense[p] - b.dense[p]), 2);
        }
        matrix C = {0};
        CHECK_OK(MAGMA(cuspaxpy)(&alpha, a.csr, &beta, shuffled_coo(&b), &C, queue));
        check_matrix_is(C, M, N, sum);
        CHECK_OK(MAGMA(_spmm)(alpha, a.csr, c.csr, &C, queue));
        check_matrix_is(C, M, M, product);
        CHECK_OK(MAGMA(mdiff)(a.csr, b.csr, &norm, queue));
        CHECK_AT_MOST(fabs(norm - sqrt(squares)), 20 * REAL_EPSILON);
        CHECK_EQUAL(MAGMA(cuspmm)(a.csr, b.csr, &C, queue), MAGMA_ERR_ILLEGAL_VALUE);
        CHECK_MESSAGE("cannot multiply a 14 x 9 matrix by a 14 x 9 one");
        CHECK_EQUAL(MAGMA(cuspaxpy)(&alpha, a.csr, &beta, c.csr, &C, queue),
                    MAGMA_ERR_ILLEGAL_VALUE);
        check_matrix_is(C, M, M, product);
        MAGMA(mfree)(&C, queue);
    }
}

/* Has a diagonal of either sign. */
static sample full_sample(magma_location_t location)
{
    sample s = ragged_sample(location, N, N, 40);
    for (int i = 0; i < N; i++)
        if (fabsl(creall(s.dense[i * (N + 1L)])) < 0.05)
            return full_sample(location);
    return s;
}

static double factor_for(const exact *dense, int i, magma_scale_t scaling, bool both_sides)
{
    double diagonal = (double)creall(dense[i * (N + 1L)]), squares = 0;
    if (scaling == Magma_UNITDIAG || scaling == Magma_UNITDIAGCOL)
        return both_sides ? 1 / sqrt(fabs(diagonal)) : 1 / diagonal;
    for (int j = 0; j < N; j++)
        squares += pow((double)creall(dense[scaling == Magma_UNITCOL ? j * N + i : i * N + j]), 2);
    return 1 / sqrt(squares);
}

static exact *scaled(const exact *dense, magma_scale_t scaling, magma_side_t side)
{
    exact *result = test_memory((size_t)N * N, sizeof *result);
    bool both = side == MagmaBothSides;
    for (int p = 0; p < N * N; p++)
        result[p] = dense[p] * (side == MagmaRight ? 1 : factor_for(dense, p / N, scaling, both)) *
                    (side == MagmaLeft ? 1 : factor_for(dense, p % N, scaling, both));
    return result;
}

TEST(tools_scale_and_shift_in_each_format)
{
    for (int k = 0; k < 2 * COUNT(forms); k++) {
        describe_case("form %d at %d", k / 2, locations[k % 2]);
        sample s = full_sample(locations[k % 2]);
        magma_scale_t scaling = k / 2 % 2 == k % 2 ? Magma_UNITDIAG : Magma_UNITROW;
        matrix A = k < 2 ? s.csr : in_form(s.csr, forms[k / 2]);
        CHECK_OK(MAGMA(mscale)(&A, scaling, queue));
        exact *expected = scaled(s.dense, scaling, MagmaBothSides);
        check_matrix_is(A, N, N, expected);
        scalar shift = random_scalar();
        CHECK_OK(MAGMA(mdiagadd)(&A, to_public(shift), queue));
        for (int i = 0; i < N; i++)
            expected[i * (N + 1L)] += shift;
        check_matrix_is(A, N, N, expected);
        CHECK(A.storage_type == forms[k / 2].format && A.memory_location == locations[k % 2]);
        check_same_csr(&s.csr, locations[k % 2], &s);
        MAGMA(mfree)(&A, queue);
    }
}

TEST(tools_scale_a_system)
{
    static const magma_scale_t scalings[] = {Magma_UNITROW, Magma_UNITDIAG, Magma_UNITROWCOL,
                                             Magma_UNITDIAGCOL};
    for (int k = 0; k < 4 * COUNT(scalings); k++) {
        describe_case("case %d", k);
        sample s = full_sample(locations[k % 2]);
        scalar *values = random_scalars(2L * N);
        matrix A = s.csr, b = block_at(locations[k / 2 % 2], N, 2, values), d = {0};
        bool both = k / 4 >= 2;
        CHECK_OK(MAGMA(mscale_matrix_rhs)(&A, &b, &d, scalings[k / 4], queue));
        check_matrix_is(A, N, N,
                        scaled(s.dense, scalings[k / 4], both ? MagmaBothSides : MagmaLeft));
        for (int p = 0; p < 2 * N; p++) {
            double factor = factor_for(s.dense, p % N, scalings[k / 4], both);
            CHECK_AT_MOST(distance(values_of(&b, 2 * N)[p] / factor, values[p]), 40 * REAL_EPSILON);
            CHECK_AT_MOST(both ? distance(from_public(d.val[p % N]) / factor, 1) : 0,
                          40 * REAL_EPSILON);
        }
        MAGMA(mfree)(&A, queue);
        MAGMA(mfree)(&d, queue);
    }
}

TEST(tools_generate_factors_and_apply_them)
{
    for (int k = 0; k < 18; k++) {
        describe_case("case %d", k);
        sample s = full_sample(locations[k % 2]);
        magma_scale_t scaling[] = {Magma_NOSCALE, Magma_UNITROW + k / 2 % 3};
        magma_side_t side[] = {MagmaRight, MagmaLeft + k / 6};
        matrix A = s.csr, factors[] = {block_at(Magma_DEV, N, 1, random_scalars(N)),
                                       block_at(Magma_CPU, N, 1, random_scalars(N))};
        CHECK_OK(MAGMA(mscale_generate)(2, scaling, side, &A, factors, queue));
        CHECK_OK(MAGMA(mscale_apply)(2, side, factors, &A, queue));
        check_matrix_is(A, N, N, scaled(s.dense, scaling[1], side[1]));
        MAGMA(mfree)(&A, queue);
    }
}

TEST(tools_refuse_to_scale_by_zero_and_lose_nothing)
{
    scalar values[] = {2, 1, 3, 0};
    matrix A = in_form(block_at(Magma_DEV, 2, 2, values), (form){.format = Magma_CSR});
    matrix b = block_at(Magma_DEV, 2, 1, values), wrong = block_at(Magma_DEV, 3, 1, values);
    CHECK_EQUAL(MAGMA(mscale)(&A, Magma_UNITDIAG, queue), MAGMA_ERR);
    CHECK_MESSAGE("row 1");
    CHECK_EQUAL(MAGMA(mscale)(&A, Magma_UNITCOL, queue), MAGMA_ERR_NOT_SUPPORTED);
    CHECK_EQUAL(MAGMA(mscale_matrix_rhs)(&A, &b, NULL, Magma_UNITDIAG, queue), MAGMA_ERR);
    CHECK_EQUAL(MAGMA(mscale_matrix_rhs)(&A, &wrong, NULL, Magma_UNITROW, queue),
                MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_EQUAL(MAGMA(dimv)(&wrong, &b, queue), MAGMA_ERR_ILLEGAL_VALUE);
    check_matrix_is(A, 2, 2, (exact[]){2, 1, 3, 0});
    CHECK(holds(Magma_DEV, b.val, values, 2, sizeof *values));
    MAGMA(mfree)(&A, queue);
}
