/* Includes the file PUMICE_TYPED once for each of s, d, c and z. In that file:
 *
 *   PUMICE_T                   is the scalar type, and PUMICE_R its real counterpart
 *   PUMICE_NAME(magma_, axpy)  is magma_saxpy, magma_daxpy, magma_caxpy or magma_zaxpy
 *   PUMICE_PICK(s, d, c, z)    is one of four names that follow no pattern
 *   PUMICE_IS_COMPLEX          is 0 or 1
 *   PUMICE_BY_FIELD(magma_, syr, her)  is PUMICE_NAME with the real or the complex routine
 */

#define PUMICE_BY_FIELD(head, real_tail, complex_tail)                                             \
    PUMICE_PICK(head##s##real_tail, head##d##real_tail, head##c##complex_tail,                     \
                head##z##complex_tail)

#define PUMICE_T float
#define PUMICE_R float
#define PUMICE_NAME(head, tail) head##s##tail
#define PUMICE_PICK(s, d, c, z) s
#define PUMICE_IS_COMPLEX 0
#include PUMICE_TYPED
#include "end_precision.h"

#define PUMICE_T double
#define PUMICE_R double
#define PUMICE_NAME(head, tail) head##d##tail
#define PUMICE_PICK(s, d, c, z) d
#define PUMICE_IS_COMPLEX 0
#include PUMICE_TYPED
#include "end_precision.h"

#define PUMICE_T magmaFloatComplex
#define PUMICE_R float
#define PUMICE_NAME(head, tail) head##c##tail
#define PUMICE_PICK(s, d, c, z) c
#define PUMICE_IS_COMPLEX 1
#include PUMICE_TYPED
#include "end_precision.h"

#define PUMICE_T magmaDoubleComplex
#define PUMICE_R double
#define PUMICE_NAME(head, tail) head##z##tail
#define PUMICE_PICK(s, d, c, z) z
#define PUMICE_IS_COMPLEX 1
#include PUMICE_TYPED
#include "end_precision.h"

#undef PUMICE_TYPED
