/* MAGMA's basic types. */
#ifndef MAGMA_TYPES_H
#define MAGMA_TYPES_H

#include "magma_constants.h"
#include "pumice_config.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(MAGMA_ILP64) || defined(MKL_ILP64)
#error "Pumice's magma_int_t is int: compile without MAGMA_ILP64 and MKL_ILP64"
#endif

/* The release of MAGMA whose interface this is. */
#define MAGMA_VERSION_MAJOR 2
#define MAGMA_VERSION_MINOR 9
#define MAGMA_VERSION_MICRO 0
#define MAGMA_VERSION_STAGE "pumice"

#define MagmaMaxGPUs 8

/* MAGMA programs count on CUDA's headers coming along, but Pumice does not need them. */
#if defined(MAGMA_HAVE_CUDA) && !defined(PUMICE_NO_CUDA_HEADERS) && defined(__has_include)
#if __has_include(<cuda_runtime.h>) && __has_include(<cublas_v2.h>) && __has_include(<cusparse.h>)
#define PUMICE_CUDA_HEADERS 1
#endif
#endif

#ifdef PUMICE_CUDA_HEADERS
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cusparse.h>
typedef cuFloatComplex magmaFloatComplex;
typedef cuDoubleComplex magmaDoubleComplex;
#else
typedef struct __attribute__((aligned(8))) {
    float x, y;
} magmaFloatComplex;
typedef struct __attribute__((aligned(16))) {
    double x, y;
} magmaDoubleComplex;
#endif

typedef int magma_int_t;
typedef int magma_index_t;
typedef unsigned int magma_uindex_t;
typedef double real_Double_t;
typedef magma_int_t magma_device_t;
typedef struct magma_queue *magma_queue_t;
typedef struct CUevent_st *magma_event_t;

typedef void *magma_ptr;
typedef magma_int_t *magmaInt_ptr;
typedef magma_index_t *magmaIndex_ptr;
typedef magma_uindex_t *magmaUIndex_ptr;
typedef float *magmaFloat_ptr;
typedef double *magmaDouble_ptr;
typedef magmaFloatComplex *magmaFloatComplex_ptr;
typedef magmaDoubleComplex *magmaDoubleComplex_ptr;

typedef const void *magma_const_ptr;
typedef const magma_int_t *magmaInt_const_ptr;
typedef const magma_index_t *magmaIndex_const_ptr;
typedef const magma_uindex_t *magmaUIndex_const_ptr;
typedef const float *magmaFloat_const_ptr;
typedef const double *magmaDouble_const_ptr;
typedef const magmaFloatComplex *magmaFloatComplex_const_ptr;
typedef const magmaDoubleComplex *magmaDoubleComplex_const_ptr;

/* Programs count on these coming along. */
#include "magma_letters.h"
#include "magma_scalars.h"

#endif
