/* The product with diagonals: its CPU loops, and its launch on both back ends. */
#include "sparse/packed/diagonals.h"

/* Rows whose sums stay in vector registers while all terms go by. */
enum { BLOCK_BYTES = 256, BLOCK = BLOCK_BYTES / sizeof(scalar) };

/* In bytes. There are more diagonals than the processor can follow by itself. */
enum { PREFETCH_DISTANCE = 1024 };

/* Rows between two passes over y for the product's sums. */
enum { TILE = 512 };

#if PM_DOUBLE
typedef uint64_t lane_mask;
#else
typedef uint32_t lane_mask;
#endif

STEP void add_constant_terms(const pm_diagonals *A, const scalar *x, pm_index first, scalar *sum)
{
    for (int plane = 0; 8 * plane < A->constants; plane++) {
        /* As wide as the values, so that a mask selects them with no shuffle. */
        lane_mask masks[BLOCK];
        const uint8_t *bytes = A->masks + plane * A->stride + first;
        pm_prefetch(bytes + PREFETCH_DISTANCE / 4, 1);
        for (int i = 0; i < BLOCK; i++)
            masks[i] = bytes[i];
        for (int term = 8 * plane; term < pm_min(8 * plane + 8, A->constants); term++) {
            if (!has_column(A, term, first))
                continue;
            const scalar *shifted = x + first + A->offset[term];
            scalar constant = A->constant[term];
            lane_mask bit = (lane_mask)1 << term % 8;
            /* Keeps GCC from jamming two terms together, which it loads one element at a time. */
            pm_stay_scalar();
#pragma GCC unroll 4
            for (int i = 0; i < BLOCK; i++) {
                scalar added = sum[i] + constant * shifted[i];
                sum[i] = masks[i] & bit ? added : sum[i];
            }
        }
    }
}

typedef int32_t words __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t unsigned_words __attribute__((vector_size(VECTOR_BYTES)));
enum { VECTORS = BLOCK / LANES };

/* Puts each complex row's byte of the mask on top of each of that row's words. */
STEP unsigned_words spread_masks(const uint8_t *masks)
{
    uint32_t bytes = 0;
    memcpy(&bytes, masks, PM_DOUBLE ? 2 : 4);
    return ((unsigned_words){0} + bytes)
           << (PM_DOUBLE ? (unsigned_words){24, 24, 24, 24, 16, 16, 16, 16}
                         : (unsigned_words){24, 24, 16, 16, 8, 8, 0, 0});
}

/* The compiler fills the loop above with shuffles if it is complex. */
STEP void sum_complex_constants(const pm_diagonals *A, const scalar *x, pm_index first, scalar *sum)
{
    reals total[VECTORS] = {{0}};
    for (int plane = 0; 8 * plane < A->constants; plane++) {
        unsigned_words masks[VECTORS];
        PM_UNROLL_FULLY
        for (pm_index v = 0; v < VECTORS; v++)
            masks[v] = spread_masks(A->masks + plane * A->stride + first + v * LANES);
        for (int term = 8 * plane; term < pm_min(8 * plane + 8, A->constants); term++) {
            if (!has_column(A, term, first))
                continue;
            scalar constant = A->constant[term];
            reals im = imag_part(constant) * alternating();
            PM_UNROLL_FULLY
            for (pm_index v = 0; v < VECTORS; v++) {
                words present = (words)(masks[v] << (7 - term % 8)) >> 31;
                reals shifted =
                    (reals)((words)load_reals(x + first + A->offset[term] + v * LANES) & present);
                total[v] += real_part(constant) * shifted;
                if (imag_part(constant) != 0)
                    total[v] += im * swapped(shifted);
            }
        }
    }
    PM_UNROLL_FULLY
    for (pm_index v = 0; v < VECTORS; v++)
        memcpy(sum + v * LANES, &total[v], sizeof *total);
}

STEP void add_stored_terms(const pm_diagonals *A, const scalar *x, pm_index first, scalar *sum)
{
    for (int term = A->constants; term < A->terms; term++) {
        if (!has_column(A, term, first))
            continue;
        const scalar *values = A->values + A->start[term] + first;
        const scalar *shifted = x + first + A->offset[term];
        pm_prefetch((const char *)values + PREFETCH_DISTANCE, BLOCK_BYTES);
        real sign = is_conjugated(A, term) ? -1 : 1;
#pragma GCC unroll 4
        for (int i = 0; i < BLOCK; i++)
            sum[i] += make_scalar(real_part(values[i]), sign * imag_part(values[i])) * shifted[i];
    }
}

STEP bool cuts_a_term(const pm_diagonals *A, pm_index first)
{
    bool cuts = false;
    for (int term = 0; term < A->terms; term++)
        cuts |= has_column(A, term, first) != has_column(A, term, first + BLOCK - 1);
    return cuts;
}

/* For a block of rows in which each term's columns are all in range, or all out of it. */
STEP void multiply_block(const pm_diagonals *A, const pm_product *p, pm_index first)
{
    scalar sum[BLOCK] = {0};
    if (p->with)
        pm_prefetch(p->with + first, BLOCK_BYTES);
    pm_prefetch((const char *)(p->y + first) + PREFETCH_DISTANCE, BLOCK_BYTES);
    if (PM_COMPLEX && A->constants)
        sum_complex_constants(A, p->x, first, sum);
    else if (!PM_COMPLEX)
        add_constant_terms(A, p->x, first, sum);
    add_stored_terms(A, p->x, first, sum);
    memcpy(p->y + first, sum, sizeof sum);
}

/* For any rows: a term at a time, cut to where its columns are in range. */
STEP void multiply_edge(const pm_diagonals *A, const pm_product *p, pm_index first, pm_index last)
{
    scalar *restrict y = p->y;
    memset(y + first, 0, (size_t)(last - first) * sizeof *y);
    for (int term = 0; term < A->terms; term++) {
        pm_index offset = A->offset[term];
        pm_index end = pm_min(last, A->rows - offset);
#pragma GCC ivdep
        for (pm_index row = pm_max(first, -offset); row < end; row++)
            y[row] += term_value(A, term, row) * p->x[row + offset];
    }
}

static PM_CLONED void multiply_rows(const pm_diagonals *A, const pm_product p, pm_index first,
                                    pm_index last, double *results)
{
    row_range inner = inner_rows(A);
    for (; first < last; first += TILE) {
        pm_index end = pm_min(first + TILE, last);
        for (pm_index row = first; row < end; row += BLOCK) {
            bool is_inner = row >= inner.first && row + BLOCK <= inner.last;
            if (row + BLOCK <= end && (is_inner || !cuts_a_term(A, row)))
                multiply_block(A, &p, row);
            else
                multiply_edge(A, &p, row, pm_min(row + BLOCK, end));
        }
        PM(add_product_sums)(&p, first, end, results);
    }
}

void PM(multiply_some_rows)(const pm_diagonals *A, const pm_product *p, pm_index first,
                            pm_index last, double *sums)
{
    if (first < last)
        multiply_rows(A, *p, first, last, sums);
}

static bool multiply_share(const void *state, PM_UNUSED int column, pm_index first, pm_index last,
                           double *results)
{
    const diagonals_product_state *s = state;
    if (!*s->product.stopped)
        multiply_rows(&s->A, s->product, first, last, results);
    return true;
}

PM_IMPORT_KERNEL(diagonals_product);
PM_IMPORT_KERNEL(constants_product);

void PM(diagonals_multiply)(pm_job *job, const pm_operator *A, const pm_product *product)
{
    diagonals_product_state s = {*product, ((const diagonals_operator *)A)->A};
    pm_step step = {sizeof s,
                    PRODUCT_SUMS,
                    0,
                    1 + s.A.terms / 8,
                    multiply_share,
                    PM(finish_product),
                    PM_KERNEL(diagonals_product)};
    if (s.A.constants == s.A.terms)
        step.kernel = PM_KERNEL(constants_product);
    pm_run(job, &step, s.A.rows, &s);
}
