/* What the tests of multigrid share. */
#ifndef PUMICE_TESTS_MULTIGRID_H
#define PUMICE_TESTS_MULTIGRID_H

#include "solvers/amg/hierarchy.h"
#include "tests/meshes.h"
#include "tests/solving.h"

/* Jacobi takes hundreds on these problems. */
enum { FEW = PM_DOUBLE ? 32 : 20 };

static inline options with_multigrid(magma_solver_type method)
{
    options opts;
    PUMICE(opts_init)(&opts);
    opts.solver_par.solver = method;
    opts.solver_par.maxiter = 400;
    opts.precond_par.solver = PUMICE_AMG;
    return opts;
}

/* Smooth, so that the smoother alone gets nowhere, and rough, so that rounding allows a solve. */
static inline scalar *right_side(const system_matrix *A)
{
    scalar *x = random_scalars(A->rows);
    for (int i = 0; i < A->rows; i++)
        x[i] += 5;
    return product_with(A, x);
}

static inline int iterations_with(system_matrix A, options opts)
{
    outcome result = solve(&A, right_side(&A), NULL, opts);
    CHECK_OK(result.status);
    return result.report.iterations;
}

static inline system_matrix cube(int edge)
{
    return diffusion_matrix((diffusion){.size = {edge, edge, edge}});
}

static inline system_matrix square(int edge)
{
    return diffusion_matrix((diffusion){.size = {edge, edge, 1}});
}

static inline pm_csr on_device(system_matrix A)
{
    matrix M = matrix_at(Magma_DEV, &A);
    return (pm_csr){A.rows, A.rows, A.entries, M.row, M.col, (scalar *)M.val};
}

static inline matrix dense_at(magma_location_t location, int rows, int columns,
                              const scalar *values)
{
    matrix M = vector_at(location, rows * columns, values);
    M.num_rows = M.ld = rows;
    M.num_cols = columns;
    return M;
}

#endif
