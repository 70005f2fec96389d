/* Batches of many shapes, and checks that their LU and QR factors multiply back to them. */
#ifndef PUMICE_TESTS_BATCHED_FACTORS_H
#define PUMICE_TESTS_BATCHED_FACTORS_H

#include "tests/batches.h"

/* Square ones first. */
static const struct {
    int m, n, count;
} shapes[] = {{1, 1, 3},     {3, 3, 70},  {8, 8, 9},     {13, 13, 5},  {32, 32, 3}, {101, 101, 2},
              {2, 2, 66001}, {0, 0, 2},   {9, 2, 11},    {2, 9, 11},   {30, 19, 3}, {14, 31, 3},
              {90, 41, 2},   {37, 70, 2}, {150, 100, 2}, {2300, 9, 2}, {5, 3500, 2}};

enum { SQUARE_SHAPES = 8 };

static inline test_batch matrices_of(int shape)
{
    describe_case("shape %d", shape);
    return random_batch(shapes[shape].m, shapes[shape].n, shape % 3, shapes[shape].count);
}

static inline magma_int_t *unset_integers(size_t count)
{
    magma_int_t *values = test_memory(count, sizeof *values);
    return test_copy_to(Magma_DEV, memset(values, 0x55, count * sizeof *values), count,
                        sizeof *values);
}

/* Every member's info must be 0, but for one. */
static inline void check_infos(const magma_int_t *infos, int count, int failing, int info)
{
    const magma_int_t *result = test_copy_from(Magma_DEV, infos, count, sizeof *infos);
    for (int k = 0; k < count; k++)
        CHECK_EQUAL(result[k], k == failing ? info : 0);
}

/* Each member's pivots are followed by a gap. */
typedef struct {
    int stride;
    magma_int_t *all, **of_member;
} pivot_arrays;

static inline pivot_arrays pivots_for(const test_batch *A)
{
    pivot_arrays p = {.stride = (int)pm_min(A->m, A->n) + 1};
    p.all = unset_integers((size_t)p.stride * A->count);
    p.of_member = (magma_int_t **)unset_integers(2 * (size_t)A->count);
    magma_iset_pointer(p.of_member, p.all, 1, 0, 0, p.stride, A->count, queue);
    return p;
}

static inline double tolerance(const test_batch *A)
{
    return 16 * (double)(pm_max(A->m, A->n) + 1) * REAL_EPSILON;
}

/* Compares a product of the factors, which `rebuilt` holds on the host, with the original. */
static inline void check_rebuilt(test_batch rebuilt, const test_batch *original, magma_uplo_t part,
                                 double scale)
{
    upload(&rebuilt);
    rebuilt.host = original->host;
    check_batch(&rebuilt, part, scale * tolerance(original));
}

static inline void exchange_rows(const test_batch *A, int which, int one, int other)
{
    for (int j = 0; j < A->n; j++) {
        scalar displaced = *entry(A, which, one, j);
        *entry(A, which, one, j) = *entry(A, which, other, j);
        *entry(A, which, other, j) = displaced;
    }
}

static inline void check_lu(test_batch A, double scale, int failing, int info)
{
    upload(&A);
    int steps = (int)pm_min(A.m, A.n);
    pivot_arrays p = pivots_for(&A);
    magma_int_t *infos = unset_integers(A.count);
    CHECK_OK(MAGMA(getrf_batched)(A.m, A.n, A.members, A.ld, p.of_member, infos, A.count, queue));
    check_infos(infos, A.count, failing, info);
    test_batch LU = download(A);
    test_batch L = filled_out(&LU, A.m, steps, MagmaLower, MagmaUnit);
    test_batch U = filled_out(&LU, steps, A.n, MagmaUpper, MagmaNonUnit);
    for (size_t k = 0; k < L.stride * L.count; k++)
        CHECK_AT_MOST(abs2(L.host[k]), BY_FIELD(1.001, 2.001));
    expect_product(MagmaFull, 1, MagmaNoTrans, &L, MagmaNoTrans, &U, 0, &LU);
    const magma_int_t *pivots =
        test_copy_from(Magma_DEV, p.all, (size_t)p.stride * A.count, sizeof(int));
    for (int k = 0; k < A.count; k++, pivots += p.stride) {
        CHECK_EQUAL(pivots[steps], 0x55555555);
        for (int i = steps - 1; i >= 0; i--) {
            CHECK(pivots[i] > i && pivots[i] <= A.m);
            exchange_rows(&LU, k, i, pivots[i] - 1);
        }
    }
    check_rebuilt(LU, &A, MagmaFull, scale);
}

/* Column j of R becomes (I - tau v v') times itself, where v is column `step` of V. A reflector is
 * unitary if |tau|^2 v'v = 2 Re tau. */
static inline void reflect(const test_batch *V, scalar tau, int which, int step, test_batch *R)
{
    double length = 0;
    for (int i = step; i < V->m; i++)
        length += abs2(*entry(V, which, i, step));
    CHECK_AT_MOST(fabs(abs2(tau) * length - 2 * real_part(tau)), tolerance(V));
    for (int j = step; j < R->n; j++) {
        wide sum = 0;
        for (int i = step; i < V->m; i++)
            sum += op_entry(V, MagmaConjTrans, which, step, i) * *entry(R, which, i, j);
        for (int i = step; i < V->m; i++)
            *entry(R, which, i, j) -= narrow(tau * sum * *entry(V, which, i, step));
    }
}

static inline void check_qr(test_batch A, double scale)
{
    upload(&A);
    int steps = (int)pm_min(A.m, A.n);
    test_batch taus = uploaded_batch(steps, 1, 1, A.count);
    magma_int_t *infos = unset_integers(A.count);
    CHECK_OK(MAGMA(geqrf_batched)(A.m, A.n, A.members, A.ld, taus.members, infos, A.count, queue));
    check_infos(infos, A.count, 0, 0);
    check_batch(&taus, MagmaFull, 3);
    taus = download(taus);
    test_batch R = download(A);
    test_batch V = filled_out(&R, A.m, steps, MagmaLower, MagmaUnit);
    for (int k = 0; k < A.count; k++)
        for (int step = steps - 1; step >= 0; step--) {
            memset(entry(&R, k, step + 1, step), 0, (A.m - step - 1) * sizeof(scalar));
            reflect(&V, *entry(&taus, k, step, 0), k, step, &R);
        }
    check_rebuilt(R, &A, MagmaFull, scale);
}

#endif
