/* Random matrices with their dense twins, for the tests of the matrix objects. */
#ifndef PUMICE_TESTS_SAMPLES_H
#define PUMICE_TESTS_SAMPLES_H

#include "tests/typed.h"

typedef struct {
    matrix csr; /* borrows memory that lasts until the test ends */
    int *row, *col;
    scalar *val;
    exact *dense; /* row-major */
} sample;

/* Has empty rows, unsorted columns and repeated positions. */
static inline sample ragged_sample(magma_location_t location, int rows, int columns,
                                   int longest_row)
{
    sample s = {.row = test_memory(rows + 1, sizeof(int)),
                .col = test_memory((size_t)rows * longest_row, sizeof(int)),
                .val = random_scalars((size_t)rows * longest_row),
                .dense = test_memory((size_t)rows * columns, sizeof(exact))};
    int at = 0;
    for (int i = 0; i < rows; i++) {
        for (int left = columns ? random_below(longest_row + 1) : 0; left > 0; left--, at++) {
            s.col[at] = random_below(columns);
            s.dense[i * columns + s.col[at]] += s.val[at];
        }
        s.row[i + 1] = at;
    }
    int *row = test_copy_to(location, s.row, rows + 1, sizeof(int));
    int *col = test_copy_to(location, s.col, at, sizeof(int));
    public_scalar *val = test_copy_to(location, s.val, at, sizeof(scalar));
    CHECK_OK((location == Magma_DEV ? MAGMA(csrset_gpu) : MAGMA(csrset))(rows, columns, row, col,
                                                                         val, &s.csr, queue));
    return s;
}

static inline sample random_sample(magma_location_t location, int rows, int columns)
{
    return ragged_sample(location, rows, columns, 6);
}

/* The sample's entries in a random order. */
static inline matrix shuffled_coo(const sample *s)
{
    matrix A = s->csr;
    int *row = test_memory(A.nnz, sizeof(int)), *col = test_memory(A.nnz, sizeof(int));
    scalar *val = test_memory(A.nnz, sizeof(scalar));
    for (int i = 0; i < A.num_rows; i++) {
        for (int k = s->row[i]; k < s->row[i + 1]; k++) {
            int to = random_below(k + 1);
            row[k] = row[to], col[k] = col[to], val[k] = val[to];
            row[to] = i, col[to] = s->col[k], val[to] = s->val[k];
        }
    }
    A.storage_type = Magma_COO;
    A.row = NULL;
    A.rowidx = test_copy_to(A.memory_location, row, A.nnz, sizeof(int));
    A.col = test_copy_to(A.memory_location, col, A.nnz, sizeof(int));
    A.val = test_copy_to(A.memory_location, val, A.nnz, sizeof(scalar));
    return A;
}

static inline exact *dense_transpose(const sample *s, bool conjugated)
{
    int m = s->csr.num_rows, n = s->csr.num_cols;
    exact *transpose = test_memory((size_t)m * n, sizeof(exact));
    for (int p = 0; p < m * n; p++)
        transpose[p % n * m + p / n] = conjugated ? conjl(s->dense[p]) : s->dense[p];
    return transpose;
}

/* A column-major block over a copy of the values. */
static inline matrix block_at(magma_location_t location, int rows, int columns,
                              const scalar *values)
{
    matrix x = {0};
    public_scalar *copy = test_copy_to(location, values, (size_t)rows * columns, sizeof(scalar));
    CHECK_OK(
        (location == Magma_DEV ? MAGMA(vset_dev) : MAGMA(vset))(rows, columns, copy, &x, queue));
    return x;
}

static inline scalar *values_of(const matrix *A, int count)
{
    return test_copy_from(A->memory_location, A->val, count, sizeof(scalar));
}

static inline bool holds(magma_location_t location, const void *memory, const void *expected,
                         size_t count, size_t size)
{
    return !memcmp(test_copy_from(location, memory, count, size), expected, count * size);
}

/* A must have the sample's very entries, in their order. */
static inline void check_same_csr(const matrix *A, magma_location_t location, const sample *s)
{
    CHECK_EQUAL(A->storage_type, Magma_CSR);
    CHECK_EQUAL(A->memory_location, location);
    CHECK_EQUAL(A->num_rows, s->csr.num_rows);
    CHECK_EQUAL(A->num_cols, s->csr.num_cols);
    CHECK_EQUAL(A->nnz, s->row[A->num_rows]);
    CHECK(holds(location, A->row, s->row, A->num_rows + 1, sizeof(int)));
    CHECK(holds(location, A->col, s->col, A->nnz, sizeof(int)));
    CHECK(holds(location, A->val, s->val, A->nnz, sizeof(scalar)));
}

#endif
