/* A bridge to SuiteSparse's CHOLMOD, releases 5.12 to 7. It is all in this header, so a program
 * that includes it links CHOLMOD and libpumice does not.
 *
 * A cholmod_common here comes from cholmod_start, and what it makes holds doubles. What is passed
 * in may have either index width and any xtype and dtype. */
#ifndef PUMICE_CHOLMOD_H
#define PUMICE_CHOLMOD_H

#include "pumice.h"

#include <cholmod.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/* The functions in this part serve those in pumice_typed/cholmod_bridge.h. */

static inline magma_int_t pumice_cholmod_failure(const cholmod_common *common, const char *task)
{
    char message[128];
    snprintf(message, sizeof message, "CHOLMOD cannot %s (its status is %d)", task,
             common ? common->status : CHOLMOD_INVALID);
    return pumice_record_error(common && common->status == CHOLMOD_OUT_OF_MEMORY
                                   ? MAGMA_ERR_HOST_ALLOC
                                   : MAGMA_ERR_ILLEGAL_VALUE,
                               message);
}

static inline magma_int_t pumice_cholmod_check(int xtype, bool to_complex, size_t rows,
                                               size_t columns, size_t entries)
{
    if (!to_complex && (xtype == CHOLMOD_COMPLEX || xtype == CHOLMOD_ZOMPLEX))
        return pumice_record_error(MAGMA_ERR_NOT_SUPPORTED,
                                   "complex values do not fit a real precision: use c or z");
    if (rows > INT_MAX || columns > INT_MAX || entries > INT_MAX)
        return pumice_record_error(MAGMA_ERR_INTERNAL_LIMIT,
                                   "the matrix has more than 2147483647 rows, columns or entries");
    return MAGMA_SUCCESS;
}

static inline int64_t pumice_cholmod_index(const cholmod_sparse *S, const void *array, int64_t k)
{
    return S->itype == CHOLMOD_LONG ? ((const int64_t *)array)[k] : ((const int *)array)[k];
}

static inline int64_t pumice_cholmod_column_end(const cholmod_sparse *S, int64_t j)
{
    return S->packed ? pumice_cholmod_index(S, S->p, j + 1)
                     : pumice_cholmod_index(S, S->p, j) + pumice_cholmod_index(S, S->nz, j);
}

/* CHOLMOD ignores what is in the other triangle of a symmetric matrix. */
static inline bool pumice_cholmod_counts(int stype, int64_t row, int64_t column)
{
    return stype > 0 ? row <= column : stype == 0 || row >= column;
}

/* The real (0) or the imaginary (1) part of value k. */
static inline double pumice_cholmod_part(int xtype, int dtype, const void *x, const void *z,
                                         size_t k, int part)
{
    if (xtype == CHOLMOD_PATTERN || (xtype == CHOLMOD_REAL && part))
        return !part;
    const void *array = xtype == CHOLMOD_ZOMPLEX && part ? z : x;
    size_t at = xtype == CHOLMOD_COMPLEX ? 2 * k + (size_t)part : k;
    return dtype == CHOLMOD_SINGLE ? ((const float *)array)[at] : ((const double *)array)[at];
}

#define PUMICE_TYPED "cholmod_bridge.h"
#include "pumice_typed/each_precision.h"

#endif
