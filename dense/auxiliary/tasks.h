/* Hand-written steps whose unit of work is a task, such as a tile, which a block of GPU threads or
 * one CPU thread does. A task counts as PM_BLOCK_THREADS rows. */
#ifndef PM_TASKS_H
#define PM_TASKS_H

#include "runtime/step.h"

STEP pm_index task_count(pm_index tasks)
{
    return tasks * PM_BLOCK_THREADS;
}

/* The first task that starts at or after `row`. */
STEP pm_index task_at(pm_index row)
{
    return pm_ceil_div(row, PM_BLOCK_THREADS);
}

STEP int power_of_two_from(pm_index least, int most)
{
    int power = 1;
    while (power < least && power < most)
        power *= 2;
    return power;
}

typedef struct {
    pm_index row, column;
} tile_place;

STEP pm_index triangle_size(pm_index side)
{
    return side * (side + 1) / 2;
}

/* Numbers the tiles of a triangle, diagonal included. */
STEP tile_place triangle_tile(pm_index number, bool lower)
{
    pm_index outer = (pm_index)((sqrt(8 * (double)number + 1) - 1) / 2);
    pm_index inner = number - triangle_size(outer);
    tile_place tile = {lower ? outer : inner, lower ? inner : outer};
    return tile;
}

#ifndef __CUDACC__
#include "runtime/job.h"

/* The row_cost of tasks that each touch about this many entries. */
static inline int task_cost(pm_index entries)
{
    return (int)pm_min(pm_max(task_at(entries), 1), 1 << 16);
}
#endif

#endif
