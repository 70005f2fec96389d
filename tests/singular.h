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

#endif
