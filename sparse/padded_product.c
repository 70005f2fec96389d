/* The product with SELLP and the ELL family: its CPU loop, and its launch.
 *
 * The CPU takes rows side by side and multiplies the padding too. If that gives a NaN or Inf, which
 * may have come from the padding, it takes those rows again one by one. */
#include "sparse/padded_product.h"

/* Filled by plain loads, which beat the gather instructions of most processors. */
typedef real reals __attribute__((vector_size(32)));

enum { LANES = sizeof(reals) / sizeof(scalar), ROWS = 8, VECTORS = ROWS / LANES };

/* How many elements ahead to fetch: of one stream, or of each of ELL's many. */
enum { AHEAD = 512, AHEAD_IN_ELL = 64 };

/* Sums `groups` groups of ROWS rows, which lie `apart`. */
STEP void sum_rows(const pm_rows *A, pm_index first, int groups, pm_index apart, const scalar *x,
                   scalar *sum)
{
    reals like[PM_BUNDLE / LANES] = {{0}}, unlike[PM_BUNDLE / LANES] = {{0}};
    const scalar *value = A->value + row_origin(A, first);
    const unsigned *column = (const unsigned *)A->column + row_origin(A, first);
    unsigned last_column = A->columns - 1;
    pm_index ahead = apart == 1 && !A->slice_start ? AHEAD_IN_ELL : AHEAD;
    for (int left = row_length(A, first); left > 0; left--) {
        pm_prefetch(value + ahead, groups * sizeof(scalar[ROWS]));
        pm_prefetch(column + ahead, groups * sizeof(int[ROWS]));
        PM_UNROLL_FULLY
        for (int v = 0; v < groups * VECTORS; v++) {
            reals loaded = {0}, gathered = {0}, swapped = {0};
            if (apart == 1)
                memcpy(&loaded, value + (pm_index)v * LANES, sizeof loaded);
            PM_UNROLL_FULLY
            for (int k = 0; k < LANES * PM_PARTS; k++) {
                pm_index at = (v * LANES + k / PM_PARTS) * apart;
                /* Padding may have any column. */
                const scalar *factor = x + (column[at] < last_column ? column[at] : last_column);
                gathered[k] = swapped[k ^ PM_COMPLEX] = ((const real *)factor)[k % PM_PARTS];
                if (apart != 1)
                    loaded[k] = ((const real *)(value + at))[k % PM_PARTS];
            }
            like[v] += loaded * gathered;
            unlike[v] += loaded * swapped;
        }
        value += apart == 1 ? A->entry_step : 1;
        column += apart == 1 ? A->entry_step : 1;
        ahead += apart == 1 ? 0 : ROWS - 1;
    }
    PM_UNROLL_FULLY
    for (int v = 0; v < groups * VECTORS; v++) {
        PM_UNROLL_FULLY
        for (int k = 0; PM_COMPLEX && k < LANES * PM_PARTS; k += 2) {
            like[v][k] -= like[v][k + PM_COMPLEX];
            like[v][k + PM_COMPLEX] = unlike[v][k] + unlike[v][k + PM_COMPLEX];
        }
        memcpy(sum + (pm_index)v * LANES, &like[v], sizeof like[v]);
    }
}

/* False, with y as it was, if a sum is not finite. */
STEP bool multiply_rows(const rows_product_state *s, pm_index first, int groups, pm_index apart)
{
    scalar sum[PM_BUNDLE];
    scalar *y = s->y.values + s->column * s->y.next + first;
    sum_rows(&s->A, first, groups, apart, s->x.values + s->column * s->x.next, sum);
    int unsound = 0;
    for (int k = 0; k < groups * ROWS * PM_PARTS; k++)
        unsound |= !isfinite(((const real *)sum)[k]);
    if (unsound)
        return false;
    scalar alpha = s->alpha, beta = s->beta;
    if (is_zero(beta)) {
        for (int r = 0; r < groups * ROWS; r++)
            y[r] = alpha * sum[r];
    } else {
        for (int r = 0; r < groups * ROWS; r++)
            y[r] = alpha * sum[r] + beta * y[r];
    }
    return true;
}

static PM_CLONED bool multiply_span(const void *state, int column, pm_index first, pm_index last,
                                    PM_UNUSED double *results)
{
    rows_product_state s = *(const rows_product_state *)state;
    s.column = column;
    const pm_rows *A = &s.A;
    bool is_plain = s.x.step == 1 && s.y.step == 1 && A->columns > 0;
    pm_index together = A->slice_start ? A->entry_step : A->row_step == 1 ? PM_BUNDLE : ROWS;
    int count = together < PM_BUNDLE ? ROWS : PM_BUNDLE;
    for (pm_index i = first; i < last; i += count) {
        if (is_plain && together >= ROWS && i + count <= last &&
            (A->row_step != 1 ? multiply_rows(&s, i, 1, A->row_step)
             : count == ROWS  ? multiply_rows(&s, i, 1, 1)
                              : multiply_rows(&s, i, PM_BUNDLE / ROWS, 1)))
            continue;
        for (pm_index row = i; row < pm_min(i + count, last); row++)
            padded_product_row(&s, row);
    }
    return true;
}

PM_IMPORT_KERNEL(padded_product);

void PM(multiply_padded)(pm_job *job, const rows_product_state *s)
{
    pm_step step = {.state_size = sizeof *s,
                    .row_cost = 16,
                    .span = multiply_span,
                    .kernel = PM_KERNEL(padded_product)};
    pm_run_columns(job, &step, s->A.rows, s->x.vectors, s);
}
