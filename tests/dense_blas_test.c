/* BLAS 2 and 3 against plain loops. A BLAS 2 call is tested as its BLAS 3 kin with one column. */
#include "tests/dense.h"

enum { M = 13, N = 7, K = 9 };

#define ALPHA make_scalar(0.75, -0.5)
#define BETA make_scalar(-1.25, 0.25)

static const int increments[] = {1, 2, -3};

static pm_view plain_product(pm_view A, pm_view B)
{
    pm_view C = zeros(A.rows, B.columns);
    for (int k = 0; k < A.columns; k++)
        FILL(C, *at(C, i, j) + *at(A, i, k) * *at(B, k, j));
    return C;
}

static pm_view from_side(magma_side_t side, pm_view A, pm_view B)
{
    return side == MagmaLeft ? plain_product(A, B) : plain_product(B, A);
}

static pm_view on_device(pm_view A)
{
    return placed(ON_DEVICE, A);
}

/* The column as a BLAS vector, whose gaps count as padding. */
static pm_view spread(pm_view x, int increment)
{
    pm_view v = {work_array(x.rows * abs(increment)), 1, x.rows, abs(increment)};
    for (int k = 0; k < x.rows * v.ld; k++)
        *at(v, k, 0) =
            k % v.ld ? PADDING_VALUE : *at(x, increment < 0 ? x.rows - 1 - k / v.ld : k / v.ld, 0);
    return v;
}

static void check_result(pm_view on_device, pm_view expected)
{
    CHECK_OK(pumice_take_status());
    CHECK_AT_MOST(ratio(fetched(ON_DEVICE, on_device), expected, norm(expected) + M), LIMIT);
}

static void check_triangle(pm_view on_device, magma_uplo_t uplo, pm_view expected)
{
    CHECK_OK(pumice_take_status());
    pm_view C = fetched(ON_DEVICE, on_device);
    CHECK(spares_other_triangle(C, uplo));
    CHECK_AT_MOST(ratio(part_of(C, uplo, 0), part_of(expected, uplo, 0), norm(expected)), LIMIT);
}

TEST(dense_gemm_and_gemv)
{
    for (int c = 0; c < 9; c++) {
        describe_case("case %d", c);
        magma_trans_t transA = transposes[c % 3];
        magma_trans_t transB = transposes[c / 3];
        pm_view A = random_dense(M, K);
        pm_view B = random_dense(K, N);
        pm_view C = random_dense(M, N);
        pm_view expected = combination(ALPHA, plain_product(A, B), BETA, C);
        pm_view dA = on_device(op(transA, A));
        pm_view dB = on_device(op(transB, B));
        pm_view dC = on_device(C);
        (c % 2 ? MAGMA(gemm) : MAGMABLAS(gemm))(transA, transB, M, N, K, to_public(ALPHA), dA.data,
                                                dA.ld, dB.data, dB.ld, to_public(BETA), dC.data,
                                                dC.ld, queue);
        check_result(dC, expected);

        int incx = increments[c / 3];
        int incy = increments[c % 3];
        pm_view dy = on_device(spread(C, incy));
        (c % 2 ? MAGMA(gemv) : MAGMABLAS(gemv))(transA, dA.rows, dA.columns, to_public(ALPHA),
                                                dA.data, dA.ld, on_device(spread(B, incx)).data,
                                                incx, to_public(BETA), dy.data, incy, queue);
        check_result(dy, spread(expected, incy));
    }
}

TEST(dense_factors_of_zero_hide_nan)
{
    pm_view nans = zeros(M, M);
    FILL(nans, NAN);
    pm_view A = random_dense(M, M);
    pm_view dA = on_device(A);
    pm_view dC = on_device(nans);
    MAGMA(gemm)(MagmaNoTrans, MagmaNoTrans, M, M, M, to_public(1), dA.data, dA.ld, dA.data, dA.ld,
                to_public(0), dC.data, dC.ld, queue);
    check_result(dC, plain_product(A, A));
    pm_view dN = on_device(nans);
    MAGMA(gemm)(MagmaNoTrans, MagmaNoTrans, M, M, M, to_public(0), dN.data, dN.ld, dN.data, dN.ld,
                to_public(2), dA.data, dA.ld, queue);
    check_result(dA, combination(1, A, 1, A));
    MAGMA(gemm)(MagmaNoTrans, MagmaNoTrans, M, M, 0, to_public(1), NULL, M, NULL, 1, to_public(0.5),
                dA.data, dA.ld, queue);
    check_result(dA, A);
}

TEST(dense_symmetric_products)
{
    for (int c = 0; c < 8; c++) {
        describe_case("case %d", c);
        int rest = c;
        magma_side_t side = CHOOSE(&rest, sides);
        magma_uplo_t uplo = CHOOSE(&rest, triangles);
        bool hermitian = rest;
        int order = side == MagmaLeft ? M : N;
        pm_view A =
            mirrored(random_dense(order, order), uplo, hermitian ? MagmaConjTrans : MagmaTrans);
        pm_view B = random_dense(M, N);
        pm_view C = random_dense(M, N);
        pm_view expected = combination(ALPHA, from_side(side, A, B), BETA, C);
        pm_view dA = on_device(part_of(A, uplo, NAN));
        pm_view dC = on_device(C);
        (hermitian ? MAGMA(BY_FIELD(symm, hemm))
                   : MAGMABLAS(symm))(side, uplo, M, N, to_public(ALPHA), dA.data, dA.ld,
                                      on_device(B).data, B.ld, to_public(BETA), dC.data, dC.ld,
                                      queue);
        check_result(dC, expected);
        if (side == MagmaRight)
            continue;
        pm_view dx = on_device(spread(B, -3));
        pm_view dy = on_device(spread(C, 2));
        (hermitian ? MAGMA(BY_FIELD(symv, hemv)) : MAGMA(symv))(uplo, M, to_public(ALPHA), dA.data,
                                                                dA.ld, dx.data, -3, to_public(BETA),
                                                                dy.data, 2, queue);
        check_result(dy, spread(expected, 2));
    }
}

static void check_rank_updates(magma_uplo_t uplo, magma_trans_t kind, magma_trans_t trans)
{
    bool hermitian = kind == MagmaConjTrans;
    pm_view A = random_dense(M, K);
    pm_view B = random_dense(M, K);
    pm_view C = mirrored(random_dense(M, M), uplo, kind);
    pm_view dA = on_device(op(trans, A));
    pm_view dB = on_device(op(trans, B));
    pm_view once = on_device(part_of(C, uplo, NAN));
    pm_view twice = on_device(part_of(C, uplo, NAN));
    scalar alpha = hermitian ? real_part(ALPHA) : ALPHA;
    scalar beta = hermitian ? real_part(BETA) : BETA;
    if (hermitian) {
        MAGMA(BY_FIELD(syrk, herk))(uplo, trans, M, K, real_part(alpha), dA.data, dA.ld,
                                    real_part(beta), once.data, once.ld, queue);
        MAGMA(BY_FIELD(syr2k, her2k))(uplo, trans, M, K, to_public(ALPHA), dA.data, dA.ld, dB.data,
                                      dB.ld, real_part(beta), twice.data, twice.ld, queue);
    } else {
        MAGMABLAS(syrk)(uplo, trans, M, K, to_public(alpha), dA.data, dA.ld, to_public(beta),
                        once.data, once.ld, queue);
        MAGMABLAS(syr2k)(uplo, trans, M, K, to_public(ALPHA), dA.data, dA.ld, dB.data, dB.ld,
                         to_public(beta), twice.data, twice.ld, queue);
    }
    check_triangle(once, uplo, combination(alpha, plain_product(A, op(kind, A)), beta, C));
    pm_view half = combination(ALPHA, plain_product(A, op(kind, B)), beta / 2, C);
    check_triangle(twice, uplo, combination(1, half, 1, op(kind, half)));
}

TEST(dense_rank_k_updates)
{
    for (int c = 0; c < 8; c++) {
        describe_case("case %d", c);
        magma_trans_t kind = transposes[1 + c / 2 % 2];
        check_rank_updates(triangles[c % 2], kind, c / 4 ? kind : MagmaNoTrans);
    }
}

TEST(dense_rank_one_updates)
{
    pm_view x = random_dense(M, 1);
    pm_view y = random_dense(M, 1);
    void *dx = on_device(spread(x, 2)).data;
    void *dy = on_device(spread(y, -3)).data;
    pm_view A = random_hermitian(M);
    for (int c = 0; c < 2; c++) {
        pm_view dA = on_device(A);
        (c ? MAGMA(BY_FIELD(ger, gerc)) : MAGMA(BY_FIELD(ger, geru)))(M, M, to_public(ALPHA), dx, 2,
                                                                      dy, -3, dA.data, dA.ld,
                                                                      queue);
        check_result(dA, combination(ALPHA, plain_product(x, op(transposes[1 + c], y)), 1, A));

        magma_uplo_t uplo = triangles[c];
        dA = on_device(part_of(A, uplo, NAN));
        MAGMA(BY_FIELD(syr, her))(uplo, M, 3, dx, 2, dA.data, dA.ld, queue);
        check_triangle(dA, uplo, combination(3, plain_product(x, adjoint(x)), 1, A));

        dA = on_device(part_of(A, uplo, NAN));
        MAGMA(BY_FIELD(syr2, her2))(uplo, M, to_public(ALPHA), dx, 2, dy, -3, dA.data, dA.ld,
                                    queue);
        pm_view half = combination(ALPHA, plain_product(x, adjoint(y)), 0.5, A);
        check_triangle(dA, uplo, combination(1, half, 1, adjoint(half)));
    }
}

TEST(dense_triangular_products_and_solves)
{
    for (int c = 0; c < 24; c++) {
        describe_case("case %d", c);
        int rest = c;
        magma_side_t side = CHOOSE(&rest, sides);
        magma_uplo_t uplo = CHOOSE(&rest, triangles);
        magma_trans_t trans = CHOOSE(&rest, transposes);
        magma_diag_t diag = rest ? MagmaUnit : MagmaNonUnit;
        int order = side == MagmaLeft ? M : N;
        pm_view A = combination(0.25, random_dense(order, order), 2, identity(order));
        pm_view dA = on_device(part_of(A, uplo, NAN));
        FILL(A, i == j && diag == MagmaUnit ? 1 : *at(A, i, j));
        pm_view B = random_dense(M, N);
        pm_view TB = from_side(side, op(trans, part_of(A, uplo, 0)), B);
        pm_view dB = on_device(B);
        MAGMA(trmm)(side, uplo, trans, diag, M, N, to_public(ALPHA), dA.data, dA.ld, dB.data, dB.ld,
                    queue);
        check_result(dB, combination(ALPHA, TB, 0, TB));
        MAGMA(trsm)(side, uplo, trans, diag, M, N, to_public(1 / ALPHA), dA.data, dA.ld, dB.data,
                    dB.ld, queue);
        check_result(dB, B);
        if (side == MagmaRight)
            continue;
        int incx = increments[c % 3];
        pm_view dx = on_device(spread(B, incx));
        MAGMA(trmv)(uplo, trans, diag, M, dA.data, dA.ld, dx.data, incx, queue);
        check_result(dx, spread(TB, incx));
        MAGMA(trsv)(uplo, trans, diag, M, dA.data, dA.ld, dx.data, incx, queue);
        check_result(dx, spread(B, incx));
    }
}

TEST(dense_blas_refuses_bad_arguments)
{
    pm_view A = random_dense(M, M);
    pm_view dA = on_device(A);
    public_scalar *a = dA.data;
    public_scalar one = to_public(1);
    MAGMA(gemm)(MagmaNoTrans, MagmaTrans, 2, M, 2, one, a, M, a, 2, one, a, M, queue);
    CHECK_EQUAL(pumice_take_status(), -10);
    CHECK_MESSAGE("gemm: argument 10, lddb, is 2 but must be at least 13");
    MAGMA(gemv)(MagmaNoTrans, M, M, one, a, M, a, 0, one, a, 1, queue);
    CHECK_EQUAL(pumice_take_status(), -8);
    MAGMA(trsm)(MagmaBothSides, MagmaLower, MagmaTrans, MagmaUnit, M, M, one, a, M, a, M, queue);
    CHECK_EQUAL(pumice_take_status(), -1);
    MAGMA(syr2k)(MagmaLower, MagmaTrans, M, M, one, a, M, a, M, one, NULL, M, queue);
    CHECK_EQUAL(pumice_take_status(), -11);
    CHECK_EQUAL(MAGMABLAS(symv)(MagmaFull, M, one, a, M, a, 1, one, a, 1, queue), -1);
#if PM_COMPLEX
    MAGMA(herk)(MagmaLower, MagmaTrans, M, M, 1, a, M, 1, a, M, queue);
    CHECK_EQUAL(pumice_take_status(), -2);
#endif
    CHECK(is_same(fetched(ON_DEVICE, dA), A));
}
