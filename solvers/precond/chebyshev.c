/* M = p(inv(D) A) inv(D), where 1 - t p(t) is the Chebyshev polynomial for the upper part of the
 * spectrum (Saad, Iterative Methods for Sparse Linear Systems, section 12.3).
 *
 * p is positive on the whole real axis up to the interval's end, which is a proven bound. So M is
 * definite for any Hermitian A, as long as the diagonal D has one sign. */
#include "solvers/precond/chebyshev.h"
#include "sparse/distributed/given.h"

#include "solvers/precond/chebyshev_steps.h"
#include "solvers/precond/scaling.h"

#include <stdlib.h>

enum { USUAL_DEGREE = 3, WORK_VECTORS = 3 };

typedef struct {
    pm_preconditioner base;
    const pm_operator *A;
    pm_operator *adjoint;
    int rows, degree;
    double lower, upper;
    scalar *factors, *work;
} chebyshev;

static void iterate(pm_job *job, const chebyshev *M, bool adjoint, const pm_product *p)
{
    const pm_operator *A = adjoint ? M->adjoint : M->A;
    pm_index stride = pm_padded_length(M->rows);
    scalar *iterates[] = {M->work, M->work + stride};
    scalar *product = M->work + 2 * stride;
    double centre = (M->upper + M->lower) / 2;
    double radius = (M->upper - M->lower) / 2;
    double rho = radius / centre;
    chebyshev_state s = {p->stopped,
                         p->x,
                         M->factors,
                         .product = product,
                         .next = iterates[0],
                         .weight = (real)(1 / centre),
                         .twist = adjoint ? -1 : 1};
    pm_run(job, &first_iterate, M->rows, &s);
    for (int k = 1; k <= M->degree; k++) {
        double next_rho = 1 / (2 * centre / radius - rho);
        s.z = s.next;
        s.earlier = k > 1 ? iterates[k % 2] : s.z;
        s.kept = k > 1;
        s.next = k < M->degree ? iterates[k % 2] : p->y;
        s.momentum = (real)(next_rho * rho);
        s.weight = (real)(2 * next_rho / radius);
        A->multiply(job, A, &(pm_product){s.z, product, .stopped = p->stopped});
        pm_run(job, &next_iterate, M->rows, &s);
        rho = next_rho;
    }
    PM(sum_product)(job, M->rows, p);
}

static void apply(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    iterate(job, (const chebyshev *)M, false, product);
}

static void apply_adjoint(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    iterate(job, (const chebyshev *)M, true, product);
}

static void destroy(pm_job *job, pm_preconditioner *base)
{
    chebyshev *M = (chebyshev *)base;
    pm_destroy_operator(job, M->adjoint);
    pm_release(job, M->factors);
    pm_release(job, M->work);
    free(M);
}

static void choose_interval(pm_job *job, chebyshev *M, const pm_precond_request *request)
{
    const pm_border *border = request->border;
    scalar *ghosts = border ? pm_fetch_ghosts(job, border->halo, M->factors, sizeof *ghosts) : NULL;
    scaled_matrix s = {request->A, M->factors, pm_entries_of(border), ghosts};
    double total[BOUND_RESULTS];
    pm_reduce(job, &bound_spectrum, M->rows, &s, total);
    pm_release(job, ghosts);
    if (request->hermitian && total[NEGATIVE_FACTORS] > 0 &&
        total[NEGATIVE_FACTORS] < pm_total(job, M->rows))
        pm_run(job, &drop_signs, M->rows, &s);
    /* Without the margin, p of odd degree would be smallest at an eigenvalue that meets the bound.
     */
    M->upper = 1.02 * fmax(fmin(total[ROW_BOUND], total[BALANCED_BOUND]), 1);
    M->lower = M->upper / (2 * (M->degree + 1.0) * (M->degree + 1.0));
    if (!(M->upper <= REAL_MAX))
        pm_job_fail(job, MAGMA_ERR_BADPRECOND,
                    "Chebyshev divides the rows by their diagonal entries, and one overflows");
}

pm_preconditioner *PM(chebyshev)(pm_job *job, const pm_precond_request *request)
{
    int sweeps = pm_checked_count(job, request->options->sweeps, "sweeps");
    if (sweeps < 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "sweeps is %d, but must not be negative", sweeps);
    chebyshev *M = pm_allocate_host(job, sizeof *M);
    if (!M)
        return NULL;
    M->A = request->packed;
    M->rows = request->A.rows;
    M->degree = sweeps ? sweeps : USUAL_DEGREE;
    M->factors = pm_allocate(job, M->rows, sizeof(scalar));
    M->work = pm_allocate(job, WORK_VECTORS * pm_padded_length(M->rows), sizeof(scalar));
    pm_ranks *ranks = pm_leave_ranks(job);
    PM(invert_diagonal)(job, &request->A, &request->facts, M->factors);
    job->ranks = ranks;
    choose_interval(job, M, request);
    M->adjoint =
        request->adjoint ? PM(pack_shared_adjoint)(job, &request->A, request->border) : NULL;
    size_t bytes =
        (WORK_VECTORS + 1) * sizeof(scalar) * M->rows + (M->adjoint ? M->adjoint->bytes : 0);
    M->base = (pm_preconditioner){apply, M->adjoint ? apply_adjoint : NULL, NULL, destroy,
                                  .bytes = bytes};
    if (!job->status)
        return &M->base;
    destroy(job, &M->base);
    return NULL;
}
