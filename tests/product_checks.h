/* Holds all that a packed matrix can do against products in extended precision. */
#ifndef PUMICE_TESTS_PRODUCT_CHECKS_H
#define PUMICE_TESTS_PRODUCT_CHECKS_H

#include "sparse/algebra.h"
#include "sparse/matrix.h"
#include "sparse/operator.h"
#include "tests/systems.h"

static inline void check_rows(const system_matrix *A, const scalar *x, scalar alpha,
                              const scalar *added, const scalar *y)
{
    for (int i = 0; i < A->rows; i++) {
        double size = 0;
        exact expected = alpha * exact_row(A, i, x, &size) + (added ? added[i] : 0);
        CHECK_AT_MOST(distance(y[i], expected), 16 * REAL_EPSILON * (size + (added ? 2 : 0)));
    }
}

static inline void check_plain_product(const system_matrix *A, matrix copy, const scalar *x)
{
    const scalar *old = random_scalars(A->rows);
    scalar alpha = random_scalar();
    matrix dx = vector_at(Magma_DEV, copy.num_cols, x);
    /* Twice, since the first must leave the GPU's counters at zero. */
    for (int run = 0; run < 2; run++) {
        matrix y = vector_at(Magma_DEV, A->rows, old);
        CHECK_OK(MAGMA(_spmv)(to_public(alpha), copy, dx, to_public(1), y, queue));
        check_rows(A, x, alpha, old, values_of(y));
    }
}

/* y starts as `with`, so that a skipped product shows. */
static inline pm_product new_product(int rows, int columns, bool sums, int stopped)
{
    const scalar *with = random_scalars(rows);
    double zeros[PRODUCT_SUMS] = {0};
    return (pm_product){test_copy_to(Magma_DEV, random_scalars(columns), columns, sizeof *with),
                        test_copy_to(Magma_DEV, with, rows, sizeof *with),
                        sums ? test_copy_to(Magma_DEV, with, rows, sizeof *with) : NULL,
                        test_copy_to(Magma_DEV, zeros, 1, sizeof zeros),
                        test_copy_to(Magma_DEV, &stopped, 1, sizeof stopped)};
}

static inline void check_finished_product(const system_matrix *A, int columns, pm_product p,
                                          bool stopped)
{
    int n = A->rows;
    const scalar *y = test_copy_from(Magma_DEV, p.y, n, sizeof *y);
    const scalar *with = p.with ? test_copy_from(Magma_DEV, p.with, n, sizeof *y) : NULL;
    const double *sums = test_copy_from(Magma_DEV, p.sums, PRODUCT_SUMS, sizeof *sums);
    if (stopped)
        CHECK(!with || memcmp(y, with, n * sizeof *y) == 0);
    else
        check_rows(A, test_copy_from(Magma_DEV, p.x, columns, sizeof *y), 1, NULL, y);
    exact dot = 0;
    long double squares = 0;
    for (int i = 0; with && !stopped && i < n; i++) {
        dot += conjl(with[i]) * y[i];
        squares += abs2(y[i]);
    }
    CHECK_AT_MOST(distance(read_sum(sums + DOT_WITH), dot), 1e-13 * sqrt(n * (double)squares));
    CHECK_AT_MOST(distance(sums[DOT_SELF], squares), 1e-13 * (double)squares);
}

/* One product alone, and then several together, of which the second has stopped. */
static inline void check_packed_products(pm_job *job, const pm_operator *packed,
                                         const system_matrix *A, int columns)
{
    int counts[] = {1, 1, A->entries > 20000 ? 5 : 2 + random_below(PM_MOST_PRODUCTS)};
    for (int round = 0; round < COUNT(counts); round++) {
        pm_product products[PM_MOST_PRODUCTS + 1];
        for (int j = 0; j < counts[round]; j++)
            products[j] = new_product(A->rows, columns, j != 2, j == 1);
        job->backward = round == 2 ? random_below(2) : round;
        PM(multiply_all)(job, packed, products, counts[round]);
        CHECK_OK(pm_wait(job));
        for (int j = 0; j < counts[round]; j++)
            check_finished_product(A, columns, products[j], j == 1);
    }
}

/* With b = Ax rounded, the residual is that rounding, which working precision cannot see. */
static inline void check_residual(pm_job *job, const pm_operator *packed, const system_matrix *A,
                                  int columns, const scalar *x)
{
    int n = A->rows;
    scalar *b = test_memory(n, sizeof *b);
    for (int i = 0; i < n; i++)
        b[i] = (scalar)exact_row(A, i, x, NULL);
    pm_residual residual = {test_copy_to(Magma_DEV, b, n, sizeof *b),
                            test_copy_to(Magma_DEV, x, columns, sizeof *b),
                            test_copy_to(Magma_DEV, b, n, sizeof *b)};
    packed->residual(job, packed, &residual);
    CHECK_OK(pm_wait(job));
    const scalar *r = test_copy_from(Magma_DEV, residual.r, n, sizeof *r);
    for (int i = 0; i < n; i++) {
        double size = 0;
        exact expected = b[i] - exact_row(A, i, x, &size);
        CHECK_AT_MOST(distance(r[i], expected), REAL_EPSILON / 100 * size);
    }
}

static inline void check_unpacked(pm_job *job, const pm_operator *packed, const system_matrix *A,
                                  int columns, const scalar *x)
{
    pm_csr csr = packed->unpack(job, packed);
    CHECK(PM(inspect_csr)(job, &csr).sorted);
    CHECK_OK(job->status);
    CHECK(csr.rows == A->rows && csr.columns == columns && csr.entries <= A->entries);
    system_matrix B = {csr.rows, csr.entries,
                       test_copy_from(Magma_DEV, csr.row_start, csr.rows + 1, sizeof(int)),
                       test_copy_from(Magma_DEV, csr.column, csr.entries, sizeof(int)),
                       test_copy_from(Magma_DEV, csr.value, csr.entries, sizeof(scalar))};
    PM(release_csr)(job, &csr);
    scalar *y = test_memory(A->rows, sizeof *y);
    for (int i = 0; i < A->rows; i++)
        y[i] = (scalar)exact_row(&B, i, x, NULL);
    check_rows(A, x, 1, NULL, y);
}

static inline matrix on_device(const system_matrix *A, int columns)
{
    matrix copy = matrix_at(Magma_DEV, A);
    copy.num_cols = columns;
    return copy;
}

static inline pm_operator *pack(pm_job *job, matrix A)
{
    pm_csr csr = PM(csr_view)(job, &A, "A");
    pm_csr_facts facts = PM(inspect_finite_csr)(job, &csr);
    pm_operator *packed = PM(pack)(job, &csr, &facts);
    CHECK_OK(job->status);
    return packed;
}

/* `form` is a part of the name of the form that A must get, or NULL. Returns its bytes. */
static inline size_t check_rectangle(system_matrix A, int columns, const char *form)
{
    const scalar *x = random_scalars(columns);
    matrix copy = on_device(&A, columns);
    check_plain_product(&A, copy, x);
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_operator *packed = pack(&job, copy);
    if (form && !strstr(packed->form, form))
        fail_test(__FILE__, __LINE__, "the form is '%s', not '%s'", packed->form, form);
    check_packed_products(&job, packed, &A, columns);
    check_residual(&job, packed, &A, columns, x);
    check_unpacked(&job, packed, &A, columns, x);
    size_t bytes = packed->bytes;
    packed->destroy(&job, packed);
    return bytes;
}

static inline size_t check_products(system_matrix A, const char *form)
{
    return check_rectangle(A, A.rows, form);
}

#endif
