/* Dense matrices for tests. Each column has padding, which no routine may touch. */
#ifndef PUMICE_TESTS_DENSE_H
#define PUMICE_TESTS_DENSE_H

#include "dense/lapack/parts.h"
#include "tests/typed.h"

#include <magma_lapack.h>
#include <magma_v2.h>
#include <stdlib.h>

#define LAPACK(name) PM_JOIN(lapackf77_, PM_LETTER, name)
#define blasf77(name) PM_JOIN(blasf77_, PM_LETTER, name)
#define ROUNDOFF (REAL_EPSILON / 2)

enum { PADDING_ROWS = 3, PADDING_VALUE = 777, LIMIT = 30 };

typedef struct {
    int m, n;
} shape;

static const magma_uplo_t triangles[] = {MagmaLower, MagmaUpper};
static const magma_trans_t transposes[] = {MagmaNoTrans, MagmaTrans, MagmaConjTrans};
static const magma_side_t sides[] = {MagmaLeft, MagmaRight};

/* Takes the next digit, in base `choices`, of the number of a case. */
static inline int choose(int *number, int choices)
{
    int choice = *number % choices;
    *number /= choices;
    return choice;
}
#define CHOOSE(number, array) (array)[choose(number, COUNT(array))]

/* The host form on the host, the host form by way of the device, and the _gpu form. */
typedef enum { ON_HOST, TRAVELLING, ON_DEVICE, ROUTES } route;

static inline route take_route(int number)
{
    pm_set_offload(number == TRAVELLING ? PM_OFFLOAD_ALWAYS : PM_OFFLOAD_NEVER);
    return (route)number;
}
#define FORM(way, name) ((way) == ON_DEVICE ? MAGMA(name##_gpu) : MAGMA(name))

static inline scalar *at(pm_view A, int i, int j)
{
    return BLOCK(A, i, j, 1, 1).data;
}

/* With a spare column, into which the reference routines of OpenBLAS may read. */
static inline pm_view zeros(int m, int n)
{
    pm_view A = {test_memory((size_t)(m + PADDING_ROWS) * (n + 1), sizeof(scalar)), m, n,
                 m + PADDING_ROWS};
    for (int j = 0; j < n; j++)
        for (int i = m; i < A.ld; i++)
            *at(A, i, j) = PADDING_VALUE;
    return A;
}

/* Sets each entry of a new matrix to a formula in i and j. */
#define FILL(A, value)                                                                             \
    for (int j = 0; j < (A).columns; j++)                                                          \
        for (int i = 0; i < (A).rows; i++)                                                         \
    (*at(A, i, j) = (value))

static inline bool is_in(magma_uplo_t part, int i, int j)
{
    return part == MagmaFull || (part == MagmaLower ? i >= j : i <= j);
}

static inline pm_view identity(int n)
{
    pm_view A = zeros(n, n);
    FILL(A, i == j);
    return A;
}

static inline pm_view random_dense(int m, int n)
{
    pm_view A = zeros(m, n);
    FILL(A, random_scalar());
    return A;
}

/* A copy with `other` outside the part. */
static inline pm_view part_of(pm_view A, magma_uplo_t part, scalar other)
{
    pm_view B = zeros(A.rows, A.columns);
    FILL(B, is_in(part, i, j) ? *at(A, i, j) : other);
    return B;
}

static inline pm_view copy_of(pm_view A)
{
    return part_of(A, MagmaFull, 0);
}

static inline pm_view op(magma_trans_t trans, pm_view A)
{
    if (trans == MagmaNoTrans)
        return A;
    pm_view B = zeros(A.columns, A.rows);
    FILL(B, trans == MagmaTrans ? *at(A, j, i) : conjugate(*at(A, j, i)));
    return B;
}

static inline pm_view adjoint(pm_view A)
{
    return op(MagmaConjTrans, A);
}

/* The symmetric matrix, or with MagmaConjTrans the Hermitian one, that a triangle stands for. */
static inline pm_view mirrored(pm_view A, magma_uplo_t uplo, magma_trans_t trans)
{
    pm_view B = op(trans, A);
    FILL(B, i == j ? (*at(A, i, i) + *at(B, i, i)) / 2 : *at(is_in(uplo, i, j) ? A : B, i, j));
    return B;
}

static inline pm_view combination(scalar alpha, pm_view A, scalar beta, pm_view B)
{
    pm_view C = zeros(A.rows, A.columns);
    FILL(C, alpha * *at(A, i, j) + beta * *at(B, i, j));
    return C;
}

static inline pm_view random_hermitian(int n)
{
    return mirrored(random_dense(n, n), MagmaLower, MagmaConjTrans);
}

/* Well conditioned, and definite if A is Hermitian. */
static inline pm_view dominant(pm_view A)
{
    pm_view B = copy_of(A);
    for (int i = 0; i < pm_diagonal_length(A); i++)
        *at(B, i, i) += 3 * sqrtf((float)A.rows) + 2;
    return B;
}

static inline pm_view product(pm_view A, pm_view B)
{
    pm_view C = zeros(A.rows, B.columns);
    public_scalar one = to_public(1);
    blasf77(gemm)("N", "N", &C.rows, &C.columns, &A.columns, &one, A.data, &A.ld, B.data, &B.ld,
                  &one, C.data, &C.ld);
    return C;
}

static inline double norm(pm_view A)
{
    return LAPACK(lange)("1", &A.rows, &A.columns, A.data, &A.ld, NULL);
}

/* LAPACK's test ratio: the one norm of the difference, over `scale` and the roundoff. */
static inline double ratio(pm_view actual, pm_view expected, double scale)
{
    double error = norm(combination(1, actual, -1, expected));
    return error == 0 ? 0 : error / scale / ROUNDOFF;
}

static inline double solution_ratio(pm_view A, pm_view X, pm_view B)
{
    return ratio(product(A, X), B, A.rows * norm(A) * norm(X));
}

static inline double orthogonality_ratio(pm_view Q)
{
    return ratio(product(adjoint(Q), Q), identity(Q.columns), Q.rows);
}

static inline bool is_same(pm_view A, pm_view B)
{
    return !memcmp(A.data, B.data, (size_t)A.ld * A.columns * sizeof(scalar));
}

/* Whether NaN still fills all but the triangle. */
static inline bool spares_other_triangle(pm_view A, magma_uplo_t uplo)
{
    for (int j = 0; j < A.columns; j++)
        for (int i = 0; i < A.rows; i++)
            if (!is_in(uplo, i, j) && is_finite(*at(A, i, j)))
                return false;
    return true;
}

static inline pm_view placed(route way, pm_view A)
{
    A.data = test_copy_to(way == ON_DEVICE ? Magma_DEV : Magma_CPU, A.data,
                          (size_t)A.ld * A.columns, sizeof(scalar));
    return A;
}

static inline pm_view fetched(route way, pm_view A)
{
    A.data = test_copy_from(way == ON_DEVICE ? Magma_DEV : Magma_CPU, A.data,
                            (size_t)A.ld * A.columns, sizeof(scalar));
    for (int j = 0; j < A.columns; j++)
        for (int i = A.rows; i < A.ld; i++)
            CHECK(*at(A, i, j) == PADDING_VALUE);
    return A;
}

static inline public_scalar *work_array(int length)
{
    return test_memory((size_t)length, sizeof(scalar));
}

static inline int length_in(const public_scalar *work)
{
    return (int)real_part(from_public(work[0]));
}

#endif
