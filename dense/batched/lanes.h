/* Small matrices on the CPU, several at once: each SIMD lane holds an entry of another member.
 *
 * So the algorithms are the plain ones, with no remainders, and divisions and roots are vectorised
 * too. Members are packed into sheets of cells, padded with zeros to whole blocks. */
#ifndef PM_BATCHED_LANES_H
#define PM_BATCHED_LANES_H

#include "dense/batched/view.h"

enum {
    LANE_BYTES = 32, /* GCC makes poor code for AVX2 from wider vectors */
    LANES = LANE_BYTES / sizeof(real),
    BLOCK_SIDE = 4,
    PITCH = SMALL + 1, /* of a sheet's columns; odd, to spread them over the cache */
    SHEET = PITCH * SMALL,
    PANEL = PITCH * BLOCK_SIDE
};

typedef real lanes __attribute__((vector_size(LANE_BYTES)));
#if PM_DOUBLE
typedef int64_t lane_mask __attribute__((vector_size(LANE_BYTES)));
#else
typedef int32_t lane_mask __attribute__((vector_size(LANE_BYTES)));
#endif

/* A scalar in each lane: the real parts, then any imaginary ones. */
typedef struct {
    lanes part[PM_PARTS];
} cell;

#define RE(a) ((a).part[0])
#define IM(a) ((a).part[PM_COMPLEX])

/* The members in the lanes, the last repeated if they run out, and those that come next. */
typedef struct {
    scalar *member[LANES], *next[LANES];
    pm_index down, across;
    bool conjugated;
} group;

STEP pm_index member_in_lane(pm_index task, int lane, pm_index count)
{
    return pm_min(task * LANES + lane, count - 1);
}

STEP void find_group(group *g, const view *v, pm_index task, pm_index count)
{
    for (int lane = 0; lane < LANES; lane++) {
        g->member[lane] = member(&v->of, member_in_lane(task, lane, count));
        g->next[lane] = member(&v->of, member_in_lane(task + 1, lane, count));
    }
    g->down = v->down;
    g->across = v->across;
    g->conjugated = v->conjugated;
}

/* Which of a matrix's entries move. */
typedef enum { ALL_ENTRIES, LOWER_ENTRIES, ENTRIES_BELOW_DIAGONAL, HERMITIAN_ENTRIES } entry_set;

/* Columns `left` to left + columns - 1 of the members become the first of `to`. */
void PM(to_lanes)(cell *to, const group *from, entry_set set, int rows, pm_index left, int columns);
/* The way back, as member = alpha from + beta member. */
void PM(from_lanes)(const group *to, const cell *from, entry_set set, int rows, pm_index left,
                    int columns, scalar alpha, scalar beta);

STEP int whole_blocks(int size)
{
    return (size + BLOCK_SIDE - 1) / BLOCK_SIDE * BLOCK_SIDE;
}

STEP lanes spread(real a)
{
    return a - (lanes){0};
}

STEP lanes choose(lane_mask first, lanes a, lanes b)
{
    return (lanes)((first & (lane_mask)a) | (~first & (lane_mask)b));
}

STEP lanes magnitude(lanes a)
{
    return (lanes)((lane_mask)a & ~(lane_mask)spread(-(real)0));
}

STEP lanes larger(lanes a, lanes b)
{
    return choose(b > a, b, a);
}

STEP lanes root(lanes a)
{
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = PM_DOUBLE ? (real)sqrt(a[lane]) : sqrtf((float)a[lane]);
    return a;
}

STEP cell make_cell(lanes re, lanes im)
{
    cell a;
    IM(a) = im;
    RE(a) = re;
    return a;
}

STEP cell real_cell(lanes re)
{
    return make_cell(re, spread(0));
}

STEP cell cell_of(scalar a)
{
    return make_cell(spread(real_part(a)), spread(imag_part(a)));
}

STEP cell conjugated(cell a)
{
    return make_cell(RE(a), -IM(a));
}

STEP cell scaled(cell a, lanes by)
{
    return make_cell(RE(a) * by, IM(a) * by);
}

STEP cell times(cell a, cell b)
{
    if (!PM_COMPLEX)
        return scaled(a, RE(b));
    return make_cell(RE(a) * RE(b) - IM(a) * IM(b), RE(a) * IM(b) + IM(a) * RE(b));
}

/* c + a b, and c - a b. */
STEP cell plus_product(cell c, cell a, cell b)
{
    lanes re = RE(c) + RE(a) * RE(b);
    return make_cell(PM_COMPLEX ? re - IM(a) * IM(b) : re, IM(c) + RE(a) * IM(b) + IM(a) * RE(b));
}

STEP cell minus_product(cell c, cell a, cell b)
{
    lanes re = RE(c) - RE(a) * RE(b);
    return make_cell(PM_COMPLEX ? re + IM(a) * IM(b) : re, IM(c) - RE(a) * IM(b) - IM(a) * RE(b));
}

STEP lanes larger_part(cell a)
{
    return PM_COMPLEX ? larger(magnitude(RE(a)), magnitude(IM(a))) : magnitude(RE(a));
}

STEP lanes square_modulus(cell a)
{
    return PM_COMPLEX ? RE(a) * RE(a) + IM(a) * IM(a) : RE(a) * RE(a);
}

/* Scaled, so that the squares stay in range. */
STEP cell reciprocal(cell a)
{
    if (!PM_COMPLEX)
        return real_cell(1 / RE(a));
    lanes scale = 1 / larger_part(a);
    a = scaled(a, scale);
    return scaled(conjugated(a), scale / square_modulus(a));
}

/* A block C becomes A B, or with `subtracts` C - A B, where A has `depth` columns. */
STEP void multiply_block(bool subtracts, cell *C, const cell *A, const cell *B, int depth)
{
    /* Eight sums hide the latency of the additions, and fit AVX2's registers. */
    enum { WIDTH = 2 / PM_PARTS, SUMS = WIDTH * BLOCK_SIDE };
#pragma GCC unroll 1
    for (pm_index left = 0; left < BLOCK_SIDE; left += WIDTH) {
        cell sum[SUMS];
        PM_UNROLL_FULLY
        for (int e = 0; e < SUMS; e++)
            sum[e] = subtracts ? C[e % BLOCK_SIDE + (left + e / BLOCK_SIDE) * PITCH] : cell_of(0);
#pragma GCC unroll 1
        for (pm_index k = 0; k < depth; k++) {
            PM_UNROLL_FULLY
            for (int e = 0; e < SUMS; e++) {
                cell a = A[e % BLOCK_SIDE + k * PITCH];
                cell b = B[k + (left + e / BLOCK_SIDE) * PITCH];
                sum[e] = subtracts ? minus_product(sum[e], a, b) : plus_product(sum[e], a, b);
            }
        }
        PM_UNROLL_FULLY
        for (int e = 0; e < SUMS; e++)
            C[e % BLOCK_SIDE + (left + e / BLOCK_SIDE) * PITCH] = sum[e];
    }
}

/* Overwrites a panel X with inv(L) X. `inverses` are those of L's diagonal, or NULL for ones. */
STEP void solve_panel(const cell *L, const cell *inverses, int rows, cell *X)
{
    for (int top = 0; top < rows; top += BLOCK_SIDE) {
        multiply_block(true, X + top, L + top, X, top);
        const cell *corner = L + (pm_index)top * (PITCH + 1);
#pragma GCC unroll 1
        for (cell *x = X + top; x < X + PANEL; x += PITCH) {
            PM_UNROLL_FULLY
            for (int i = 0; i < BLOCK_SIDE; i++) {
                cell sum = x[i];
                PM_UNROLL_FULLY
                for (int k = 0; k < i; k++)
                    sum = minus_product(sum, corner[i + k * PITCH], x[k]);
                x[i] = inverses ? times(sum, inverses[top + i]) : sum;
            }
        }
    }
}

/* Runs `span` on groups of members, each of which has about `entries` entries. */
static inline void run_groups(pm_job *job, pm_span *span, pm_index count, pm_index entries,
                              const void *state)
{
    pm_step step = {.row_cost = task_cost(entries * LANES * BLOCK_SIDE), .span = span};
    pm_run(job, &step, task_count(pm_ceil_div(count, LANES)), state);
}

#endif
