/* The calling thread's latest failure. */
#ifndef PM_ERROR_H
#define PM_ERROR_H

#include <magma_types.h>

/* Records the message for pumice_last_error() and the code for pumice_take_status(); returns the
 * code. An argument may be pumice_last_error() itself. */
magma_int_t pm_fail(magma_int_t code, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* For parameters that MAGMA's signatures have and Pumice does not need. */
#define PM_UNUSED __attribute__((unused))
#define PM_UNUSED_CALLER                                                                           \
    PM_UNUSED const char *function, PM_UNUSED const char *file, PM_UNUSED int line

#endif
