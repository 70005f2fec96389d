/* Singular matrices that no plain sum or empty row gives away. */
#ifndef PUMICE_TESTS_SINGULAR_H
#define PUMICE_TESTS_SINGULAR_H

#include "tests/systems.h"

/* A chain that lacks one equation. Any nearby matrix with a large diagonal is as ill-conditioned as
 * its ratio of couplings to the power of the distance between the two equal rows. */
static inline system_matrix chain_with_a_repeated_row(int n)
{
    system_matrix A = begin_matrix(n, 3 * (size_t)n);
    for (int i = 0; i < n; i++, end_row(&A))
        for (int row = i == n / 8 ? n - n / 8 : i, j = (int)pm_max(row - 1, 0);
             j <= pm_min(row + 1, n - 1); j++)
            add_entry(&A, j,
                      j == row  ? 3
                      : j < row ? -1
                                : make_scalar(-0.7F, PM_COMPLEX ? 0.2F : 0));
    return A;
}

/* A ring's Laplacian with scaled rows. */
static inline system_matrix floating_ring(int n, int reach)
{
    system_matrix A = begin_matrix(n, (size_t)n * (2 * reach + 1));
    for (int i = 0; i < n; i++, end_row(&A))
        for (int k = -reach; k <= reach; k++)
            add_entry(&A, (n + i + k) % n, (real)((i % 2 ? -1 : 2) * (k ? -1 : 2 * reach)));
    return A;
}

enum { SINGULAR_WIDTH = 50, SINGULAR_ROWS = SINGULAR_WIDTH * SINGULAR_WIDTH };

/* A grid's Laplacian, whose null vectors the scalings of rows and columns disguise. */
static inline system_matrix floating_grid(bool is_hermitian)
{
    system_matrix A = grid_matrix(SINGULAR_WIDTH, SINGULAR_WIDTH, CONSTANT, 0);
    const scalar *left = random_scalars(SINGULAR_ROWS),
                 *right = is_hermitian ? left : random_scalars(SINGULAR_ROWS);
    for (int i = 0; i < SINGULAR_ROWS; i++)
        for (int k = A.row_start[i], length = A.row_start[i + 1] - k; k < A.row_start[i + 1]; k++)
            A.value[k] = (real)(A.column[k] == i ? length - 1 : -1) * (4 + left[i] / 4) *
                         conjugate(4 + right[A.column[k]] / 4);
    return A;
}

static inline system_matrix with_a_repeated_row(void)
{
    enum { COPY = SINGULAR_WIDTH + 1, ORIGINAL = SINGULAR_ROWS / 2 + SINGULAR_WIDTH / 2 };
    system_matrix A = grid_matrix(SINGULAR_WIDTH, SINGULAR_WIDTH, GENERAL, 1);
    memcpy(A.column + A.row_start[COPY], A.column + A.row_start[ORIGINAL], 5 * sizeof(int));
    memcpy(A.value + A.row_start[COPY], A.value + A.row_start[ORIGINAL], 5 * sizeof(scalar));
    return A;
}

#endif
