/* The kernels in which rows wait for earlier rows.
 *
 * Warps take their work from a counter, in an order in which all that it needs has been taken
 * before. So they wait only for warps that are running, however the GPU schedules the blocks. */
#ifndef PM_WAVEFRONTS_CUH
#define PM_WAVEFRONTS_CUH

#include "runtime/team.h"
#include "solvers/precond/factors/elimination.h"
#include "sparse/loads.cuh"

static_assert(SLICE_LANES == PM_WARP);

/* The counter starts at -1. */
STEP int take_next(int *taken)
{
    int number = threadIdx.x % PM_WARP == 0 ? atomicAdd(taken, 1) + 1 : 0;
    return __shfl_sync(PM_WHOLE_WARP, number, 0);
}

/* Calls body(slice) in all lanes of a warp. */
template <class Body> STEP void for_slices(const pm_triangle &T, Body body)
{
    for (int number; (number = take_next((int *)(T.mailboxes + T.needs.rows))) < T.slice_count;)
        body(T.slices[number]);
}

/* Passes the entries whose rows have a mark other than -1, and returns the highest of those. */
STEP int pass_marked(const pm_csr &lower, entry_range *range, const volatile int *marks)
{
    int highest = -1;
    for (int mark; range->first < range->end && (mark = marks[lower.column[range->first]]) >= 0;
         range->first++)
        highest = mark > highest ? mark : highest;
    return highest;
}

/* Lanes may need each other here, so none waits in a loop of its own. */
static __global__ void __launch_bounds__(PM_BLOCK_THREADS)
    PM(find_levels)(const level_search s, const pm_launch)
{
    pm_await_predecessor();
    for (pm_index first; (first = (pm_index)take_next(s.taken) * PM_WARP) < s.lower.rows;) {
        pm_index row = first + threadIdx.x % PM_WARP;
        bool open = row < s.lower.rows;
        entry_range range = open ? entries_on(&s.lower, (int)row, BOTH_SIDES) : entry_range{0, 0};
        int highest = -1;
        while (__any_sync(PM_WHOLE_WARP, open)) {
            highest = (int)pm_max(highest, pass_marked(s.lower, &range, s.level));
            if (open && range.first == range.end)
                ((volatile int *)s.level)[row] = highest + 1;
            open = range.first < range.end;
        }
    }
}
PM_EXPORT_KERNEL(find_levels, level_search, PM(find_levels));

static __global__ void __launch_bounds__(PM_BLOCK_THREADS)
    PM(eliminate_slices)(const elimination s, const pm_launch)
{
    pm_await_predecessor();
    volatile int *finished = (volatile int *)s.order.mailboxes;
    for_slices(s.order, [&](level_slice slice) {
        int lane = threadIdx.x % PM_WARP;
        int row = lane < slice.rows ? s.order.order[slice.first + lane] : -1;
        entry_range range = {0, 0};
        if (row >= 0) {
            gather_row(&s, row);
            range = entries_on(&s.factors.pattern, row, BOTH_SIDES);
        }
        while (__any_sync(PM_WHOLE_WARP, range.first < range.end))
            pass_marked(s.factors.pattern, &range, finished);
        if (row >= 0) {
            __threadfence();
            eliminate_row(&s, row);
            __threadfence();
            finished[row] = 0;
        }
    });
}
PM_EXPORT_KERNEL(eliminate_slices, elimination, PM(eliminate_slices));

/* A result announces itself, so a level costs one store and one load, with no fence. An empty
 * mailbox has all bits set in each part, which is a NaN that no result is allowed to be. */
STEP bool is_empty(real part)
{
#if PM_DOUBLE
    return __double_as_longlong(part) == -1;
#else
    return __float_as_int(part) == -1;
#endif
}

STEP void post_result(scalar *mailbox, scalar result)
{
    volatile real *parts = (volatile real *)mailbox;
    parts[0] = is_empty(real_part(result)) ? NAN : real_part(result);
    if (PM_COMPLEX)
        parts[PM_COMPLEX] = is_empty(imag_part(result)) ? NAN : imag_part(result);
}

STEP scalar read_result(const scalar *mailbox)
{
    const volatile real *parts = (const volatile real *)mailbox;
    real re = parts[0];
    return make_scalar(re, PM_COMPLEX ? parts[PM_COMPLEX] : 0);
}

STEP bool is_missing(scalar result)
{
    return is_empty(real_part(result)) || is_empty(imag_part(result));
}

/* The sum over a lane's next ENTRIES_A_LANE entries, whose results it awaits all at once. */
STEP scalar await_terms(const substituting &s, int place, pm_index first, int end, int lanes)
{
    const scalar *mailbox[ENTRIES_A_LANE];
    scalar value[ENTRIES_A_LANE];
    scalar result[ENTRIES_A_LANE];
#pragma unroll
    for (int k = 0; k < ENTRIES_A_LANE; k++) {
        pm_index entry = first + k * lanes;
        mailbox[k] = entry < end ? s.T.mailboxes + (place - s.T.needs.distance[entry]) : nullptr;
        value[k] = entry < end ? s.value[entry] : scalar();
        result[k] = scalar();
    }
    for (bool waiting = true; __any_sync(PM_WHOLE_WARP, waiting);) {
#pragma unroll
        for (int k = 0; k < ENTRIES_A_LANE; k++)
            if (mailbox[k])
                result[k] = read_result(mailbox[k]);
        waiting = false;
#pragma unroll
        for (int k = 0; k < ENTRIES_A_LANE; k++) {
            mailbox[k] = is_missing(result[k]) ? mailbox[k] : nullptr;
            waiting |= mailbox[k] != nullptr;
        }
    }
    scalar sum = scalar();
#pragma unroll
    for (int k = 0; k < ENTRIES_A_LANE; k++)
        sum += value[k] * result[k];
    return sum;
}

static __global__ void __launch_bounds__(PM_BLOCK_THREADS)
    PM(substitute_slices)(const substituting s, const pm_launch)
{
    pm_await_predecessor();
    if (!is_wanted(&s.operands))
        return;
    for_slices(s.T, [&](level_slice slice) {
        int lanes = 1 << slice.log_lanes;
        int rank = threadIdx.x % PM_WARP >> slice.log_lanes;
        int lane = threadIdx.x & (lanes - 1);
        int place = slice.first + (rank < slice.rows ? rank : 0);
        bool leads = rank < slice.rows && lane == 0;
        int row = s.T.order[place];
        pm_index first = (pm_index)s.T.needs.start[place] + lane;
        int end = rank < slice.rows ? s.T.needs.start[place + 1] : 0;
        scalar given = leads ? right_hand_side(&s.operands, row) : scalar();
        scalar sum = scalar();
        for (; __any_sync(PM_WHOLE_WARP, first < end); first += ENTRIES_A_LANE * lanes)
            sum += await_terms(s, place, first, end, lanes);
        scalar result = given - pm_group_sum(sum, lanes);
        if (leads) {
            post_result(s.T.mailboxes + place, result);
            s.operands.y[row] = result;
        }
    });
}
PM_EXPORT_KERNEL(substitute_slices, substituting, PM(substitute_slices));

#endif
