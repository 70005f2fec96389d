#include "tests/batches.h"

static const magma_uplo_t parts[] = {MagmaFull, MagmaLower, MagmaUpper};

static const struct {
    int m, n, padding, count;
} shapes[] = {{0, 3, 0, 2},   {3, 0, 1, 2},    {1, 1, 0, 1},   {8, 8, 0, 37},    {5, 70, 3, 9},
              {300, 7, 1, 3}, {97, 131, 2, 1}, {65, 65, 0, 1}, {2, 2, 0, 66001}, {4, 4, 0, 0}};

static test_batch batch_of(int shape)
{
    describe_case("shape %d", shape);
    return uploaded_batch(shapes[shape].m, shapes[shape].n, shapes[shape].padding,
                          shapes[shape].count);
}

/* Sets the expected B to alpha A + beta B within `part`. */
static void expect_sum(magma_uplo_t part, scalar alpha, const test_batch *A, scalar beta,
                       test_batch *B)
{
    for (int k = 0; k < B->count; k++)
        for (int j = 0; j < B->n; j++)
            for (int i = 0; i < B->m; i++)
                if (in_part(part, i, j))
                    *entry(B, k, i, j) = alpha * *entry(A, k, i, j) + beta * *entry(B, k, i, j);
}

TEST(lacpy_copies_its_part_exactly)
{
    for (int c = 0; c < 3 * COUNT(shapes); c++) {
        magma_uplo_t part = parts[c % 3];
        test_batch A = batch_of(c / 3);
        test_batch B = uploaded_batch(A.m, A.n, c % 2 * 5, A.count);
        if (A.count == 1)
            MAGMABLAS(lacpy)(part, A.m, A.n, A.device, A.ld, B.device, B.ld, queue);
        else
            MAGMABLAS(lacpy_batched)
        (part, A.m, A.n, read_only(&A), A.ld, B.members, B.ld, A.count, queue);
        expect_sum(part, 1, &A, 0, &B);
        check_batch(&B, part, 0);
    }
}

TEST(laset_fills_its_part_and_the_diagonal)
{
    for (int c = 0; c < 3 * COUNT(shapes); c++) {
        magma_uplo_t part = parts[c % 3];
        test_batch A = batch_of(c / 3);
        scalar off = random_scalar();
        scalar on = random_scalar();
        if (A.count == 1)
            MAGMABLAS(laset)(part, A.m, A.n, to_public(off), to_public(on), A.device, A.ld, queue);
        else
            MAGMABLAS(laset_batched)
        (part, A.m, A.n, to_public(off), to_public(on), A.members, A.ld, A.count, queue);
        for (int k = 0; k < A.count; k++)
            for (int j = 0; j < A.n; j++)
                for (int i = 0; i < A.m; i++)
                    if (in_part(part, i, j))
                        *entry(&A, k, i, j) = i == j ? on : off;
        check_batch(&A, part, 0);
    }
}

TEST(geadd_adds_scaled_matrices)
{
    for (int c = 0; c < COUNT(shapes); c++) {
        test_batch A = batch_of(c);
        test_batch B = batch_of(c);
        public_scalar alpha = to_public(random_scalar());
        public_scalar beta = to_public(random_scalar());
        MAGMABLAS(geadd_batched)
        (A.m, A.n, alpha, read_only(&A), A.ld, B.members, B.ld, A.count, queue);
        expect_sum(MagmaFull, from_public(alpha), &A, 1, &B);
        if (A.count == 1) {
            MAGMABLAS(geadd)(A.m, A.n, beta, A.device, A.ld, B.device, B.ld, queue);
            expect_sum(MagmaFull, from_public(beta), &A, 1, &B);
            MAGMABLAS(geadd2)(A.m, A.n, alpha, A.device, A.ld, beta, B.device, B.ld, queue);
            expect_sum(MagmaFull, from_public(alpha), &A, from_public(beta), &B);
        }
        check_batch(&B, MagmaFull, 32 * REAL_EPSILON);
    }
}

TEST(geadd2_does_not_read_what_it_multiplies_by_zero)
{
    test_batch A = uploaded_batch(9, 4, 1, 1);
    test_batch B = uploaded_batch(9, 4, 1, 1);
    public_scalar nan = to_public(NAN);
    MAGMABLAS(laset)(MagmaFull, 9, 4, nan, nan, B.device, B.ld, queue);
    MAGMABLAS(geadd2)(9, 4, to_public(2), A.device, A.ld, to_public(0), B.device, B.ld, queue);
    MAGMABLAS(geadd2)(9, 4, to_public(0), NULL, A.ld, to_public(2), B.device, B.ld, queue);
    expect_sum(MagmaFull, 4, &A, 0, &B);
    check_batch(&B, MagmaFull, 0);
}

TEST(transposes_mirror_exactly)
{
    for (int c = 0; c < PM_PARTS * COUNT(shapes); c++) {
        bool conjugated = c % PM_PARTS;
        test_batch A = uploaded_batch(shapes[c / PM_PARTS].m, shapes[c / PM_PARTS].n, 1, 1);
        test_batch B = uploaded_batch(A.n, A.m, 2, 1);
        (conjugated ? MAGMABLAS(BY_FIELD(transpose, transpose_conj))
                    : MAGMABLAS(transpose))(A.m, A.n, A.device, A.ld, B.device, B.ld, queue);
        for (int j = 0; j < A.n; j++)
            for (int i = 0; i < A.m; i++)
                *entry(&B, 0, j, i) =
                    conjugated ? conjugate(*entry(&A, 0, i, j)) : *entry(&A, 0, i, j);
        check_batch(&B, MagmaFull, 0);
    }
}

TEST(transposes_in_place_and_symmetrize)
{
    const int sizes[] = {0, 1, 32, 45, 200};
    for (int c = 0; c < 3 * COUNT(sizes); c++) {
        magma_uplo_t part = parts[c % 3];
        test_batch A = uploaded_batch(sizes[c / 3], sizes[c / 3], 3, 1);
        test_batch old = download(A);
        if (part == MagmaFull)
            MAGMABLAS(transpose_inplace)(A.n, A.device, A.ld, queue);
        else
            MAGMABLAS(symmetrize)(part, A.n, A.device, A.ld, queue);
        for (int j = 0; j < A.n; j++)
            for (int i = 0; i < A.n; i++) {
                scalar a = *entry(&old, 0, i, j);
                if (in_part(part, i, j))
                    *entry(&A, 0, j, i) = part == MagmaFull ? a
                                          : i == j          ? real_part(a)
                                                            : conjugate(a);
            }
        check_batch(&A, MagmaFull, 0);
    }
}

#if PM_DOUBLE
#define TO_SINGLE BY_FIELD(magmablas_dlag2s, magmablas_zlag2c)
#define TO_DOUBLE BY_FIELD(magmablas_slag2d, magmablas_clag2z)

TEST(lag2_rounds_and_reports_overflow)
{
    const double odd_ones[] = {0.1, FLT_MAX, NAN, -2.0 * FLT_MAX, INFINITY};
    for (int c = 0; c < COUNT(odd_ones); c++) {
        test_batch A = random_batch(211, 53, c % 2, 1);
        *entry(&A, 0, 210, 17) = BY_FIELD(odd_ones[c], make_scalar(1, odd_ones[c]));
        upload(&A);
        void *floats = uploaded_batch(A.m, A.n, 0, 1).device;
        magma_int_t info = -1;
        TO_SINGLE(A.m, A.n, A.device, A.ld, floats, A.m, queue, &info);
        CHECK_EQUAL(info, c >= 3);
        TO_DOUBLE(A.m, A.n, floats, A.m, A.device, A.ld, queue, &info);
        CHECK_OK(info);
        for (int j = 0; j < A.n; j++)
            for (int i = 0; i < A.m * PM_PARTS; i++) {
                volatile float rounded = (float)((real *)entry(&A, 0, 0, j))[i];
                ((real *)entry(&A, 0, 0, j))[i] = rounded;
            }
        if (!isnan(odd_ones[c]))
            check_batch(&A, MagmaFull, 0);
        TO_SINGLE(A.m, A.n, A.device, A.ld, floats, A.m - 1, queue, &info);
        CHECK_EQUAL(info, -6);
        CHECK_EQUAL(pumice_take_status(), -6);
    }
}
#endif

TEST(auxiliary_routines_refuse_bad_arguments)
{
    test_batch A = uploaded_batch(4, 4, 0, 2);
    test_batch B = uploaded_batch(4, 4, 0, 2);
    public_scalar two = to_public(2);
    CHECK_REFUSES(MAGMABLAS(lacpy)(MagmaHessenberg, 4, 4, A.device, 4, B.device, 4, queue), 1);
    CHECK_REFUSES(MAGMABLAS(lacpy)(MagmaFull, 4, 4, A.device, 4, B.device, 3, queue), 7);
    CHECK_MESSAGE("lacpy: argument 7, lddb, is 3");
    CHECK_REFUSES(MAGMABLAS(lacpy_batched)(MagmaFull, 4, 4, NULL, 4, B.members, 4, 2, queue), 4);
    CHECK_REFUSES(MAGMABLAS(laset_batched)(MagmaFull, 4, 4, two, two, B.members, 4, -1, queue), 8);
    CHECK_REFUSES(MAGMABLAS(laset)(MagmaFull, 4, -4, two, two, B.device, 4, queue), 3);
    CHECK_REFUSES(MAGMABLAS(geadd)(4, 4, two, A.device, 4, B.device, 3, queue), 7);
    CHECK_REFUSES(MAGMABLAS(geadd2)(4, 4, two, A.device, 4, two, B.device, 3, queue), 8);
    CHECK_REFUSES(MAGMABLAS(transpose)(2, 4, A.device, 4, B.device, 3, queue), 6);
    CHECK_REFUSES(MAGMABLAS(transpose_inplace)(4, B.device, 3, queue), 3);
    CHECK_REFUSES(MAGMABLAS(symmetrize)(MagmaFull, 4, B.device, 4, queue), 1);
    check_batch(&B, MagmaFull, 0);
}
