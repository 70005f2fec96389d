/* The product with diagonals on the GPU: a thread for each row. A batch of terms is loaded before
 * any is used, and no load depends on another. */
#include "sparse/packed/diagonals.h"
#include "sparse/packed/product.cuh"

constexpr int STORED_BATCH = sizeof(scalar) > 8 ? 4 : 8;

STEP scalar add_constant_terms(const pm_diagonals &A, const scalar *x, unsigned row)
{
    scalar sum = scalar();
#pragma unroll
    for (int first = 0; first < MOST_CONSTANTS; first += 8) {
        if (first >= A.constants)
            break;
        unsigned mask = A.masks[first / 8 * A.stride + row];
        scalar shifted[8];
#pragma unroll
        for (int u = 0; u < 8; u++) {
            unsigned column = row + A.offset[first + u];
            shifted[u] =
                first + u < A.constants && column < (unsigned)A.rows ? x[column] : scalar();
        }
#pragma unroll
        for (int u = 0; u < 8; u++)
            if (mask >> u & 1)
                sum += A.constant[first + u] * shifted[u];
    }
    return sum;
}

struct __align__(16) stored_term
{
    pm_index start;
    int offset;
    int conjugated;
};

/* A cold constant bank would stall each batch. The padding's column is never in range. */
STEP void stage_terms(const pm_diagonals &A, stored_term *terms)
{
    int term = A.constants + threadIdx.x;
    if (term < A.terms)
        terms[threadIdx.x] = {A.start[term], A.offset[term], is_conjugated(&A, term)};
    else if (term < A.terms + STORED_BATCH)
        terms[threadIdx.x] = {0, INT32_MIN, false};
    __syncthreads();
}

STEP scalar add_stored_terms(const pm_diagonals &A, const stored_term *terms, const scalar *x,
                             unsigned row, scalar sum)
{
    const scalar *values = A.values + row;
#pragma unroll 1
    for (int first = 0; first < A.terms - A.constants; first += STORED_BATCH) {
        scalar value[STORED_BATCH];
        scalar shifted[STORED_BATCH];
#pragma unroll
        for (int u = 0; u < STORED_BATCH; u++) {
            stored_term term = terms[first + u];
            unsigned column = row + term.offset;
            value[u] = column < (unsigned)A.rows ? values[term.start] : scalar();
            shifted[u] = column < (unsigned)A.rows ? x[column] : scalar();
        }
#pragma unroll
        for (int u = 0; u < STORED_BATCH; u++)
            sum += (PM_COMPLEX && terms[first + u].conjugated ? conjugate(value[u]) : value[u]) *
                   shifted[u];
    }
    return sum;
}

/* Without stored terms it needs fewer registers, and the extra threads hide the wait for x. */
template <bool HasStored>
static __global__ void __launch_bounds__(PM_BLOCK_THREADS, sizeof(scalar) > 8 ? 4
                                                           : HasStored        ? 5
                                                                              : 6)
    multiply_diagonals(const __grid_constant__ diagonals_product_state s, const pm_launch launch)
{
    __shared__ stored_term terms[MOST_DIAGONALS + STORED_BATCH];
    if (HasStored)
        stage_terms(s.A, terms);
    pm_await_predecessor();
    if (*s.product.stopped)
        return;
    double sum[PRODUCT_SUMS] = {};
    pm_for_rows(launch, [&](pm_index row) {
        scalar with = load_with(s.product, row);
        scalar y = add_constant_terms(s.A, s.product.x, row);
        store_row(s.product, row, HasStored ? add_stored_terms(s.A, terms, s.product.x, row, y) : y,
                  with, sum);
    });
    if (reduce_product_sums(s.product, sum, launch))
        store_product_sums(&s.product, sum);
}
PM_EXPORT_KERNEL(diagonals_product, diagonals_product_state, multiply_diagonals<true>);
PM_EXPORT_KERNEL(constants_product, diagonals_product_state, multiply_diagonals<false>);
