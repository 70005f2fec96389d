/* nrm2, asum, dot, iamax and iamin. */
#include "blas1/norm.h"
#include "blas1/operands.h"
#include "blas1/reduce_steps.h"

#include <magmablas.h>

real PM_PICK(magma_snrm2, magma_dnrm2, magma_scnrm2,
             magma_dznrm2)(magma_int_t n, const public_scalar *dx, magma_int_t incx,
                           magma_queue_t queue)
{
    if (n <= 0)
        return 0;
    pm_job job = pm_job_at(Magma_DEV, queue);
    double norm = PM(norm)(&job, n, first_element(&job, "nrm2", dx, n, incx), incx);
    return job.status ? NAN : (real)norm;
}

real PM_PICK(magma_sasum, magma_dasum, magma_scasum,
             magma_dzasum)(magma_int_t n, const public_scalar *dx, magma_int_t incx,
                           magma_queue_t queue)
{
    if (n <= 0 || incx <= 0)
        return 0;
    pm_job job = pm_job_at(Magma_DEV, queue);
    magnitude_state s = {.x = first_element(&job, "asum", dx, n, incx), .stride = incx};
    double total;
    pm_reduce(&job, incx == 1 ? &asum_unit : &asum_strided, n, &s, &total);
    return job.status ? NAN : (real)total;
}

/* `sign` is that of x's imaginary parts. */
static public_scalar dot(double sign, magma_int_t n, const public_scalar *x, magma_int_t incx,
                         const public_scalar *y, magma_int_t incy, magma_queue_t queue)
{
    if (n <= 0)
        return to_public(0);
    pm_job job = pm_job_at(Magma_DEV, queue);
    dot_parts_state s = {.x_stride = incx, .y_stride = incy};
    s.x = first_element(&job, "dot", x, n, incx);
    s.y = first_element(&job, "dot", y, n, incy);
    double part[4] = {0};
    pm_reduce(&job, incx == 1 && incy == 1 ? &dot_parts_unit : &dot_parts_strided, n, &s, part);
    if (job.status)
        return to_public(make_scalar(NAN, NAN));
    return to_public(narrow(make_wide(part[0] - sign * part[1], part[2] + sign * part[3])));
}

public_scalar PM_PICK(magma_sdot, magma_ddot, magma_cdotu,
                      magma_zdotu)(magma_int_t n, const public_scalar *dx, magma_int_t incx,
                                   const public_scalar *dy, magma_int_t incy, magma_queue_t queue)
{
    return dot(1, n, dx, incx, dy, incy, queue);
}

#if PM_COMPLEX
public_scalar MAGMA(dotc)(magma_int_t n, const public_scalar *dx, magma_int_t incx,
                          const public_scalar *dy, magma_int_t incy, magma_queue_t queue)
{
    return dot(-1, n, dx, incx, dy, incy, queue);
}
#endif

/* One pass finds the extreme, and another its first position. */
static magma_int_t find_extreme(bool smallest, magma_int_t n, const public_scalar *x,
                                magma_int_t incx, magma_queue_t queue)
{
    if (n <= 0 || incx <= 0)
        return 0;
    pm_job job = pm_job_at(Magma_DEV, queue);
    magnitude_state s = {.stride = incx, .n = n, .smallest = smallest};
    s.x = first_element(&job, smallest ? "iamin" : "iamax", x, n, incx);
    double best;
    pm_reduce(&job, incx == 1 ? &best_rank_unit : &best_rank_strided, n, &s, &best);
    s.best = best;
    double from_end;
    pm_reduce(&job, incx == 1 ? &first_best_unit : &first_best_strided, n, &s, &from_end);
    return job.status ? 0 : n - (magma_int_t)from_end + 1;
}

magma_int_t PM_JOIN(magma_i, PM_LETTER, amax)(magma_int_t n, const public_scalar *dx,
                                              magma_int_t incx, magma_queue_t queue)
{
    return find_extreme(false, n, dx, incx, queue);
}

magma_int_t PM_JOIN(magma_i, PM_LETTER, amin)(magma_int_t n, const public_scalar *dx,
                                              magma_int_t incx, magma_queue_t queue)
{
    return find_extreme(true, n, dx, incx, queue);
}
