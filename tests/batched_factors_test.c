#include "tests/batched_factors.h"

TEST(getrf_batched_factors)
{
    for (int shape = 0; shape < COUNT(shapes); shape++)
        check_lu(matrices_of(shape), 1, 0, 0);
}

static void clear_column(const test_batch *A, int which, int j)
{
    memset(entry(A, which, 0, j), 0, A->m * sizeof(scalar));
}

TEST(getrf_batched_reports_the_first_zero_pivot)
{
    for (int shape = 0; shape < COUNT(shapes); shape++) {
        test_batch A = matrices_of(shape);
        int steps = (int)pm_min(A.m, A.n);
        if (steps == 0 || A.count > 100)
            continue;
        clear_column(&A, 1, steps / 2);
        clear_column(&A, 1, steps - 1);
        check_lu(A, 1, 1, steps / 2 + 1);
    }
}

/* Hermitian where `part` is a triangle, and with a condition number near 1 either way. The rows of
 * a general one are shifted, so that it needs pivots. */
static test_batch well_conditioned(int shape, magma_uplo_t part)
{
    test_batch A = matrices_of(shape);
    for (int k = 0; k < A.count; k++)
        for (int j = 0; j < A.n; j++) {
            for (int i = 0; i < A.m; i++) {
                scalar *a = entry(&A, k, i, j);
                *a = part != MagmaFull && i < j ? conjugate(*entry(&A, k, j, i))
                                                : *a / (real)(2 * A.n);
            }
            scalar *large = entry(&A, k, part == MagmaFull ? (j + 1) % A.n : j, j);
            *large = real_part(*large) + 2;
        }
    return A;
}

/* B = op(A) X for a random X, which is left as B's expected state. */
static test_batch right_hand_sides(const test_batch *A, magma_trans_t trans, int columns)
{
    test_batch X = uploaded_batch(A->n, columns, 1, A->count);
    test_batch B = download(X);
    expect_product(MagmaFull, 1, trans, A, MagmaNoTrans, &X, 0, &B);
    upload(&B);
    B.host = X.host;
    return B;
}

static void expect_unchanged(test_batch *B, int which)
{
    test_batch now = download(*B);
    memcpy(entry(B, which, 0, 0), entry(&now, which, 0, 0), B->stride * sizeof(scalar));
}

TEST(getrs_batched_solves_with_each_transpose)
{
    for (int shape = 0; shape < SQUARE_SHAPES; shape++) {
        test_batch A = well_conditioned(shape, MagmaFull);
        upload(&A);
        pivot_arrays p = pivots_for(&A);
        CHECK_OK(MAGMA(getrf_batched)(A.n, A.n, A.members, A.ld, p.of_member,
                                      unset_integers(A.count), A.count, queue));
        for (int t = 0; t < (A.count > 100 ? 1 : 3); t++) {
            test_batch B = right_hand_sides(&A, transposes[t], 1 + 5 * t);
            CHECK_OK(MAGMA(getrs_batched)(transposes[t], A.n, B.n, A.members, A.ld, p.of_member,
                                          B.members, B.ld, A.count, queue));
            check_batch(&B, MagmaFull, tolerance(&A));
        }
    }
}

TEST(gesv_batched_and_getri_batched_skip_a_singular_member)
{
    for (int shape = 0; shape < SQUARE_SHAPES - 2; shape++) {
        test_batch A = well_conditioned(shape, MagmaFull);
        clear_column(&A, 0, A.n - 1);
        upload(&A);
        pivot_arrays p = pivots_for(&A);
        magma_int_t *infos = unset_integers(A.count);
        test_batch B = right_hand_sides(&A, MagmaNoTrans, 3);
        expect_unchanged(&B, 0);
        CHECK_OK(MAGMA(gesv_batched)(A.n, B.n, A.members, A.ld, p.of_member, B.members, B.ld, infos,
                                     A.count, queue));
        check_infos(infos, A.count, 0, A.n);
        check_batch(&B, MagmaFull, tolerance(&A));

        test_batch inverse = uploaded_batch(A.n, A.n, 2, A.count);
        infos = unset_integers(A.count);
        CHECK_OK(MAGMA(getri_outofplace_batched)(A.n, A.members, A.ld, p.of_member, inverse.members,
                                                 inverse.ld, infos, A.count, queue));
        check_infos(infos, A.count, 0, A.n);
        test_batch result = download(inverse);
        CHECK(!memcmp((char *)result.host, (char *)inverse.host, inverse.stride * sizeof(scalar)));
        expect_product(MagmaFull, 1, MagmaNoTrans, &A, MagmaNoTrans, &result, 0, &inverse);
        for (int j = A.n; j < A.n * A.count; j++)
            for (int i = 0; i < A.n; i++)
                CHECK_AT_MOST(largest_part(*entry(&inverse, j / A.n, i, j % A.n) - (i == j % A.n)),
                              tolerance(&A));
    }
}

TEST(potrf_batched_factors_and_potrs_batched_solves)
{
    for (int c = 0; c < 2 * SQUARE_SHAPES; c++) {
        magma_uplo_t uplo = c % 2 ? MagmaUpper : MagmaLower;
        test_batch A = well_conditioned(c / 2, uplo);
        test_batch B = right_hand_sides(&A, MagmaNoTrans, 1 + 4 * (c % 4 == 2));
        /* NaN would not show a stray write. */
        if (c % 4 < 2)
            poison_outside(&A, uplo, MagmaNonUnit);
        upload(&A);
        magma_int_t *infos = unset_integers(A.count);
        CHECK_OK(MAGMA(potrf_batched)(uplo, A.n, A.members, A.ld, infos, A.count, queue));
        check_infos(infos, A.count, 0, 0);
        test_batch rebuilt = download(A);
        test_batch F = filled_out(&rebuilt, A.n, A.n, uplo, MagmaNonUnit);
        expect_product(uplo, 1, c % 2 ? MagmaConjTrans : MagmaNoTrans, &F,
                       c % 2 ? MagmaNoTrans : MagmaConjTrans, &F, 0, &rebuilt);
        check_rebuilt(rebuilt, &A, uplo, 1);
        CHECK_OK(
            MAGMA(potrs_batched)(uplo, A.n, B.n, A.members, A.ld, B.members, B.ld, A.count, queue));
        check_batch(&B, MagmaFull, tolerance(&A));
    }
}

TEST(posv_batched_skips_an_indefinite_member)
{
    for (int c = 0; c < 3 * (SQUARE_SHAPES - 2); c++) {
        magma_uplo_t uplo = c % 2 ? MagmaUpper : MagmaLower;
        test_batch A = well_conditioned(c / 3, uplo);
        test_batch B = right_hand_sides(&A, MagmaNoTrans, 2);
        int j = c % 3 ? A.n - 1 : A.n / 3;
        *entry(&A, 1, j, j) = c % 3 == 2 ? NAN : -1;
        upload(&A);
        expect_unchanged(&B, 1);
        magma_int_t *infos = unset_integers(A.count);
        CHECK_OK(MAGMA(posv_batched)(uplo, A.n, B.n, A.members, A.ld, B.members, B.ld, infos,
                                     A.count, queue));
        check_infos(infos, A.count, 1, j + 1);
        check_batch(&B, MagmaFull, tolerance(&A));
    }
}

TEST(geqrf_batched_factors)
{
    for (int shape = 0; shape < COUNT(shapes); shape++) {
        test_batch A = matrices_of(shape);
        if (A.n > 0)
            clear_column(&A, 1, A.n / 2);
        check_qr(A, 1);
    }
}

TEST(batched_factorizations_take_huge_and_tiny_entries)
{
    const real scales[] = {REAL_MAX / 4096, REAL_MIN * 4096};
    const int some_shapes[] = {2, 4, 10};
    for (int c = 0; c < COUNT(scales) * COUNT(some_shapes); c++) {
        test_batch A = matrices_of(some_shapes[c / 2]);
        for (size_t k = 0; k < A.stride * A.count; k++)
            A.host[k] *= scales[c % 2];
        check_lu(A, scales[c % 2], 0, 0);
        describe_case("QR, case %d", c);
        check_qr(A, scales[c % 2]);
    }
}

TEST(getrf_batched_divides_by_a_subnormal_pivot)
{
    test_batch A = random_batch(2, 2, 0, 1);
    A.host = (scalar[]){REAL_MIN / 64, REAL_MIN / 16, 3, 8};
    upload(&A);
    CHECK_OK(MAGMA(getrf_batched)(2, 2, A.members, 2, pivots_for(&A).of_member, unset_integers(1),
                                  1, queue));
    A.host = (scalar[]){REAL_MIN / 16, 0.25F, 8, 1};
    check_batch(&A, MagmaFull, 0);
}

TEST(gesv_batched_divides_by_subnormal_pivots)
{
    for (int shape = 0; shape < SQUARE_SHAPES - 2; shape++) {
        test_batch A = well_conditioned(shape, MagmaFull);
        test_batch B = right_hand_sides(&A, MagmaNoTrans, 3);
        test_batch X = B;
        B = download(B);
        shrink_member(&A, 0);
        shrink_member(&B, 0);
        CHECK_OK(MAGMA(gesv_batched)(A.n, B.n, A.members, A.ld, pivots_for(&A).of_member, B.members,
                                     B.ld, unset_integers(A.count), A.count, queue));
        B.host = X.host;
        check_batch(&B, MagmaFull, 64 * tolerance(&A));
    }
}

TEST(batched_factorizations_refuse_bad_arguments)
{
    test_batch A = uploaded_batch(4, 4, 0, 2);
    public_scalar **a = A.members;
    magma_int_t **pivots = pivots_for(&A).of_member;
    magma_int_t *infos = unset_integers(2);
    CHECK_EQUAL(MAGMA(getrf_batched)(4, 4, a, 3, pivots, infos, 2, queue), -4);
    CHECK_EQUAL(MAGMA(getrf_batched)(4, 4, a, 4, NULL, infos, 2, queue), -5);
    CHECK_EQUAL(MAGMA(getrs_batched)(MagmaNoTrans, 4, 1, a, 4, pivots, a, 3, 2, queue), -8);
    CHECK_EQUAL(MAGMA(gesv_batched)(4, -1, a, 4, pivots, a, 4, infos, 2, queue), -2);
    CHECK_EQUAL(MAGMA(getri_outofplace_batched)(4, a, 4, pivots, a, 3, infos, 2, queue), -6);
    CHECK_EQUAL(MAGMA(potrf_batched)(MagmaFull, 4, a, 4, infos, 2, queue), -1);
    CHECK_EQUAL(MAGMA(potrs_batched)(MagmaLower, 4, 1, a, 4, NULL, 4, 2, queue), -6);
    CHECK_EQUAL(MAGMA(posv_batched)(MagmaLower, 4, 1, a, 4, a, 4, NULL, 2, queue), -8);
    CHECK_EQUAL(MAGMA(geqrf_batched)(4, 4, a, 4, a, infos, -1, queue), -7);
    CHECK_EQUAL(pumice_take_status(), -7);
    CHECK_OK(MAGMA(getrf_batched)(4, 4, NULL, 4, NULL, NULL, 0, queue));
    check_batch(&A, MagmaFull, 0);
    CHECK_EQUAL(*(int *)test_copy_from(Magma_DEV, infos, 1, sizeof *infos), 0x55555555);
}
