/* Between members and the cells that hold them side by side. */
#include "dense/batched/lanes.h"

enum { LINE = 64 / sizeof(scalar) };

STEP cell gather(scalar *const *members, pm_index at)
{
    lanes re = {0};
    lanes im = {0};
    PM_UNROLL_FULLY
    for (int lane = 0; lane < LANES; lane++) {
        im[lane] = imag_part(members[lane][at]);
        re[lane] = real_part(members[lane][at]);
    }
    return make_cell(re, im);
}

STEP void scatter(scalar *const *members, pm_index at, cell a)
{
    PM_UNROLL_FULLY
    for (int lane = 0; lane < LANES; lane++)
        members[lane][at] = make_scalar(RE(a)[lane], IM(a)[lane]);
}

STEP int first_row(entry_set set, pm_index column, int rows)
{
    return set == ALL_ENTRIES ? 0 : (int)pm_min(column + (set == ENTRIES_BELOW_DIAGONAL), rows);
}

/* The lanes jump about too much for the hardware's prefetcher. Where a column does not lie
 * together, one in LINE is asked for, as that brings its neighbours. */
STEP void prefetch_next(const group *g, int top, int rows, pm_index column)
{
    bool together = g->down == 1 || g->down == -1;
    if (!together && column % LINE)
        return;
    for (int i = top; i < rows; i += together ? LINE : 1) {
        PM_UNROLL_FULLY
        for (int lane = 0; lane < LANES; lane++)
            __builtin_prefetch(g->next[lane] + i * g->down + column * g->across, 0, 2);
    }
}

PM_CLONED void PM(to_lanes)(cell *to, const group *from, entry_set set, int rows, pm_index left,
                            int columns)
{
    const group g = *from;
    lanes sign = spread(g.conjugated ? -1 : 1);
    int height = whole_blocks(rows);
    for (int j = 0; j < whole_blocks(columns); j++, to += PITCH) {
        int top = j < columns ? first_row(set, left + j, rows) : rows;
        /* Rows before the diagonal's block are never read. */
        int start = set == ALL_ENTRIES ? 0 : (int)(left + j) / BLOCK_SIDE * BLOCK_SIDE;
        for (int i = start; i < top; i += BLOCK_SIDE) {
            PM_UNROLL_FULLY
            for (int k = 0; k < BLOCK_SIDE; k++)
                to[i + k] = cell_of(0);
        }
        PM_UNROLL_FULLY
        for (int k = 1; k < BLOCK_SIDE; k++)
            if (height - k >= rows)
                to[height - k] = cell_of(0);
        prefetch_next(&g, top, rows, left + j);
#pragma GCC unroll 1
        for (int i = top; i < rows; i++) {
            cell a = gather(g.member, i * g.down + (left + j) * g.across);
            to[i] = make_cell(RE(a), IM(a) * sign);
        }
    }
}

PM_CLONED void PM(from_lanes)(const group *to, const cell *from, entry_set set, int rows,
                              pm_index left, int columns, scalar alpha, scalar beta)
{
    const group g = *to;
    bool scales = alpha != 1;
    bool adds = !is_zero(beta);
    for (pm_index j = left; j < left + columns; j++, from += PITCH) {
        int top = first_row(set, j, rows);

#pragma GCC unroll 1
        for (int i = top; i < rows; i++) {
            pm_index at = i * g.down + j * g.across;
            bool is_real = PM_COMPLEX && set == HERMITIAN_ENTRIES && i == j;
            cell a = scales ? times(cell_of(alpha), from[i]) : from[i];
            if (adds) {
                cell old = gather(g.member, at);
                a = plus_product(a, cell_of(beta), is_real ? real_cell(RE(old)) : old);
            }
            scatter(g.member, at, is_real ? real_cell(RE(a)) : a);
        }
    }
}
