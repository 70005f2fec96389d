/* MAGMA's sparse interface: matrices, vectors, products and iterative solvers. */
#ifndef MAGMASPARSE_H
#define MAGMASPARSE_H

#include "magma_v2.h"
#include "magmasparse_older_names.h"
#include "magmasparse_types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PUMICE_TYPED "sparse.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_TYPED "magma_files.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_TYPED "solvers.h"
#include "pumice_typed/each_precision.h"

#ifdef __cplusplus
}
#endif

#endif
