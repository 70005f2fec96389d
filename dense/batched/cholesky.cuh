/* Batched Cholesky of small matrices on the GPU. */
#include "dense/batched/factors.h"
#include "dense/batched/triangle.cuh"

/* Lane i makes row i of the factor, one column after another. Gives LAPACK's info. */
STEP int factor_triangle(scalar *L, int n, int lane, int team)
{
    int info = 0;
    scalar *own = L + row_start(lane);
    for (int j = 0; j < n; j++) {
        bool takes_part = j <= lane && lane < n;
        const scalar *other = L + row_start(j);
        scalar sum = takes_part ? own[j] : from_real(0);
#pragma unroll 4
        for (int k = 0; k < j && takes_part; k++)
            sum -= own[k] * conjugate(other[k]);
        real square = __shfl_sync(PM_WHOLE_WARP, real_part(sum), j, team);
        info = info || square > 0 ? info : j + 1;
        real inverse_root = rsqrt(square);
        if (takes_part)
            own[j] = (lane == j ? from_real(square) : sum) * inverse_root;
        __syncwarp();
    }
    return info;
}

static __global__ void __launch_bounds__(PM_BLOCK_THREADS)
    factor_triangles(const factor_state s, const pm_launch launch)
{
    int team = team_for(s.n);
    int lane = threadIdx.x % team;
    scalar *L = triangle_room(team);
    pm_await_predecessor();
    pm_for_rows(launch, [&](pm_index thread) {
        pm_index which = thread / team;
        scalar *A = which < s.count ? member(&s.A.of, which) : nullptr;
        if (A)
            fetch_triangle(s.A, A, s.n, lane, L);
        await_triangle();
        int info = factor_triangle(L, s.n, lane, team);
        if (A)
            for_triangle(s.A, s.n, lane, [&](int packed, pm_index at) { A[at] = L[packed]; });
        if (A && lane == 0)
            report(&s, which, info);
        __syncwarp();
    });
}
PM_EXPORT_KERNEL_WITH(small_cholesky, factor_state, TRIANGLE_BYTES<SMALL>, true, factor_triangles);
