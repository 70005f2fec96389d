/* Any square matrix as sliced ELL: `height` rows at a time, interleaved and padded to the longest.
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

#include "sparse/operator.h"
#include "sparse/packed/exact_sum.h"

enum { GPU_SLICE_HEIGHT = 32, CPU_SLICE_HEIGHT = 8, WINDOW = 1024 };

typedef struct {
    int rows;
    int height;
    int run;
    bool narrow; /* the indices are uint16_t steps, not ints */
    int reach;   /* a row's first step is from row / run - reach */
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

STEP int first_index(const pm_slices *A, pm_index piece, int run)
{
    return (int)((uint32_t)piece / (uint32_t)run) - A->reach;
}

typedef struct {
    pm_product product;
    pm_slices A;
} slices_product_state;

#ifndef __CUDACC__
typedef struct {
    pm_operator base;
    pm_slices A;
} slices_operator;

void PM(slices_multiply)(pm_job *job, const pm_operator *A, const pm_product *product);
#endif

#endif
