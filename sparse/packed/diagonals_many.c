/* Several products with diagonals in one pass. The CPU keeps a line of rows of each product in
 * registers, and loads a term's values once for all. */
#include "sparse/packed/diagonals.h"

enum {
    WIDTH = PM_MOST_PRODUCTS,
    VECTORS = 2,
    LINE = VECTORS * LANES,
    PREFETCH_DISTANCE = 512, /* in bytes */
    TILE = 512               /* rows between two passes over each y for its sums */
};

/* `sign` is -1 to conjugate the values. */
STEP void add_term(reals (*sum)[VECTORS], const pm_product *p, pm_index column,
                   const scalar *values, real sign)
{
    PM_UNROLL_FULLY
    for (pm_index v = 0; v < VECTORS; v++) {
        reals loaded = load_reals(values + v * LANES);
        reals re = PM_COMPLEX ? SHUFFLED(loaded, loaded, EACH_PAIR(0, 0)) : loaded;
        reals im = SHUFFLED(loaded, loaded, EACH_PAIR(1, 1)) * (sign * alternating());
        PM_UNROLL_FULLY
        for (int j = 0; j < WIDTH; j++) {
            reals x = load_reals(p[j].x + column + v * LANES);
            sum[j][v] += re * x;
            if (PM_COMPLEX)
                sum[j][v] += im * swapped(x);
        }
    }
}

/* For a line of rows in which all terms' columns are in range. */
STEP void multiply_line(const pm_diagonals *A, const pm_product *p, pm_index first)
{
    reals sum[WIDTH][VECTORS] = {{{0}}};
    for (int term = 0; term < A->constants; term++) {
        scalar values[LINE];
        const uint8_t *masks = A->masks + term / 8 * A->stride + first;
        for (int i = 0; i < LINE; i++)
            values[i] = A->constant[term] * (real)(masks[i] >> term % 8 & 1);
        add_term(sum, p, first + A->offset[term], values, 1);
    }
    for (int term = A->constants; term < A->terms; term++) {
        const scalar *values = A->values + A->start[term] + first;
        pm_prefetch((const char *)values + PREFETCH_DISTANCE, sizeof(scalar[LINE]));
        add_term(sum, p, first + A->offset[term], values, is_conjugated(A, term) ? -1 : 1);
    }
    PM_UNROLL_FULLY
    for (int j = 0; j < WIDTH; j++) {
        PM_UNROLL_FULLY
        for (pm_index v = 0; v < VECTORS; v++) {
            reals y = sum[j][v];
            memcpy(p[j].y + first + v * LANES, &y, sizeof y);
        }
    }
}

static PM_CLONED bool multiply_share(const void *state, PM_UNUSED int column, pm_index first,
                                     pm_index last, double *results)
{
    const pm_diagonals *A = &((const diagonals_many_state *)state)->A;
    const pm_products many = ((const diagonals_many_state *)state)->many;
    row_range inner = inner_rows(A);
    pm_index from = pm_min(pm_max(first, inner.first), last);
    pm_index to = from + pm_max(pm_min(last, inner.last) - from, 0) / LINE * LINE;
    for (pm_index tile = from; tile < to; tile += TILE) {
        pm_index end = pm_min(tile + TILE, to);
        for (pm_index row = tile; row < end; row += LINE)
            multiply_line(A, many.product, row);
        for (pm_index j = 0; j < many.count; j++)
            PM(add_product_sums)(&many.product[j], tile, end, results + j * PRODUCT_SUMS);
    }
    for (pm_index j = 0; j < many.count; j++) {
        PM(multiply_some_rows)(A, &many.product[j], first, from, results + j * PRODUCT_SUMS);
        PM(multiply_some_rows)(A, &many.product[j], to, last, results + j * PRODUCT_SUMS);
    }
    return true;
}

PM_IMPORT_KERNEL(diagonals_many);

void PM(diagonals_multiply_many)(pm_job *job, const pm_operator *A, const pm_product *products,
                                 int count)
{
    diagonals_many_state s = {PM(gather_products)(job, products, count),
                              ((const diagonals_operator *)A)->A};
    if (PM(multiplied_singly)(job, A, &s.many))
        return;
    pm_step step = {sizeof s,
                    MANY_SUMS,
                    0,
                    count * (1 + s.A.terms / 4),
                    multiply_share,
                    PM(finish_products),
                    PM_KERNEL(diagonals_many)};
    PM(run_products)(job, step, s.A.rows, s.A.rows, &s.many);
}
