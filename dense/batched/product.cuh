/* Batched products on the GPU. */
#include "dense/batched/tile.cuh"

#include "dense/batched/team.cuh"

STEP scalar alpha_of(const product_state &s)
{
    return s.alpha_address ? *s.alpha_address : s.alpha;
}

/* A warp for each tile, with all operands straight from memory. One tile is as tall as a small
 * triangle, so the warp has read its columns of B before it overwrites them. */
template <int Rows, int Width, int Steps, int LeastBlocks>
static __global__ void __launch_bounds__(PM_BLOCK_THREADS, LeastBlocks)
    multiply_tiles(const product_state s, const pm_launch)
{
    constexpr int height = Rows * BLOCK_SIDE;
    pm_index down = pm_ceil_div(s.m, height);
    pm_index tiles = down * pm_ceil_div(s.n, Width);
    pm_await_predecessor();
    pm_index task = (pm_index)blockIdx.x * WARPS + threadIdx.x / PM_WARP;
    pm_index which = tiles == 1 ? task : task / tiles;
    pm_index number = task - which * tiles;
    pm_index across = down == 1 ? number : number / down;
    int top = (int)(number - across * down) * height;
    pm_index left = across * Width;
    if (which >= s.count || (s.c_is_lower && top + height <= left))
        return;
    scalar *C = member(&s.C.of, which);
    scalar alpha = alpha_of(s);
    tile<Rows, Width / BLOCK_SIDE, Steps> sums;
    if (!is_zero(alpha)) {
        const scalar *B = member(&s.B.of, which) + (left + lane_column()) * s.B.across;
        int columns = (int)pm_min(s.n - left, Width) - lane_column();
        sums.add(s, member(&s.A.of, which), top, [&](int k, int c) {
            return k < s.k && c * BLOCK_SIDE < columns
                       ? B[k * s.B.down + c * BLOCK_SIDE * s.B.across]
                       : from_real(0);
        });
    }
    sums.template store<true>(s, alpha, C, top, left);
}
PM_EXPORT_KERNEL_WITH(tiny_product, product_state, 0, true,
                      multiply_tiles<1, TINY_TILE_WIDTH, 2, 6 - 2 * PM_COMPLEX>);
PM_EXPORT_KERNEL_WITH(middle_product, product_state, 0, true,
                      multiply_tiles<2, MIDDLE_TILE_WIDTH, 4 / PM_PARTS, 3 - PM_COMPLEX>);
PM_EXPORT_KERNEL_WITH(tall_product, product_state, 0, true,
                      multiply_tiles<4, TALL_TILE_WIDTH, 2 / PM_PARTS, 2>);

/* Starts copying B's columns from `left` on, padded with zeros to whole tiles. The strip has them
 * in the order of the lanes. */
STEP void fetch_strip(const product_state &s, const scalar *B, int columns, int width,
                      scalar *strip)
{
    int pitch = strip_pitch(s.m);
    int height = pitch - STRIP_PADDING;
    bool downward = runs_down(&s.B);
    for (int outer = threadIdx.x / PM_WARP; outer < (downward ? width : height); outer += WARPS)
#pragma unroll 2
        for (int inner = threadIdx.x % PM_WARP; inner < (downward ? height : width);
             inner += PM_WARP) {
            int i = downward ? inner : outer;
            int j = downward ? outer : inner;
            scalar *to = strip + ((j & ~7) | (j & 3) << 1 | (j >> 2 & 1)) * pitch + i;
            if (i < s.m && j < columns)
                start_copy(to, B + i * s.B.down + j * s.B.across);
            else
                *to = from_real(0);
        }
}

/* Draws every `shares`-th line of the triangle into the L2 cache while the strip is on its way. */
STEP void prefetch_triangle(const product_state &s, const scalar *A, int share, int shares)
{
    constexpr int hop = 64 / sizeof(scalar);
    bool downward = runs_down(&s.A);
    for (int line = share + threadIdx.x / 8 * shares; line < s.m;
         line += PM_BLOCK_THREADS / 8 * shares)
        for (int k = threadIdx.x % 8 * hop; k < (downward ? s.m - line : line + 1); k += 8 * hop) {
            const scalar *at = downward ? A + (s.m - 1 - k) * s.A.down + line * s.A.across
                                        : A + line * s.A.down + k * s.A.across;
            asm volatile("prefetch.global.L2 [%0];" ::"l"(at));
        }
}

/* C = alpha A B for a lower triangle A, a strip at a time. With the strip in shared memory the
 * warps may overwrite B in any order. They take the tiles longest first, to and fro. */
static __global__ void __launch_bounds__(PM_BLOCK_THREADS, 3 - PM_COMPLEX)
    multiply_strips(const product_state s, const pm_launch)
{
    scalar *strip = shared_room();
    int pitch = strip_pitch(s.m);
    int down = pitch / STRIP_TILE_HEIGHT;
    int warp = threadIdx.x / PM_WARP;
    pm_index strips = pm_ceil_div(s.n, s.strip_width);
    pm_await_predecessor();
    pm_index task = blockIdx.x;
    pm_index which = task / strips;
    pm_index left = (task - which * strips) * s.strip_width;
    int columns = (int)pm_min(s.n - left, s.strip_width);
    int across = (int)pm_ceil_div(columns, STRIP_TILE_WIDTH);
    scalar alpha = alpha_of(s);
    const scalar *A = is_zero(alpha) ? nullptr : member(&s.A.of, which);
    scalar *C = member(&s.C.of, which);
    if (A) {
        fetch_strip(s, member(&s.B.of, which) + left * s.B.across, columns,
                    across * STRIP_TILE_WIDTH, strip);

        if (task - which * strips < WARPS)
            prefetch_triangle(s, A, (int)(task - which * strips), (int)pm_min(strips, WARPS));
    }
    await_copies();
    __syncthreads();
    for (int number = warp; number < down * across;
         number += 2 * (WARPS - 1 - number % WARPS) + 1) {
        int top = (down - 1 - number / across) * STRIP_TILE_HEIGHT;
        int first = number % across * STRIP_TILE_WIDTH;
        const scalar *B = strip + (first + lane_group()) * pitch;
        tile<STRIP_TILE_HEIGHT / BLOCK_SIDE, STRIP_TILE_WIDTH / BLOCK_SIDE, 4 / PM_PARTS> sums;
        if (A)
            sums.add(s, A, top, [&](int k, int c) { return B[k + c * BLOCK_SIDE * pitch]; });
        sums.store<false>(s, alpha, C, top, left + first);
    }
}
PM_EXPORT_KERNEL_WITH(strip_product, product_state, STRIP_BYTES, true, multiply_strips);
