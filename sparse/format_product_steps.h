/* Products with the padded and the blocked formats. */
#ifndef PM_FORMAT_PRODUCT_STEPS_H
#define PM_FORMAT_PRODUCT_STEPS_H

#include "sparse/spmv_steps.h"

STEP void store_sum(const vector_block *y, int vector, pm_index i, scalar alpha, scalar sum,
                    scalar beta)
{
    scalar *at = y->values + vector * y->next + i * y->step;
    *at = is_zero(beta) ? alpha * sum : alpha * sum + beta * *at;
}

/* Padding may point anywhere, and must not spread a NaN or Inf from x. */
STEP scalar padded_row_sum(const pm_rows *A, pm_index i, const scalar *x, pm_index x_step)
{
    pm_index origin = row_origin(A, i);
    int length = row_length(A, i);
    scalar sum = from_real(0);
    PM_UNROLL(4)
    for (int k = 0; k < length; k++) {
        int column = A->column[origin + k * A->entry_step];
        scalar value = value_at(A, origin, k);
        if (!is_zero(value))
            sum += value * x[column * x_step];
    }
    return sum;
}

enum { ROWS_ABREAST = 8 };

/* The CPU takes rows that lie `apart` side by side, and multiplies the padding too. */
STEP void sum_abreast(const pm_rows *A, pm_index first, pm_index apart, pm_index ahead,
                      const scalar *x, scalar *sum)
{
    pm_index at = row_origin(A, first);
    unsigned last_column = A->columns - 1;
    PM_UNROLL_FULLY
    for (int r = 0; r < ROWS_ABREAST; r++)
        sum[r] = from_real(0);
    for (int left = row_length(A, first); left > 0; left--, at += A->entry_step) {
        pm_index later = apart == 1 ? at + ahead : at + ahead + left * (ROWS_ABREAST - 1);
        pm_prefetch(A->value + later, sizeof(scalar[ROWS_ABREAST]));
        pm_prefetch(A->column + later, 1);
        PM_UNROLL_FULLY
        for (int r = 0; r < ROWS_ABREAST; r++) {
            unsigned column = A->column[at + r * apart];
            sum[r] += A->value[at + r * apart] * x[column < last_column ? column : last_column];
        }
    }
}

STEP void padded_product_row(const rows_product_state *s, pm_index bundle)
{
    const pm_rows *A = &s->A;
    const scalar *x = s->x.values + s->column * s->x.next;
    pm_index i = bundle * PM_BUNDLE, last = pm_min(i + PM_BUNDLE, A->rows);
    bool abreast = PM_BUNDLE > 1 && s->x.step == 1 && A->columns > 0 &&
                   (!A->slice_start || A->entry_step >= ROWS_ABREAST);
    for (; abreast && i + ROWS_ABREAST <= last; i += ROWS_ABREAST) {
        scalar sum[ROWS_ABREAST];
        if (A->row_step == 1)
            sum_abreast(A, i, 1, A->slice_start ? 1024 : 64, x, sum);
        else
            sum_abreast(A, i, A->row_step, 1024, x, sum);
        for (int r = 0; r < ROWS_ABREAST; r++)
            store_sum(&s->y, s->column, i + r, s->alpha,
                      is_finite(sum[r]) ? sum[r] : padded_row_sum(A, i + r, x, 1), s->beta);
    }
    for (; i < last; i++)
        store_sum(&s->y, s->column, i, s->alpha, padded_row_sum(A, i, x, s->x.step), s->beta);
}
PM_MAP(padded_product, rows_product_state, PM_BY_COLUMN, pm_always);

typedef struct {
    int column; /* the vector */
    pm_blocks A;
    vector_block x, y;
    scalar_field alpha, beta;
} blocks_product_state;

enum { MOST_BLOCK_ROWS = 6 };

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
        pm_prefetch(value + 512, count * size * sizeof *value);
        for (int c = 0; c < size && left + c < s->A.columns; c++) {
            PM_UNROLL_FULLY
            for (int r = 0; r < count; r++)
                sum[r] += value[r * size + c] * x[c * s->x.step];
        }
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
