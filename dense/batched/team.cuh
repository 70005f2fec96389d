/* What the lanes of a team do together. A team is a power of two of neighbouring lanes. */
#ifndef PM_BATCHED_TEAM_CUH
#define PM_BATCHED_TEAM_CUH

#include "dense/batched/view.h"
#include "runtime/team.h"

STEP scalar *shared_room()
{
    extern __shared__ __align__(16) char shared_bytes[];
    return (scalar *)shared_bytes;
}

/* Starts a copy to shared memory, which await_copies finishes. */
STEP void start_copy(scalar *to, const scalar *from)
{
    asm volatile(
        "cp.async.ca.shared.global [%0], [%1], %2;" ::"r"((unsigned)__cvta_generic_to_shared(to)),
        "l"(from), "n"(sizeof(scalar))
        : "memory");
}

STEP void await_copies()
{
    asm volatile("cp.async.wait_all;" ::: "memory");
}

STEP scalar from_lane(scalar a, int lane, int team)
{
    return make_scalar(__shfl_sync(PM_WHOLE_WARP, real_part(a), lane, team),
                       PM_COMPLEX ? __shfl_sync(PM_WHOLE_WARP, imag_part(a), lane, team) : 0);
}

template <class Combine> STEP real over_team(real a, int team, Combine combine)
{
    for (int step = team / 2; step > 0; step /= 2)
        a = combine(a, __shfl_xor_sync(PM_WHOLE_WARP, a, step));
    return a;
}

STEP real team_sum(real a, int team)
{
    return over_team(a, team, [](real x, real y) { return x + y; });
}

STEP real larger_part(scalar a)
{
    return PM_COMPLEX ? fmax(fabs(real_part(a)), fabs(imag_part(a))) : fabs(real_part(a));
}

STEP real square_modulus(scalar a)
{
    return real_part(a * conjugate(a));
}

/* Scaled, so that the squares stay in range. */
STEP scalar reciprocal(scalar a)
{
    if (!PM_COMPLEX)
        return from_real(1 / real_part(a));
    real scale = 1 / larger_part(a);
    return conjugate(a * scale) * (scale / square_modulus(a * scale));
}

#endif
