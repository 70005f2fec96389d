/* How the CPU walks the lanes of a slice side by side. */
#ifndef PM_SLICES_LANES_H
#define PM_SLICES_LANES_H

#include "sparse/packed/slices.h"

enum { HEIGHT = CPU_SLICE_HEIGHT };

typedef uint32_t lane_indices __attribute__((vector_size(HEIGHT * sizeof(uint32_t))));

STEP lane_indices widened(const uint16_t *shorts)
{
    lane_indices wider = {0};
    PM_UNROLL_FULLY
    for (int lane = 0; lane < HEIGHT; lane++)
        wider[lane] = shorts[lane];
    return wider;
}

STEP lane_indices places_of(pm_index slice)
{
    return (lane_indices){0, 1, 2, 3, 4, 5, 6, 7} + (uint32_t)(slice * HEIGHT);
}

STEP lane_indices pieces_of(const pm_slices *A, pm_index slice)
{
    lane_indices piece = places_of(slice);
    if (A->order && (slice + 1) * HEIGHT <= A->pieces)
        return piece / WINDOW * WINDOW + widened(A->order + slice * HEIGHT);
    for (int lane = 0; A->order && lane < HEIGHT; lane++)
        piece[lane] = (uint32_t)piece_at(A, piece[lane]);
    return piece;
}

STEP lane_indices first_indices(const pm_slices *A, lane_indices piece)
{
    lane_indices index = piece - A->reach;
    if (A->slope != (uint64_t)1 << 32)
        for (int lane = 0; lane < HEIGHT; lane++)
            index[lane] = first_index(A, piece[lane]);
    return index;
}

STEP lane_indices next_indices(const pm_slices *A, pm_index slot, lane_indices index, bool narrow)
{
    if (narrow)
        return index + widened((const uint16_t *)A->indices + slot * HEIGHT);
    memcpy(&index, (const int *)A->indices + slot * HEIGHT, sizeof index);
    return index;
}

/* Points each lane at x + stride * index. Loads bound a product, so the indices leave their vector
 * two at a time, and not through memory. */
STEP void find_factors(lane_indices index, const scalar *x, int stride, const scalar **at)
{
    typedef uint64_t pairs __attribute__((vector_size(sizeof index)));
    int is_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    PM_UNROLL_FULLY
    for (int lane = 0; lane < HEIGHT; lane += 2) {
        uint64_t pair = ((pairs)index)[lane / 2];
        __asm__("" : "+r"(pair));
        at[lane + is_big_endian] = x + (pair & UINT32_MAX) * stride;
        at[lane + !is_big_endian] = x + (pair >> 32) * stride;
    }
}

/* The loads of x leave the CPU too few buffers to fetch the matrix in time by itself. */
STEP void prefetch_slots(const pm_slices *A, pm_index slot, int run, bool narrow)
{
    enum { SLOTS_AHEAD = 128 };
    pm_index place = (slot + SLOTS_AHEAD) * HEIGHT;
    pm_prefetch((const char *)A->indices + place * (narrow ? sizeof(uint16_t) : sizeof(int)), 1);
    pm_prefetch(A->values + place * run, run * sizeof(scalar[HEIGHT]));
}

/* Element c from each of LANES places, by plain loads, which beat the gather instructions of most
 * processors. A complex number moves as one word where it fits one. */
STEP reals gathered(const scalar *const *at, int c)
{
#if PM_COMPLEX && PM_DOUBLE
    typedef real pair __attribute__((vector_size(sizeof(scalar))));
    pair low;
    pair high;
    memcpy(&low, at[0] + c, sizeof low);
    memcpy(&high, at[1] + c, sizeof high);
    return (reals){low[0], low[1], high[0], high[1]};
#elif PM_COMPLEX
    double x __attribute__((vector_size(VECTOR_BYTES))) = {0};
    PM_UNROLL_FULLY
    for (int k = 0; k < LANES; k++) {
        double both;
        memcpy(&both, at[k] + c, sizeof both);
        x[k] = both;
    }
    return (reals)x;
#else
    reals x = {0};
    PM_UNROLL_FULLY
    for (int k = 0; k < LANES; k++)
        x[k] = at[k][c];
    return x;
#endif
}

#endif
