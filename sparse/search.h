/* Binary searches in arrays of indices, for any precision. */
#ifndef PM_SEARCH_H
#define PM_SEARCH_H

#include "runtime/portable.h"

/* The row that holds entry k, which must exist. */
STEP int pm_row_holding(const int *row_start, int rows, pm_index k)
{
    int row = 0;
    for (int left = rows; left > 1; left -= left / 2)
        row += row_start[row + left / 2] <= k ? left / 2 : 0;
    return row;
}

/* The first place from `low` to before `high` that holds at least `sought`, or else `high`. */
STEP int pm_lower_bound(const int *sorted, int low, int high, int sought)
{
    int count = high - low;
    for (; count > 1; count -= count / 2)
        low += sorted[low + count / 2 - 1] < sought ? count / 2 : 0;
    return low + (count == 1 && sorted[low] < sought);
}

#endif
