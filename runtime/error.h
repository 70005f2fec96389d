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

/* Room for the longest path and a cause. */
enum { PM_MESSAGE_SIZE = 4096 + 512 };

typedef struct {
    magma_int_t code;
    char message[PM_MESSAGE_SIZE];
} pm_failure;

/* A call that recovers from a failure puts back what the program would have seen without it. */
pm_failure pm_last_failure(void);
void pm_restore_failure(const pm_failure *earlier);

#endif
