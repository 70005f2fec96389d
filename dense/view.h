/* A column-major matrix in a job's memory, in any precision. */
#ifndef PM_DENSE_VIEW_H
#define PM_DENSE_VIEW_H

#include "runtime/portable.h"

typedef struct {
    void *data;
    int rows, columns, ld;
} pm_view;

static inline pm_view pm_view_of(const void *data, int rows, int columns, int ld)
{
    return (pm_view){(void *)data, rows, columns, ld};
}

static inline pm_view pm_column_of(const void *data, int length)
{
    return pm_view_of(data, length, 1, (int)pm_max(length, 1));
}

static inline bool pm_is_empty(pm_view A)
{
    return A.rows == 0 || A.columns == 0;
}

static inline int pm_diagonal_length(pm_view A)
{
    return (int)pm_min(A.rows, A.columns);
}

/* Whether an offset exceeds an int, which is what LAPACK steps along a row with. */
static inline bool pm_reaches_far(pm_view A)
{
    return !pm_is_empty(A) && (pm_index)A.ld * A.columns > INT32_MAX;
}

/* The block that starts at (row, column), for elements of `size` bytes. */
static inline pm_view pm_block_of(pm_view A, size_t size, int row, int column, int rows,
                                  int columns)
{
    return pm_view_of((char *)A.data + ((size_t)column * A.ld + row) * size, rows, columns, A.ld);
}

/* The same in the precision being compiled. */
#define BLOCK(A, row, column, rows, columns)                                                       \
    pm_block_of(A, sizeof(scalar), row, column, rows, columns)

#endif
