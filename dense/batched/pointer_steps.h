/* Steps on arrays of pointers. */
#ifndef PM_POINTER_STEPS_H
#define PM_POINTER_STEPS_H

#include "dense/auxiliary/batch.h"
#include "runtime/step.h"

/* In bytes, so that it serves any type. */
typedef struct {
    char **result;
    char *const *members; /* or NULL, as in a batch */
    char *first;
    pm_index stride, offset;
    /* Unless this is NULL, a member whose info is not 0 is replaced by `stand_in`. */
    const int *infos;
    char *stand_in;
} pointer_state;

STEP void list_pointers_row(const pointer_state *s, pm_index k)
{
    char *start = s->members ? s->members[k] : s->first + k * s->stride;
    s->result[k] = s->infos && s->infos[k] ? s->stand_in : start + s->offset;
}
PM_MAP(list_pointers, pointer_state, PM_PLAIN, pm_always);

#endif
