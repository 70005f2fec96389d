#include "cli/command.h"

#include <pumice.h>
#include <stdarg.h>
#include <stdio.h>

bool complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("pumice: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

bool succeeded(int status)
{
    return status == MAGMA_SUCCESS || complain("%s", pumice_last_error());
}
