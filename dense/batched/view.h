/* A batch read with any two strides. Transposing and reversing views turns every triangular
 * problem into one with a lower triangle on the left, so the kernels know that case alone. */
#ifndef PM_BATCHED_VIEW_H
#define PM_BATCHED_VIEW_H

#include "dense/auxiliary/batch.h"
#include "dense/auxiliary/tasks.h"

/* Matrices up to this size are small: a GPU warp or a CPU's SIMD lane holds one. */
enum { SMALL = 32 };

typedef struct {
    batch of;
    pm_index down, across;
    int conjugated;
} view;

/* The GPU threads that take a row each: a power of two, from 4 up to a block. */
STEP int team_for(int rows)
{
    return power_of_two_from(pm_max(rows, 4), PM_BLOCK_THREADS);
}

STEP bool runs_down(const view *v)
{
    return v->down == 1 || v->down == -1;
}

#ifndef __CUDACC__
static inline view transposed(view v)
{
    return (view){v.of, v.across, v.down, v.conjugated};
}

/* op(A). */
static inline view view_of(batch A, magma_trans_t trans)
{
    view v = {A, 1, A.ld, trans == MagmaConjTrans};
    return trans == MagmaNoTrans ? v : transposed(v);
}

static inline view upside_down(view v, pm_index rows)
{
    v.of.offset += (rows - 1) * v.down;
    v.down = -v.down;
    return v;
}
#endif

#endif
