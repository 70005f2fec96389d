/* The storage of incomplete factors, and the tools that shape their patterns.
 *
 * A ~ (I + L) D (I + W)^T, where L and W are strictly lower and share one pattern. So row i of both
 * and the pivot d_i follow from earlier rows alone, and a symmetric A needs only L. */
#ifndef PM_PATTERN_H
#define PM_PATTERN_H

#include "solvers/precond/factors/sorted_rows.h"

typedef enum { UNSYMMETRIC, W_IS_L, W_IS_CONJUGATE_L } factor_symmetry;

typedef struct {
    pm_csr pattern; /* its values are l */
    scalar *l, *w;  /* the same array unless UNSYMMETRIC */
    scalar *inverse_pivot;
    /* For each entry, BELOW if L has it and ABOVE if W has it; NULL if both have all. */
    uint8_t *sides;
    factor_symmetry symmetry;
} pm_factors;

STEP bool has_entry(const pm_factors *f, int entry, diagonal_side side)
{
    return !f->sides || f->sides[entry] & side;
}

STEP scalar w_at(const pm_factors *f, int entry)
{
    return conjugate_if(f->symmetry == W_IS_CONJUGATE_L, f->w[entry]);
}

/* Which entries of a matrix to keep. Those on the diagonal count as BOTH_SIDES. */
typedef struct {
    diagonal_side side;
    double least, most; /* of largest_part; if `most` is 0, any value will do */
    int longest;        /* a row with more entries on that side gives none; 0 for no limit */
} entry_filter;

#ifndef __CUDACC__
#include "sparse/algebra.h"

/* All of it is exact. */
typedef struct {
    bool symmetric_pattern, symmetric, hermitian;
    bool negative_diagonal; /* nothing on it is positive */
} pm_mirroring;

/* All matrices here are square and sorted, and all calls wait. */
pm_mirroring PM(compare_triangles)(pm_job *job, const pm_csr *A);

pm_csr PM(selected_entries)(pm_job *job, const pm_csr *A, entry_filter selection);

/* Replaces A by A + weight B, and releases B. */
void PM(absorb)(pm_job *job, pm_csr *A, real weight, pm_csr B);

/* Factors with room for the entries of `allowed` and no values yet. `completed` is the same matrix
 * if its pattern is symmetric, and otherwise has the mirror images too. */
pm_factors PM(new_factors)(pm_job *job, const pm_csr *allowed, const pm_csr *completed,
                           factor_symmetry symmetry);
void PM(release_factors)(pm_job *job, pm_factors *f);

/* Other values for the pattern of `f`, all zero. */
pm_factors PM(new_values)(pm_job *job, const pm_factors *f);
void PM(release_values)(pm_job *job, pm_factors *f);
#endif

#endif
