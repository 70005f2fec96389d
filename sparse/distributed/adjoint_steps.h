#ifndef PM_DISTRIBUTED_ADJOINT_STEPS_H
#define PM_DISTRIBUTED_ADJOINT_STEPS_H

#include "runtime/step.h"
#include "sparse/csr.h"

typedef struct {
    int rank, row;
} address;

/* From a border to a list of its mirrored entries, each for the rank that has its row. */
typedef struct {
    pm_csr border;
    int rank;
    int64_t first_row;
    address *of_row, *of_ghost;
    int *owner, *row;
    uint64_t *column;
    scalar *value;
} border_mirror;

STEP void address_rows_row(const border_mirror *s, pm_index i)
{
    s->of_row[i].rank = s->rank;
    s->of_row[i].row = (int)i;
}
PM_MAP(address_rows, border_mirror, PM_PLAIN, pm_always);

STEP void mirror_border_row(const border_mirror *s, pm_index i)
{
    for (int k = s->border.row_start[i]; k < s->border.row_start[i + 1]; k++) {
        address to = s->of_ghost[s->border.column[k]];
        s->owner[k] = to.rank;
        s->row[k] = to.row;
        s->column[k] = s->first_row + i;
        s->value[k] = conjugate(s->border.value[k]);
    }
}
PM_MAP(mirror_border, border_mirror, PM_WALKS_ROWS, pm_always);

#endif
