/* Incomplete factors for the tests: built on the device, and seen as dense matrices. */
#ifndef PUMICE_TESTS_FACTORING_H
#define PUMICE_TESTS_FACTORING_H

#include "solvers/precond/factors/factors.h"
#include "sparse/algebra.h"
#include "tests/solving.h"

#define ROUNDING (200 * REAL_EPSILON)

typedef struct {
    pm_job job;
    pm_preconditioner *M;
    int rows;
    bool hermitian;
    pm_precond_options options;
} factored;

static inline pm_precond_request request_for(factored *f, const system_matrix *A)
{
    matrix on_device = matrix_at(Magma_DEV, A);
    pm_csr csr = PM(csr_view)(&f->job, &on_device, "A");
    return (pm_precond_request){csr, PM(inspect_csr)(&f->job, &csr), .options = &f->options,
                                .adjoint = true, .hermitian = f->hermitian};
}

static inline factored try_factors(const system_matrix *A, pm_precond_options options,
                                   bool hermitian)
{
    factored f = {pm_job_at(Magma_DEV, queue), NULL, A->rows, hermitian, options};
    pm_precond_request request = request_for(&f, A);
    f.M = PM(build_preconditioner)(&f.job, &request);
    return f;
}

static inline factored factors_of(const system_matrix *A, pm_precond_options options,
                                  bool hermitian)
{
    factored f = try_factors(A, options, hermitian);
    CHECK_OK(f.job.status);
    return f;
}

static inline void finish(factored *f)
{
    f->M->destroy(&f->job, f->M);
    CHECK_OK(pm_wait(&f->job));
}

/* M x or M' x, in place. */
static inline scalar *applied(factored *f, bool adjoint, const scalar *x)
{
    scalar *y = test_copy_to(Magma_DEV, x, f->rows, sizeof *y);
    pm_product product = {y, y, .stopped = test_copy_to(Magma_DEV, &(int){0}, 1, sizeof(int))};
    (adjoint ? f->M->apply_adjoint : f->M->apply)(&f->job, f->M, &product);
    CHECK_OK(pm_wait(&f->job));
    return test_copy_from(Magma_DEV, y, f->rows, sizeof *y);
}

static inline system_matrix on_host(int rows, const int *row_start, const int *column,
                                    const void *value)
{
    system_matrix A = {rows,
                       .row_start = test_copy_from(Magma_DEV, row_start, rows + 1, sizeof(int))};
    A.entries = A.row_start[rows];
    A.column = test_copy_from(Magma_DEV, column, A.entries, sizeof(int));
    A.value = test_copy_from(Magma_DEV, value, A.entries, sizeof(scalar));
    return A;
}

static inline system_matrix one_factor(factored *f, pm_factor factor)
{
    pm_csr csr = PM(factor_csr)(&f->job, f->M, factor);
    CHECK_OK(f->job.status);
    system_matrix result = on_host(csr.rows, csr.row_start, csr.column, csr.value);
    PM(release_csr)(&f->job, &csr);
    return result;
}

/* Row-major. */
static inline exact *densified(system_matrix A)
{
    exact *dense = test_memory((size_t)A.rows * A.rows, sizeof *dense);
    for (int i = 0; i < A.rows; i++)
        for (int k = A.row_start[i]; k < A.row_start[i + 1]; k++)
            dense[i * A.rows + A.column[k]] += A.value[k];
    return dense;
}

static inline double largest_difference(int n, const scalar *a, const scalar *b)
{
    double largest = 0;
    for (int i = 0; i < n; i++)
        largest = pm_larger(largest, distance(a[i], b[i]));
    return largest;
}

/* Diagonally dominant, with an unsymmetric pattern, unsorted rows and repeated entries. */
static inline system_matrix scattered_matrix(int n, int entries_a_row)
{
    system_matrix A = begin_matrix(n, (size_t)n * (entries_a_row + 2));
    for (int i = 0; i < n; i++, end_row(&A)) {
        add_entry(&A, i, (real)entries_a_row + random_scalar() / 4);
        for (int k = 0; k < entries_a_row; k++)
            add_entry(&A, random_below(n), random_scalar());
        add_entry(&A, i, 1);
    }
    return A;
}

static inline system_matrix scaled_by(system_matrix A, real factor)
{
    A.value = test_copy_to(Magma_CPU, A.value, A.entries, sizeof *A.value);
    for (int k = 0; k < A.entries; k++)
        A.value[k] *= factor;
    return A;
}

#endif
