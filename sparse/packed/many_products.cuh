/* Several products in one pass on the GPU: a thread for each row, with a sum for each product. A
 * batch of entries is loaded before any is used. */
#include "sparse/packed/diagonals.h"
#include "sparse/packed/product.cuh"
#include "sparse/packed/slices.h"

/* Places without an entry hold -1 as their column. */
template <int Size> struct entry_batch {
    static constexpr int size = Size;
    scalar value[Size];
    int column[Size];
};

/* Products that have stopped are computed with the others, and not stored. */
template <int Size>
STEP void add_batch(const pm_product *products, const entry_batch<Size> &entries, scalar *y)
{
#pragma unroll
    for (int u = 0; u < entries.size; u++)
#pragma unroll
        for (int j = 0; j < PM_MOST_PRODUCTS; j++)
            y[j] += entries.value[u] *
                    (entries.column[u] < 0 ? scalar() : products[j].x[entries.column[u]]);
}

STEP pm_index multiply_row(const pm_diagonals &A, const pm_product *products, pm_index row,
                           scalar *y)
{
    entry_batch<4> entries;
#pragma unroll 1
    for (int first = 0; first < A.terms; first += entries.size) {
#pragma unroll
        for (int u = 0, term = first; u < entries.size; u++, term++) {
            bool exists = term < A.terms && has_column(&A, term, row);
            entries.value[u] = exists ? term_value(&A, term, row) : scalar();
            entries.column[u] = exists ? (int)row + A.offset[term] : -1;
        }
        add_batch(products, entries, y);
    }
    return row;
}

STEP pm_index multiply_row(const pm_slices &A, const pm_product *products, pm_index place,
                           scalar *y)
{
    entry_batch<2> entries;
    slice_lane lane = lane_at(&A, place);
    int index = first_index(&A, lane.piece);
    const scalar *values = value_in_slot(&A, lane.first, lane.number, 0);
    pm_index slot = lane.first;
#pragma unroll 1
    for (int c = 0; slot < lane.end; values += entries.size * PM_WARP) {
#pragma unroll
        for (int u = 0; u < entries.size; u++) {
            bool exists = slot < lane.end;
            entries.value[u] = exists ? load_once(values + u * PM_WARP) : scalar();
            index = exists && c == 0 ? next_index(&A, slot * PM_WARP + lane.number, index) : index;
            entries.column[u] = exists ? index * A.run + c : -1;
            c = c + 1 < A.run ? c + 1 : 0;
            slot += c == 0;
        }
        add_batch(products, entries, y);
    }
    return lane.piece;
}

/* Dot products would take the registers of threads that hide the loads, so they come later. */
template <class State, int Blocks>
static __global__ void __launch_bounds__(PM_BLOCK_THREADS, sizeof(scalar) > 8 ? 2 : Blocks)
    multiply_many(const __grid_constant__ State s, const pm_launch launch)
{
    pm_await_predecessor();
    const pm_product *products = s.many.product;
    unsigned live = 0;
#pragma unroll
    for (int j = 0; j < PM_MOST_PRODUCTS; j++)
        live |= (unsigned)(j < s.many.count && !*products[j].stopped) << j;
    if (!live)
        return;
    pm_for_rows(launch, [&](pm_index place) {
        scalar y[PM_MOST_PRODUCTS] = {};
        pm_index row = multiply_row(s.A, products, place, y);
#pragma unroll
        for (int j = 0; j < PM_MOST_PRODUCTS; j++)
            if (live >> j & 1)
                products[j].y[row] = y[j];
    });
}
PM_EXPORT_KERNEL_WITH(diagonals_many, diagonals_many_state, 0, true,
                      multiply_many<diagonals_many_state, 3>);
PM_EXPORT_KERNEL_WITH(slices_many, slices_many_state, 0, true, multiply_many<slices_many_state, 4>);

/* Each column of the grid takes a product. A step would copy all of them to local memory. */
static __global__ void __launch_bounds__(PM_BLOCK_THREADS)
    PM(sum_many)(const __grid_constant__ pm_products many, const pm_launch launch)
{
    pm_await_predecessor();
    const pm_product p = many.product[launch.first_column + blockIdx.y];
    if (!p.with || *p.stopped)
        return;
    double sum[PRODUCT_SUMS] = {};
    pm_for_rows(launch, [&](pm_index i) { add_product_sums(sum, p.with[i], p.y[i]); });
    if (reduce_product_sums(p, sum, launch))
        store_product_sums(&p, sum);
}
PM_EXPORT_KERNEL(sum_many, pm_products, PM(sum_many));
