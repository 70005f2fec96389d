/* The product with slices on the GPU: a warp for each slice. Each kind of slot has its own kernel,
 * with an unrolled loop that loads a batch of slots before it follows their indices. */
#include "sparse/packed/product.cuh"
#include "sparse/packed/slices.h"

static_assert(GPU_SLICE_HEIGHT == PM_WARP);

template <int Run, class Index>
STEP scalar multiply_piece(const pm_slices &A, const scalar *x, unsigned slice, unsigned piece)
{
    constexpr int batch = ((sizeof(scalar) > 8 ? 4 : 8) + Run - 1) / Run;
    pm_index first = A.slice_start[slice];
    int left = A.slice_start[slice + 1] - (int)first;
    const Index *indices = (const Index *)A.indices + first * PM_WARP + threadIdx.x % PM_WARP;
    const scalar *values = A.values + first * Run * PM_WARP + threadIdx.x % PM_WARP;
    int index = first_index(&A, piece);
    scalar sum = scalar();
#pragma unroll 1
    for (; left > 0; left -= batch, indices += batch * PM_WARP, values += batch * Run * PM_WARP) {
        Index loaded[batch];
        scalar value[batch * Run];
        scalar gathered[batch * Run];
#pragma unroll
        for (int u = 0; u < batch; u++)
            loaded[u] = u < left ? __ldcs(indices + u * PM_WARP) : 0;
#pragma unroll
        for (int k = 0; k < batch * Run; k++)
            value[k] = k / Run < left ? load_once(values + k * PM_WARP) : scalar();
#pragma unroll
        for (int k = 0; k < batch * Run; k++) {
            if (k % Run == 0)
                index = sizeof(Index) == sizeof(int) ? loaded[k / Run] : index + loaded[k / Run];
            gathered[k] = k / Run < left ? (x + index * Run)[k % Run] : scalar();
        }
#pragma unroll
        for (int k = 0; k < batch * Run; k++)
            sum += value[k] * gathered[k];
    }
    return sum;
}

template <int Run, class Index>
static __global__ void __launch_bounds__(PM_BLOCK_THREADS, 4)
    multiply_slices(const slices_product_state s, const pm_launch launch)
{
    /* Sorted windows put their widest slices at fixed places, so the warps trade places each round.
     */
    constexpr unsigned rotation = 13;
    const pm_slices &A = s.A;
    pm_await_predecessor();
    if (*s.product.stopped)
        return;
    double sum[PRODUCT_SUMS] = {};
    unsigned warps = gridDim.x * (PM_BLOCK_THREADS / PM_WARP);
    unsigned warp = (blockIdx.x * PM_BLOCK_THREADS + threadIdx.x) / PM_WARP;
    unsigned slices = A.slices;
    for (unsigned done = 0; done < slices;
         done += warps, warp = A.order ? (warp + rotation) % warps : warp) {
        if (done + warp >= slices)
            continue;
        unsigned slice = launch.backward ? slices - 1 - (done + warp) : done + warp;
        unsigned piece = piece_at(&A, slice * PM_WARP + threadIdx.x % PM_WARP);
        scalar with = piece < A.rows ? load_with(s.product, piece) : scalar();
        scalar y = multiply_piece<Run, Index>(A, s.product.x, slice, piece);
        if (piece < A.rows)
            store_row(s.product, piece, y, with, sum);
    }
    if (reduce_product_sums(s.product, sum, launch))
        store_product_sums(&s.product, sum);
}
PM_EXPORT_KERNEL(slices_1, slices_product_state, multiply_slices<1, int>);
PM_EXPORT_KERNEL(slices_2, slices_product_state, multiply_slices<2, int>);
PM_EXPORT_KERNEL(slices_3, slices_product_state, multiply_slices<3, int>);
PM_EXPORT_KERNEL(slices_5, slices_product_state, multiply_slices<5, int>);
PM_EXPORT_KERNEL(narrow_slices_1, slices_product_state, multiply_slices<1, uint16_t>);
PM_EXPORT_KERNEL(narrow_slices_2, slices_product_state, multiply_slices<2, uint16_t>);
PM_EXPORT_KERNEL(narrow_slices_3, slices_product_state, multiply_slices<3, uint16_t>);
PM_EXPORT_KERNEL(narrow_slices_5, slices_product_state, multiply_slices<5, uint16_t>);
