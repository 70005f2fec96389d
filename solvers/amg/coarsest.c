/* The dense inverse of the last level. */
#include "dense/blas/level3.h"
#include "dense/blas_room.h"
#include "dense/lapack/blas_threads.h"
#include "dense/lapack/routines.h"
#include "dense/sweep.h"
#include "solvers/amg/coarsest_steps.h"
#include "solvers/amg/hierarchy.h"

static size_t bytes_of_square(int order)
{
    return (size_t)order * order * sizeof(scalar);
}

static void spread(pm_job *job, const densifying *s)
{
    pm_fill_bytes(job, s->square, 0, bytes_of_square(s->order));
    pm_run(job, &spread_rows, s->order, s);
}

/* Returns the norm that it had. */
static double unscale(pm_job *job, const densifying *s)
{
    double squares = 0;
    pm_reduce(job, &unscale_inverse, (pm_index)s->order * s->order, s, &squares);
    return sqrt(squares);
}

static pm_view new_square(pm_job *host, int n)
{
    return pm_view_of(pm_allocate(host, 1, bytes_of_square(n)), n, n, n);
}

static void invert_by_svd(pm_job *host, pm_view A)
{
    int n = A.rows;
    pm_view U = new_square(host, n);
    pm_view VT = new_square(host, n);
    real *sigma = pm_allocate(host, n, sizeof *sigma);
    pm_need_blas_buffer(host);
    int threads = pm_begin_one_blas_thread();
    if (!host->status && PM(gesvd)(host, A, sigma, U, VT))
        pm_job_fail(host, MAGMA_ERR_BADPRECOND, "multigrid cannot invert its coarsest matrix");
    for (int k = 0; !host->status && k < n * n; k++)
        ((scalar *)U.data)[k] *= sigma[k / n] > NOISE * (1 + 4 * sigma[0]) ? 1 / sigma[k / n] : 0;
    if (!host->status)
        PM(gemm)(host, MagmaConjTrans, MagmaConjTrans, 1, VT, U, 0, A);
    pm_end_one_blas_thread(threads);
    pm_release(host, U.data);
    pm_release(host, VT.data);
    pm_release(host, sigma);
}

/* It is small, so the host computes it. That LAPACK sees the transpose changes nothing. */
static void pseudo_invert(pm_job *job, const densifying *s)
{
    pm_job host = pm_job_at(Magma_CPU, NULL);
    pm_view square = new_square(&host, s->order);
    spread(job, s);
    if (!host.status)
        pm_download(job, square.data, s->square, bytes_of_square(s->order));
    if (!job->status && !host.status)
        invert_by_svd(&host, pm_view_of(square.data, s->A.rows, s->A.rows, s->order));
    job->status = job->status ? job->status : host.status;
    pm_copy(job, s->square, square.data, bytes_of_square(s->order));
    unscale(job, s);
    pm_release(&host, square.data);
}

bool PM(invert_coarsest)(pm_job *job, const pm_csr *A, const double *bulk, scalar *inverse)
{
    int order = dense_stride(A->rows);
    densifying s = {*A, bulk, pm_allocate(job, order, sizeof(double)), inverse, order};
    pm_run(job, &find_dense_scales, order, &s);
    spread(job, &s);
    PM(invert_by_sweeps)(job, inverse, order, NOISE);
    bool is_regular = unscale(job, &s) * NOISE < 0.1;
    if (!is_regular && A->rows <= FEW_DENSE_ROWS)
        pseudo_invert(job, &s);
    pm_release(job, s.scale);
    return is_regular || A->rows <= FEW_DENSE_ROWS;
}
