/* scal, axpy, copy, swap and rot. */
#include "blas1/update.h"

#include "blas1/operands.h"
#include "blas1/update_steps.h"

#include <magmablas.h>

static const struct {
    const char *name;
    const pm_step *unit_step;
    bool writes_x;
} updates[] = {
    [SCAL] = {"scal", &scal_unit, true},
    [AXPY] = {"axpy", &axpy_unit, false},
    [COPY] = {"copy", &copy_unit, false},
    [SWAP] = {"swap", &swap_unit, true},
    [ROT] = {"rot", &rot_unit, true},
#if PM_COMPLEX
    [REAL_SCAL] = {"scal", &real_scal_unit, true},
    [REAL_ROT] = {"rot", &real_rot_unit, true},
#endif
};

static void run_update(pm_job *job, pm_index n, update_state *s)
{
    bool unit = s->x_stride == 1 && s->y_stride == 1;
    /* Where all results go to one element, their order matters. */
    bool in_turn = s->y_stride == 0 || (s->x_stride == 0 && updates[s->kind].writes_x);
    s->run = in_turn ? n : 1;
    pm_run(job, unit ? updates[s->kind].unit_step : &update_strided, in_turn ? 1 : n, s);
}

void PM(copy_vector)(pm_job *job, pm_index n, const scalar *x, pm_index x_stride, scalar *y,
                     pm_index y_stride)
{
    run_update(
        job, n,
        &(update_state){
            .kind = COPY, .x = (scalar *)x, .y = y, .x_stride = x_stride, .y_stride = y_stride});
}

/* `s` has the kind and its coefficients. */
static inline void update(update_state s, magma_int_t n, const public_scalar *x, magma_int_t incx,
                          const public_scalar *y, magma_int_t incy, magma_queue_t queue)
{
    if (n <= 0)
        return;
    pm_job job = pm_job_at(Magma_DEV, queue);
    s.x = first_element(&job, updates[s.kind].name, x, n, incx);
    s.y = first_element(&job, updates[s.kind].name, y, n, incy);
    s.x_stride = incx;
    s.y_stride = incy;
    run_update(&job, n, &s);
}

static void scale(update_kind kind, magma_int_t n, scalar alpha, public_scalar *x, magma_int_t incx,
                  magma_queue_t queue)
{
    if (incx > 0 && alpha != 1)
        update((update_state){.kind = kind, .alpha = alpha}, n, x, incx, x, incx, queue);
}

void MAGMA(scal)(magma_int_t n, public_scalar alpha, public_scalar *dx, magma_int_t incx,
                 magma_queue_t queue)
{
    scale(SCAL, n, from_public(alpha), dx, incx, queue);
}

void MAGMA(axpy)(magma_int_t n, public_scalar alpha, const public_scalar *dx, magma_int_t incx,
                 public_scalar *dy, magma_int_t incy, magma_queue_t queue)
{
    if (!is_zero(from_public(alpha)))
        update((update_state){.kind = AXPY, .alpha = from_public(alpha)}, n, dx, incx, dy, incy,
               queue);
}

void MAGMA(copy)(magma_int_t n, const public_scalar *dx, magma_int_t incx, public_scalar *dy,
                 magma_int_t incy, magma_queue_t queue)
{
    update((update_state){.kind = COPY}, n, dx, incx, dy, incy, queue);
}

void MAGMA(swap)(magma_int_t n, public_scalar *dx, magma_int_t incx, public_scalar *dy,
                 magma_int_t incy, magma_queue_t queue)
{
    update((update_state){.kind = SWAP}, n, dx, incx, dy, incy, queue);
}

void PM_JOIN(magmablas_, PM_LETTER, swap)(magma_int_t n, public_scalar *dx, magma_int_t incx,
                                          public_scalar *dy, magma_int_t incy, magma_queue_t queue)
{
    MAGMA(swap)(n, dx, incx, dy, incy, queue);
}

void MAGMA(rot)(magma_int_t n, public_scalar *dx, magma_int_t incx, public_scalar *dy,
                magma_int_t incy, real c, public_scalar s, magma_queue_t queue)
{
    update((update_state){.kind = ROT, .alpha = from_public(s), .cosine = c}, n, dx, incx, dy, incy,
           queue);
}

#if PM_COMPLEX
void PM_PICK(, , magma_csscal, magma_zdscal)(magma_int_t n, real alpha, public_scalar *dx,
                                             magma_int_t incx, magma_queue_t queue)
{
    scale(REAL_SCAL, n, alpha, dx, incx, queue);
}

void PM_PICK(, , magma_csrot, magma_zdrot)(magma_int_t n, public_scalar *dx, magma_int_t incx,
                                           public_scalar *dy, magma_int_t incy, real c, real s,
                                           magma_queue_t queue)
{
    update((update_state){.kind = REAL_ROT, .alpha = s, .cosine = c}, n, dx, incx, dy, incy, queue);
}
#endif
