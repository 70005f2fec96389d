/* The small dense problems of a subspace, which are solved on the host and in double precision
 * whatever the vectors' precision is. Matrices lie by columns with no gaps. */
#ifndef PM_EIGEN_RITZ_H
#define PM_EIGEN_RITZ_H

#include "runtime/job.h"
#include "runtime/scalar.h"

#if PM_COMPLEX
#define PM_WIDE(name) pm_z_##name
#else
#define PM_WIDE(name) pm_d_##name
#endif

/* Of a basis S, whose columns have about unit length or are zero. */
typedef struct {
    pm_job host;
    double epsilon; /* of the vectors' precision */
    int order;      /* the columns of S */
    int fixed;      /* the first of them, which are orthonormal */
    wide *G, *H;    /* S'S and S'AS */
    wide *C;        /* results: the coefficients of new vectors in S */
    wide *work;     /* as large as each of those */
    double *values; /* one for each column of S */
} pm_subspace;

/* Returns -1 if the columns that are not fixed are independent enough, of
 * the fixed ones and of each other. Otherwise C gives orthonormal ones to replace them, and their
 * number is returned. It is smaller only if `drops`; without that, directions that rounding hides
 * are magnified for the next call to judge. */
int PM_WIDE(mend_basis)(pm_subspace *s, bool drops);

/* The lowest `count` Ritz pairs go to `values` and C. False if G or H is unfit. */
bool PM_WIDE(ritz_pairs)(pm_subspace *s, int count);

/* Appends a column to those `count` of C for each of the chosen ones: the part of it that lies
 * outside the first `count` columns of S, made orthogonal to all the Ritz vectors. Spoils H. */
void PM_WIDE(ritz_directions)(pm_subspace *s, int count, const int *chosen, int chosen_count);

#endif
