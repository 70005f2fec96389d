#include "runtime/error.h"

#include <pumice.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local pm_failure last;

magma_int_t pm_fail(magma_int_t code, const char *format, ...)
{
    char message[PM_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last.message, message, strlen(message) + 1);
    last.code = code;
    return code;
}

pm_failure pm_last_failure(void)
{
    return last;
}

void pm_restore_failure(const pm_failure *earlier)
{
    last = *earlier;
}

const char *pumice_last_error(void)
{
    return last.message;
}

magma_int_t pumice_take_status(void)
{
    magma_int_t code = last.code;
    last.code = MAGMA_SUCCESS;
    return code;
}

static const struct {
    magma_int_t code;
    const char *text;
} descriptions[] = {
    {MAGMA_SUCCESS, "success"},
    {MAGMA_ERR, "unspecified error"},
    {MAGMA_ERR_NOT_INITIALIZED, "the library is not initialised"},
    {MAGMA_ERR_REINITIALIZED, "the library is already initialised"},
    {MAGMA_ERR_NOT_SUPPORTED, "not supported"},
    {MAGMA_ERR_ILLEGAL_VALUE, "illegal value"},
    {MAGMA_ERR_NOT_FOUND, "not found"},
    {MAGMA_ERR_ALLOCATION, "allocation failed"},
    {MAGMA_ERR_INTERNAL_LIMIT, "past a limit of the library"},
    {MAGMA_ERR_UNALLOCATED, "not allocated"},
    {MAGMA_ERR_FILESYSTEM, "file system error"},
    {MAGMA_ERR_UNEXPECTED, "unexpected error"},
    {MAGMA_ERR_SEQUENCE_FLUSHED, "sequence flushed"},
    {MAGMA_ERR_HOST_ALLOC, "out of host memory"},
    {MAGMA_ERR_DEVICE_ALLOC, "out of device memory"},
    {MAGMA_ERR_CUDASTREAM, "CUDA stream error"},
    {MAGMA_ERR_INVALID_PTR, "invalid pointer, or operands in different locations"},
    {MAGMA_ERR_UNKNOWN, "unknown error"},
    {MAGMA_ERR_NOT_IMPLEMENTED, "not implemented"},
    {MAGMA_ERR_NAN, "a value is NaN or infinite"},
    {MAGMA_SLOW_CONVERGENCE, "the residual fell, but not to the tolerance"},
    {MAGMA_DIVERGENCE, "the residual did not fall"},
    {MAGMA_NONSPD, "the matrix is not positive definite"},
    {MAGMA_ERR_BADPRECOND, "the preconditioner does not exist for this matrix"},
    {MAGMA_NOTCONVERGED, "stopped before convergence"},
};

const char *magma_strerror(magma_int_t code)
{
    for (size_t i = 0; i < sizeof descriptions / sizeof *descriptions; i++)
        if (descriptions[i].code == code)
            return descriptions[i].text;
    if (code > 0)
        return "numerical failure, with a meaning that depends on the routine";
    if (code > MAGMA_ERR)
        return "illegal argument";
    if (code <= MAGMA_ERR_CUSPARSE && code >= MAGMA_ERR_CUSPARSE_ZERO_PIVOT)
        return "cuSPARSE error";
    return "unknown error code";
}

void magma_xerbla(const char *name, magma_int_t argument)
{
    if (argument > 0 && argument < -MAGMA_ERR)
        fprintf(stderr, "%s: argument %d is illegal\n", name, argument);
    else
        fprintf(stderr, "%s: %s (%d)\n", name, magma_strerror(-argument), -argument);
}
