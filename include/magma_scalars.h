/* Scalars in each precision, and integer rounding. The macros work in CUDA kernels too. */
#ifndef MAGMA_SCALARS_H
#define MAGMA_SCALARS_H

#include "magma_types.h"

#ifdef __CUDACC__
#define PUMICE_INLINE static inline __host__ __device__
#else
#define PUMICE_INLINE static inline
#endif

#ifdef __cplusplus
// NOLINTNEXTLINE(bugprone-macro-parentheses): T is a type
#define PUMICE_PAIR(T, R, r, i) (T{static_cast<R>(r), static_cast<R>(i)})
extern "C" {
#else
#define PUMICE_PAIR(T, R, r, i) ((T){(R)(r), (R)(i)})
#endif

#define PUMICE_TYPED "scalars.h"
#include "pumice_typed/each_precision.h"

/* For x >= 0 and y > 0. */
PUMICE_INLINE magma_int_t magma_ceildiv(magma_int_t x, magma_int_t y)
{
    return x / y + (x % y > 0);
}

PUMICE_INLINE magma_int_t magma_roundup(magma_int_t x, magma_int_t y)
{
    return magma_ceildiv(x, y) * y;
}

#ifdef __cplusplus
}
#endif

#define MAGMA_S_MAKE(r, i) ((float)(r))
#define MAGMA_S_REAL(a) (a)
#define MAGMA_S_IMAG(a) (0.0F)
#define MAGMA_S_ADD(a, b) ((a) + (b))
#define MAGMA_S_SUB(a, b) ((a) - (b))
#define MAGMA_S_MUL(a, b) ((a) * (b))
#define MAGMA_S_DIV(a, b) ((a) / (b))
#define MAGMA_S_EQUAL(a, b) ((a) == (b))
#define MAGMA_S_NEGATE(a) (-(a))
#define MAGMA_S_CONJ(a) (a)
#define MAGMA_S_ABS(a) fabsf(a)
#define MAGMA_S_ABS1(a) fabsf(a)
#define MAGMA_S_ZERO MAGMA_S_MAKE(0, 0)
#define MAGMA_S_ONE MAGMA_S_MAKE(1, 0)
#define MAGMA_S_HALF MAGMA_S_MAKE(0.5, 0)
#define MAGMA_S_NEG_ONE MAGMA_S_MAKE(-1, 0)
#define MAGMA_S_NEG_HALF MAGMA_S_MAKE(-0.5, 0)

#define MAGMA_D_MAKE(r, i) ((double)(r))
#define MAGMA_D_REAL(a) (a)
#define MAGMA_D_IMAG(a) (0.0)
#define MAGMA_D_ADD(a, b) ((a) + (b))
#define MAGMA_D_SUB(a, b) ((a) - (b))
#define MAGMA_D_MUL(a, b) ((a) * (b))
#define MAGMA_D_DIV(a, b) ((a) / (b))
#define MAGMA_D_EQUAL(a, b) ((a) == (b))
#define MAGMA_D_NEGATE(a) (-(a))
#define MAGMA_D_CONJ(a) (a)
#define MAGMA_D_ABS(a) fabs(a)
#define MAGMA_D_ABS1(a) fabs(a)
#define MAGMA_D_ZERO MAGMA_D_MAKE(0, 0)
#define MAGMA_D_ONE MAGMA_D_MAKE(1, 0)
#define MAGMA_D_HALF MAGMA_D_MAKE(0.5, 0)
#define MAGMA_D_NEG_ONE MAGMA_D_MAKE(-1, 0)
#define MAGMA_D_NEG_HALF MAGMA_D_MAKE(-0.5, 0)

#define MAGMA_C_MAKE(r, i) PUMICE_PAIR(magmaFloatComplex, float, r, i)
#define MAGMA_C_REAL(a) ((a).x)
#define MAGMA_C_IMAG(a) ((a).y)
#define MAGMA_C_ADD(a, b) pumice_c_add(a, b)
#define MAGMA_C_SUB(a, b) pumice_c_sub(a, b)
#define MAGMA_C_MUL(a, b) pumice_c_mul(a, b)
#define MAGMA_C_DIV(a, b) pumice_c_div(a, b)
#define MAGMA_C_EQUAL(a, b) pumice_c_equal(a, b)
#define MAGMA_C_NEGATE(a) pumice_c_negate(a)
#define MAGMA_C_CONJ(a) pumice_c_conj(a)
#define MAGMA_C_ABS(a) magma_cabsf(a)
#define MAGMA_C_ABS1(a) pumice_c_abs1(a)
#define MAGMA_C_ZERO MAGMA_C_MAKE(0, 0)
#define MAGMA_C_ONE MAGMA_C_MAKE(1, 0)
#define MAGMA_C_HALF MAGMA_C_MAKE(0.5, 0)
#define MAGMA_C_NEG_ONE MAGMA_C_MAKE(-1, 0)
#define MAGMA_C_NEG_HALF MAGMA_C_MAKE(-0.5, 0)

#define MAGMA_Z_MAKE(r, i) PUMICE_PAIR(magmaDoubleComplex, double, r, i)
#define MAGMA_Z_REAL(a) ((a).x)
#define MAGMA_Z_IMAG(a) ((a).y)
#define MAGMA_Z_ADD(a, b) pumice_z_add(a, b)
#define MAGMA_Z_SUB(a, b) pumice_z_sub(a, b)
#define MAGMA_Z_MUL(a, b) pumice_z_mul(a, b)
#define MAGMA_Z_DIV(a, b) pumice_z_div(a, b)
#define MAGMA_Z_EQUAL(a, b) pumice_z_equal(a, b)
#define MAGMA_Z_NEGATE(a) pumice_z_negate(a)
#define MAGMA_Z_CONJ(a) pumice_z_conj(a)
#define MAGMA_Z_ABS(a) magma_cabs(a)
#define MAGMA_Z_ABS1(a) pumice_z_abs1(a)
#define MAGMA_Z_ZERO MAGMA_Z_MAKE(0, 0)
#define MAGMA_Z_ONE MAGMA_Z_MAKE(1, 0)
#define MAGMA_Z_HALF MAGMA_Z_MAKE(0.5, 0)
#define MAGMA_Z_NEG_ONE MAGMA_Z_MAKE(-1, 0)
#define MAGMA_Z_NEG_HALF MAGMA_Z_MAKE(-0.5, 0)

#endif
