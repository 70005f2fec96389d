/* Any matrix as sliced ELL: `height` rows at a time, interleaved and padded to the longest.
 *
 * A slot is one index and `run` values, for the columns from run * index on. So a matrix of blocks
 * needs few indices, even where its blocks have holes. Where they fit, indices are 16-bit steps
 * from the previous slot's.
 *
 * The lanes of the slices hold pieces. Piece i below `rows` is row i, but on the CPU a very long
 * row leaves its piece empty and is cut into extra ones, which follow the others. If the lengths
 * are uneven, the pieces of each window are sorted by length. */
#ifndef PM_SLICES_H
#define PM_SLICES_H

#include "sparse/packed/exact_sum.h"
#include "sparse/packed/product.h"
#include "sparse/search.h"

enum { GPU_SLICE_HEIGHT = 32, CPU_SLICE_HEIGHT = 8, WINDOW = 1024 };

typedef struct {
    int rows, columns;
    int height;
    int run;
    bool narrow;    /* the indices are uint16_t steps, not ints */
    int reach;      /* a row's first step is from this far before its home index */
    uint64_t slope; /* the indices for each row, times 2^32 */
    pm_index pieces, slices;
    int *slice_start; /* counts slots of one lane */
    void *indices;    /* slot k of a lane is at k * height + lane */
    scalar *values;   /* and its value c at (k * run + c) * height + lane */
    uint16_t *order;  /* the piece at each place of a window, or NULL if that is the same */
    int long_rows;
    int *long_row;    /* their numbers */
    int *long_start;  /* their first extra pieces, and the number of all */
    void *extra_sums; /* a scalar or an exact_sum for each extra piece */
} pm_slices;

/* The piece in a lane, which is `pieces` or more for the padding of the last slice. */
STEP pm_index piece_at(const pm_slices *A, pm_index place)
{
    return A->order && place < A->pieces ? place / WINDOW * WINDOW + A->order[place] : place;
}

/* The lane at a place, counted through all slices. */
typedef struct {
    pm_index piece;
    int number;          /* within its slice */
    pm_index first, end; /* its slots */
} slice_lane;

STEP slice_lane lane_at(const pm_slices *A, pm_index place)
{
    pm_index slice = (uint32_t)place / (uint32_t)A->height;
    slice_lane lane = {piece_at(A, place), (int)(place - slice * A->height), A->slice_start[slice],
                       A->slice_start[slice + 1]};
    return lane;
}

STEP scalar *value_in_slot(const pm_slices *A, pm_index slot, int lane, int c)
{
    return A->values + (slot * A->run + c) * A->height + lane;
}

/* Where the line from corner to corner of the matrix crosses the piece's row. */
STEP int home_index(const pm_slices *A, pm_index piece)
{
    return (int)((uint32_t)piece * A->slope >> 32);
}

STEP int first_index(const pm_slices *A, pm_index piece)
{
    return home_index(A, piece) - A->reach;
}

/* The index at a place of `indices`, given the lane's previous one. */
STEP int next_index(const pm_slices *A, pm_index at, int previous)
{
    return A->narrow ? previous + ((const uint16_t *)A->indices)[at]
                     : ((const int *)A->indices)[at];
}

/* Which of the long rows an extra piece belongs to. */
STEP int owner_of(const pm_slices *A, int extra)
{
    return pm_row_holding(A->long_start, A->long_rows, extra);
}

typedef struct {
    pm_product product;
    pm_slices A;
} slices_product_state;

typedef struct {
    pm_products many;
    pm_slices A;
    scalar *interleaved; /* on the CPU: all x by rows, and then each product's extra sums */
} slices_many_state;

#ifndef __CUDACC__
typedef struct {
    pm_operator base;
    pm_slices A;
    int longest_piece;
    scalar *interleaved; /* NULL until a product needs it */
} slices_operator;

void PM(slices_multiply)(pm_job *job, const pm_operator *A, const pm_product *product);
void PM(slices_multiply_many)(pm_job *job, const pm_operator *A, const pm_product *products,
                              int count);
pm_csr PM(unpack_slices)(pm_job *job, const pm_operator *A);

/* Adds up the extra sums of each long row into y, and y into the product's sums. */
void PM(join_long_rows)(pm_job *job, const slices_product_state *s);
#endif

#endif
