/* Packing into slices. */
#include "sparse/packed/forms.h"
#include "sparse/packed/slices_lanes.h"
#include "sparse/packed/slices_steps.h"

#include <stdlib.h>

enum {
    MOST_STRETCHES = 64,
    ENTRIES_FOR_A_STRETCH = 8 * SAMPLE_STRETCH,
    /* A row is cut if it is longer than this many average ones, within these bounds. */
    AVERAGE_ROWS_A_PIECE = 4,
    LEAST_PIECE_LIMIT = 64,
    MOST_PIECE_LIMIT = 256,
    WINDOW_GROWTH = 8
};

/* Sorting scatters the accesses to y, which is worth it past this much padding. */
#define MOST_UNSORTED_PADDING 1.15

/* With the form's shape known to the compiler, the CPU walks a row three times as fast. */
STEP bool walk_shaped(pm_row_body *row, slicing s, int run, pm_index first, pm_index last,
                      int maxima, double *results)
{
    s.A.run = run;
    s.A.height = CPU_SLICE_HEIGHT;
    return pm_run_rows(row, &s, PM_PLAIN, first, last, 1, maxima, results);
}

STEP bool walk(pm_row_body *row, const slicing *s, pm_index first, pm_index last, int maxima,
               double *results)
{
    return s->A.run == 1   ? walk_shaped(row, *s, 1, first, last, maxima, results)
           : s->A.run == 2 ? walk_shaped(row, *s, 2, first, last, maxima, results)
           : s->A.run == 3 ? walk_shaped(row, *s, 3, first, last, maxima, results)
                           : walk_shaped(row, *s, 5, first, last, maxima, results);
}

static bool measure_span(const void *state, PM_UNUSED int column, pm_index first, pm_index last,
                         double *results)
{
    return walk(measure_pieces_body, state, first, last, PIECE_RESULTS - 1, results);
}

static bool fill_span(const void *state, PM_UNUSED int column, pm_index first, pm_index last,
                      double *results)
{
    return walk(fill_slices_body, state, first, last, 0, results);
}

/* Returns the entries that found a place. */
static double fill(pm_job *job, const slicing *s)
{
    double placed;
    pm_step step = fill_slices;
    step.span = fill_span;
    pm_reduce(job, &step, s->A.slices * s->A.height, s, &placed);
    return placed;
}

int PM(longest_piece)(const pm_csr *A)
{
    pm_index limit = AVERAGE_ROWS_A_PIECE * pm_ceil_div(A->entries, pm_max(A->rows, 1));
    return (int)pm_min(pm_max(limit, LEAST_PIECE_LIMIT), MOST_PIECE_LIMIT);
}

static int choose_run(pm_job *job, slicing *s)
{
    static const int runs[] = {2, 3, 5};
    pm_index pairs = (pm_index)s->csr.entries - 1;
    pm_index stretches = pm_min(1 + pairs / ENTRIES_FOR_A_STRETCH, MOST_STRETCHES);
    pm_index samples = pm_min(pairs, stretches * SAMPLE_STRETCH);
    s->sample_gap = pairs / stretches;
    double slots[3];
    pm_reduce(job, &count_runs, samples, s, slots);
    int best = 1;
    double least_bytes = (double)samples * (sizeof(scalar) + sizeof(uint16_t));
    for (int k = 0; k < 3; k++) {
        double bytes = slots[k] * (double)(runs[k] * sizeof(scalar) + sizeof(uint16_t));
        if (s->A.columns % runs[k] == 0 && bytes < least_bytes) {
            best = runs[k];
            least_bytes = bytes;
        }
    }
    return best;
}

static void *keep(pm_job *job, slices_operator *packed, pm_index count, size_t size)
{
    packed->base.bytes += count * size;
    return pm_allocate(job, count, size);
}

static void cut_long_rows(pm_job *job, slices_operator *packed, slicing *s)
{
    pm_slices *A = &s->A;
    double total[LONG_ROW_RESULTS];
    s->long_before = pm_allocate(job, A->rows, sizeof(int));
    pm_reduce(job, &mark_long_rows, A->rows, s, total);
    pm_scan(job, s->long_before, A->rows);
    A->long_rows = (int)total[LONG_ROWS];
    A->pieces += (pm_index)total[EXTRA_PIECES];
    A->long_row = keep(job, packed, A->long_rows, sizeof(int));
    A->long_start = keep(job, packed, A->long_rows + 1, sizeof(int));
    A->extra_sums = keep(job, packed, A->pieces - A->rows, sizeof(exact_sum));
    pm_fill_bytes(job, A->long_start, 0, (A->long_rows + 1) * sizeof(int));
    pm_run(job, &list_long_rows, A->rows, s);
    pm_scan(job, A->long_start, A->long_rows + 1);
    pm_release(job, s->long_before);
}

/* Returns the number of slots that hold entries. */
static double choose_indices(pm_job *job, slicing *s)
{
    double total[PIECE_RESULTS];
    pm_step measure = measure_pieces;
    measure.span = measure_span;
    pm_reduce(job, &measure, s->A.pieces, s, total);
    /* The last slice's spare lanes, too, step to a column. */
    double reach = fmax(total[REACH], s->A.height * ceil(ldexp((double)s->A.slope, -32)));
    s->A.narrow = !s->A.long_rows && fmax(reach + total[LEAD], total[LONGEST_STEP]) <= UINT16_MAX;
    s->A.reach = s->A.narrow ? (int)reach : 0;
    return total[SLOTS];
}

/* Returns the sum of the slices' widths. */
static pm_index lay_out_slices(pm_job *job, slices_operator *packed, slicing *s, double filled)
{
    pm_slices *A = &s->A;
    double width = 0;
    A->slices = pm_ceil_div(A->pieces, A->height);
    A->slice_start = keep(job, packed, A->slices + 1, sizeof(int));
    pm_fill_bytes(job, A->slice_start, 0, (A->slices + 1) * sizeof(int));
    pm_reduce(job, &measure_slices, A->slices, s, &width);
    /* A small window is sorted sooner, and often pads little enough. */
    for (s->window = job->on_gpu ? WINDOW : WINDOW / WINDOW_GROWTH;
         s->window <= WINDOW && width * A->height > MOST_UNSORTED_PADDING * filled;
         s->window *= WINDOW_GROWTH) {
        A->order = A->order ? A->order : keep(job, packed, A->pieces, sizeof *A->order);
        pm_run(job, &sort_pieces, A->pieces, s);
        pm_reduce(job, &measure_slices, A->slices, s, &width);
    }
    pm_scan(job, A->slice_start, A->slices + 1);
    return (pm_index)width;
}

/* The lanes of a slice side by side. */
STEP void residual_of_slice(const slices_residual_state *s, pm_index slice)
{
    const pm_slices *A = &s->A;
    lane_indices index = first_indices(A, pieces_of(A, slice));
    exact_bundle sums;
    for (int k = 0; k < PM_PARTS; k++)
        for (int lane = 0; lane < HEIGHT; lane++)
            sums.sum[k][lane] = sums.error[k][lane] = 0;
    for (pm_index slot = A->slice_start[slice]; slot < A->slice_start[slice + 1]; slot++) {
        const scalar *at[HEIGHT];
        prefetch_slots(A, slot, 1, A->narrow);
        index = next_indices(A, slot, index, A->narrow);
        find_factors(index, s->residual.x, A->run, at);
        for (int c = 0; c < A->run; c++) {
            const scalar *values = A->values + (slot * A->run + c) * HEIGHT;
            scalar x[HEIGHT];
            PM_UNROLL_FULLY
            for (int lane = 0; lane < HEIGHT; lane += LANES) {
                reals some = gathered(at + lane, c);
                memcpy(x + lane, &some, sizeof some);
            }
#pragma omp simd simdlen(LANES *PM_PARTS)
            for (int lane = 0; lane < HEIGHT; lane++)
                add_in_lane(&sums, lane, values[lane], x[lane]);
        }
    }
    for (int lane = 0; lane < pm_min(HEIGHT, A->pieces - slice * HEIGHT); lane++)
        store_residual(s, piece_at(A, slice * HEIGHT + lane), sum_in_lane(&sums, lane));
}

static PM_CLONED bool residual_by_slices(const void *state, PM_UNUSED int column, pm_index first,
                                         pm_index last, PM_UNUSED double *results)
{
    const slices_residual_state s = *(const slices_residual_state *)state;
    for (pm_index place = first; place < last; place += CPU_SLICE_HEIGHT)
        residual_of_slice(&s, place / CPU_SLICE_HEIGHT);
    return true;
}

static void residual(pm_job *job, const pm_operator *base, const pm_residual *operands)
{
    slices_residual_state s = {*operands, ((const slices_operator *)base)->A};
    pm_step step = slices_residual;
    if (!job->on_gpu)
        step.span = residual_by_slices;
    pm_run(job, &step, s.A.pieces, &s);
    pm_run(job, &long_residual, s.A.long_rows, &s);
}

static bool refill(pm_job *job, pm_operator *base, const pm_csr *csr)
{
    const slices_operator *packed = (const slices_operator *)base;
    slicing s = {*csr, packed->A, .longest_piece = packed->longest_piece};
    if (csr->rows != s.A.rows || csr->columns != s.A.columns)
        return false;
    /* A row that was cut is the sum of its extra pieces alone. Only the CPU has such rows. */
    for (int k = 0; k < s.A.long_rows; k++)
        if (!extra_pieces_of(&s, s.A.long_row[k]))
            return false;
    return fill(job, &s) == csr->entries && !job->status;
}

static void destroy(pm_job *job, pm_operator *base)
{
    pm_slices *A = &((slices_operator *)base)->A;
    void *arrays[] = {
        A->slice_start, A->indices,    A->values,     A->order,
        A->long_row,    A->long_start, A->extra_sums, ((slices_operator *)base)->interleaved};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        pm_release(job, arrays[k]);
    free(base);
}

static const char *name_of_form(const pm_slices *A)
{
    static const char *const names[2][2][2] = {
        {{"slices", "16-bit slices"}, {"block slices", "16-bit block slices"}},
        {{"sorted slices", "sorted 16-bit slices"},
         {"sorted block slices", "sorted 16-bit block slices"}}};
    return names[A->order != NULL][A->run > 1][A->narrow];
}

pm_operator *PM(pack_slices)(pm_job *job, const pm_csr *csr, const pm_csr_facts *facts)
{
    slices_operator *packed = pm_allocate_host(job, sizeof *packed);
    if (!packed)
        return NULL;
    slicing s = {.csr = *csr,
                 .A = {.rows = csr->rows,
                       .columns = csr->columns,
                       .pieces = csr->rows,
                       .height = job->on_gpu ? GPU_SLICE_HEIGHT : CPU_SLICE_HEIGHT}};
    pm_slices *A = &s.A;
    s.longest_piece = packed->longest_piece = PM(longest_piece)(csr);
    A->run = choose_run(job, &s);
    A->slope = ((uint64_t)(A->columns / A->run) << 32) / pm_max(A->rows, 1);
    if (facts->longest_row > s.longest_piece)
        cut_long_rows(job, packed, &s);

    s.slots = pm_allocate(job, A->pieces, sizeof *s.slots);
    pm_index slots = lay_out_slices(job, packed, &s, choose_indices(job, &s)) * A->height;
    pm_release(job, s.slots);
    A->indices = keep(job, packed, slots, A->narrow ? sizeof(uint16_t) : sizeof(int));
    A->values = keep(job, packed, slots * A->run, sizeof(scalar));
    fill(job, &s);

    packed->A = *A;
    packed->base = (pm_operator){
        PM(slices_multiply),      residual, destroy,          name_of_form(A), packed->base.bytes,
        PM(slices_multiply_many), refill,   PM(unpack_slices)};
    if (!job->status)
        return &packed->base;
    destroy(job, &packed->base);
    return NULL;
}
