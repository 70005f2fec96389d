/* Least squares by the exact factors of [dI A; A' -dI]. The lower part of its solution for [r; 0]
 * is inv(A'A + d^2) A'r, so a small d costs nothing that the test of ||A'r|| could see, and A may
 * lack full rank. All of it is on the host. */
#include "solvers/direct/direct.h"
#include "sparse/algebra.h"

#include <stdlib.h>

/* d, beside A's largest entry. */
#define DAMPING 1e-8

typedef struct {
    pm_preconditioner base;
    pm_preconditioner *factors;
    pm_index rows, columns;
    scalar *vector;
    real shrink;
} pseudo_inverse;

/* The augmented matrix is Hermitian, so for the adjoint its two parts trade places. */
static void solve(pm_job *job, const pseudo_inverse *M, const pm_product *product, bool adjoint)
{
    pm_job host = pm_job_at(Magma_CPU, NULL);
    scalar *given = M->vector + (adjoint ? M->rows : 0);
    scalar *found = M->vector + (adjoint ? 0 : M->rows);
    pm_index length = adjoint ? M->rows : M->columns;
    if (!PM(is_wanted)(job, product))
        return;
    pm_download(job, given, product->x, (M->rows + M->columns - length) * sizeof(scalar));
    memset(found, 0, length * sizeof(scalar));
    M->factors->apply(&host, M->factors, &(pm_product){M->vector, M->vector, .stopped = &(int){0}});
    for (pm_index j = 0; j < length; j++)
        found[j] *= M->shrink;
    pm_copy(job, product->y, found, length * sizeof(scalar));
    PM(sum_product)(job, length, product);
}

static void apply(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    solve(job, (const pseudo_inverse *)M, product, false);
}

static void apply_adjoint(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    solve(job, (const pseudo_inverse *)M, product, true);
}

static void destroy(PM_UNUSED pm_job *job, pm_preconditioner *base)
{
    pseudo_inverse *M = (pseudo_inverse *)base;
    pm_job host = pm_job_at(Magma_CPU, NULL);
    pm_destroy_preconditioner(&host, M->factors);
    free(M->vector);
    free(M);
}

static pm_csr augmented(pm_job *host, const pm_csr *A, real shrink)
{
    pm_index order = (pm_index)A->rows + A->columns;
    pm_index entries = 2 * (pm_index)A->entries + order;
    if (entries > INT32_MAX)
        pm_job_fail(host, MAGMA_ERR_INTERNAL_LIMIT, "A has too many entries for a direct solve");
    int *row = pm_allocate(host, entries, sizeof *row);
    int *column = pm_allocate(host, entries, sizeof *column);
    scalar *value = pm_allocate(host, entries, sizeof *value);
    for (int i = 0, at = 0; i < order && !host->status; i++) {
        row[at] = column[at] = i;
        value[at++] = (real)(i < A->rows ? DAMPING : -DAMPING);
        for (int k = i < A->rows ? A->row_start[i] : 0; i < A->rows && k < A->row_start[i + 1];
             k++, at += 2) {
            row[at] = column[at + 1] = i;
            column[at] = row[at + 1] = A->rows + A->column[k];
            value[at] = shrink * A->value[k];
            value[at + 1] = conjugate(value[at]);
        }
    }
    pm_csr K = PM(csr_from_coo)(host, (int)order, (int)order, (int)entries, row, column, value);
    pm_release(host, row);
    pm_release(host, column);
    pm_release(host, value);
    return K;
}

pm_preconditioner *PM(pseudo_inverse)(pm_job *job, const pm_precond_request *request)
{
    pseudo_inverse *M = pm_allocate_host(job, sizeof *M);
    if (!M)
        return NULL;
    pm_csr A = PM(host_copy)(job, &request->A);
    *M = (pseudo_inverse){{apply, apply_adjoint, NULL, destroy, .waits = true},
                          NULL,
                          A.rows,
                          A.columns,
                          pm_allocate_host(job, ((size_t)A.rows + A.columns) * sizeof(scalar)),
                          (real)(1 / fmax(request->facts.largest, REAL_MIN))};
    pm_job host = pm_job_at(Magma_CPU, NULL);
    host.status = job->status;
    pm_precond_request square = {augmented(&host, &A, M->shrink), .options = request->options,
                                 .most_work = request->most_work};
    PM(free_host_copy)(&A);
    M->factors = PM(direct)(&host, &square);
    PM(release_csr)(&host, &square.A);
    job->status = host.status;
    if (!M->factors) {
        destroy(job, &M->base);
        return NULL;
    }
    M->base.bytes = M->factors->bytes;
    return &M->base;
}
