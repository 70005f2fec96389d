/* Teams, for steps whose rows are long. The GPU gives each row a warp, and the CPU a team of one.
 *
 * Such a step runs on pm_teams() items. Item i is member i % PM_TEAM of row i / PM_TEAM, and all
 * members must reach each call below together. */
#ifndef PM_TEAM_H
#define PM_TEAM_H

#include "runtime/scalar.h"
#include "runtime/step.h"

#ifdef __CUDACC__
#define PM_TEAM 32

/* Declares `name`, a pointer to `count` elements that the team shares. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PM_TEAM_ARRAY(type, name, count)                                                           \
    __shared__ __align__(16) char name##_bytes[PM_BLOCK_THREADS / PM_TEAM][sizeof(type[count])];   \
    auto name = reinterpret_cast<type *>(name##_bytes[threadIdx.x / PM_TEAM])
// NOLINTEND(bugprone-macro-parentheses)

STEP int pm_member()
{
    return (int)(threadIdx.x % PM_TEAM);
}

/* What members stored before it, the others see after it. */
STEP void pm_team_meet()
{
    __syncwarp();
}

/* A bit for each member that agrees. */
STEP unsigned pm_team_vote(bool agrees)
{
    return __ballot_sync(PM_WHOLE_WARP, agrees);
}

/* A bit for each member that has the same key. */
STEP unsigned pm_team_peers(int key)
{
    return __match_any_sync(PM_WHOLE_WARP, key);
}

STEP int pm_count_members(unsigned members)
{
    return __popc(members);
}

STEP scalar pm_value_of(int member, scalar own)
{
    return make_scalar(__shfl_sync(PM_WHOLE_WARP, real_part(own), member),
                       PM_COMPLEX ? __shfl_sync(PM_WHOLE_WARP, imag_part(own), member) : 0);
}

/* The value of the member whose number differs from this one's in `bits`. */
STEP scalar pm_value_across(int bits, scalar own)
{
    return make_scalar(__shfl_xor_sync(PM_WHOLE_WARP, real_part(own), bits),
                       PM_COMPLEX ? __shfl_xor_sync(PM_WHOLE_WARP, imag_part(own), bits) : 0);
}

/* Stores `desired` if the team's word holds `expected`, and returns what it held. */
STEP int pm_team_swap_if(int *word, int expected, int desired)
{
    return atomicCAS(word, expected, desired);
}
#else
#include "runtime/job.h"

#define PM_TEAM 1
#define PM_TEAM_ARRAY(type, name, count) type name[count]

static inline pm_index pm_teams(const pm_job *job, pm_index rows)
{
    return job->on_gpu ? 32 * rows : rows;
}

STEP int pm_member(void)
{
    return 0;
}

STEP void pm_team_meet(void)
{
}

STEP unsigned pm_team_vote(bool agrees)
{
    return agrees;
}

STEP unsigned pm_team_peers(int key)
{
    (void)key;
    return 1;
}

STEP int pm_count_members(unsigned members)
{
    return (int)members;
}

STEP scalar pm_value_of(int member, scalar own)
{
    (void)member;
    return own;
}

STEP scalar pm_value_across(int bits, scalar own)
{
    (void)bits;
    return own;
}

STEP int pm_team_swap_if(int *word, int expected, int desired)
{
    int held = *word;
    *word = held == expected ? desired : held;
    return held;
}
#endif

/* How many of these members come before this one. */
STEP int pm_rank_among(unsigned members)
{
    return pm_count_members(members & ((1U << pm_member()) - 1));
}

/* The sum over each aligned group of `members`, a power of two, in all of them. */
STEP scalar pm_group_sum(scalar term, int members)
{
    for (int step = members / 2; step > 0; step /= 2)
        term += pm_value_across(step, term);
    return term;
}

/* The sum over a member's peers, in the first of them. */
STEP scalar pm_peers_sum(unsigned peers, scalar term)
{
    unsigned later = peers & ~1U << pm_member();
    for (int rank = pm_rank_among(peers); pm_team_vote(later != 0); rank /= 2) {
        scalar next = pm_value_of(pm_count_members((later - 1) & ~later), term);
        term += later ? next : from_real(0);
        later &= ~pm_team_vote(rank % 2);
    }
    return term;
}

#endif
