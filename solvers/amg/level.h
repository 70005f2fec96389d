/* What the steps of multigrid know of a level's rows. */
#ifndef PM_AMG_LEVEL_H
#define PM_AMG_LEVEL_H

#include "runtime/step.h"
#include "solvers/precond/sample.h"

/* The label of a row that the smoother solves well enough, and that no aggregate holds. */
enum { LEFT_OUT = -1 };

/* Sums of this many roundings, relative to the terms, count as zero. */
#define NOISE (4 * (double)REAL_EPSILON)

/* The order of the last level's dense inverse, with its padding. */
STEP int dense_stride(int rows)
{
    return (rows + 31) / 32 * 32;
}

/* What a level knows of each row, during set-up. */
typedef struct {
    /* The moduli of all entries of the finest matrix that were summed into it. */
    double *bulk;
    /* The modulus of its diagonal, or 0 if it is left out. */
    real *mass;
} row_sizes;

/* The vectors that a level's matrix nearly annihilates. */
typedef struct {
    int count;     /* 0 stands for a constant in each of a node's unknowns */
    scalar *value; /* by rows */
} near_null;

#endif
