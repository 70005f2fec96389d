#include "runtime/trusted.h"

#include <pthread.h>
#include <string.h>

enum { MOST_CLAIMS = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pm_claim claims[MOST_CLAIMS]; /* the oldest first */
static _Atomic int count;

bool pm_is_trusted(const pm_claim *claim)
{
    bool found = false;
    pthread_mutex_lock(&lock);
    for (int k = count - 1; k >= 0 && !found; k--)
        found = !memcmp(&claims[k], claim, sizeof *claim);
    pthread_mutex_unlock(&lock);
    return found;
}

void pm_trust(const pm_claim *claim)
{
    pthread_mutex_lock(&lock);
    if (count == MOST_CLAIMS)
        memmove(claims, claims + 1, --count * sizeof *claims);
    claims[count++] = *claim;
    pthread_mutex_unlock(&lock);
}

static bool overlaps(const pm_claim *claim, int array, uintptr_t start, size_t bytes)
{
    return claim->start[array] < start + bytes && start < claim->start[array] + claim->bytes[array];
}

void pm_distrust(const void *memory, size_t bytes)
{
    if (count == 0)
        return;
    uintptr_t start = (uintptr_t)memory;
    int kept = 0;
    pthread_mutex_lock(&lock);
    for (int k = 0; k < count; k++)
        if (!overlaps(&claims[k], 0, start, bytes) && !overlaps(&claims[k], 1, start, bytes))
            claims[kept++] = claims[k];
    count = kept;
    pthread_mutex_unlock(&lock);
}
