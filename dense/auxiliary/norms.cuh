/* Matrix norms on the GPU. Each reads an entry once, and the threads of a warp run down columns
 * whichever way the lines go. */
#include "dense/auxiliary/norms.h"

/* A block's threads form a grid that is `height` tall. Those that share a line are its slots, and
 * their numbers differ in the bits from `low` up to, but not including, `high`. */
struct line_layout {
    int low, high;
    int slots, slot;
    int lines, line;
    pm_index line_count, length, line_stride, stride;

    __device__ line_layout(const matrix_norm_state &s)
    {
        int width = PM_BLOCK_THREADS / s.height;
        int down = threadIdx.x & (s.height - 1);
        int across = threadIdx.x / s.height;
        low = s.by_rows ? s.height : 1;
        high = s.by_rows ? PM_BLOCK_THREADS : s.height;
        slots = s.by_rows ? width : s.height;
        slot = s.by_rows ? across : down;
        lines = s.by_rows ? s.height : width;
        line = s.by_rows ? down : across;
        line_count = s.by_rows ? s.rows : s.columns;
        length = s.by_rows ? s.columns : s.rows;
        line_stride = s.by_rows ? 1 : s.ld;
        stride = s.by_rows ? s.ld : 1;
    }
};

/* The sum over a line's slots, in all of them. */
STEP double sum_slots(const line_layout &at, double value)
{
    __shared__ double of_thread[PM_BLOCK_THREADS];
    for (int bit = at.low; bit < min(at.high, PM_WARP); bit *= 2)
        value += __shfl_xor_sync(PM_WHOLE_WARP, value, bit);
    int step = max(at.low, PM_WARP);
    if (step >= at.high)
        return value;
    of_thread[threadIdx.x] = value;
    __syncthreads();
    value = 0;
    for (int other = 0; other < at.high; other += step)
        value += of_thread[(threadIdx.x & ~(at.high - step)) + other];
    __syncthreads();
    return value;
}

/* The block that finishes a group of lines last gets their sums, and the others get 0. The parts
 * wait in the launcher's zeros, after the counters of the groups. */
STEP double sum_parts(const line_layout &at, int parts, int group, int part, double value,
                      unsigned *zeros)
{
    static_assert(GPU_NORM_TASKS * (2 * sizeof *zeros + MOST_CUT_LINES * sizeof value) <=
                  PM_ZERO_BYTES);
    double *waiting = (double *)(zeros + 2 * GPU_NORM_TASKS) + group * parts * at.lines + at.line;
    if (at.slot == 0)
        waiting[part * at.lines] = value;
    __syncthreads();
    if (!__syncthreads_or(threadIdx.x == 0 &&
                          pm_arrives_last(zeros + GPU_NORM_TASKS + group, parts)))
        return 0;
    value = 0;
#pragma unroll 4
    for (int k = at.slot; k < parts; k += at.slots)
        value += __ldcg(waiting + k * at.lines);
    for (int k = at.slot; k < parts; k += at.slots)
        waiting[k * at.lines] = 0;
    return sum_slots(at, value);
}

template <int Kind>
STEP double fold_slot(const matrix_norm_state &s, const line_layout &at, pm_index line, int part)
{
    const scalar *start = s.A + line * at.line_stride;
    int batch = LOADS_AT_ONCE * at.slots;
    pm_index hop = at.slots * at.stride;
    double value = 0;
    for (pm_index first = part * batch + at.slot; first < at.length; first += s.parts * batch) {
        int left = (int)pm_min(at.length - first, batch);
        const scalar *from = start + first * at.stride;
        scalar a[LOADS_AT_ONCE];
#pragma unroll
        for (int k = 0; k < LOADS_AT_ONCE; k++)
            a[k] = k * at.slots < left ? from[k * hop] : from_real(0);
#pragma unroll
        for (int k = 0; k < LOADS_AT_ONCE; k++)
            if (k * at.slots < left)
                value = fold(Kind, value, measure(Kind, a[k], s.scale));
    }
    return value;
}

STEP void deliver_norm(double *results, const pm_launch &launch)
{
    if (pm_reduce_grid<1, NORM_RESULTS>(results, launch))
        pm_tell_host<NORM_RESULTS>(results, launch);
}

static __global__ void __launch_bounds__(PM_BLOCK_THREADS, 4)
    fold_lines(const matrix_norm_state s, const pm_launch launch)
{
    const line_layout at(s);
    unsigned tasks = (unsigned)task_at(launch.count);
    unsigned groups = tasks / (unsigned)s.parts;
    double results[NORM_RESULTS] = {};
    pm_await_predecessor();
    for (unsigned task = blockIdx.x; task < tasks; task += gridDim.x) {
        int group = task % groups;
        int part = task / groups;
        pm_index line = (pm_index)group * at.lines + at.line;
        double value = line >= at.line_count      ? 0
                       : s.kind == LARGEST_ENTRY  ? fold_slot<LARGEST_ENTRY>(s, at, line, part)
                       : s.kind == SUM_OF_SQUARES ? fold_slot<SUM_OF_SQUARES>(s, at, line, part)
                                                  : fold_slot<LARGEST_LINE_SUM>(s, at, line, part);
        if (s.kind == LARGEST_LINE_SUM) {
            value = sum_slots(at, value);
            if (s.parts > 1)
                value = sum_parts(at, (int)s.parts, group, part, value, launch.zeros);
        }
        record(s.kind, results, value);
    }
    deliver_norm(results, launch);
}
PM_EXPORT_KERNEL(general_norm, matrix_norm_state, fold_lines);

constexpr int SIDE = GPU_HERMITIAN_SIDE;
constexpr int WARPS = PM_BLOCK_THREADS / PM_WARP;
constexpr int ROWS_A_LANE = SIDE / PM_WARP;
constexpr int COLUMNS_AT_ONCE = sizeof(scalar) > 8 ? 4 : 8;

/* What a tile adds to the lines that cross it. A diagonal entry counts for its row only. */
struct tile_sums {
    double of_row[WARPS][SIDE];
    double of_column[PM_WARP][SIDE + 1];
};

STEP scalar hermitian_entry(const matrix_norm_state &s, int i, int j)
{
    bool stored = max(i, j) < (int)s.rows && (s.lower ? i >= j : i <= j);
    scalar a = stored ? s.A[i + j * s.ld] : from_real(0);
    return i == j ? from_real(real_part(a)) : a;
}

template <int Kind>
STEP void fold_tile(const matrix_norm_state &s, tile_place tile, tile_sums &sums, double *results)
{
    int lane = threadIdx.x % PM_WARP;
    int warp = threadIdx.x / PM_WARP;
    int top = (int)tile.row * SIDE + lane;
    double of_row[ROWS_A_LANE] = {};
    for (int first = warp * COLUMNS_AT_ONCE; first < SIDE; first += WARPS * COLUMNS_AT_ONCE) {
        int left = (int)tile.column * SIDE + first;
        scalar a[COLUMNS_AT_ONCE][ROWS_A_LANE];
#pragma unroll
        for (int k = 0; k < COLUMNS_AT_ONCE * ROWS_A_LANE; k++)
            a[k / ROWS_A_LANE][k % ROWS_A_LANE] =
                hermitian_entry(s, top + k % ROWS_A_LANE * PM_WARP, left + k / ROWS_A_LANE);
#pragma unroll
        for (int c = 0; c < COLUMNS_AT_ONCE; c++) {
            double of_column = 0;
#pragma unroll
            for (int r = 0; r < ROWS_A_LANE; r++) {
                double value = measure(Kind, a[c][r], s.scale);
                of_row[r] = fold(Kind, of_row[r], value);
                of_column += top + r * PM_WARP == left + c ? 0 : value;
            }
            if (Kind == SUM_OF_SQUARES)
                results[SQUARES] += of_column;
            if (Kind == LARGEST_LINE_SUM)
                sums.of_column[lane][first + c] = of_column;
        }
    }
#pragma unroll
    for (int r = 0; r < ROWS_A_LANE; r++) {
        if (Kind == LARGEST_LINE_SUM)
            sums.of_row[warp][lane + r * PM_WARP] = of_row[r];
        else
            record(Kind, results, of_row[r]);
    }
}

STEP void store_sums(const matrix_norm_state &s, tile_place tile, const tile_sums &sums)
{
    __syncthreads();
    if (threadIdx.x < SIDE) {
        double of_row = 0;
        double of_column = 0;
        for (int warp = 0; warp < WARPS; warp++)
            of_row += sums.of_row[warp][threadIdx.x];
        for (int lane = 0; lane < PM_WARP; lane++)
            of_column += sums.of_column[lane][threadIdx.x];
        store_tile_sums(&s, tile, threadIdx.x, of_row, of_column);
    }
    __syncthreads();
}

static __global__ void __launch_bounds__(PM_BLOCK_THREADS, 4 - PM_COMPLEX)
    fold_triangle(const matrix_norm_state s, const pm_launch launch)
{
    __shared__ tile_sums sums;
    double results[NORM_RESULTS] = {};
    pm_await_predecessor();
    for (pm_index task = blockIdx.x; task < task_at(launch.count); task += gridDim.x) {
        tile_place tile = triangle_tile(task, s.lower);
        if (s.kind == LARGEST_ENTRY) {
            fold_tile<LARGEST_ENTRY>(s, tile, sums, results);
        } else if (s.kind == SUM_OF_SQUARES) {
            fold_tile<SUM_OF_SQUARES>(s, tile, sums, results);
        } else {
            fold_tile<LARGEST_LINE_SUM>(s, tile, sums, results);
            store_sums(s, tile, sums);
        }
    }
    if (s.kind != LARGEST_LINE_SUM)
        deliver_norm(results, launch);
}
PM_EXPORT_KERNEL(hermitian_norm, matrix_norm_state, fold_triangle);
