/* CSR, DENSE, SELLP or the ELL family as steps read them: a row's entries lie a fixed step apart.
 */
#ifndef PM_ROWS_H
#define PM_ROWS_H

#include "sparse/csr.h"

typedef struct {
    int rows, columns;
    const int *row_start; /* CSR only */
    const int *column;    /* NULL in DENSE */
    const scalar *value;
    int width; /* of each row; 0 in CSR and SELLP */
    pm_index row_step, entry_step;
    const int *slice_start; /* SELLP only */
    int slice_bits;         /* a slice has 2^slice_bits rows */
} pm_rows;

STEP int row_length(const pm_rows *A, pm_index i)
{
    if (A->slice_start) {
        const int *start = A->slice_start + (i >> A->slice_bits);
        return (start[1] - start[0]) >> A->slice_bits;
    }
    return A->row_start ? A->row_start[i + 1] - A->row_start[i] : A->width;
}

STEP pm_index row_origin(const pm_rows *A, pm_index i)
{
    if (A->slice_start)
        return A->slice_start[i >> A->slice_bits] + (i & (A->entry_step - 1));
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

/* Which entries of the rows to keep. They stay in their order. */
typedef struct {
    bool drops_zeros; /* and nothing else */
    bool drops_lower, drops_upper;
    bool unit_diagonal;  /* ends each row with a 1 on the diagonal */
    bool diagonal_first; /* starts each row with the diagonal, which may be 0 */
} pm_selection;

/* Element i of vector j is at i * step + j * next. */
typedef struct {
    scalar *values;
    pm_index step, next;
    int vectors;
} vector_block;

/* BCSR. The pattern counts in blocks, and `value` holds each block by rows. */
typedef struct {
    int rows, columns, size;
    pm_csr pattern;
} pm_blocks;

#ifndef __CUDACC__
#include "sparse/matrix.h"

/* Fails the job unless A's format is known, with a blocksize and an alignment that suit it. */
void PM(check_format)(pm_job *job, const pm_matrix *A, const char *name);

/* The vectors of `length` elements in x: its columns, or the pieces of its one column or row. */
vector_block PM(block_view)(pm_job *job, const pm_matrix *x, const char *name,
                            magma_location_t location, int length);

/* These three take a matrix that passed PM(check_matrix). */
pm_rows PM(rows_view)(const pm_matrix *A);

static inline pm_blocks pm_blocks_view(const pm_matrix *A)
{
    int size = A->blocksize;
    return (pm_blocks){A->num_rows,
                       A->num_cols,
                       size,
                       {(int)pm_ceil_div(A->num_rows, size), (int)pm_ceil_div(A->num_cols, size),
                        A->numblocks, A->row, A->col, (const scalar *)A->val}};
}

/* The arrays of CSC are the CSR of the transpose. */
static inline pm_csr pm_columns_view(const pm_matrix *A)
{
    return (pm_csr){A->num_cols, A->num_rows, A->nnz, A->col, A->row, (const scalar *)A->val};
}
#endif

#endif
