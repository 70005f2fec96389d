/* A file's entries, in its own order and for any precision. */
#ifndef PM_ENTRIES_H
#define PM_ENTRIES_H

#include "matrices/file.h"

typedef struct {
    bool single;
    int parts; /* 2 if complex */
} pm_precision;

static inline size_t pm_value_size(pm_precision precision)
{
    return (size_t)precision.parts * (precision.single ? sizeof(float) : sizeof(double));
}

/* The arrays go to free(). Positions count from 0, and only a coordinate file has them. */
typedef struct {
    pm_index count;
    int *row, *column;
    void *value;
    /* The first line with an entry below the diagonal, with one above it, and with a value that
     * is too small for the precision; 0 if there is none. */
    pm_index lower_line, upper_line, underflow_line;
} pm_entries;

/* Parses the rest of the file, on all threads. */
magma_int_t pm_read_entries(pumice_file *file, pm_precision precision, pm_entries *entries);

/* Frees the arrays, and leaves the other fields. */
void pm_free_entries(pm_entries *entries);

#endif
