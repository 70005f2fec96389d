/* How the CPU's threads share work in which each row needs some earlier ones.
 *
 * The rows keep their order and are cut into strands, at places that only long dependencies cross,
 * such as the planes of a grid. Each thread does its part of one strand after another, so the
 * threads form a pipeline. Before each chunk of rows, a thread waits for just the rows that the
 * chunk needs. On cores that others use too, the threads give up and one does the rest. */
#ifndef PM_STRANDS_H
#define PM_STRANDS_H

#include "runtime/portable.h"

/* Row p needs the rows p - distance, for its entries from start[p] to start[p + 1] - 1. */
typedef struct {
    int rows;
    int least_length; /* 0 unless the rows are padded */
    int *start;
    uint16_t *short_distance; /* if all fit; otherwise NULL */
    int *distance;
} pm_dependencies;

STEP int distance_at(const pm_dependencies *needs, int entry)
{
    return needs->short_distance ? needs->short_distance[entry] : needs->distance[entry];
}

typedef struct pm_strands pm_strands;

#ifndef __CUDACC__
#include "runtime/job.h"

/* The distances must not rise along a row. `reversed` deals the parts to the threads from the last,
 * so that a backward pass finds its rows where a forward one left them. */
pm_strands *pm_plan_strands(pm_job *job, const pm_dependencies *needs, bool reversed);
void pm_release_strands(pm_job *job, pm_strands *strands);

/* Does rows first to end - 1 in order, once the earlier rows that they need are done. */
typedef void pm_chunk_work(const void *state, int first, int end);

void pm_run_strands(pm_strands *strands, pm_chunk_work *work, const void *state);
#endif

#endif
