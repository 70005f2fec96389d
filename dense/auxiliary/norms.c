/* Matrix norms: their CPU loops, and their launch on both back ends. */
#include "dense/auxiliary/norms.h"

#include "dense/auxiliary/auxiliary.h"

enum {
    CPU_HEIGHT = 2048,
    CPU_HERMITIAN_SIDE = 256,
    CPU_ROW_TASKS = 32,
    LEAST_PART = 128, /* columns in a part of the rows, so that joining the parts costs little */
    SHORT_RUN = 2 * PM_LANES
};

typedef struct {
    const scalar *x;
    double scale;
    int kind;
} run;

STEP void fold_entry(const void *state, pm_index i, double *value)
{
    const run *r = state;
    *value = fold(r->kind, *value, measure(r->kind, r->x[i], r->scale));
}

/* The sum shows a NaN, which lets the maximum do without a branch. */
STEP double fold_short_run(int kind, const scalar *x, pm_index length, double scale)
{
    double sum = 0;
    double largest = 0;
#pragma GCC unroll 1
    for (pm_index i = 0; i < length; i++) {
        double value = measure(kind, x[i], scale);
        sum += value;
        largest = value > largest ? value : largest;
    }
    return kind == LARGEST_ENTRY && !isnan(sum) ? largest : sum;
}

STEP double fold_run_as(int kind, const scalar *x, pm_index length, double scale)
{
    if (length < SHORT_RUN)
        return fold_short_run(kind, x, length, scale);
    double value;
    pm_run_rows(fold_entry, &(run){x, scale, kind}, PM_SIMD, 0, length, kind != LARGEST_ENTRY,
                kind == LARGEST_ENTRY, &value);
    return value;
}

static PM_CLONED double fold_run(const matrix_norm_state *s, const scalar *x, pm_index length)
{
    return s->kind == LARGEST_ENTRY    ? fold_run_as(LARGEST_ENTRY, x, length, s->scale)
           : s->kind == SUM_OF_SQUARES ? fold_run_as(SUM_OF_SQUARES, x, length, s->scale)
                                       : fold_run_as(LARGEST_LINE_SUM, x, length, s->scale);
}

/* Adds the moduli of a block with A's leading dimension to the sums of its rows. */
static PM_CLONED void add_to_rows(const matrix_norm_state *s, const scalar *x, pm_index rows,
                                  pm_index columns, double *restrict sums)
{
    double scale = s->scale;
    pm_index ld = s->ld;
    pm_index j = 0;
    for (; j + 4 <= columns; j += 4, x += 4 * ld)
        for (pm_index i = 0; i < rows; i++)
            sums[i] += (measure(LARGEST_LINE_SUM, x[i], scale) +
                        measure(LARGEST_LINE_SUM, x[i + ld], scale)) +
                       (measure(LARGEST_LINE_SUM, x[i + 2 * ld], scale) +
                        measure(LARGEST_LINE_SUM, x[i + 3 * ld], scale));
    for (; j < columns; j++, x += ld)
        for (pm_index i = 0; i < rows; i++)
            sums[i] += measure(LARGEST_LINE_SUM, x[i], scale);
}

/* Takes entries first to last - 1, or for column sums the columns that start among them. */
static bool fold_columns(const void *state, PM_UNUSED int column, pm_index first, pm_index last,
                         double *results)
{
    const matrix_norm_state *s = state;
    if (s->kind == LARGEST_LINE_SUM) {
        first = pm_ceil_div(first, s->rows) * s->rows;
        last = pm_ceil_div(last, s->rows) * s->rows;
    }
    double own[NORM_RESULTS] = {0};
    for (pm_index j = first / s->rows, top = first % s->rows; first < last; j++, top = 0) {
        pm_index length = pm_min(s->rows - top, last - first);
        record(s->kind, own, fold_run(s, s->A + top + j * s->ld, length));
        first += length;
    }
    memcpy(results, own, sizeof own);
    return true;
}

static bool fold_rows(const void *state, PM_UNUSED int column, pm_index first, pm_index last,
                      double *results)
{
    const matrix_norm_state *s = state;
    double sums[CPU_HEIGHT];
    for (pm_index task = task_at(first); task < task_at(last); task++) {
        pm_index part = task % s->parts;
        pm_index top = task / s->parts * s->height;
        pm_index rows = pm_min(s->rows - top, s->height);
        pm_index left = s->columns * part / s->parts;
        memset(sums, 0, rows * sizeof *sums);
        add_to_rows(s, s->A + top + left * s->ld, rows, s->columns * (part + 1) / s->parts - left,
                    sums);
        if (s->parts > 1) {
            memcpy(s->partial + part * s->rows + top, sums, rows * sizeof *sums);
            continue;
        }
        double largest = 0;
        for (pm_index i = 0; i < rows; i++)
            largest = pm_larger(largest, sums[i]);
        record(LARGEST_LINE_SUM, results, largest);
    }
    return true;
}

static void fold_tile(const matrix_norm_state *s, tile_place tile, double *results)
{
    double of_row[CPU_HERMITIAN_SIDE] = {0};
    double of_column[CPU_HERMITIAN_SIDE] = {0};
    bool on_diagonal = tile.row == tile.column;
    pm_index rows = pm_min(s->rows - tile.row * s->height, s->height);
    pm_index columns = pm_min(s->rows - tile.column * s->height, s->height);
    const scalar *x = s->A + (tile.row + tile.column * s->ld) * s->height;
    for (pm_index j = 0; j < columns; j++, x += s->ld) {
        pm_index top = on_diagonal && s->lower ? j + 1 : 0;
        pm_index length = (on_diagonal && !s->lower ? j : rows) - top;
        double value = fold_run(s, x + top, length);
        double diagonal = on_diagonal ? measure(s->kind, real_part(x[j]), s->scale) : 0;
        of_column[j] = fold(s->kind, value, diagonal);
        if (s->kind == LARGEST_LINE_SUM)
            add_to_rows(s, x + top, length, 1, of_row + top);
        else
            record(s->kind, results, fold(s->kind, of_column[j], value));
    }
    for (int k = 0; s->kind == LARGEST_LINE_SUM && k < s->height; k++)
        store_tile_sums(s, tile, k, of_row[k], of_column[k]);
}

static bool fold_triangle(const void *state, PM_UNUSED int column, pm_index first, pm_index last,
                          double *results)
{
    const matrix_norm_state *s = state;
    for (pm_index task = task_at(first); task < task_at(last); task++)
        fold_tile(s, triangle_tile(task, s->lower), results);
    return true;
}

PM_IMPORT_KERNEL(general_norm);
PM_IMPORT_KERNEL(hermitian_norm);

static pm_step norm_step(pm_span *span, int row_cost, pm_kernel *kernel)
{
    return (pm_step){sizeof(matrix_norm_state), 1, 1, row_cost, span, NULL, kernel};
}

/* Runs a step, and then joins the parts if it leaves any. */
static void reduce_parts(pm_job *job, pm_step step, pm_index tasks, bool leaves_parts,
                         matrix_norm_state *s, double *results)
{
    if (!leaves_parts) {
        pm_reduce(job, &step, task_count(tasks), s, results);
        return;
    }
    s->partial = pm_allocate(job, s->parts * s->rows, sizeof *s->partial);
    pm_run(job, &step, task_count(tasks), s);
    pm_reduce(job, &join_parts, s->rows, s, results);
    pm_release(job, s->partial);
}

static void reduce_on_gpu(pm_job *job, matrix_norm_state *s, double *results)
{
    bool is_tall = s->rows >= (pm_index)GPU_NORM_TASKS * PM_BLOCK_THREADS;
    s->height = s->by_rows
                    ? power_of_two_from(s->rows, is_tall ? PM_BLOCK_THREADS : MOST_CUT_LINES)
                    : power_of_two_from(pm_ceil_div(s->rows, LOADS_AT_ONCE), PM_BLOCK_THREADS);
    int lines = s->by_rows ? s->height : PM_BLOCK_THREADS / s->height;
    pm_index groups = pm_ceil_div(s->by_rows ? s->rows : s->columns, lines);
    pm_index batches = pm_ceil_div(s->by_rows ? s->columns : s->rows,
                                   (pm_index)LOADS_AT_ONCE * (PM_BLOCK_THREADS / lines));
    s->parts = pm_max(pm_min(GPU_NORM_TASKS / groups, batches), 1);
    reduce_parts(job, norm_step(NULL, 1, PM_KERNEL(general_norm)), groups * s->parts, false, s,
                 results);
}

static void reduce_general(pm_job *job, matrix_norm_state *s, double *results)
{
    if (job->on_gpu) {
        reduce_on_gpu(job, s, results);
    } else if (s->by_rows) {
        pm_index blocks = pm_ceil_div(s->rows, CPU_HEIGHT);
        s->height = (int)pm_ceil_div(s->rows, blocks);
        s->parts = pm_max(pm_min(CPU_ROW_TASKS / blocks, s->columns / LEAST_PART), 1);
        reduce_parts(job, norm_step(fold_rows, task_cost(s->height * s->columns / s->parts), NULL),
                     blocks * s->parts, s->parts > 1, s, results);
    } else {
        pm_step step = norm_step(fold_columns, 1, NULL);
        pm_reduce(job, &step, s->rows * s->columns, s, results);
    }
}

static void reduce_hermitian(pm_job *job, matrix_norm_state *s, double *results)
{
    s->height = job->on_gpu ? GPU_HERMITIAN_SIDE : CPU_HERMITIAN_SIDE;
    s->parts = pm_ceil_div(s->rows, s->height);
    pm_index side = pm_min(s->rows, s->height);
    reduce_parts(job, norm_step(fold_triangle, task_cost(side * side), PM_KERNEL(hermitian_norm)),
                 triangle_size(s->parts), s->kind == LARGEST_LINE_SUM, s, results);
}

typedef void reduction(pm_job *job, matrix_norm_state *s, double *results);

static double scaled_norm(pm_job *job, reduction *reduce, matrix_norm_state s, double scale)
{
    double results[NORM_RESULTS];
    s.scale = scale;
    reduce(job, &s, results);
    if (s.kind == SUM_OF_SQUARES)
        return sqrt(results[SQUARES]) / scale;
    return (PM_COMPLEX && s.kind == LARGEST_ENTRY ? sqrt(results[LARGEST]) : results[LARGEST]) /
           scale;
}

/* Squares that underflow cannot matter to a norm above 2^-400. */
static double safe_norm(pm_job *job, reduction *reduce, matrix_norm_state s)
{
    if (s.rows == 0 || s.columns == 0)
        return 0;
    double norm = scaled_norm(job, reduce, s, 1);
    bool squares_doubles = PM_DOUBLE && (PM_COMPLEX || s.kind == SUM_OF_SQUARES);
    if (squares_doubles && (isinf(norm) || norm < 0x1p-400))
        norm = scaled_norm(job, reduce, s, isinf(norm) ? 0x1p-600 : 0x1p600);
    return job->status ? NAN : norm;
}

static norm_kind kind_of(magma_norm_t norm)
{
    return norm == MagmaMaxNorm         ? LARGEST_ENTRY
           : norm == MagmaFrobeniusNorm ? SUM_OF_SQUARES
                                        : LARGEST_LINE_SUM;
}

double PM(general_norm)(pm_job *job, magma_norm_t norm, pm_index m, pm_index n, const scalar *A,
                        pm_index lda)
{
    matrix_norm_state s = {A, m, n, lda, .kind = kind_of(norm), .by_rows = norm == MagmaInfNorm};
    /* A single line is a plain sum, and lines of one entry each are a plain maximum. */
    if (s.kind == LARGEST_LINE_SUM && (s.by_rows ? n : m) == 1)
        s.kind = LARGEST_ENTRY;
    if (s.kind != LARGEST_LINE_SUM)
        s.by_rows = false;
    if (lda == m && (s.kind != LARGEST_LINE_SUM || m == 1))
        s = (matrix_norm_state){A, m * n, 1, m * n, .kind = s.kind};
    return safe_norm(job, reduce_general, s);
}

double PM(hermitian_norm)(pm_job *job, magma_norm_t norm, magma_uplo_t uplo, pm_index n,
                          const scalar *A, pm_index lda)
{
    matrix_norm_state s = {A, n, n, lda, .kind = kind_of(norm), .lower = uplo == MagmaLower};
    return safe_norm(job, reduce_hermitian, s);
}
