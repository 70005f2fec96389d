/* The host's Fortran BLAS and LAPACK as blasf77_?name and lapackf77_?name. All arguments go by
 * pointer, and strings have no hidden lengths.
 *
 * The names are bound to the Fortran symbols by assembler labels, so this header can stand beside
 * lapack.h or any other that declares those symbols. */
#ifndef MAGMA_LAPACK_H
#define MAGMA_LAPACK_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PUMICE_F77_LABELLED(prefix, name, parameters) prefix##name parameters __asm__(#name "_")
#define PUMICE_F77(prefix, name, parameters) PUMICE_F77_LABELLED(prefix, name, parameters)
#define PUMICE_F77_BY_FIELD(prefix, real_name, complex_name, parameters)                           \
    PUMICE_F77(prefix, PUMICE_BY_FIELD(, real_name, complex_name), parameters)

#define PUMICE_TYPED "fortran_blas.h"
#include "pumice_typed/each_precision.h"

#define PUMICE_TYPED "fortran_lapack.h"
#include "pumice_typed/each_precision.h"

void PUMICE_F77(lapackf77_, dlag2s,
                (const magma_int_t *m, const magma_int_t *n, const double *A,
                 const magma_int_t *lda, float *SA, const magma_int_t *ldsa, magma_int_t *info));
void PUMICE_F77(lapackf77_, slag2d,
                (const magma_int_t *m, const magma_int_t *n, const float *SA,
                 const magma_int_t *ldsa, double *A, const magma_int_t *lda, magma_int_t *info));
void PUMICE_F77(lapackf77_, zlag2c,
                (const magma_int_t *m, const magma_int_t *n, const magmaDoubleComplex *A,
                 const magma_int_t *lda, magmaFloatComplex *SA, const magma_int_t *ldsa,
                 magma_int_t *info));
void PUMICE_F77(lapackf77_, clag2z,
                (const magma_int_t *m, const magma_int_t *n, const magmaFloatComplex *SA,
                 const magma_int_t *ldsa, magmaDoubleComplex *A, const magma_int_t *lda,
                 magma_int_t *info));

#ifdef __cplusplus
}
#endif

#endif
