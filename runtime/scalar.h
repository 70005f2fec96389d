/* The precision being compiled, chosen by PM_LETTER (s, d, c or z), and its arithmetic.
 *
 * `scalar` is an element and `real` its real counterpart. `wide` is a scalar in double precision,
 * in which sums and the methods' coefficients are kept. CUDA does not mix the types in an
 * expression, nor compare a complex number with a literal, so shared code uses the helpers here. */
#ifndef PM_SCALAR_H
#define PM_SCALAR_H

#include "runtime/portable.h"

#include <float.h>

#define PM_CODE_s 0
#define PM_CODE_d 1
#define PM_CODE_c 2
#define PM_CODE_z 3
#define PM_DOUBLE (PM_JOIN(PM_CODE_, PM_LETTER, ) % 2)
#define PM_COMPLEX (PM_JOIN(PM_CODE_, PM_LETTER, ) / 2)

/* Public names: MAGMA(axpy) is magma_daxpy, and PUMICE(solve) is pumice_dsolve. */
#define MAGMA(name) PM_JOIN(magma_, PM_LETTER, name)
#define PUMICE(name) PM_JOIN(pumice_, PM_LETTER, name)

#if PM_DOUBLE
typedef double real;
#define REAL_EPSILON DBL_EPSILON
#define REAL_MIN DBL_MIN
#define REAL_MAX DBL_MAX
#else
typedef float real;
#define REAL_EPSILON FLT_EPSILON
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#endif

/* The reals in a scalar, and so the sums that a dot product takes. */
#define PM_PARTS (1 + PM_COMPLEX)

#if !PM_COMPLEX
typedef real scalar;
typedef double wide;
STEP wide make_wide(double re, double im)
{
    (void)im;
    return re;
}
STEP scalar make_scalar(real re, real im)
{
    (void)im;
    return re;
}
#define real_part(a) (a)
#define imag_part(a) ((real)0)
#elif defined(__CUDACC__)
#define LIBCUDACXX_ENABLE_SIMPLIFIED_COMPLEX_MULTIPLICATION
#include <cuda/std/complex>
typedef cuda::std::complex<real> scalar;
typedef cuda::std::complex<double> wide;
STEP wide make_wide(double re, double im)
{
    return wide(re, im);
}
STEP scalar make_scalar(real re, real im)
{
    return scalar(re, im);
}
#define real_part(a) ((a).real())
#define imag_part(a) ((a).imag())
#else
#if PM_DOUBLE
typedef double _Complex scalar;
#else
typedef float _Complex scalar;
#endif
typedef double _Complex wide;
STEP wide make_wide(double re, double im)
{
    return __builtin_complex(re, im);
}
STEP scalar make_scalar(real re, real im)
{
    return __builtin_complex(re, im);
}
#define real_part(a) (__real__(a))
#define imag_part(a) (__imag__(a))
#endif

/* CUDA aligns a complex number to its whole size and C to half of that. A struct that both
 * compile must declare its scalar members with these types, or the two layouts differ. */
typedef scalar scalar_field __attribute__((aligned(sizeof(scalar))));
typedef wide wide_field __attribute__((aligned(sizeof(wide))));

STEP wide widen(scalar a)
{
    return make_wide(real_part(a), imag_part(a));
}

STEP scalar narrow(wide a)
{
    return make_scalar((real)real_part(a), (real)imag_part(a));
}

STEP scalar from_real(real a)
{
    return make_scalar(a, 0);
}

STEP scalar conjugate(scalar a)
{
    return make_scalar(real_part(a), -imag_part(a));
}

STEP wide wide_conjugate(wide a)
{
    return make_wide(real_part(a), -imag_part(a));
}

STEP bool is_zero(scalar a)
{
    return real_part(a) == 0 && imag_part(a) == 0;
}

STEP bool is_finite(scalar a)
{
    return isfinite(real_part(a)) && isfinite(imag_part(a));
}

STEP double wide_abs(wide a)
{
    return PM_COMPLEX ? hypot(real_part(a), (double)imag_part(a)) : fabs(real_part(a));
}

/* The larger of the two parts' magnitudes, which cannot overflow. NaN is kept. */
STEP double largest_part(scalar a)
{
    double re = fabs((double)real_part(a));
    return PM_COMPLEX ? pm_larger(re, fabs((double)imag_part(a))) : re;
}

STEP double abs2(scalar a)
{
    double re = real_part(a);
    double im = imag_part(a);
    return PM_COMPLEX ? re * re + im * im : re * re;
}

/* Adds `term` to the PM_PARTS sums from `sum` on; read_sum gives the total back. */
STEP void add_to_sum(double *sum, wide term)
{
    sum[0] += real_part(term);
    if (PM_COMPLEX)
        sum[PM_COMPLEX] += imag_part(term);
}

STEP void add_dot(double *sum, scalar conjugated, scalar plain)
{
    add_to_sum(sum, widen(conjugate(conjugated)) * widen(plain));
}

STEP wide read_sum(const double *sum)
{
    return make_wide(sum[0], sum[PM_COMPLEX]);
}

#endif
