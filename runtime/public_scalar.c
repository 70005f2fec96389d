/* The public functions of a scalar that are not inline. */
#include "runtime/public_scalar.h"

#include <complex.h>

int MAGMA(_isnan)(public_scalar a)
{
    scalar value = from_public(a);
    return isnan(real_part(value)) || isnan(imag_part(value));
}

int MAGMA(_isinf)(public_scalar a)
{
    scalar value = from_public(a);
    return isinf(real_part(value)) || isinf(imag_part(value));
}

int MAGMA(_isnan_inf)(public_scalar a)
{
    return !is_finite(from_public(a));
}

public_scalar MAGMA(sqrt)(public_scalar a)
{
    return to_public(PM_PICK(sqrtf, sqrt, csqrtf, csqrt)(from_public(a)));
}

public_scalar MAGMA(make_lwork)(magma_int_t lwork)
{
    real size = (real)lwork;
    /* Only a float can have been rounded. */
    if ((double)size < lwork)
        size = nextafterf((float)size, INFINITY);
    return to_public(from_real(size));
}
