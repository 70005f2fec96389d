/* KLU and LAPACK read columns, so what they factor is the transpose of the CSR matrix. */
#include "solvers/direct/lu.h"

#include "dense/blas_room.h"

#include <config.h>
#include <float.h>
#include <magma_lapack.h>
#include <magma_v2.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef HAVE_KLU
#include <klu.h>
#endif

/* Blocked dense LU does about this many operations while KLU does one. */
enum { DENSE_PACE = 20 };

struct pm_lu {
    int order;
    bool is_complex;
    size_t bytes;
    double *dense; /* NULL if KLU has the factors */
    int *pivots;
#ifdef HAVE_KLU
    klu_common common;
    klu_symbolic *symbolic;
    klu_numeric *numeric;
#endif
};

typedef struct {
    double bytes, work;
} forecast;

static size_t value_size(const pm_lu *lu)
{
    return (1 + lu->is_complex) * sizeof(double);
}

#ifdef HAVE_KLU
static void check_klu(pm_job *job, const pm_lu *lu)
{
    if (lu->common.status == KLU_OUT_OF_MEMORY)
        pm_job_fail(job, MAGMA_ERR_HOST_ALLOC, "out of host memory for the LU factors");
    else if (lu->common.status < KLU_OK)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT,
                    "the LU factors are too large for KLU, whose status is %d", lu->common.status);
}

static forecast analyse_sparse(pm_job *job, pm_lu *lu, const pm_lu_matrix *A)
{
    klu_defaults(&lu->common);
    /* Each pivot off the diagonal adds fill that was not foreseen. The method makes up for growth.
     */
    lu->common.tol = 1e-6;
    lu->symbolic = klu_analyze(A->order, A->row_start, A->column, &lu->common);
    check_klu(job, lu);
    if (!lu->symbolic)
        return (forecast){0};
    /* KLU allocates this much more than AMD foresees. */
    double entries = lu->common.initmem_amd * (lu->symbolic->lnz + lu->symbolic->unz);
    return (forecast){entries * (double)(value_size(lu) + sizeof(int)), lu->symbolic->est_flops};
}

static double factor_sparse(pm_job *job, pm_lu *lu, const pm_lu_matrix *A)
{
    (lu->is_complex ? klu_z_free_numeric : klu_free_numeric)(&lu->numeric, &lu->common);
    lu->numeric = (lu->is_complex ? klu_z_factor : klu_factor)(A->row_start, A->column, A->value,
                                                               lu->symbolic, &lu->common);
    lu->bytes = lu->common.memusage;
    check_klu(job, lu);
    if (lu->numeric)
        (lu->is_complex ? klu_z_rcond : klu_rcond)(lu->symbolic, lu->numeric, &lu->common);
    return lu->numeric ? lu->common.rcond : 0;
}

static void solve_sparse(pm_lu *lu, double *x, bool transposed)
{
    if (transposed)
        (lu->is_complex ? klu_z_solve : klu_solve)(lu->symbolic, lu->numeric, lu->order, 1, x,
                                                   &lu->common);
    else if (lu->is_complex)
        klu_z_tsolve(lu->symbolic, lu->numeric, lu->order, 1, x, false, &lu->common);
    else
        klu_tsolve(lu->symbolic, lu->numeric, lu->order, 1, x, &lu->common);
}

static void free_sparse(pm_lu *lu)
{
    (lu->is_complex ? klu_z_free_numeric : klu_free_numeric)(&lu->numeric, &lu->common);
    klu_free_symbolic(&lu->symbolic, &lu->common);
}

#define WITHOUT_KLU ""
#else
#define analyse_sparse(job, lu, A) ((forecast){INFINITY, INFINITY})
#define factor_sparse(job, lu, A) 0
#define solve_sparse(lu, x, transposed) ((void)0)
#define free_sparse(lu) ((void)0)
#define WITHOUT_KLU "; they are dense, since this Pumice was built without KLU"
#endif

/* Half of the machine's, or of the process's limit. */
static double usable_memory(void)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    return fmin((double)limit.rlim_cur,
                (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE)) /
           2;
}

pm_lu *pm_lu_analyse(pm_job *job, const pm_lu_matrix *A, double most_work)
{
    pm_lu *lu = pm_allocate_host(job, sizeof *lu);
    if (!lu)
        return NULL;
    lu->order = A->order;
    lu->is_complex = A->is_complex;
    double n = A->order;
    forecast sparse = A->order ? analyse_sparse(job, lu, A) : (forecast){INFINITY, INFINITY};
    forecast dense = {n * n * (double)value_size(lu), 2 * n * n * n / 3 / DENSE_PACE};
    bool is_dense = isinf(sparse.work) || (dense.work < sparse.work &&
                                           dense.bytes <= usable_memory() && pm_has_blas_buffer());
    forecast chosen = is_dense ? dense : sparse;
    if (chosen.bytes > usable_memory())
        pm_job_fail(
            job, MAGMA_ERR_INTERNAL_LIMIT,
            "the LU factors would take %.3g GB, which is over half of the memory" WITHOUT_KLU,
            chosen.bytes / 1e9);
    if (chosen.work * (A->is_complex ? 3 : 1) > most_work)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT,
                    "the LU factors would take too long" WITHOUT_KLU);
    if (is_dense && !job->status) {
        lu->bytes = (size_t)dense.bytes;
        lu->dense = pm_allocate_host(job, lu->bytes);
        lu->pivots = pm_allocate_host(job, A->order * sizeof *lu->pivots);
    }
    if (!job->status)
        return lu;
    pm_lu_free(lu);
    return NULL;
}

static double factor_dense(pm_job *job, pm_lu *lu, const pm_lu_matrix *A)
{
    int n = A->order;
    size_t size = value_size(lu);
    int info = 0;
    memset(lu->dense, 0, lu->bytes);
    for (size_t i = 0; i < (size_t)n; i++)
        for (int k = A->row_start[i]; k < A->row_start[i + 1]; k++)
            memcpy((char *)lu->dense + (i * n + A->column[k]) * size, (char *)A->value + k * size,
                   size);
    int ld = (int)pm_max(n, 1);
    if (lu->is_complex)
        magma_zgetrf(n, n, (magmaDoubleComplex *)lu->dense, ld, lu->pivots, &info);
    else
        magma_dgetrf(n, n, lu->dense, ld, lu->pivots, &info);
    job->status = (int)pm_min(info, 0);
    double least = 1;
    double most = DBL_MIN;
    for (size_t i = 0; i < (size_t)n; i++) {
        const double *pivot = lu->dense + i * (n + 1) * (1 + lu->is_complex);
        double modulus = hypot(pivot[0], lu->is_complex ? pivot[1] : 0);
        least = fmin(least, modulus);
        most = fmax(most, modulus);
    }
    return least / most;
}

double pm_lu_factor(pm_job *job, pm_lu *lu, const pm_lu_matrix *A)
{
    return job->status ? 0 : lu->dense ? factor_dense(job, lu, A) : factor_sparse(job, lu, A);
}

void pm_lu_solve(pm_lu *lu, double *x, bool transposed)
{
    const char *trans = transposed ? "N" : "T";
    const int *n = &lu->order;
    int one = 1;
    int info = 0;
    if (!lu->dense)
        solve_sparse(lu, x, transposed);
    else if (lu->is_complex)
        lapackf77_zgetrs(trans, n, &one, (magmaDoubleComplex *)lu->dense, n, lu->pivots,
                         (magmaDoubleComplex *)x, n, &info);
    else
        lapackf77_dgetrs(trans, n, &one, lu->dense, n, lu->pivots, x, n, &info);
}

size_t pm_lu_bytes(const pm_lu *lu)
{
    return lu->bytes;
}

void pm_lu_free(pm_lu *lu)
{
    if (!lu)
        return;
    free_sparse(lu);
    free(lu->dense);
    free(lu->pivots);
    free(lu);
}
