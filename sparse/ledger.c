#include "sparse/ledger.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

typedef struct {
    uintptr_t home;
    magma_location_t location;
    uintptr_t array[PM_MATRIX_ARRAYS];
} entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* Two search trees over the same entries. */
static void *by_home, *by_values;

/* Keeps a leak checker from taking the ledger for a reference to a matrix that was lost. */
static uintptr_t disguised(const void *pointer)
{
    return ~(uintptr_t)pointer;
}

static int compare(uintptr_t a, uintptr_t b)
{
    return (a > b) - (a < b);
}

static int compare_homes(const void *a, const void *b)
{
    return compare(((const entry *)a)->home, ((const entry *)b)->home);
}

static int compare_values(const void *a, const void *b)
{
    return compare(((const entry *)a)->array[0], ((const entry *)b)->array[0]);
}

static entry *found(entry *const *node)
{
    return node ? *node : NULL;
}

static void drop(entry *e)
{
    if (!e)
        return;
    tdelete(e, &by_home, compare_homes);
    tdelete(e, &by_values, compare_values);
    free(e);
}

void pm_ledger_record(const void *home, const pm_arrays *arrays)
{
    entry wanted = {.home = disguised(home), .location = arrays->location};
    for (int k = 0; k < PM_MATRIX_ARRAYS; k++)
        wanted.array[k] = disguised(arrays->array[k]);
    entry *e = malloc(sizeof *e);
    pthread_mutex_lock(&lock);
    drop(found(tfind(&wanted, &by_home, compare_homes)));
    drop(found(tfind(&wanted, &by_values, compare_values)));
    if (e) {
        *e = wanted;
        if (!tsearch(e, &by_home, compare_homes) || !tsearch(e, &by_values, compare_values))
            drop(e);
    }
    pthread_mutex_unlock(&lock);
}

bool pm_ledger_claim(const void *home, const pm_arrays *arrays)
{
    pthread_mutex_lock(&lock);
    entry *e = found(tfind(&(entry){.home = disguised(home)}, &by_home, compare_homes));
    bool same = e && e->location == arrays->location;
    for (int k = 0; same && k < PM_MATRIX_ARRAYS; k++)
        same = e->array[k] == disguised(arrays->array[k]);
    drop(e);
    pthread_mutex_unlock(&lock);
    return same;
}

void pm_ledger_forget(const void *values)
{
    pthread_mutex_lock(&lock);
    drop(found(tfind(&(entry){.array = {disguised(values)}}, &by_values, compare_values)));
    pthread_mutex_unlock(&lock);
}
