#ifndef PM_ARITHMETIC_STEPS_H
#define PM_ARITHMETIC_STEPS_H

#include "blas1/norm.h"
#include "runtime/step.h"
#include "sparse/entries.h"
#include "sparse/rows.h"

/* A row of the step is one along the block's longer side. */
typedef struct {
    vector_block from, to;
} flip_state;

STEP void flip_block_row(const flip_state *s, pm_index i)
{
    for (int j = 0; j < s->from.vectors; j++)
        s->to.values[i * s->to.step + j * s->to.next] =
            s->from.values[i * s->from.step + j * s->from.next];
}
PM_MAP(flip_block, flip_state, PM_PLAIN, pm_always);

typedef struct {
    scalar_field factor;
    scalar *value;
} multiple_state;

STEP void take_multiple_row(const multiple_state *s, pm_index k)
{
    scalar factor = s->factor;
    s->value[k] *= factor;
}
PM_MAP(take_multiple, multiple_state, PM_PLAIN, pm_always);

typedef struct {
    pm_csr A, B; /* with sorted rows */
} difference_state;

STEP void sum_differences_row(const difference_state *s, pm_index stretch, double *sum)
{
    for (pm_cursor at = pm_stretch(&s->A, stretch); pm_has_entry(&s->A, &at); at.k++) {
        int other = pm_place_of(&s->B, at.row, s->A.column[at.k]);
        if (other >= 0)
            add_part_to_norm(sum,
                             (double)real_part(s->A.value[at.k]) - real_part(s->B.value[other]));
    }
}
PM_REDUCTION(sum_differences, difference_state, PM_PLAIN, pm_always, pm_nothing, NORM_SUMS, 0);

#endif
