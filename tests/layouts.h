/* Every format, and a reading of its arrays that follows docs/formats.md and uses no library code.
 */
#ifndef PUMICE_TESTS_LAYOUTS_H
#define PUMICE_TESTS_LAYOUTS_H

#include "tests/samples.h"

typedef struct {
    magma_storage_t format;
    int blocksize, alignment;
} form;

static const form forms[] = {{Magma_CSR, 0, 0},     {Magma_CUCSR, 0, 0},    {Magma_CSR5, 0, 0},
                             {Magma_CSRD, 0, 0},    {Magma_COO, 0, 0},      {Magma_CSRCOO, 0, 0},
                             {Magma_CSRLIST, 0, 0}, {Magma_CSC, 0, 0},      {Magma_ELL, 0, 0},
                             {Magma_ELLD, 0, 0},    {Magma_ELLPACKT, 0, 0}, {Magma_ELLRT, 0, 8},
                             {Magma_SELLP, 2, 4},   {Magma_SELLP, 8, 1},    {Magma_SELLP, 64, 4},
                             {Magma_DENSE, 0, 0},   {Magma_BCSR, 2, 0},     {Magma_BCSR, 3, 0},
                             {Magma_BCSR, 4, 0},    {Magma_BCSR, 6, 0},     {Magma_BCSR, 9, 0}};

static inline bool is_padded(magma_storage_t format)
{
    return format == Magma_ELL || format == Magma_ELLD || format == Magma_ELLPACKT ||
           format == Magma_ELLRT || format == Magma_SELLP;
}

static inline matrix in_form(matrix A, form f)
{
    matrix B = {.blocksize = f.blocksize, .alignment = f.alignment};
    CHECK_OK(MAGMA(mconvert)(A, &B, A.storage_type, f.format, queue));
    CHECK(B.storage_type == f.format && B.memory_location == A.memory_location);
    return B;
}

/* The places that row i has in a padded matrix on the host, and where the k-th is. */
static inline int padded_width(const matrix *A, int i)
{
    if (A->storage_type == Magma_SELLP)
        return (A->row[i / A->blocksize + 1] - A->row[i / A->blocksize]) / A->blocksize;
    return magma_roundup(A->max_nnz_row, A->storage_type == Magma_ELLRT ? A->alignment : 1);
}

static inline int padded_place(const matrix *A, int i, int k)
{
    if (A->storage_type == Magma_SELLP)
        return A->row[i / A->blocksize] + k * A->blocksize + i % A->blocksize;
    return A->storage_type == Magma_ELL ? k * A->num_rows + i : i * padded_width(A, i) + k;
}

/* Whatever lies outside the matrix must be zero. */
static inline void add_stored(const matrix *A, int i, int j, int place, exact *dense)
{
    if (i < A->num_rows && j >= 0 && j < A->num_cols)
        dense[i * A->num_cols + j] += from_public(A->val[place]);
    else
        CHECK(from_public(A->val[place]) == 0);
}

static inline void add_all_stored(const matrix *A, exact *dense)
{
    int m = A->num_rows, n = A->num_cols, b = A->storage_type == Magma_BCSR ? A->blocksize : 1;
    if (A->storage_type == Magma_DENSE) {
        for (int p = 0; p < m * n; p++)
            dense[A->major == MagmaRowMajor ? p : p % m * n + p / m] = from_public(A->val[p]);
    } else if (A->storage_type == Magma_COO) {
        for (int p = 0; p < A->nnz; p++)
            add_stored(A, A->rowidx[p], A->col[p], p, dense);
    } else if (A->storage_type == Magma_CSC) {
        for (int j = 0; j < n; j++)
            for (int p = A->col[j]; p < A->col[j + 1]; p++)
                add_stored(A, A->row[p], j, p, dense);
    } else if (is_padded(A->storage_type)) {
        for (int i = 0; i < magma_roundup(m, A->storage_type == Magma_SELLP ? A->blocksize : 1);
             i++)
            for (int k = 0; k < padded_width(A, i); k++)
                add_stored(A, i, A->col[padded_place(A, i, k)], padded_place(A, i, k), dense);
    } else {
        for (int i = 0; i < magma_ceildiv(m, b); i++)
            for (int p = A->row[i] * b * b; p < A->row[i + 1] * b * b; p++)
                add_stored(A, i * b + p / b % b, A->col[p / b / b] * b + p % b, p, dense);
    }
}

static inline matrix on_host(matrix A)
{
    matrix B = {0};
    CHECK_OK(MAGMA(mtransfer)(A, &B, A.memory_location, Magma_CPU, queue));
    return B;
}

/* A must be the row-major `expected`, up to rounding. */
static inline void check_matrix_is(matrix A, int rows, int columns, const exact *expected)
{
    CHECK(A.num_rows == rows && A.num_cols == columns);
    matrix host = on_host(A);
    exact *dense = test_memory((size_t)rows * columns, sizeof *dense);
    add_all_stored(&host, dense);
    MAGMA(mfree)(&host, queue);
    for (int p = 0; p < rows * columns; p++)
        if (dense[p] != expected[p])
            CHECK_AT_MOST(distance(dense[p], expected[p]),
                          20 * REAL_EPSILON * (1 + distance(expected[p], 0)));
}

#endif
