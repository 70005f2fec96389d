#ifndef PM_DISTRIBUTED_EXCHANGE_STEPS_H
#define PM_DISTRIBUTED_EXCHANGE_STEPS_H

#include "runtime/step.h"

#include <string.h>

typedef struct {
    const int *row;
    const uint32_t *x;
    uint32_t *outbox;
    int words; /* in an element */
} mailing;

STEP void fill_outbox_row(const mailing *s, pm_index k)
{
    const uint32_t *element = s->x + (pm_index)s->row[k] * s->words;
    /* The CPU moves a double, or a float complex, as one word. */
    if (PM_BUNDLE > 1 && s->words == 2) {
        memcpy(s->outbox + 2 * k, element, 2 * sizeof *element);
        return;
    }
    for (int word = 0; word < s->words; word++) {
        pm_stay_scalar();
        s->outbox[k * s->words + word] = element[word];
    }
}
PM_MAP(fill_outbox, mailing, PM_PLAIN, pm_always);

#endif
