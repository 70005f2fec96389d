/* Transposes through shared memory, so that reads and writes both run down columns. */
#include "dense/auxiliary/mirror.h"

static __global__ void __launch_bounds__(PM_BLOCK_THREADS)
    mirror_tiles(const mirror_state s, const pm_launch launch)
{
    constexpr int across = PM_BLOCK_THREADS / MIRROR_SIDE;
    __shared__ __align__(16) real room[2][MIRROR_SIDE][(MIRROR_SIDE + 1) * PM_PARTS];
    auto there = (scalar(*)[MIRROR_SIDE + 1]) room[0];
    auto back = (scalar(*)[MIRROR_SIDE + 1]) room[1];
    bool swaps = s.kind == SWAP_TRIANGLES;
    int x = threadIdx.x % MIRROR_SIDE;
    pm_await_predecessor();
    for (pm_index task = blockIdx.x; task < task_at(launch.count); task += gridDim.x) {
        auto [i, j] = mirror_corner(&s, task);
#pragma unroll
        for (int k = 0; k < MIRROR_SIDE; k += across) {
            int y = k + threadIdx.x / MIRROR_SIDE;
            if (is_mirrored(&s, i + x, j + y))
                there[x][y] = mirror_image(&s, i + x, j + y);
            if (swaps && is_mirrored(&s, i + y, j + x))
                back[y][x] = s.to[j + x + (i + y) * s.to_ld];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < MIRROR_SIDE; k += across) {
            int y = k + threadIdx.x / MIRROR_SIDE;
            if (is_mirrored(&s, i + y, j + x))
                s.to[j + x + (i + y) * s.to_ld] = there[y][x];
            if (swaps && is_mirrored(&s, i + x, j + y))
                s.from[i + x + (j + y) * s.from_ld] = back[x][y];
        }
        __syncthreads();
    }
}
PM_EXPORT_KERNEL_WITH(mirror, mirror_state, 0, true, mirror_tiles);
