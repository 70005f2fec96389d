/* BLAS and auxiliary routines on dense device data. */
#ifndef MAGMABLAS_H
#define MAGMABLAS_H

#include "magma_auxiliary.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PUMICE_TYPED "blas1.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_TYPED "blas2.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_TYPED "blas3.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_TYPED "auxiliary.h"
#include "pumice_typed/each_precision.h"

void magma_iset_pointer(magma_int_t **output_array, magma_int_t *input, magma_int_t lda,
                        magma_int_t row, magma_int_t column, magma_int_t batch_offset,
                        magma_int_t batchCount, magma_queue_t queue);

#define PUMICE_TYPED "batched.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_TYPED "print.h"
#include "pumice_typed/each_precision.h"

#ifdef __cplusplus
}
#endif

#endif
