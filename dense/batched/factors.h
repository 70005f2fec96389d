/* What the CPU and GPU code for batched factorizations share. */
#ifndef PM_BATCHED_FACTORS_H
#define PM_BATCHED_FACTORS_H

#include "dense/batched/view.h"

/* A is m x n, and starts at entry (first, first) of the matrices that pivots and infos refer to.
 * An info that an earlier block has set stays. */
typedef struct {
    view A;
    pm_index count;
    int m, n, first;
    int *const *pivots;
    scalar *const *taus;
    int *infos;
    /* For LU and QR on the GPU: the threads for a member, those of them that lie along a column,
     * those that reflect a column, and the distance of the columns in shared memory. */
    int crew_size, crew_height, column_team, pitch;
} factor_state;

/* The shared memory of a block's crews. */
enum { CREW_BYTES = sizeof(double) * (SMALL + 1) * PM_BLOCK_THREADS };

/* A pivot below REAL_MIN and the entries under it are multiplied by this, so that its reciprocal
 * does not overflow. */
#define PIVOT_BOOST (2 / REAL_EPSILON)

STEP void report(const factor_state *s, pm_index which, int failed_column)
{
    if (s->first == 0 || s->infos[which] == 0)
        s->infos[which] = failed_column ? s->first + failed_column : 0;
}

#endif
