/* A matrix in any format as steps read it: a row's entries lie a fixed step apart. */
#ifndef PM_ROWS_H
#define PM_ROWS_H

#include "runtime/scalar.h"

typedef struct {
    int rows, columns;
    const int *row_start; /* CSR only */
    const int *column;    /* NULL in DENSE */
    const scalar *value;
    int width; /* of each row; 0 in CSR */
    pm_index row_step, entry_step;
} pm_rows;

STEP int row_length(const pm_rows *A, pm_index i)
{
    return A->row_start ? A->row_start[i + 1] - A->row_start[i] : A->width;
}

STEP pm_index row_origin(const pm_rows *A, pm_index i)
{
    return A->row_start ? A->row_start[i] : i * A->row_step;
}

/* Of entry k in the row that has this origin. */
STEP int column_at(const pm_rows *A, pm_index origin, int k)
{
    return A->column ? A->column[origin + k * A->entry_step] : k;
}

STEP scalar value_at(const pm_rows *A, pm_index origin, int k)
{
    return A->value[origin + k * A->entry_step];
}

#ifndef __CUDACC__
#include "sparse/matrix.h"

/* Checks A as PM(check_matrix) does. `usual_order` is for DENSE whose `major` is not set. */
pm_rows PM(rows_view)(pm_job *job, const pm_matrix *A, const char *name, magma_order_t usual_order);

/* Fails the job if an index in A's arrays is out of range. Waits. */
void PM(inspect_matrix)(pm_job *job, const pm_matrix *A, const char *name);
#endif

#endif
