#include "solvers/direct/direct.h"

#include "solvers/direct/lu.h"
#include "sparse/algebra.h"

#include <stdlib.h>

/* A matched matrix's diagonal is about 1. A pivot that is mere rounding would swamp the solution
 * with a null vector, so the diagonal is then shifted. */
#define LEAST_PIVOT (PM_DOUBLE ? 1e-14 : DOUBTFUL_PIVOT)
#define DOUBTFUL_PIVOT 1e-10
#define SHIFT (PM_DOUBLE ? 1e-10 : 1e-6)

typedef struct {
    pm_preconditioner base;
    pm_lu *lu;
    int rows;
    bool is_singular;
    scalar *vector;
    wide *widened;
} direct;

static void solve(pm_job *job, const direct *M, const pm_product *product, bool adjoint)
{
    size_t bytes = M->rows * sizeof(scalar);
    if (!PM(is_wanted)(job, product))
        return;
    pm_download(job, M->vector, product->x, bytes);
    for (int i = 0; i < M->rows; i++)
        M->widened[i] = widen(adjoint ? conjugate(M->vector[i]) : M->vector[i]);
    pm_lu_solve(M->lu, (double *)M->widened, adjoint);
    for (int i = 0; i < M->rows; i++)
        M->vector[i] = narrow(adjoint ? wide_conjugate(M->widened[i]) : M->widened[i]);
    pm_copy(job, product->y, M->vector, bytes);
    PM(sum_product)(job, M->rows, product);
}

static void apply(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    solve(job, (const direct *)M, product, false);
}

static void apply_adjoint(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    solve(job, (const direct *)M, product, true);
}

static void destroy(PM_UNUSED pm_job *job, pm_preconditioner *base)
{
    direct *M = (direct *)base;
    pm_lu_free(M->lu);
    free(M->vector);
    free(M->widened);
    free(M);
}

/* Without its stored zeros, but with a place for each diagonal entry, which leads its row. */
static pm_lu_matrix widened_on_host(pm_job *job, const pm_csr *A)
{
    pm_csr host = PM(host_copy)(job, A);
    size_t room = (size_t)A->entries + A->rows;
    if (room > INT32_MAX)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT, "A has too many entries for a direct solve");
    wide *value = pm_allocate_host(job, room * sizeof *value);
    pm_lu_matrix B = {A->rows, PM_COMPLEX,
                      pm_allocate_host(job, ((size_t)A->rows + 1) * sizeof(int)),
                      pm_allocate_host(job, room * sizeof(int)), (double *)value};
    for (int i = 0, next = 0; i < A->rows && !job->status; B.row_start[++i] = next) {
        B.column[next++] = i;
        for (int k = host.row_start[i]; k < host.row_start[i + 1]; k++) {
            if (is_zero(host.value[k]))
                continue;
            int at = host.column[k] == i ? B.row_start[i] : next++;
            B.column[at] = host.column[k];
            value[at] = widen(host.value[k]);
        }
    }
    PM(free_host_copy)(&host);
    return B;
}

/* A singular system may still be consistent, and the factors of a matrix nearby then solve it as a
 * rule. Returns A's own least pivot. */
static double factor(pm_job *job, direct *M, const pm_lu_matrix *A)
{
    double least = pm_lu_factor(job, M->lu, A);
    if (least > LEAST_PIVOT || job->status)
        return least;
    for (int i = 0; i < A->order; i++)
        ((wide *)A->value)[A->row_start[i]] += SHIFT * (1.5 + sin(i));
    if (!(pm_lu_factor(job, M->lu, A) > 0))
        pm_job_fail(job, MAGMA_ERR_BADPRECOND, "A is singular, and has no LU factors");
    return least;
}

static pm_preconditioner *exact_factors(pm_job *job, const pm_precond_request *request)
{
    const pm_csr *csr = &request->A;
    direct *M = pm_allocate_host(job, sizeof *M);
    if (!M)
        return NULL;
    pm_lu_matrix A = widened_on_host(job, csr);
    M->rows = csr->rows;
    M->vector = pm_allocate_host(job, M->rows * sizeof *M->vector);
    M->widened = pm_allocate_host(job, M->rows * sizeof *M->widened);
    M->lu = pm_lu_analyse(job, &A, request->most_work > 0 ? request->most_work : INFINITY);
    M->is_singular = !(factor(job, M, &A) > DOUBTFUL_PIVOT);
    free(A.row_start);
    free(A.column);
    free(A.value);
    if (job->status) {
        destroy(job, &M->base);
        return NULL;
    }
    M->base = (pm_preconditioner){apply,   apply_adjoint, NULL,
                                  destroy, .waits = true, .bytes = pm_lu_bytes(M->lu)};
    return &M->base;
}

bool PM(has_singular_factors)(const pm_preconditioner *M)
{
    const pm_preconditioner *inner = PM(inner_of_matched)(M);
    return inner && inner->apply == apply && ((const direct *)inner)->is_singular;
}

pm_preconditioner *PM(direct)(pm_job *job, const pm_precond_request *request)
{
    return request->A.rows == request->A.columns ? PM(matched)(job, request, exact_factors)
                                                 : PM(pseudo_inverse)(job, request);
}
