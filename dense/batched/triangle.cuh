/* A small lower triangle in shared memory, packed by rows, which a team of lanes works on. The
 * rows start on different banks. */
#ifndef PM_BATCHED_TRIANGLE_CUH
#define PM_BATCHED_TRIANGLE_CUH

#include "dense/batched/team.cuh"

/* For all of a block's teams, if they have up to `Size` lanes. */
template <int Size>
constexpr int TRIANGLE_BYTES = PM_BLOCK_THREADS *(Size + 1) / 2 * sizeof(scalar);

STEP constexpr int row_start(int i)
{
    return i * (i + 1) / 2;
}

STEP scalar *triangle_room(int team)
{
    return shared_room() + threadIdx.x / team * row_start(team);
}

/* Calls move(packed position, offset in the member) for this lane's entries, such that
 * neighbouring lanes touch neighbouring memory. */
template <class Move> STEP void for_triangle(const view &A, int n, int lane, Move move)
{
    for (int line = 0; line < n; line++) {
        int i = runs_down(&A) ? lane : line;
        int j = runs_down(&A) ? line : lane;
        if (j <= i && i < n)
            move(row_start(i) + j, i * A.down + j * A.across);
    }
}

STEP void fetch_triangle(const view &A, const scalar *from, int n, int lane, scalar *L)
{
    for_triangle(A, n, lane, [&](int packed, pm_index at) { start_copy(L + packed, from + at); });
}

STEP void await_triangle()
{
    await_copies();
    __syncwarp();
}

#endif
