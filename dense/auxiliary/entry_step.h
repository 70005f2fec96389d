/* Steps over the entries of a batch, or of one triangle of each member.
 *
 * The state of a step called `name` starts with `entry_range range`, and its body is
 *
 *   Value *name_entry(const State *s, place at, Value *value, double *largest)
 *
 * It gives a value and returns where that goes, so that a GPU thread can read several entries
 * before it writes any. A step with `maxima` 1 may raise *largest. */
#ifndef PM_ENTRY_STEP_H
#define PM_ENTRY_STEP_H

#include "runtime/step.h"

typedef struct {
    pm_index row, column, member;
} place;

typedef struct {
    pm_index rows, columns, members;
    int with_upper, with_lower; /* the strict triangles; the diagonal is always in */
    place hop;                  /* PM_BLOCK_THREADS entries on */
} entry_range;

enum { ENTRIES_A_THREAD = 4, ENTRIES_A_TILE = ENTRIES_A_THREAD * PM_BLOCK_THREADS };

STEP place place_of(const entry_range *range, pm_index entry)
{
    pm_index column = entry / range->rows;
    place at = {entry - column * range->rows, 0, column / range->columns};
    at.column = column - at.member * range->columns;
    return at;
}

STEP void advance(const entry_range *range, place *at, place by)
{
    at->row += by.row;
    bool next_column = at->row >= range->rows;
    at->row -= next_column ? range->rows : 0;
    at->column += by.column + next_column;
    bool next_member = at->column >= range->columns;
    at->column -= next_member ? range->columns : 0;
    at->member += by.member + next_member;
}

#ifdef __CUDACC__
template <class State, class Value, int Maxima, auto entry>
__global__ void __launch_bounds__(PM_BLOCK_THREADS)
    entry_kernel(const State s, const pm_launch launch)
{
    pm_await_predecessor();
    double largest = 0;
    for (pm_index tile = blockIdx.x; tile < launch.count / PM_BLOCK_THREADS; tile += gridDim.x) {
        place at = place_of(&s.range, tile * ENTRIES_A_TILE + threadIdx.x);
        Value value[ENTRIES_A_THREAD];
        Value *to[ENTRIES_A_THREAD];
#pragma unroll
        for (int k = 0; k < ENTRIES_A_THREAD; k++) {
            bool wanted = at.member < s.range.members &&
                          (s.range.with_upper || at.row >= at.column) &&
                          (s.range.with_lower || at.row <= at.column);
            to[k] = wanted ? entry(&s, at, &value[k], &largest) : nullptr;
            advance(&s.range, &at, s.range.hop);
        }
#pragma unroll
        for (int k = 0; k < ENTRIES_A_THREAD; k++)
            if (to[k])
                *to[k] = value[k];
    }
    if constexpr (Maxima > 0)
        if (pm_reduce_grid<0, 1>(&largest, launch))
            pm_tell_host<1>(&largest, launch);
}

#define ENTRY_STEP(name, State, Value, maxima)                                                     \
    PM_EXPORT_KERNEL_WITH(name, State, 0, !(maxima),                                               \
                          entry_kernel<State, Value, maxima, name##_entry>)
#else
#include "dense/auxiliary/tasks.h"

/* Takes a column from `at` down to row end - 1. */
typedef void run_body(const void *state, place at, pm_index end, double *largest);

STEP bool run_entries(run_body *body, const void *state, pm_index first, pm_index last, int maxima,
                      double *results)
{
    const entry_range *range = state;
    double largest = 0;
    place at = place_of(range, first);
    while (first < last) {
        pm_index length = pm_min(range->rows - at.row, last - first);
        pm_index top = range->with_upper ? at.row : pm_max(at.row, at.column);
        pm_index end = range->with_lower ? at.row + length : pm_min(at.row + length, at.column + 1);
        if (top < end)
            body(state, (place){top, at.column, at.member}, end, &largest);
        advance(range, &at, (place){length, 0, 0});
        first += length;
    }
    if (maxima)
        *results = largest;
    return true;
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ENTRY_STEP(name, State, Value, maxima)                                                     \
    STEP void name##_body(const void *s, place at, pm_index end, double *largest)                  \
    {                                                                                              \
        _Pragma("GCC ivdep") for (; at.row < end; at.row++) {                                      \
            Value value;                                                                           \
            Value *to = name##_entry(s, at, &value, largest);                                      \
            *to = value;                                                                           \
        }                                                                                          \
    }                                                                                              \
    static PM_CLONED bool name##_span(const void *state, PM_UNUSED int column, pm_index first,     \
                                      pm_index last, double *results)                              \
    {                                                                                              \
        State s = *(const State *)state;                                                           \
        return run_entries(name##_body, &s, first, last, maxima, results);                         \
    }                                                                                              \
    PM_IMPORT_KERNEL(name);                                                                        \
    static const pm_step name = {sizeof(State), 0, maxima, 1, name##_span, NULL,         \
                                 PM_KERNEL(name)}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/* `gapless` says that in all operands the columns follow each other, and that the body does not
 * care where a column ends. */
static inline entry_range range_of(magma_uplo_t part, pm_index m, pm_index n, pm_index members,
                                   bool gapless)
{
    bool as_one_column = gapless && part == MagmaFull;
    entry_range range = {.rows = as_one_column ? m * n : m,
                         .columns = as_one_column ? 1 : n,
                         .members = members,
                         .with_upper = part != MagmaLower,
                         .with_lower = part != MagmaUpper};
    /* What lies beyond a triangle's last entry need not be visited. */
    if (!range.with_upper)
        range.columns = pm_min(m, n);
    if (!range.with_lower)
        range.rows = pm_min(m, n);
    if (m > 0 && n > 0)
        range.hop = place_of(&range, PM_BLOCK_THREADS);
    return range;
}

/* The count to run an entry step with. */
static inline pm_index count_of(const pm_job *job, const entry_range *range)
{
    pm_index entries = range->rows * range->columns * range->members;
    return job->on_gpu ? task_count(pm_ceil_div(entries, ENTRIES_A_TILE)) : entries;
}
#endif

#endif
