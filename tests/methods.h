/* Options and matrices for the tests of the methods beside CG, BiCGSTAB and GMRES. */
#ifndef PUMICE_TESTS_METHODS_H
#define PUMICE_TESTS_METHODS_H

#include "tests/solving.h"

static inline options options_for(magma_solver_type method, magma_solver_type preconditioner)
{
    options opts = pairing(0);
    opts.solver_par.solver = method;
    opts.precond_par.solver = preconditioner;
    describe_case("method %d, preconditioner %d", method, preconditioner);
    return opts;
}

static inline coupling coupling_for(magma_solver_type method)
{
    return method == PUMICE_MINRES ? HERMITIAN : method == PUMICE_COCG ? SYMMETRIC : GENERAL;
}

static inline scalar *scaled_copy(const scalar *values, int count, real factor)
{
    scalar *result = test_memory(count, sizeof *result);
    for (int i = 0; i < count; i++)
        result[i] = values[i] * factor;
    return result;
}

static inline system_matrix scaled_matrix(system_matrix A, real factor)
{
    A.value = scaled_copy(A.value, A.entries, factor);
    return A;
}

/* Multiplies every third diagonal entry by the factor. */
static inline system_matrix with_turned_diagonal(system_matrix A, scalar factor)
{
    for (int i = 0; i < A.rows; i += 3)
        for (int k = A.row_start[i]; k < A.row_start[i + 1]; k++)
            A.value[k] *= A.column[k] == i ? factor : 1;
    return A;
}

static inline system_matrix adjoint_of(const system_matrix *A, int columns)
{
    system_matrix B = begin_matrix(columns, A->entries);
    for (int j = 0; j < columns; j++, end_row(&B))
        for (int i = 0; i < A->rows; i++)
            for (int k = A->row_start[i]; k < A->row_start[i + 1]; k++)
                if (A->column[k] == j)
                    add_entry(&B, i, conjugate(A->value[k]));
    return B;
}

#endif
