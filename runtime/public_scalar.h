/* Between the scalars of the public interface and the library's own. */
#ifndef PM_PUBLIC_SCALAR_H
#define PM_PUBLIC_SCALAR_H

#include "runtime/scalar.h"

#include <magma_types.h>
#include <string.h>

#if !PM_COMPLEX
typedef real public_scalar;
#elif PM_DOUBLE
typedef magmaDoubleComplex public_scalar;
#else
typedef magmaFloatComplex public_scalar;
#endif

/* One of four public names that follow no pattern. */
#if !PM_COMPLEX && !PM_DOUBLE
#define PM_PICK(s, d, c, z) s
#elif !PM_COMPLEX
#define PM_PICK(s, d, c, z) d
#elif !PM_DOUBLE
#define PM_PICK(s, d, c, z) c
#else
#define PM_PICK(s, d, c, z) z
#endif

static inline scalar from_public(public_scalar a)
{
    scalar result;
    memcpy(&result, &a, sizeof result);
    return result;
}

static inline public_scalar to_public(scalar a)
{
    public_scalar result;
    memcpy(&result, &a, sizeof result);
    return result;
}

#endif
