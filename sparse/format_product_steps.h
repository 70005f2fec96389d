/* The product with BCSR, and the sum that ends one with a function. */
#ifndef PM_FORMAT_PRODUCT_STEPS_H
#define PM_FORMAT_PRODUCT_STEPS_H

#include "sparse/spmv_steps.h"

typedef struct {
    int column; /* the vector */
    pm_blocks A;
    vector_block x, y;
    scalar_field alpha, beta;
} blocks_product_state;

enum { MOST_BLOCK_ROWS = 6, VALUES_AHEAD = 512 };

/* A block has sums of its own, so that it need not wait for the one before it. */
STEP void add_block(const scalar *value, int size, int rows, int columns, const scalar *x,
                    pm_index x_step, scalar *sum)
{
    scalar part[MOST_BLOCK_ROWS];
    PM_UNROLL_FULLY
    for (int r = 0; r < rows; r++)
        part[r] = value[(pm_index)r * size] * x[0];
    for (int c = 1; c < columns; c++) {
        pm_stay_scalar();
        PM_UNROLL_FULLY
        for (int r = 0; r < rows; r++)
            part[r] += value[r * size + c] * x[c * x_step];
    }
    PM_UNROLL_FULLY
    for (int r = 0; r < rows; r++)
        sum[r] += part[r];
}

/* `count` rows of a row of blocks, from its row `first` on. */
STEP void multiply_block_rows(const blocks_product_state *s, pm_index block_row, int size,
                              int first, int count)
{
    const pm_csr *pattern = &s->A.pattern;
    scalar sum[MOST_BLOCK_ROWS];
    PM_UNROLL_FULLY
    for (int r = 0; r < count; r++)
        sum[r] = from_real(0);
    for (pm_index k = pattern->row_start[block_row]; k < pattern->row_start[block_row + 1]; k++) {
        const scalar *value = pattern->value + (k * size + first) * size;
        int left = pattern->column[k] * size;
        const scalar *x = s->x.values + s->column * s->x.next + left * s->x.step;
        pm_prefetch(value + VALUES_AHEAD, sizeof *value * count * size);
        if (left <= s->A.columns - size)
            add_block(value, size, count, size, x, s->x.step, sum);
        else
            add_block(value, size, count, s->A.columns - left, x, s->x.step, sum);
    }
    PM_UNROLL_FULLY
    for (int r = 0; r < count; r++)
        if (block_row * size + first + r < s->A.rows)
            store_sum(&s->y, s->column, block_row * size + first + r, s->alpha, sum[r], s->beta);
}

/* The GPU takes a row, and the CPU a row of blocks. */
STEP void blocks_product_row(const blocks_product_state *s, pm_index i)
{
    int size = s->A.size;
#ifdef __CUDACC__
    multiply_block_rows(s, (int)i / size, size, (int)i % size, 1);
#else
    switch (size) {
    case 2:
        multiply_block_rows(s, i, 2, 0, 2);
        return;
    case 3:
        multiply_block_rows(s, i, 3, 0, 3);
        return;
    case 4:
        multiply_block_rows(s, i, 4, 0, 4);
        return;
    case MOST_BLOCK_ROWS:
        multiply_block_rows(s, i, MOST_BLOCK_ROWS, 0, MOST_BLOCK_ROWS);
        return;
    default:
        for (int first = 0; first < size; first += first + 4 <= size ? 4 : 1)
            if (first + 4 <= size)
                multiply_block_rows(s, i, size, first, 4);
            else
                multiply_block_rows(s, i, size, first, 1);
    }
#endif
}
PM_MAP(blocks_product, blocks_product_state, PM_BY_COLUMN, pm_always);

/* y = alpha x + beta y, for each vector. */
STEP void add_multiples_row(const rows_product_state *s, pm_index i)
{
    store_sum(&s->y, s->column, i, s->alpha, s->x.values[s->column * s->x.next + i * s->x.step],
              s->beta);
}
PM_MAP(add_multiples, rows_product_state, PM_BY_COLUMN, pm_always);

#endif
