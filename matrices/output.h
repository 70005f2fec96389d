/* A file that takes the place of an earlier one only once it is complete. */
#ifndef PM_OUTPUT_H
#define PM_OUTPUT_H

#include "runtime/error.h"

#include <limits.h>
#include <zlib.h>

typedef struct {
    const char *path;
    gzFile stream;
    int error;                /* the first failure's errno */
    char target[PATH_MAX];    /* where the path's links lead */
    char temporary[PATH_MAX]; /* "" for a pipe or a device, which is written in place */
} pm_output;

/* Compresses if the path ends in .gz. */
magma_int_t pm_open_output(pm_output *output, const char *path);

/* Any thread may call this; a failure is reported by pm_close_output. */
void pm_write_text(pm_output *output, const char *text, size_t length);

magma_int_t pm_close_output(pm_output *output);

#endif
