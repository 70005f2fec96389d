/* Which arrays have passed a check since the library last allocated or copied to their memory.
 * It lets a call that may not wait for the GPU check its operands once. */
#ifndef PM_TRUSTED_H
#define PM_TRUSTED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Two arrays, and all else that their check depended on. It has no padding. */
typedef struct {
    uintptr_t start[2];
    size_t bytes[2];
    int shape[4];
} pm_claim;

bool pm_is_trusted(const pm_claim *claim);

/* Makes room by forgetting the oldest claim. */
void pm_trust(const pm_claim *claim);

void pm_distrust(const void *memory, size_t bytes);

#endif
