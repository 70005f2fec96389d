/* MAGMA's sparse structures: magma_?_matrix, magma_?_solver_par, magma_?_preconditioner and
 * magma_?opts. */
#ifndef MAGMASPARSE_TYPES_H
#define MAGMASPARSE_TYPES_H

#include "magma_types.h"

#define PUMICE_MATRIX PUMICE_NAME(magma_, _matrix)
#define PUMICE_SOLVER_PAR PUMICE_NAME(magma_, _solver_par)
#define PUMICE_PRECONDITIONER PUMICE_NAME(magma_, _preconditioner)
#define PUMICE_OPTS PUMICE_NAME(magma_, opts)

#define PUMICE_TYPED "sparse_types.h"
#include "pumice_typed/each_precision.h"

#endif
