/* What the CPU and GPU code for matrix norms share.
 *
 * Squares are taken as they come, in double precision. Only if the result shows that they left its
 * range does a second pass run, with every entry scaled by a power of two. */
#ifndef PM_NORMS_H
#define PM_NORMS_H

#include "dense/auxiliary/tasks.h"
#include "runtime/scalar.h"

/* A line is a column, or a row where `by_rows` is set. */
typedef enum { LARGEST_LINE_SUM, LARGEST_ENTRY, SUM_OF_SQUARES } norm_kind;

/* The results of each reduction here: one sum and one maximum. */
enum { SQUARES, LARGEST, NORM_RESULTS };

enum {
    LOADS_AT_ONCE = 8, /* by a GPU thread */
    /* Lines are cut into parts until there are about this many tasks. */
    GPU_NORM_TASKS = 1024,
    MOST_CUT_LINES = 32, /* in a task that does not take whole lines */
    GPU_HERMITIAN_SIDE = 64
};

typedef struct {
    const scalar *A;
    pm_index rows, columns, ld;
    double scale;
    int kind;
    int by_rows;
    int lower;       /* which triangle a Hermitian matrix has */
    int height;      /* of a tile, or of the grid that a block's threads form */
    pm_index parts;  /* of each line */
    double *partial; /* [part][row] */
} matrix_norm_state;

STEP double scaled_square(scalar a, double scale)
{
    return abs2(PM_DOUBLE ? make_scalar(real_part(a) * (real)scale, imag_part(a) * (real)scale)
                          : a);
}

/* What an entry contributes. For LARGEST_ENTRY, the root of a complex modulus is left to the end.
 */
STEP double measure(int kind, scalar a, double scale)
{
    if (kind == SUM_OF_SQUARES || (PM_COMPLEX && kind == LARGEST_ENTRY))
        return scaled_square(a, scale);
    return PM_COMPLEX ? sqrt(scaled_square(a, scale)) : fabs((double)real_part(a));
}

STEP double fold(int kind, double so_far, double more)
{
    return kind == LARGEST_ENTRY ? pm_larger(so_far, more) : so_far + more;
}

/* Enters a whole line's value, or for the other kinds that of any set of entries. */
STEP void record(int kind, double *results, double value)
{
    if (kind == SUM_OF_SQUARES)
        results[SQUARES] += value;
    else
        results[LARGEST] = pm_larger(results[LARGEST], value);
}

/* Stores the sums of row k and column k of a Hermitian matrix's tile, as parts of two lines. */
STEP void store_tile_sums(const matrix_norm_state *s, tile_place tile, int k, double of_row,
                          double of_column)
{
    pm_index row = tile.row * s->height + k;
    pm_index column = tile.column * s->height + k;
    if (row < s->rows)
        s->partial[tile.column * s->rows + row] = row == column ? of_row + of_column : of_row;
    if (column < s->rows && row != column)
        s->partial[tile.row * s->rows + column] = of_column;
}

STEP void join_parts_row(const matrix_norm_state *s, pm_index i, double *results)
{
    double sum = 0;
    PM_UNROLL(16)
    for (pm_index part = 0; part < s->parts; part++)
        sum += s->partial[part * s->rows + i];
    record(LARGEST_LINE_SUM, results, sum);
}
PM_REDUCTION(join_parts, matrix_norm_state, PM_PLAIN, pm_always, pm_nothing, 1, 1);

#endif
