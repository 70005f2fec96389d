/* What the CPU and GPU code for transposes share. They go tile by tile. */
#ifndef PM_MIRROR_H
#define PM_MIRROR_H

#include "dense/auxiliary/tasks.h"
#include "runtime/scalar.h"

enum { MIRROR_SIDE = 32 };

typedef enum { MIRROR_ALL, MIRROR_LOWER, MIRROR_UPPER, SWAP_TRIANGLES } mirror_kind;

/* to(j, i) takes from(i, j). */
typedef struct {
    scalar *from, *to;
    pm_index from_ld, to_ld;
    pm_index rows, columns; /* of `from` */
    int kind;
    int conjugated;
} mirror_state;

/* The top left entry of a task's tile in `from`. */
STEP tile_place mirror_corner(const mirror_state *s, pm_index task)
{
    pm_index down = pm_ceil_div(s->rows, MIRROR_SIDE);
    tile_place tile = {task % down, task / down};
    if (s->kind != MIRROR_ALL)
        tile = triangle_tile(task, s->kind != MIRROR_UPPER);
    tile.row *= MIRROR_SIDE;
    tile.column *= MIRROR_SIDE;
    return tile;
}

STEP bool is_mirrored(const mirror_state *s, pm_index i, pm_index j)
{
    return i < s->rows && j < s->columns &&
           (s->kind == MIRROR_ALL || (s->kind == MIRROR_UPPER ? i <= j : i >= j));
}

/* A Hermitian matrix has a real diagonal. */
STEP scalar mirror_image(const mirror_state *s, pm_index i, pm_index j)
{
    scalar a = s->from[i + j * s->from_ld];
    if (!PM_COMPLEX || !s->conjugated)
        return a;
    return s->kind != MIRROR_ALL && i == j ? from_real(real_part(a)) : conjugate(a);
}

#endif
