#ifndef PM_GATHER_STEPS_H
#define PM_GATHER_STEPS_H

#include "runtime/step.h"
#include "sparse/csr.h"

typedef struct {
    int64_t first;
    int64_t *number;
} numbering;

STEP void number_gathered_row(const numbering *s, pm_index i)
{
    s->number[i] = s->first + i;
}
PM_MAP(number_gathered, numbering, PM_SIMD, pm_always);

/* From a block and its border to whole rows in the order of sending, with the new columns. */
typedef struct {
    pm_csr block, border;
    const int *place; /* of each row in that order */
    int64_t *number, *ghost_number;
    int *length, *start;
    int64_t *column;
    scalar *value;
} joining;

STEP void measure_joined_row(const joining *s, pm_index i)
{
    s->start[s->place[i]] = s->length[i] = s->block.row_start[i + 1] - s->block.row_start[i] +
                                           s->border.row_start[i + 1] - s->border.row_start[i];
}
PM_MAP(measure_joined, joining, PM_PLAIN, pm_always);

STEP int join_part(const joining *s, const pm_csr *part, const int64_t *number, pm_index i,
                   int next)
{
    for (int k = part->row_start[i], end = part->row_start[i + 1]; k < end; k++, next++) {
        s->column[next] = number[part->column[k]];
        s->value[next] = part->value[k];
    }
    return next;
}

STEP void join_border_row(const joining *s, pm_index i)
{
    int middle = join_part(s, &s->block, s->number, i, s->start[s->place[i]]);
    join_part(s, &s->border, s->ghost_number, i, middle);
}
PM_MAP(join_border, joining, PM_WALKS_ROWS, pm_always);

#endif
