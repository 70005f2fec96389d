/* A warp's tile of a product, summed by the tensor cores in double precision.
 *
 * A tile is made of 8 x 8 blocks. In each step of 4 along the inner dimension, lane 4 g + t holds
 * A(g, t) and B(t, g), and it sums C(g, 2 t) and C(g, 2 t + 1). Such a set of entries fills whole
 * 32-byte sectors whichever way the matrix lies, so operands need no staging. */
#ifndef PM_BATCHED_TILE_CUH
#define PM_BATCHED_TILE_CUH

#include "dense/batched/product.h"

constexpr int BLOCK_SIDE = 8;
constexpr int STEP_DEPTH = 4;
constexpr int WARPS = PM_BLOCK_THREADS / PM_WARP;

STEP int lane_group()
{
    return threadIdx.x % PM_WARP / STEP_DEPTH;
}

STEP int lane_in_group()
{
    return threadIdx.x % STEP_DEPTH;
}

/* The column of B that a lane holds. This order gives a lane columns t and t + 4 of C, so that the
 * stores fill sectors too. */
STEP int lane_column()
{
    return lane_group() / 2 + lane_group() % 2 * 4;
}

STEP void multiply_block(double (&sum)[2], double a, double b)
{
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+d"(sum[0]), "+d"(sum[1])
                 : "d"(a), "d"(b));
}

/* Hopper reaches its full rate only with two blocks in an instruction. */
STEP void multiply_blocks(double (&upper)[2], double (&lower)[2], double a0, double a1, double b)
{
#if __CUDA_ARCH__ >= 900
    asm volatile(
        "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
        "{%0, %1, %2, %3};"
        : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
        : "d"(a0), "d"(a1), "d"(b));
#else
    multiply_block(upper, a0, b);
    multiply_block(lower, a1, b);
#endif
}

template <int Rows>
STEP void multiply_column(double (&sum)[Rows][2], const double (&a)[Rows], double b)
{
    if constexpr (Rows == 1) {
        multiply_block(sum[0], a[0], b);
    } else {
#pragma unroll
        for (int r = 0; r < Rows; r += 2)
            multiply_blocks(sum[r], sum[r + 1], a[r], a[r + 1], b);
    }
}

/* Rows x Columns blocks. The loads for `Steps` steps are in flight together. */
template <int Rows, int Columns, int Steps> struct tile {
    double sum[PM_PARTS][Columns][Rows][2] = {};

    __device__ __forceinline__ void add_step(const product_state &s, const scalar (&a)[Rows],
                                             const scalar (&b)[Columns])
    {
        double re[Rows], im[Rows];
#pragma unroll
        for (int r = 0; r < Rows; r++) {
            re[r] = real_part(a[r]);
            im[r] = s.A.conjugated ? -imag_part(a[r]) : imag_part(a[r]);
        }
#pragma unroll
        for (int c = 0; c < Columns; c++) {
            multiply_column(sum[0][c], re, real_part(b[c]));
            if (!PM_COMPLEX)
                continue;
            double b_im = s.B.conjugated ? -imag_part(b[c]) : imag_part(b[c]);
            multiply_column(sum[PM_COMPLEX][c], re, b_im);
            multiply_column(sum[0][c], im, -b_im);
            multiply_column(sum[PM_COMPLEX][c], im, real_part(b[c]));
        }
    }

    /* Adds the rows of A from `top` on times B, whose entry in row k of block c is from_b(k, c). */
    template <class FromB>
    __device__ __forceinline__ void add(const product_state &s, const scalar *A, int top,
                                        FromB from_b)
    {
        int row = top + lane_group();
        int depth = s.a_is_lower ? min(s.k, top + Rows * BLOCK_SIDE) : s.k;
        int ends[Rows];
#pragma unroll
        for (int r = 0, i = row; r < Rows; r++, i += BLOCK_SIDE)
            ends[r] = i >= s.m ? 0 : s.a_is_lower ? i + !s.a_is_unit : s.k;
        A += row * s.A.down + lane_in_group() * s.A.across;
#pragma unroll 1
        for (int first = 0; first < depth; first += Steps * STEP_DEPTH) {
            scalar a[Steps][Rows], b[Steps][Columns];
#pragma unroll
            for (int step = 0; step < Steps; step++, A += STEP_DEPTH * s.A.across) {
                int k = first + step * STEP_DEPTH + lane_in_group();
#pragma unroll
                for (int r = 0; r < Rows; r++)
                    a[step][r] = k < ends[r] ? A[r * BLOCK_SIDE * s.A.down]
                                             : from_real(s.a_is_unit && k == ends[r]);
#pragma unroll
                for (int c = 0; c < Columns; c++)
                    b[step][c] = from_b(k, c);
            }
#pragma unroll
            for (int step = 0; step < Steps; step++)
                add_step(s, a[step], b[step]);
        }
    }

    /* C is the member, and (top, left) the tile's first entry in it. */
    template <bool Updates>
    __device__ __forceinline__ void store(const product_state &s, scalar alpha, scalar *C, int top,
                                          pm_index left) const
    {
        int row = top + lane_group();
        left += lane_in_group();
        C += row * s.C.down + left * s.C.across;
        int columns = (int)pm_min(s.n - left, Columns * BLOCK_SIDE);
        bool adds = Updates && !is_zero(s.beta);
#pragma unroll
        for (int half = 0; half < 2 * Columns; half++, C += 4 * s.C.across) {
            int diagonal = Updates && s.c_is_lower ? (int)left + 4 * half : -1;
            bool wanted[Rows];
            scalar old[Rows];
#pragma unroll
            for (int r = 0, i = row; r < Rows; r++, i += BLOCK_SIDE) {
                wanted[r] = 4 * half < columns && i < s.m && i >= diagonal;
                old[r] = adds && wanted[r] ? C[r * BLOCK_SIDE * s.C.down] : from_real(0);
            }
#pragma unroll
            for (int r = 0, i = row; r < Rows; r++, i += BLOCK_SIDE) {
                bool is_real = PM_COMPLEX && s.c_is_hermitian && i == diagonal;
                scalar value = alpha * narrow(make_wide(sum[0][half / 2][r][half % 2],
                                                        sum[PM_COMPLEX][half / 2][r][half % 2]));
                if (Updates)
                    value += s.beta * (is_real ? from_real(real_part(old[r])) : old[r]);
                if (wanted[r])
                    C[r * BLOCK_SIDE * s.C.down] = is_real ? from_real(real_part(value)) : value;
            }
        }
    }
};

#endif
