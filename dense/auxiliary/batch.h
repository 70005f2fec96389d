/* Column-major matrices of one shape. A single matrix is a batch of one. */
#ifndef PM_BATCH_H
#define PM_BATCH_H

#include "runtime/scalar.h"

typedef struct {
    scalar *const *members; /* NULL if they lie `stride` apart from `first` on */
    scalar *first;
    pm_index stride;
    pm_index offset; /* of the top left entry within each member */
    pm_index ld;
} batch;

STEP scalar *member(const batch *b, pm_index k)
{
    scalar *start = b->members ? b->members[k] : b->first + k * b->stride;
#ifdef __CUDACC__
    __builtin_assume(__isGlobal(start));
#endif
    return start + b->offset;
}

#ifndef __CUDACC__
#include "dense/arguments.h"

/* Checks a matrix or an array of pointers, and the leading dimension in the next position. */
static inline void pm_check_batch(pm_arguments *check, int position, const char *name,
                                  const char *ld_name, batch b, pm_index rows, bool is_used)
{
    pm_check_pointer(check, position, name, b.members ? (const void *)b.members : b.first, is_used);
    pm_check_at_least(check, position + 1, ld_name, b.ld, pm_max(rows, 1));
}

static inline batch single(const void *matrix, pm_index ld)
{
    return (batch){.first = (scalar *)matrix, .ld = ld};
}

static inline batch listed(const void *members, pm_index ld)
{
    return (batch){.members = (scalar *const *)members, .ld = ld};
}

/* The submatrices whose top left entry is (row, column). */
static inline batch from_entry(batch b, pm_index row, pm_index column)
{
    b.offset += row + column * b.ld;
    return b;
}
#endif

#endif
