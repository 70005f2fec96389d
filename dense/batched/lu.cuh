/* Batched LU on the GPU: small matrices, the panels of large ones, and their row exchanges. */
#include "dense/batched/crew.cuh"
#include "dense/batched/pivot_steps.h"

/* The first row from j on whose |re| + |im| is largest. Each warp of a crew finds it for itself. */
STEP int find_pivot(const scalar *column, int j, int m, int lane, int lanes)
{
    real own = -1;
    int best = j;
    for (int i = j + lane; i < m; i += lanes) {
        real size = PM_COMPLEX ? fabs(real_part(column[i])) + fabs(imag_part(column[i]))
                               : fabs(real_part(column[i]));
        best = size > own ? i : best;
        own = size > own ? size : own;
    }
    real largest = over_team(own, lanes, [](real x, real y) { return x > y ? x : y; });
    best = own == largest ? best : m;
    if (lanes == PM_WARP)
        return __reduce_min_sync(PM_WHOLE_WARP, best);
    for (int step = lanes / 2; step > 0; step /= 2)
        best = min(best, __shfl_xor_sync(PM_WHOLE_WARP, best, step));
    return best;
}

/* Exchanges rows j and `row`, and turns column j into multipliers. False at a zero pivot. */
template <bool Shared>
STEP bool take_pivot(const factor_state &s, const crew<Shared> &c, int j, int row)
{
    scalar *column = c.column(j);
    scalar pivot = column[row];
    scalar displaced = column[j];
    c.sync();
    real boost = larger_part(pivot) < REAL_MIN ? PIVOT_BOOST : 1;
    scalar inverse = reciprocal(pivot * boost);
    for (int i = j + c.rank; i < s.m && !is_zero(pivot); i += c.size)
        column[i] = i == j ? pivot : (i == row ? displaced : column[i]) * boost * inverse;
    for (int k = c.rank; k < s.n; k += c.size)
        if (k != j) {
            scalar upper = c.column(k)[j];
            c.column(k)[j] = c.column(k)[row];
            c.column(k)[row] = upper;
        }
    c.sync();
    return !is_zero(pivot);
}

template <bool Shared> STEP void factor_lu(const factor_state &s, const crew<Shared> &c)
{
    int width = c.size / s.crew_height;
    int across = c.rank / s.crew_height;
    int *pivots = c.is_needed && c.rank == 0 ? s.pivots[c.which] + s.first : nullptr;
    int info = 0;
    for (int j = 0; j < min(s.m, s.n); j++) {
        int row = find_pivot(c.column(j), j, s.m, c.lane, c.lanes);
        if (pivots)
            pivots[j] = s.first + row + 1;
        if (!take_pivot(s, c, j, row) && !info)
            info = j + 1;
        scalar *rest = c.column(j + 1 + across);
        int columns = count_below(s.n, j + 1 + across, width);
        for (int i = j + 1 + (c.rank & (s.crew_height - 1)); i < s.m; i += s.crew_height)
            subtract_multiple(rest + i, rest + j, c.column(j)[i], width * c.ld, columns);
        c.sync();
    }
    if (pivots)
        report(&s, c.which, info);
}
PM_EXPORT_KERNEL_WITH(shared_lu, factor_state, CREW_BYTES, true, run_crews<true, factor_lu<true>>);
PM_EXPORT_KERNEL_WITH(global_lu, factor_state, 0, true, run_crews<false, factor_lu<false>>);

/* The row, counted from `first`, that the exchanges bring to row i. */
STEP int source_of(const exchange_state &s, const int *pivots, int i)
{
    i += s.first;
#pragma unroll 4
    for (int k = s.first; k < s.last; k++) {
        int one = s.undoes ? k : s.last - 1 - (k - s.first);
        int other = pivots[one] - 1;
        i = i == one ? other : i == other ? one : i;
    }
    return i - s.first;
}

/* A thread for each row of a strip of columns, so that each entry moves once. */
static __global__ void __launch_bounds__(PM_BLOCK_THREADS)
    permute_strips(const exchange_state s, const pm_launch launch)
{
    constexpr int together = 8;
    int team = team_for(s.rows - s.first);
    int i = threadIdx.x & (team - 1);
    int strips = (int)pm_ceil_div(s.columns, EXCHANGE_WIDTH);
    pm_await_predecessor();
    pm_for_rows(launch, [&](pm_index thread) {
        pm_index which = thread / team / strips;
        int left = (int)(thread / team - which * strips) * EXCHANGE_WIDTH;
        bool exists = which < s.count && s.first + i < s.rows;
        int source = exists ? source_of(s, s.pivots[which], i) : i;
        int own = source == i ? 0 : s.columns - left;
        scalar *A = own ? member(&s.A, which) + s.first + left * s.A.ld : nullptr;
        for (int j = 0; j < pm_min(s.columns, EXCHANGE_WIDTH); j += together) {
            scalar moved[together];
#pragma unroll
            for (int k = 0; k < together; k++)
                moved[k] = j + k < own ? A[source + (j + k) * s.A.ld] : from_real(0);
            __syncthreads();
#pragma unroll
            for (int k = 0; k < together; k++)
                if (j + k < own)
                    A[i + (j + k) * s.A.ld] = moved[k];
        }
    });
}
PM_EXPORT_KERNEL_WITH(permute_rows, exchange_state, 0, true, permute_strips);
