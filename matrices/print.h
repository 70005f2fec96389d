/* Writes host arrays of any precision as a Matrix Market file. */
#ifndef PM_PRINT_H
#define PM_PRINT_H

#include "matrices/entries.h"

/* CSR arrays, or a dense block, which has no `start` and `index`. */
typedef struct {
    pm_precision precision;
    int rows, columns, count;
    bool by_column; /* the arrays hold one column after another */
    bool is_bare;   /* no banner and no size line */
    const int *start, *index;
    const void *value;
} pm_listing;

magma_int_t pm_print_listing(const char *path, const pm_listing *listing);

#endif
