#ifndef PM_HALO_STEPS_H
#define PM_HALO_STEPS_H

#include "runtime/step.h"

/* From a list of rows with repeats to its ghosts. */
typedef struct {
    uint64_t *wanted;
    uint64_t end; /* of all rows */
    int *origin;  /* each one's place in the list before it was sorted */
    int *number;  /* first whether it is a new ghost, and then the ghosts before it */
    int *ghost;
    int64_t *name;
} naming;

STEP void list_origins_row(const naming *s, pm_index k)
{
    s->origin[k] = (int)k;
}
PM_MAP(list_origins, naming, PM_PLAIN, pm_always);

STEP void mark_new_ghosts_row(const naming *s, pm_index k)
{
    s->number[k] = s->wanted[k] < s->end && (k == 0 || s->wanted[k] != s->wanted[k - 1]);
}
PM_MAP(mark_new_ghosts, naming, PM_PLAIN, pm_always);

STEP void name_ghosts_row(const naming *s, pm_index k)
{
    int ghost = s->number[k + 1] - 1;
    if (ghost == s->number[k])
        s->name[ghost] = (int64_t)s->wanted[k];
    s->ghost[s->origin[k]] = s->wanted[k] < s->end ? ghost : -1;
}
PM_MAP(name_ghosts, naming, PM_PLAIN, pm_always);

STEP void find_arrivals_row(const naming *s, pm_index k)
{
    s->ghost[s->origin[k]] = (int)k;
}
PM_MAP(find_arrivals, naming, PM_PLAIN, pm_always);

#endif
