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
    return (b->members ? b->members[k] : b->first + k * b->stride) + b->offset;
}

#ifndef __CUDACC__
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
