/* Sparse systems for the tests of products and solvers, and their products in extended precision.
 */
#ifndef PUMICE_TESTS_SYSTEMS_H
#define PUMICE_TESTS_SYSTEMS_H

#include "tests/typed.h"

/* A square CSR matrix on the host, built a row at a time. */
typedef struct {
    int rows, entries;
    int *row_start, *column;
    scalar *value;
} system_matrix;

static inline system_matrix begin_matrix(int rows, size_t most_entries)
{
    return (system_matrix){0, 0, test_memory((size_t)rows + 1, sizeof(int)),
                           test_memory(most_entries, sizeof(int)),
                           test_memory(most_entries, sizeof(scalar))};
}

static inline void add_entry(system_matrix *A, int column, scalar value)
{
    A->column[A->entries] = column;
    A->value[A->entries++] = value;
}

static inline void end_row(system_matrix *A)
{
    A->row_start[++A->rows] = A->entries;
}

typedef enum { CONSTANT, SYMMETRIC, HERMITIAN, GENERAL } coupling;

/* Five points on a grid. The diagonal is real, and exceeds the rest of its row by `margin`. */
static inline system_matrix grid_matrix(int width, int height, coupling kind, real margin)
{
    int n = width * height;
    system_matrix A = begin_matrix(n, 5 * (size_t)n);
    const scalar *across = random_scalars(n);
    const scalar *down = random_scalars(n);
    for (int i = 0; i < n; i++, end_row(&A)) {
        int neighbours[] = {i - width, i % width ? i - 1 : -1, i, (i + 1) % width ? i + 1 : -1,
                            i + width};
        real diagonal = margin;
        int diagonal_at = 0;
        for (int k = 0; k < 5; k++) {
            int j = neighbours[k];
            if (j < 0 || j >= n)
                continue;
            scalar value =
                kind == GENERAL ? random_scalar() : (k % 2 ? across : down)[j < i ? j : i];
            value = kind == CONSTANT ? -1 : kind == HERMITIAN && j < i ? conjugate(value) : value;
            diagonal_at = j == i ? A.entries : diagonal_at;
            diagonal += j == i ? 0 : (real)distance(value, 0);
            add_entry(&A, j, value);
        }
        A.value[diagonal_at] = kind == CONSTANT ? 4 + margin : diagonal;
    }
    return A;
}

static inline system_matrix from_dense(int n, const double *row_major)
{
    system_matrix A = begin_matrix(n, (size_t)n * n);
    for (int i = 0; i < n; i++, end_row(&A))
        for (int j = 0; j < n; j++)
            if (row_major[i * n + j] != 0)
                add_entry(&A, j, (real)row_major[i * n + j]);
    return A;
}

/* The same matrix with rows and columns renumbered at random, and its rows unsorted. */
static inline system_matrix renumbered(system_matrix A)
{
    int *old_of = test_memory(A.rows, sizeof(int));
    int *new_of = test_memory(A.rows, sizeof(int));
    for (int i = 0; i < A.rows; i++) {
        int j = random_below(i + 1);
        old_of[i] = old_of[j];
        old_of[j] = i;
    }
    for (int i = 0; i < A.rows; i++)
        new_of[old_of[i]] = i;
    system_matrix B = begin_matrix(A.rows, A.entries);
    for (int i = 0; i < A.rows; i++, end_row(&B))
        for (int k = A.row_start[old_of[i]]; k < A.row_start[old_of[i] + 1]; k++)
            add_entry(&B, new_of[A.column[k]], A.value[k]);
    return B;
}

/* Row i of Ax. `size` takes the sum of the terms' moduli, and may be NULL. */
static inline exact exact_row(const system_matrix *A, int i, const scalar *x, double *size)
{
    exact sum = 0;
    for (int k = A->row_start[i]; k < A->row_start[i + 1]; k++) {
        exact term = (exact)A->value[k] * x[A->column[k]];
        sum += term;
        if (size)
            *size += (double)(fabsl(creall(term)) + fabsl(cimagl(term)));
    }
    return sum;
}

static inline double exact_relative_residual(const system_matrix *A, const scalar *b,
                                             const scalar *x)
{
    long double residual = 0;
    long double reference = 0;
    for (int i = 0; i < A->rows; i++) {
        exact r = b[i] - exact_row(A, i, x, NULL);
        residual += creall(r * conjl(r));
        reference += creall((exact)b[i] * conjl(b[i]));
    }
    return (double)sqrtl(residual / reference);
}

/* Copies that last until the test ends. */
static inline matrix matrix_at(magma_location_t location, const system_matrix *A)
{
    return (matrix){.storage_type = Magma_CSR,
                    .memory_location = location,
                    .num_rows = A->rows,
                    .num_cols = A->rows,
                    .nnz = A->entries,
                    .row = test_copy_to(location, A->row_start, (size_t)A->rows + 1, sizeof(int)),
                    .col = test_copy_to(location, A->column, A->entries, sizeof(int)),
                    .val = test_copy_to(location, A->value, A->entries, sizeof(scalar))};
}

/* `values` NULL gives zeros. */
static inline matrix vector_at(magma_location_t location, int n, const scalar *values)
{
    return (matrix){.storage_type = Magma_DENSE,
                    .memory_location = location,
                    .num_rows = n,
                    .num_cols = 1,
                    .nnz = n,
                    .major = MagmaColMajor,
                    .ld = n,
                    .val = test_copy_to(location, values ? values : test_memory(n, sizeof(scalar)),
                                        n, sizeof(scalar))};
}

static inline scalar *values_of(matrix x)
{
    return test_copy_from(x.memory_location, x.val, x.num_rows, sizeof(scalar));
}

#endif
