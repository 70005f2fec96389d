/* A strict triangle whose rows lie in the order in which substitution takes them.
 *
 * The CPU keeps the natural order, reversed for an upper triangle, and shares it out in strands.
 * The GPU sorts the rows by level, a row's level being one more than the highest that it needs, and
 * a warp takes a slice of one level at a time. */
#ifndef PM_TRIANGLE_H
#define PM_TRIANGLE_H

#include "solvers/precond/factors/pattern.h"
#include "solvers/precond/factors/strands.h"

#include <assert.h>

/* A row has as many lanes as leave each at most ENTRIES_A_LANE entries, up to the whole warp. */
enum { SLICE_LANES = 32, LANE_CHOICES = 6, ENTRIES_A_LANE = 4 };

/* The CPU cannot predict the ends of short rows of uneven lengths, so it pads them to a common
 * least length, and to a multiple of this. Padding comes first, and repeats the first distance with
 * a value of 0. */
enum { PADDED_GROUP = 4 };

typedef struct {
    int first; /* place */
    int16_t rows, log_lanes;
} level_slice;

typedef struct {
    pm_dependencies needs; /* between places in the order */
    int entries;
    diagonal_side side;
    pm_strands *strands;
    /* On the GPU only. */
    int *order;
    level_slice *slices;
    int slice_count, warps;
    /* Results by place, or flags for rows, and then the count of slices that have been taken. */
    scalar *mailboxes;
} pm_triangle;

STEP int row_in_place(const pm_triangle *T, pm_index place)
{
    return T->order ? T->order[place] : (int)(T->side == ABOVE ? T->needs.rows - 1 - place : place);
}

/* y = inv(I + T) S x, where S is a diagonal. y may be x. */
typedef struct {
    const scalar *x;
    scalar *y;
    const scalar *scale; /* NULL for the identity */
    bool conjugate_scale;
    const int *stopped; /* as in pm_product, or NULL */
} pm_substitution;

STEP bool is_wanted(const pm_substitution *s)
{
    return !s->stopped || !*s->stopped;
}

STEP scalar right_hand_side(const pm_substitution *s, pm_index row)
{
    return s->scale ? conjugate_if(s->conjugate_scale, s->scale[row]) * s->x[row] : s->x[row];
}

typedef struct {
    pm_triangle T;
    const scalar *value;
    pm_substitution operands;
} substituting;
static_assert(sizeof(substituting) <= 128, "nvcc would load a larger argument late, at each level");

typedef struct {
    pm_csr lower;
    int *level; /* -1 until it is known */
    int *taken;
} level_search;

#ifndef __CUDACC__
/* Factors with room for the entries of `allowed`, and the triangles for those of the two pointers
 * that are not NULL. Waits. */
pm_factors PM(analyse_pattern)(pm_job *job, const pm_csr *allowed, pm_mirroring mirroring,
                               factor_symmetry symmetry, pm_triangle *below, pm_triangle *above);
void PM(release_triangle)(pm_job *job, pm_triangle *T);
size_t PM(triangle_bytes)(const pm_triangle *T);

/* Puts the values of `lower`, transposed for the triangle above, into T's order. */
void PM(load_triangle)(pm_job *job, const pm_triangle *T, const pm_csr *lower, bool conjugated,
                       scalar *values);

/* On the GPU: sets all bits of the mailboxes, and runs a kernel that takes T's slices. */
void PM(run_slices)(pm_job *job, const pm_triangle *T, const pm_step *kernel, const void *state);

void PM(substitute)(pm_job *job, const pm_triangle *T, const scalar *values,
                    const pm_substitution *operands);
#endif

#endif
