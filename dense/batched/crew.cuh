/* A crew of threads, from a few lanes to a whole block, that factors one member. It works in shared
 * memory if the member fits, and otherwise where the member lies. */
#ifndef PM_BATCHED_CREW_CUH
#define PM_BATCHED_CREW_CUH

#include "dense/batched/factors.h"
#include "dense/batched/team.cuh"

#include <type_traits>

template <bool Shared> struct crew {
    using index = std::conditional_t<Shared, int, pm_index>;

    scalar *A;
    index ld;
    int size, rank;
    int lanes, lane; /* within a warp */
    pm_index which;
    bool is_needed; /* the block's last crews may have no member, but keep step with the others */

    __device__ scalar *column(int j) const
    {
        return A + j * ld;
    }

    __device__ void sync() const
    {
        if (size > PM_WARP)
            __syncthreads();
        else
            __syncwarp();
    }
};

/* y[k stride] -= factor x[k stride] for k below count, with several loads in flight. */
template <class Index>
STEP void subtract_multiple(scalar *y, const scalar *x, scalar factor, Index stride, int count)
{
    constexpr int together = 4;
    for (; count >= together; count -= together, x += together * stride, y += together * stride) {
        scalar result[together];
#pragma unroll
        for (int k = 0; k < together; k++)
            result[k] = y[k * stride] - factor * x[k * stride];
#pragma unroll
        for (int k = 0; k < together; k++)
            y[k * stride] = result[k];
    }
#pragma unroll 1
    for (; count > 0; count--, x += stride, y += stride)
        *y -= factor * *x;
}

/* How many of first, first + stride, ... lie below `end`. The stride is a power of two. */
STEP int count_below(int end, int first, int stride)
{
    return (end - first + stride - 1) >> (__ffs(stride) - 1);
}

/* Calls move(position in shared memory, offset in the member) for this thread's entries. */
template <class Move> STEP void for_entries(const factor_state &s, int rank, Move move)
{
    for (int i = rank & (s.crew_height - 1); i < s.m; i += s.crew_height)
#pragma unroll 4
        for (int j = rank / s.crew_height; j < s.n; j += s.crew_size / s.crew_height)
            move(i + j * s.pitch, i + j * s.A.across);
}

template <bool Shared, void (*factor)(const factor_state &, const crew<Shared> &)>
__global__ void __launch_bounds__(PM_BLOCK_THREADS, 3)
    run_crews(const factor_state s, const pm_launch launch)
{
    crew<Shared> c;
    c.size = s.crew_size;
    c.rank = threadIdx.x & (c.size - 1);
    c.lanes = min(c.size, PM_WARP);
    c.lane = threadIdx.x & (c.lanes - 1);
    c.ld = Shared ? s.pitch : s.A.across;
    pm_await_predecessor();
    pm_for_rows(launch, [&](pm_index thread) {
        c.which = thread >> (__ffs(c.size) - 1);
        c.is_needed = c.which < s.count;
        scalar *A = c.is_needed ? member(&s.A.of, c.which) : nullptr;
        c.A = Shared ? shared_room() + threadIdx.x / c.size * s.pitch * s.n : A;
        if (Shared && A)
            for_entries(s, c.rank,
                        [&](int here, pm_index there) { start_copy(c.A + here, A + there); });
        await_copies();
        c.sync();
        factor(s, c);
        if (Shared && A)
            for_entries(s, c.rank, [&](int here, pm_index there) { A[there] = c.A[here]; });
    });
}

#endif
