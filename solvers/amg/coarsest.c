/* The dense inverse of the last level. It is small, so the host computes it. */
#include "dense/blas/level3.h"
#include "dense/lapack/blas_threads.h"
#include "dense/lapack/routines.h"
#include "solvers/amg/hierarchy.h"
#include "sparse/algebra.h"

/* Scaled on both sides so that its entries' rounding errors are about the precision's epsilon. */
typedef struct {
    pm_csr A;
    double *scale;
    pm_view dense;
} small_matrix;

static pm_view new_square(pm_job *host, int n)
{
    return pm_view_of(pm_allocate(host, (size_t)n * n, sizeof(scalar)), n, n, n);
}

/* An unknown that stands for no row gets a 1 on the diagonal. */
static void spread(const small_matrix *m)
{
    int n = m->A.rows;
    scalar *dense = m->dense.data;
    memset(dense, 0, (size_t)n * n * sizeof *dense);
    for (int i = 0; i < n; i++) {
        dense[i * n + i] = m->scale[i] == 0;
        for (int k = m->A.row_start[i]; k < m->A.row_start[i + 1]; k++) {
            int j = m->A.column[k];
            dense[j * n + i] += narrow(widen(m->A.value[k]) * m->scale[i] * m->scale[j]);
        }
    }
}

/* False if the matrix may be singular to rounding. */
static bool invert_by_lu(pm_job *host, pm_view A)
{
    int *pivots = pm_allocate(host, A.rows, sizeof *pivots);
    bool inverted = !PM(getrf)(host, A, pivots) && !host->status && !PM(getri)(host, A, pivots);
    double squares = 0;
    for (int k = 0; inverted && k < A.rows * A.rows; k++)
        squares += abs2(((const scalar *)A.data)[k]);
    pm_release(host, pivots);
    return inverted && sqrt(squares) * NOISE < 0.1;
}

static void invert_by_svd(pm_job *host, pm_view A)
{
    int n = A.rows;
    pm_view U = new_square(host, n);
    pm_view VT = new_square(host, n);
    real *sigma = pm_allocate(host, n, sizeof *sigma);
    if (!host->status && PM(gesvd)(host, A, sigma, U, VT))
        pm_job_fail(host, MAGMA_ERR_BADPRECOND, "multigrid cannot invert its coarsest matrix");
    for (int k = 0; !host->status && k < n * n; k++)
        ((scalar *)U.data)[k] *= sigma[k / n] > NOISE * (1 + 4 * sigma[0]) ? 1 / sigma[k / n] : 0;
    if (!host->status)
        PM(gemm)(host, MagmaConjTrans, MagmaConjTrans, 1, VT, U, 0, A);
    pm_release(host, U.data);
    pm_release(host, VT.data);
    pm_release(host, sigma);
}

static void invert(pm_job *host, const small_matrix *m, scalar *inverse)
{
    int n = m->A.rows;
    scalar *dense = m->dense.data;
    for (int i = 0; i < n; i++)
        m->scale[i] = m->scale[i] > 0 ? 1 / sqrt(m->scale[i]) : 0;
    int threads = pm_begin_one_blas_thread();
    spread(m);
    if (!invert_by_lu(host, m->dense)) {
        spread(m);
        invert_by_svd(host, m->dense);
    }
    pm_end_one_blas_thread(threads);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < dense_stride(n); i++)
            *inverse++ = i < n ? narrow(widen(dense[j * n + i]) * m->scale[i] * m->scale[j]) : 0;
}

void PM(invert_coarsest)(pm_job *job, const pm_csr *A, const double *bulk, scalar *inverse)
{
    if (job->status)
        return;
    int n = A->rows;
    pm_job host = pm_job_at(Magma_CPU, NULL);
    small_matrix m = {PM(host_copy)(job, A), pm_allocate(&host, n, sizeof *bulk),
                      new_square(&host, n)};
    if (!host.status)
        pm_copy(job, m.scale, bulk, n * sizeof *bulk);
    size_t bytes = (size_t)dense_stride(n) * n * sizeof *inverse;
    scalar *padded = pm_allocate(&host, bytes, 1);
    if (!pm_wait(job) && !host.status)
        invert(&host, &m, padded);
    job->status = job->status ? job->status : host.status;
    pm_copy(job, inverse, padded, bytes);
    pm_wait(job);
    PM(free_host_copy)(&m.A);
    pm_release(&host, padded);
    pm_release(&host, m.scale);
    pm_release(&host, m.dense.data);
}
