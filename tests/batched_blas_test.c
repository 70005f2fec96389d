#include "tests/batches.h"

#define HERK MAGMABLAS(BY_FIELD(syrk_batched, herk_batched))

/* One for each kernel and library, then empty ones, then more than a CUDA grid is high. */
static const struct {
    int m, n, k, count;
} shapes[] = {{1, 1, 1, 1},    {5, 8, 3, 19},   {13, 9, 18, 9},  {32, 32, 32, 2},
              {23, 30, 45, 3}, {70, 37, 21, 3}, {0, 2, 2, 2},    {6, 5, 0, 2},
              {40, 50, 0, 2},  {3, 3, 3, 0},    {2, 1, 1, 66001}};

static test_batch operand(magma_trans_t trans, int rows, int columns, int padding, int count)
{
    test_batch A = trans == MagmaNoTrans ? random_batch(rows, columns, padding, count)
                                         : random_batch(columns, rows, padding, count);
    poison_outside(&A, MagmaFull, MagmaNonUnit);
    upload(&A);
    return A;
}

/* With beta 0 it is all NaN, which may not be read. */
static test_batch result_for(scalar beta, int m, int n, int padding, int count)
{
    test_batch C = random_batch(m, n, padding, count);
    for (size_t k = 0; is_zero(beta) && k < C.stride * count; k++)
        C.host[k] = NAN;
    upload(&C);
    return C;
}

static double tolerance(int depth)
{
    return 4 * (depth + 4) * REAL_EPSILON;
}

static int variants_of(int shape, int variants)
{
    return shapes[shape].count > 100 ? 1 : variants;
}

static void check_gemm(int shape, int variant)
{
    describe_case("shape %d, variant %d", shape, variant);
    int m = shapes[shape].m, n = shapes[shape].n, k = shapes[shape].k, count = shapes[shape].count;
    magma_trans_t trans_a = transposes[variant % 3];
    magma_trans_t trans_b = transposes[variant / 3];
    scalar alpha = random_scalar();
    scalar beta = variant % 4 == 1 ? 0 : random_scalar();
    test_batch A = operand(trans_a, m, k, variant % 2, count);
    test_batch B = operand(trans_b, k, n, variant % 3, count);
    test_batch C = result_for(beta, m, n, variant % 4, count);
    if (variant % 2)
        MAGMABLAS(gemm_batched_strided)
    (trans_a, trans_b, m, n, k, to_public(alpha), A.device, A.ld, (int)A.stride, B.device, B.ld,
     (int)B.stride, to_public(beta), C.device, C.ld, (int)C.stride, count, queue);
    else(variant % 4 ? MAGMA(gemm_batched) : MAGMABLAS(gemm_batched))(
        trans_a, trans_b, m, n, k, to_public(alpha), read_only(&A), A.ld, read_only(&B), B.ld,
        to_public(beta), C.members, C.ld, count, queue);
    expect_product(MagmaFull, alpha, trans_a, &A, trans_b, &B, beta, &C);
    check_batch(&C, MagmaFull, tolerance(k));
}

static void check_all_gemms(void)
{
    for (int shape = 0; shape < COUNT(shapes); shape++)
        for (int variant = 0; variant < variants_of(shape, 9); variant++)
            check_gemm(shape, variant);
}

TEST(gemm_batched_multiplies)
{
    on_each_path(check_all_gemms);
}

TEST(gemm_batched_with_alpha_zero_needs_no_factors)
{
    for (int n = 7; n < 50; n += 33) {
        test_batch C = uploaded_batch(5, n, 1, 3);
        test_batch none = random_batch(0, 0, 0, 3);
        MAGMA(gemm_batched)
        (MagmaNoTrans, MagmaTrans, 5, n, 4, to_public(0), NULL, 5, NULL, n, to_public(2), C.members,
         C.ld, 3, queue);
        expect_product(MagmaFull, 0, MagmaNoTrans, &none, MagmaNoTrans, &none, 2, &C);
        check_batch(&C, MagmaFull, 0);
    }
}

static void check_rank_update(int shape, int variant)
{
    describe_case("shape %d, variant %d", shape, variant);
    int n = shapes[shape].m, k = shapes[shape].k, count = shapes[shape].count;
    bool hermitian = variant / 4 == 0;
    magma_uplo_t uplo = variant % 2 ? MagmaUpper : MagmaLower;
    magma_trans_t turn = hermitian ? MagmaConjTrans : MagmaTrans;
    magma_trans_t trans = variant / 2 % 2 ? turn : MagmaNoTrans;
    scalar alpha = hermitian ? 0.75F : random_scalar();
    scalar beta = variant % 3 == 1 ? 0 : hermitian ? -0.5F : random_scalar();
    test_batch A = operand(trans, n, k, 1, count);
    test_batch C = result_for(beta, n, n, variant % 3, count);
    if (hermitian)
        HERK(uplo, trans, n, k, real_part(alpha), read_only(&A), A.ld, real_part(beta), C.members,
             C.ld, count, queue);
    else
        MAGMABLAS(syrk_batched)
    (uplo, trans, n, k, to_public(alpha), read_only(&A), A.ld, to_public(beta), C.members, C.ld,
     count, queue);
    expect_product(uplo, alpha, trans, &A, trans == turn ? MagmaNoTrans : turn, &A, beta, &C);
    test_batch result = download(C);
    for (int j = 0; hermitian && j < n * count; j++) {
        scalar *diagonal = entry(&C, j / n, j % n, j % n);
        *diagonal = real_part(*diagonal);
        scalar found = *entry(&result, j / n, j % n, j % n);
        CHECK(found == real_part(found));
    }
    check_batch(&C, uplo, tolerance(k));
}

static void check_all_rank_updates(void)
{
    for (int shape = 0; shape < COUNT(shapes); shape++)
        for (int variant = 0; variant < variants_of(shape, 8); variant++)
            check_rank_update(shape, variant);
}

TEST(herk_batched_and_syrk_batched_update_one_triangle)
{
    on_each_path(check_all_rank_updates);
}

static scalar *element(const test_batch *x, int which, int i, int increment)
{
    return entry(x, which, 0, increment < 0 ? x->n - 1 - i : i);
}

/* A vector is a batch of single rows, whose leading dimension is the increment. */
static void check_gemv(int shape, int variant)
{
    describe_case("shape %d, variant %d", shape, variant);
    int m = shapes[shape].m, k = shapes[shape].k, count = shapes[shape].count;
    magma_trans_t trans = transposes[variant % 3];
    int incx = variant < 3 ? 1 : variant % 2 ? -2 : 2;
    int incy = variant < 3 ? 1 : variant % 2 ? 3 : -3;
    scalar alpha = random_scalar();
    scalar beta = variant == 1 ? 0 : random_scalar();
    test_batch A = operand(trans, m, k, 1, count);
    test_batch x = operand(MagmaNoTrans, 1, k, variant < 3 ? 0 : 1, count);
    test_batch y = result_for(beta, 1, m, variant < 3 ? 0 : 2, count);
    MAGMABLAS(gemv_batched)
    (trans, A.m, A.n, to_public(alpha), read_only(&A), A.ld, read_only(&x), incx, to_public(beta),
     y.members, incy, count, queue);
    for (int which = 0; which < count && k > 0; which++)
        for (int i = 0; i < m; i++) {
            scalar *result = element(&y, which, i, incy);
            wide sum = is_zero(beta) ? 0 : beta * *result;
            for (int j = 0; j < k; j++)
                sum += alpha * op_entry(&A, trans, which, i, j) * *element(&x, which, j, incx);
            *result = narrow(sum);
        }
    check_batch(&y, MagmaFull, tolerance(k));
}

static void check_all_gemvs(void)
{
    for (int shape = 0; shape < COUNT(shapes); shape++)
        for (int variant = 0; variant < variants_of(shape, 6); variant++)
            check_gemv(shape, variant);
}

TEST(gemv_batched_multiplies)
{
    on_each_path(check_all_gemvs);
}

/* cuBLAS gets the members above 32 rows. One precision is enough. */
#if !PM_DOUBLE && !PM_COMPLEX
TEST(large_batched_products_take_any_count)
{
    enum { M = 33, MEMBERS = 66001 };
    test_batch A = uploaded_batch(M, 1, 0, MEMBERS);
    test_batch B = uploaded_batch(1, 1, 0, MEMBERS);
    test_batch C = uploaded_batch(M, 1, 0, MEMBERS);
    magma_sgemm_batched(MagmaNoTrans, MagmaNoTrans, M, 1, 1, 1, read_only(&A), M, read_only(&B), 1,
                        1, C.members, M, MEMBERS, queue);
    magmablas_sgemm_batched_strided(MagmaNoTrans, MagmaNoTrans, M, 1, 1, 1, A.device, M, M,
                                    B.device, 1, 1, 1, C.device, M, M, MEMBERS, queue);
    magmablas_sgemv_batched(MagmaNoTrans, M, 1, 1, read_only(&A), M, read_only(&B), 1, 1, C.members,
                            1, MEMBERS, queue);
    expect_product(MagmaFull, 3, MagmaNoTrans, &A, MagmaNoTrans, &B, 1, &C);
    check_batch(&C, MagmaFull, tolerance(1));
}
#endif

TEST(set_pointer_lists_the_members_of_batched_calls)
{
    enum { MEMBERS = 300 };
    test_batch A = uploaded_batch(4, 3, 1, MEMBERS);
    magma_int_t *integers = (magma_int_t *)A.device;
    public_scalar **moved = uploaded_batch(1, 1, 0, MEMBERS).members;
    magma_int_t **rows = (magma_int_t **)uploaded_batch(1, 1, 0, MEMBERS).members;
    MAGMA(set_pointer)(moved, A.device, 5, 1, 2, 16, MEMBERS, queue);
    MAGMA(displace_pointers)(moved, moved, 5, 2, -1, MEMBERS, queue);
    magma_iset_pointer(rows, integers, 2, 1, 3, 8, MEMBERS, queue);
    public_scalar **result = test_copy_from(Magma_DEV, moved, MEMBERS, sizeof(void *));
    magma_int_t **row_result = test_copy_from(Magma_DEV, rows, MEMBERS, sizeof(void *));
    for (pm_index k = 0; k < MEMBERS; k++)
        CHECK(result[k] == A.device + 16 * k + 8 && row_result[k] == integers + 8 * k + 7);
    CHECK_REFUSES(MAGMA(set_pointer)(NULL, A.device, 5, 0, 0, 16, 1, queue), 1);
}

TEST(batched_products_refuse_bad_arguments)
{
    const public_scalar *const *A =
        (const public_scalar *const *)uploaded_batch(4, 4, 0, 2).members;
    test_batch C = uploaded_batch(4, 4, 0, 2);
    public_scalar two = to_public(2);
    magma_trans_t plain = MagmaNoTrans;
    CHECK_REFUSES(
        MAGMA(gemm_batched)(plain, 0, 4, 4, 4, two, A, 4, A, 4, two, C.members, 4, 2, queue), 2);
    CHECK_REFUSES(MAGMA(gemm_batched)(MagmaTrans, plain, 2, 4, 4, two, A, 3, A, 4, two, C.members,
                                      4, 2, queue),
                  8);
    CHECK_REFUSES(
        MAGMA(gemm_batched)(plain, plain, 4, 4, 4, two, A, 4, NULL, 4, two, C.members, 4, 2, queue),
        9);
    CHECK_REFUSES(MAGMABLAS(gemm_batched_strided)(plain, plain, 4, 4, 4, two, C.device, 4, 16,
                                                  C.device, 4, 16, two, C.device, 3, 16, 2, queue),
                  15);
    CHECK_REFUSES(HERK(MagmaFull, plain, 4, 4, 2, A, 4, 2, C.members, 4, 2, queue), 1);
    CHECK_REFUSES(HERK(MagmaLower, plain, 4, 4, 2, A, 4, 2, C.members, 4, -2, queue), 11);
    if (PM_COMPLEX)
        CHECK_REFUSES(HERK(MagmaLower, MagmaTrans, 4, 4, 2, A, 4, 2, C.members, 4, 2, queue), 2);
    CHECK_REFUSES(
        MAGMABLAS(gemv_batched)(plain, 4, 4, two, A, 4, A, 1, two, C.members, 0, 2, queue), 11);
    check_batch(&C, MagmaFull, 0);
}
