/* What the CPU and GPU code for batched products and triangular solves share. */
#ifndef PM_BATCHED_PRODUCT_H
#define PM_BATCHED_PRODUCT_H

#include "dense/batched/view.h"

/* C = alpha A B + beta C with an m x k matrix A, or in a solve, A C = alpha B. C may be B if A is a
 * triangle. */
typedef struct {
    view A, B, C;
    pm_index n, count;
    int m, k;
    scalar_field alpha, beta;
    const scalar *alpha_address; /* on the GPU, replaces alpha unless it is NULL */
    int a_is_lower, a_is_unit;
    int c_is_lower, c_is_hermitian;
    int strip_width;
} product_state;

/* A GPU warp makes a tile of C. These are the columns of the tiles with 8, 16 and 32 rows. */
enum { TINY_TILE_WIDTH = 8, MIDDLE_TILE_WIDTH = 16, TALL_TILE_WIDTH = 32 / PM_PARTS };

/* For a triangle that is not small, a block keeps a strip of B's columns in shared memory. */
enum {
    TALLEST_STRIP = 256,
    STRIP_TILE_HEIGHT = 16,
    STRIP_TILE_WIDTH = 32 / PM_PARTS,
    STRIP_PADDING = 4, /* keeps the lanes of a warp on different banks */
    STRIP_BYTES = (TALLEST_STRIP + STRIP_PADDING) * 256
};

/* The columns that a team of GPU lanes solves for, unless each lane takes one. */
enum { SOLVE_WIDTH = 32 };

STEP int strip_pitch(int m)
{
    return (int)pm_ceil_div(m, STRIP_TILE_HEIGHT) * STRIP_TILE_HEIGHT + STRIP_PADDING;
}

#endif
