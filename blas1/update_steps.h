/* The BLAS 1 routines that change vectors. */
#ifndef PM_UPDATE_STEPS_H
#define PM_UPDATE_STEPS_H

#include "runtime/scalar.h"
#include "runtime/step.h"

typedef enum { SCAL, REAL_SCAL, AXPY, COPY, SWAP, ROT, REAL_ROT } update_kind;

typedef struct {
    scalar_field alpha; /* a rotation's sine */
    real cosine;
    update_kind kind;
    scalar *x, *y; /* the same, where there is one vector */
    pm_index x_stride, y_stride;
    pm_index run; /* the elements that each row of the strided step takes in turn */
} update_state;

STEP void rotate_pair(real cosine, scalar x_term, scalar y_term, scalar *x, scalar *y)
{
    scalar new_x = cosine * *x + x_term;
    scalar new_y = cosine * *y - y_term;
    *y = new_y;
    *x = new_x;
}

/* GCC vectorises moves of a complex number's parts, but not of the whole. */
STEP void move_scalar(const scalar *from, scalar *to)
{
#ifdef __CUDACC__
    *to = *from;
#else
    for (int part = 0; part < PM_PARTS; part++)
        ((real *)to)[part] = ((const real *)from)[part];
#endif
}

STEP void swap_scalars(scalar *x, scalar *y)
{
    scalar old_x, old_y;
    move_scalar(x, &old_x);
    move_scalar(y, &old_y);
    move_scalar(&old_y, x);
    move_scalar(&old_x, y);
}

STEP void update_pair(update_kind kind, const update_state *s, scalar *x, scalar *y)
{
    scalar alpha = s->alpha;
    switch (kind) {
    case SCAL:
        *x = alpha * *x;
        break;
    case REAL_SCAL:
        *x = real_part(alpha) * *x;
        break;
    case AXPY:
        *y = *y + alpha * *x;
        break;
    case COPY:
        move_scalar(x, y);
        break;
    case SWAP:
        swap_scalars(x, y);
        break;
    case ROT:
        rotate_pair(s->cosine, alpha * *y, conjugate(alpha) * *x, x, y);
        break;
    case REAL_ROT:
        rotate_pair(s->cosine, real_part(alpha) * *y, real_part(alpha) * *x, x, y);
        break;
    }
}

STEP void update_strided_row(const update_state *s, pm_index i)
{
    for (pm_index k = i * s->run; k < (i + 1) * s->run; k++)
        update_pair(s->kind, s, s->x + k * s->x_stride, s->y + k * s->y_stride);
}
PM_MAP(update_strided, update_state, PM_PLAIN, pm_always);

STEP void scal_unit_row(const update_state *s, pm_index i)
{
    update_pair(SCAL, s, s->x + i, s->y + i);
}
PM_MAP(scal_unit, update_state, PM_SIMD, pm_always);

STEP void axpy_unit_row(const update_state *s, pm_index i)
{
    update_pair(AXPY, s, s->x + i, s->y + i);
}
PM_MAP(axpy_unit, update_state, PM_SIMD, pm_always);

STEP void copy_unit_row(const update_state *s, pm_index i)
{
    update_pair(COPY, s, s->x + i, s->y + i);
}
PM_MAP(copy_unit, update_state, PM_SIMD, pm_always);

STEP void swap_unit_row(const update_state *s, pm_index i)
{
    update_pair(SWAP, s, s->x + i, s->y + i);
}
PM_MAP(swap_unit, update_state, PM_SIMD, pm_always);

STEP void rot_unit_row(const update_state *s, pm_index i)
{
    update_pair(ROT, s, s->x + i, s->y + i);
}
PM_MAP(rot_unit, update_state, PM_SIMD, pm_always);

#if PM_COMPLEX
STEP void real_scal_unit_row(const update_state *s, pm_index i)
{
    update_pair(REAL_SCAL, s, s->x + i, s->y + i);
}
PM_MAP(real_scal_unit, update_state, PM_SIMD, pm_always);

STEP void real_rot_unit_row(const update_state *s, pm_index i)
{
    update_pair(REAL_ROT, s, s->x + i, s->y + i);
}
PM_MAP(real_rot_unit, update_state, PM_SIMD, pm_always);
#endif

#endif
