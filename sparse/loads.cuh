/* Loads of scalars, for the hand-written product kernels. */
#ifndef PM_LOADS_CUH
#define PM_LOADS_CUH

#include "runtime/scalar.h"
#include "runtime/step.h"

#if PM_COMPLEX && PM_DOUBLE
typedef double2 scalar_bits;
#elif PM_COMPLEX
typedef float2 scalar_bits;
#endif

#if PM_COMPLEX
STEP scalar from_bits(scalar_bits bits)
{
    return scalar(bits.x, bits.y);
}
#else
typedef real scalar_bits;
STEP scalar from_bits(scalar_bits bits)
{
    return bits;
}
#endif

/* For data that is read once, and so must not push the vectors out of the caches. */
STEP scalar load_once(const scalar *at)
{
    return from_bits(__ldcs((const scalar_bits *)at));
}

/* For data that another block of the running kernel wrote. */
STEP scalar load_shared_result(const scalar *at)
{
    return from_bits(__ldcg((const scalar_bits *)at));
}

#endif
