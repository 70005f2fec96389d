/* The patterns of factors with fill. The results' values mean nothing, but are finite. */
#ifndef PM_FILL_H
#define PM_FILL_H

#include "solvers/precond/factors/pivots.h"

typedef struct {
    int levels, sweeps;
    double ratio;     /* of the factors' entries off the diagonal to A's */
    double tolerance; /* ILUT drops what is smaller in the equilibrated matrix */
    int longest_row;  /* of A */
} fill_limits;

/* In a column of L, or a row of U. */
static inline double average_share(const pm_csr *A, const fill_limits *limits)
{
    return limits->ratio * A->entries / (2.0 * (double)pm_max(A->rows, 1));
}

/* The choice by size takes no fill from a pivot with more entries than this: weighing all of it
 * would cost the square of a hub's length. The work is at most the limit times the factor's
 * entries, so a small matrix can afford more. */
static inline int longest_pivot_row(const pm_csr *A, const fill_limits *limits)
{
    double share = average_share(A, limits);
    return (int)fmin(fmax(64 + 4 * share, 0x1p27 / (1 + share * A->rows)), INT32_MAX);
}

/* ILU(k) */
pm_csr PM(fill_by_level)(pm_job *job, const pm_csr *A, int levels);

/* ParILUT: each sweep factors on the pattern, and takes the largest of those entries and of the
 * fill that they cause as the next. */
pm_csr PM(fill_by_sweeps)(pm_job *job, const pm_csr *A, pivot_rule rule, const fill_limits *limits);

/* ILUT, on the host. It raises the rule's shift as far as it finds necessary. */
pm_csr PM(fill_by_threshold)(pm_job *job, const pm_csr *A, pivot_rule *rule,
                             const fill_limits *limits);

#endif
