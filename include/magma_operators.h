/* C++ operators on the complex types, and real, imag, conj, fabs and abs1 for all four scalars.
 * They work in CUDA kernels too. In C this header adds nothing. */
#ifndef MAGMA_OPERATORS_H
#define MAGMA_OPERATORS_H

#include "magma_types.h"

#ifdef __cplusplus
#define PUMICE_TYPED "operators.h"
#include "pumice_typed/each_precision.h"
#endif

#endif
