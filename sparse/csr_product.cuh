/* The product with plain CSR on the GPU, with no analysis. Blocks take tiles with
 * equal numbers of entries, so uneven rows cost nothing. A tile's products go to shared memory in
 * the order in which they lie in memory, and are then added up by rows. */
#include "runtime/team.h"
#include "sparse/csr_product.h"
#include "sparse/loads.cuh"

PM_MAP(find_edges, csr_product_state, PM_PLAIN, pm_always);

/* Keeps rows whose length is a power of two from meeting in one bank of shared memory. */
STEP int scattered(int k)
{
    return k ^ ((k >> 4) & 15);
}

STEP void multiply_entries(const csr_product_state &s, int base, int first, int end,
                           scalar *products)
{
    int column[ENTRIES_A_THREAD];
    scalar value[ENTRIES_A_THREAD];
#pragma unroll
    for (int u = 0; u < ENTRIES_A_THREAD; u++) {
        int k = u * PM_BLOCK_THREADS + threadIdx.x;
        bool counts = k >= first - base && k < end - base;
        column[u] = counts ? __ldcs(s.A.column + base + k) : -1;
        value[u] = counts ? load_once(s.A.value + base + k) : scalar();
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
    return pm_group_sum(sum, lanes);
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
    int base = from.entry / TILE_ALIGNMENT * TILE_ALIGNMENT;
    multiply_entries(s, base, from.entry, to.entry, products);
    __syncthreads();
    while (__any_sync(PM_WHOLE_WARP, row < end_row)) {
        scalar sum =
            sum_row(products, max(start, from.entry) - base, min(end, to.entry) - base, 1 << shift);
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
}

static __global__ void __launch_bounds__(PM_BLOCK_THREADS, 6)
    multiply_tiles(const csr_product_state s, const pm_launch launch)
{
    static_assert(TILE_ENTRIES % TILE_ALIGNMENT == 0 && TILE_SLACK % TILE_ALIGNMENT == 0);
    __shared__ scalar_bits products[TILE_ROOM];
    pm_await_predecessor();
    if (s.stopped && *s.stopped)
        return;
    int tile = blockIdx.x;
    __shared__ tile_edge found[2];
    if (!s.edges) {
        if (threadIdx.x < 2)
            found[threadIdx.x] = find_edge(&s.A, tile + threadIdx.x);
        __syncthreads();
    }
    const tile_edge *edges = s.edges ? s.edges + tile : found;
    multiply_tile(s, s.records ? s.records : (tile_record *)launch.zeros, tile, edges[0], edges[1],
                  (scalar *)products);
}
PM_EXPORT_KERNEL_WITH(csr_product, csr_product_state, 0, true, multiply_tiles);
