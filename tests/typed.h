/* For tests that are compiled for each precision. Independent answers are computed in `exact`. */
#ifndef PUMICE_TESTS_TYPED_H
#define PUMICE_TESTS_TYPED_H

#include "runtime/public_scalar.h"
#include "tests/harness.h"

#include <complex.h>

typedef long double complex exact;
typedef MAGMA(_matrix) matrix;

static const magma_location_t locations[] = {Magma_CPU, Magma_DEV};

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

static inline scalar random_scalar(void)
{
    real re = (real)random_real();
    return make_scalar(re, (real)random_real());
}

static inline scalar *random_scalars(size_t count)
{
    scalar *values = test_memory(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = random_scalar();
    return values;
}

static inline double distance(exact a, exact b)
{
    return (double)cabsl(a - b);
}

#endif
