#include "tests/batches.h"

#define LANHE MAGMABLAS(BY_FIELD(lansy, lanhe))

static const magma_norm_t norms[] = {MagmaMaxNorm, MagmaOneNorm, MagmaInfNorm, MagmaFrobeniusNorm};

/* `part` is MagmaFull for lange, and the stored triangle for lanhe. */
static const struct {
    magma_uplo_t part;
    int m, n, padding;
} shapes[] = {{MagmaFull, 1, 1, 0},      {MagmaFull, 7, 5, 2},      {MagmaFull, 1, 300, 0},
              {MagmaFull, 1, 300, 1},    {MagmaFull, 300, 1, 0},    {MagmaFull, 100, 270, 0},
              {MagmaFull, 3, 9000, 1},   {MagmaFull, 9000, 3, 1},   {MagmaFull, 530, 67, 3},
              {MagmaLower, 1, 1, 0},     {MagmaUpper, 37, 37, 1},   {MagmaLower, 64, 64, 0},
              {MagmaLower, 270, 270, 1}, {MagmaUpper, 270, 270, 2}, {MagmaFull, 263000, 2, 1}};

/* The last shape takes a path of its own on the GPU, but is too large for every test. */
enum { SMALL_SHAPES = COUNT(shapes) - 1 };

static test_batch poisoned_matrix(int shape)
{
    describe_case("shape %d", shape);
    test_batch A = random_batch(shapes[shape].m, shapes[shape].n, shapes[shape].padding, 1);
    poison_outside(&A, shapes[shape].part, MagmaNonUnit);
    for (int j = 0; shapes[shape].part != MagmaFull && j < A.n; j++)
        *entry(&A, 0, j, j) = make_scalar(real_part(*entry(&A, 0, j, j)), NAN);
    return A;
}

static real norm_of(const test_batch *A, magma_uplo_t part, magma_norm_t norm)
{
    int lwork = (int)pm_max(A->m, A->n);
    if (part == MagmaFull)
        return MAGMABLAS(lange)(norm, A->m, A->n, A->device, A->ld, NULL, lwork, queue);
    return LANHE(norm, part, A->n, A->device, A->ld, NULL, lwork, queue);
}

/* In the order of `norms`. */
static void exact_norms(const test_batch *A, magma_uplo_t part, long double *result)
{
    long double *of_row = test_memory(A->m, sizeof *of_row);
    for (int j = 0; j < A->n; j++) {
        long double of_column = 0;
        for (int i = 0; i < A->m; i++) {
            scalar a = in_part(part, i, j) ? *entry(A, 0, i, j) : *entry(A, 0, j, i);
            long double re = real_part(a);
            long double im = part != MagmaFull && i == j ? 0 : imag_part(a);
            long double modulus = PM_COMPLEX ? sqrtl(re * re + im * im) : fabsl(re);
            of_column += modulus;
            of_row[i] += modulus;
            result[0] = modulus > result[0] ? modulus : result[0];
            result[2] = of_row[i] > result[2] ? of_row[i] : result[2];
            result[3] += modulus * modulus;
        }
        result[1] = fmaxl(result[1], of_column);
    }
    result[3] = sqrtl(result[3]);
}

/* The scale is 0 or a power of two. It is applied after the expected norms are worked out. */
static void check_norms(int shape, real scale)
{
    test_batch A = poisoned_matrix(shape);
    describe_case("shape %d, scale %g", shape, scale);
    long double expected[COUNT(norms)] = {0};
    exact_norms(&A, shapes[shape].part, expected);
    for (size_t k = 0; k < A.stride; k++)
        A.host[k] *= scale;
    upload(&A);
    for (int k = 0; k < COUNT(norms); k++) {
        expected[k] *= scale;
        double error = (double)fabsl(norm_of(&A, shapes[shape].part, norms[k]) - expected[k]);
        double roundings = k > 0 ? 64 : 2 * PM_COMPLEX;
        CHECK_AT_MOST(error, (double)(roundings * REAL_EPSILON * expected[k]));
    }
}

TEST(matrix_norms_match_their_definitions)
{
    for (int shape = 0; shape < COUNT(shapes); shape++)
        check_norms(shape, 1);
}

TEST(matrix_norms_neither_overflow_nor_underflow)
{
    const real scales[] = {1 / (REAL_MIN * 8192), REAL_MIN / REAL_EPSILON, 2 / (real)sqrt(REAL_MIN),
                           (real)sqrt(REAL_MIN), 0};
    const int some_shapes[] = {1, 5, 10};
    for (int k = 0; k < COUNT(scales); k++)
        for (int shape = 0; shape < COUNT(some_shapes); shape++)
            check_norms(some_shapes[shape], scales[k]);
}

TEST(matrix_norms_show_one_nan_or_infinity)
{
    for (int shape = 0; shape < SMALL_SHAPES; shape++) {
        test_batch A = poisoned_matrix(shape);
        magma_uplo_t part = shapes[shape].part;
        for (int c = 0; c < 6; c++) {
            int i = c < 2 ? 0 : c < 4 ? A.m - 1 : random_below(A.m);
            int j = c < 2 ? 0 : c < 4 ? A.n - 1 : random_below(A.n);
            scalar *at = in_part(part, i, j) ? entry(&A, 0, i, j) : entry(&A, 0, j, i);
            scalar old = *at;
            real odd = c % 2 ? -INFINITY : NAN;
            *at = PM_COMPLEX && i != j ? make_scalar(1, odd) : odd;
            upload(&A);
            for (int k = 0; k < COUNT(norms); k++) {
                real norm = norm_of(&A, part, norms[k]);
                CHECK(c % 2 ? norm == INFINITY : isnan(norm));
            }
            *at = old;
        }
    }
}

TEST(matrix_norms_give_the_position_of_a_bad_argument)
{
    public_scalar *A = uploaded_batch(4, 4, 0, 1).device;
    CHECK(MAGMABLAS(lange)(MagmaOneNorm, 0, 4, NULL, 0, NULL, 4, queue) == 0);
    CHECK(LANHE(MagmaOneNorm, MagmaLower, 0, NULL, 1, NULL, 0, queue) == 0);
    CHECK(MAGMABLAS(lange)(MagmaTwoNorm, 4, 4, A, 4, NULL, 4, queue) == -1);
    CHECK(MAGMABLAS(lange)(MagmaOneNorm, -1, 4, A, 4, NULL, 4, queue) == -2);
    CHECK(MAGMABLAS(lange)(MagmaOneNorm, 4, 4, NULL, 4, NULL, 4, queue) == -4);
    CHECK(MAGMABLAS(lange)(MagmaOneNorm, 4, 4, A, 3, NULL, 4, queue) == -5);
    CHECK(MAGMABLAS(lange)(MagmaInfNorm, 4, 2, A, 4, NULL, 3, queue) == -7);
    CHECK(LANHE(MagmaOneNorm, MagmaFull, 4, A, 4, NULL, 4, queue) == -2);
    CHECK_EQUAL(pumice_take_status(), -2);
}
