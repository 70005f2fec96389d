/* LAPACK's factorizations, solvers and eigenproblems, on host or device matrices. */
#ifndef MAGMA_DENSE_H
#define MAGMA_DENSE_H

#include "magma_auxiliary.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PUMICE_TYPED "factorizations.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_TYPED "spectra.h"
#include "pumice_typed/each_precision.h"

#ifdef __cplusplus
}
#endif

#endif
