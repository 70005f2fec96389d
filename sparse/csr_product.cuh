/* The product with plain CSR on the GPU, in one launch and with no analysis. Blocks take tiles with
 * equal numbers of entries, so uneven rows cost nothing. A tile's products go to shared memory in
 * the order in which they lie in memory, and are then added up by rows. */
#include "sparse/csr_product.h"
#include "sparse/loads.cuh"

struct tile_edge {
    int row, entry;
    bool shares_row;
};

/* Searches eight ways, since each round costs one trip to memory however many it loads. */
STEP tile_edge find_edge(const pm_csr &A, int tile, int tiles)
{
    if (tile == 0 || tile >= tiles)
        return tile == 0 ? tile_edge{0, 0, false} : tile_edge{A.rows, A.entries, false};
    int entry = tile * TILE_ENTRIES;
    unsigned row = 0;
    for (unsigned width = A.rows; width > 1;) {
        width = (width + 7) / 8;
        unsigned passed = 0;
#pragma unroll
        for (unsigned k = 1; k < 8; k++)
            passed += A.row_start[min(row + k * width, (unsigned)A.rows)] <= entry;
        row += passed * width;
    }
    int start = A.row_start[row];
    bool is_long = A.row_start[row + 1] - start > TILE_SLACK;
    return {(int)row, is_long ? entry : start, is_long && start < entry};
}

/* Keeps rows whose length is a power of two from meeting in one bank of shared memory. */
STEP int scattered(int k)
{
    return k ^ ((k >> 4) & 15);
}

STEP void multiply_entries(const csr_product_state &s, int first, int count, scalar *products)
{
    int column[ENTRIES_A_THREAD];
    scalar value[ENTRIES_A_THREAD];
#pragma unroll
    for (int u = 0; u < ENTRIES_A_THREAD; u++) {
        int k = u * PM_BLOCK_THREADS + threadIdx.x;
        column[u] = k < count ? __ldcs(s.A.column + first + k) : -1;
        value[u] = k < count ? load_once(s.A.value + first + k) : scalar();
    }
#pragma unroll
    for (int u = 0; u < ENTRIES_A_THREAD; u++)
        value[u] *= column[u] >= 0 ? s.x[column[u]] : scalar();
#pragma unroll
    for (int u = 0; u < ENTRIES_A_THREAD; u++)
        products[scattered(u * PM_BLOCK_THREADS + threadIdx.x)] = value[u];
}

/* The tile that arrives last adds up the row's parts, in their order. */
STEP void add_to_shared_row(const csr_product_state &s, tile_record *records, int tile, int row,
                            int start, int end, scalar part)
{
    int first = start / TILE_ENTRIES;
    int last = (end - 1) / TILE_ENTRIES;
    (tile == first ? records[tile].started : records[tile].continued) = part;
    if (!pm_arrives_last(&records[first].arrivals, last - first + 1))
        return;
    scalar sum = load_shared_result(&records[first].started);
#pragma unroll 4
    for (int t = first + 1; t <= last; t++)
        sum += load_shared_result(&records[t].continued);
    store_row(&s, row, sum);
    records[first].started = scalar();
    for (int t = first + 1; t <= last; t++)
        records[t].continued = scalar();
}

STEP scalar sum_products(const scalar *products, int from, int to, int lane, int lanes)
{
    scalar sum = scalar();
    for (int k = from + lane; k < to; k += lanes)
        sum += products[scattered(k)];
    return sum_lanes(sum, lanes);
}

/* Each row has `lanes` threads, but the whole warp takes one that is far longer than the rest. */
STEP scalar sum_row(const scalar *products, int from, int to, int lanes)
{
    int lane = threadIdx.x % PM_WARP;
    bool is_long = to - from > PM_WARP * lanes;
    bool leads = (lane & (lanes - 1)) == 0;
    scalar sum = sum_products(products, from, is_long ? from : to, lane & (lanes - 1), lanes);
    for (unsigned left = __ballot_sync(PM_WHOLE_WARP, is_long && leads); left; left &= left - 1) {
        int leader = __ffs(left) - 1;
        scalar whole = sum_products(products, __shfl_sync(PM_WHOLE_WARP, from, leader),
                                    __shfl_sync(PM_WHOLE_WARP, to, leader), lane, PM_WARP);
        if (lane == leader)
            sum = whole;
    }
    return sum;
}

STEP void multiply_tile(const csr_product_state &s, tile_record *records, int tile, tile_edge from,
                        tile_edge to, scalar *products)
{
    unsigned end_row = to.row + to.shares_row;
    int shift = min(5, max(0, 31 - __clz(PM_BLOCK_THREADS / (end_row - from.row))));
    unsigned row = from.row + (threadIdx.x >> shift);
    /* Loaded ahead, to arrive with the entries. */
    int start = s.A.row_start[min(row, end_row)];
    int end = s.A.row_start[min(row + 1, end_row)];
    multiply_entries(s, from.entry, to.entry - from.entry, products);
    __syncthreads();
    while (__any_sync(PM_WHOLE_WARP, row < end_row)) {
        scalar sum = sum_row(products, max(start, from.entry) - from.entry,
                             min(end, to.entry) - from.entry, 1 << shift);
        if (row < end_row && threadIdx.x % (1 << shift) == 0) {
            if (start >= from.entry && end <= to.entry)
                store_row(&s, row, sum);
            else
                add_to_shared_row(s, records, tile, row, start, end, sum);
        }
        row += PM_BLOCK_THREADS >> shift;
        start = s.A.row_start[min(row, end_row)];
        end = s.A.row_start[min(row + 1, end_row)];
    }
    __syncthreads();
}

static __global__ void __launch_bounds__(PM_BLOCK_THREADS, 5)
    multiply_tiles(const csr_product_state s, const pm_launch launch)
{
    constexpr int ahead = PM_BLOCK_THREADS / 2;
    __shared__ scalar_bits products[TILE_ROOM];
    __shared__ tile_edge edges[2 * ahead];
    pm_await_predecessor();
    tile_record *records = s.records ? s.records : (tile_record *)launch.zeros;
    int tiles = (int)(launch.count / PM_BLOCK_THREADS);
    for (int tile = blockIdx.x, k = 0; tile < tiles; tile += gridDim.x, k = (k + 1) % ahead) {
        /* Each thread finds one edge of a tile that this block will come to. */
        if (k == 0) {
            edges[threadIdx.x] =
                find_edge(s.A, tile + threadIdx.x / 2 * gridDim.x + threadIdx.x % 2, tiles);
            __syncthreads();
        }
        multiply_tile(s, records, tile, edges[2 * k], edges[2 * k + 1], (scalar *)products);
    }
}
PM_EXPORT_KERNEL(csr_product, csr_product_state, multiply_tiles);
