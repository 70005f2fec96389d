/* Checks of LAPACK-style arguments, made in the order of the arguments:
 *
 *   pm_arguments check = {.call = __func__};
 *   PM_CHECK_SIZE(&check, 1, n);
 *   PM_CHECK_MATRIX(&check, 2, A, lda, n, n);
 *   if (check.info)
 *       return check.info;
 *
 * The first bad one, at position i, sets info to -i and records a message for
 * pumice_last_error(). */
#ifndef PM_DENSE_ARGUMENTS_H
#define PM_DENSE_ARGUMENTS_H

#include "runtime/portable.h"

#include <magma_types.h>

typedef struct {
    const char *call;
    magma_int_t info;
} pm_arguments;

/* Unless `holds`, the message is "call: argument 3, name, is value but must be `rule`". */
void pm_check_that(pm_arguments *check, int position, const char *name, pm_index value, bool holds,
                   const char *rule);
void pm_check_at_least(pm_arguments *check, int position, const char *name, pm_index value,
                       pm_index least);
void pm_check_pointer(pm_arguments *check, int position, const char *name, const void *pointer,
                      bool is_used);

#define PM_CHECK_THAT(check, position, value, holds, rule)                                         \
    pm_check_that(check, position, #value, value, holds, rule)
#define PM_CHECK_AT_LEAST(check, position, value, least)                                           \
    pm_check_at_least(check, position, #value, value, least)
#define PM_CHECK_SIZE(check, position, size) pm_check_at_least(check, position, #size, size, 0)
#define PM_CHECK_LEADING(check, position, ld, rows)                                                \
    pm_check_at_least(check, position, #ld, ld, pm_max(rows, 1))
/* NULL is fine where the call does not use the array. */
#define PM_CHECK_POINTER(check, position, pointer, is_used)                                        \
    pm_check_pointer(check, position, #pointer, pointer, is_used)

/* An array and, in the next position, its leading dimension or increment. */
#define PM_CHECK_MATRIX(check, position, A, ld, rows, columns)                                     \
    (PM_CHECK_POINTER(check, position, A, (rows) > 0 && (columns) > 0),                            \
     PM_CHECK_LEADING(check, (position) + 1, ld, rows))
#define PM_CHECK_VECTOR(check, position, x, increment, length)                                     \
    (PM_CHECK_POINTER(check, position, x, (length) > 0),                                           \
     PM_CHECK_THAT(check, (position) + 1, increment, (increment) != 0, "other than 0"))

void pm_check_trans(pm_arguments *check, int position, magma_trans_t trans);
/* MagmaUpper or MagmaLower; pm_check_part takes MagmaFull too. */
void pm_check_uplo(pm_arguments *check, int position, magma_uplo_t uplo);
void pm_check_part(pm_arguments *check, int position, magma_uplo_t uplo);
void pm_check_diag(pm_arguments *check, int position, magma_diag_t diag);
void pm_check_side(pm_arguments *check, int position, magma_side_t side);

#endif
