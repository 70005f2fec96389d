/* Groups entries by row. Each thread owns a range of rows and picks its entries in their order, so
 * there are no atomics and no counters for each thread, and any team gives the same bits. */
#include "matrices/assemble.h"

#include <limits.h>
#include <omp.h>
#include <stdlib.h>

enum { CHUNK = 2048 };

/* The least and the greatest index in a chunk, by which threads skip those of others. */
typedef struct {
    int least, greatest;
} span;

/* The entries as they are listed, or mirrored across the diagonal. */
typedef struct {
    const int *row, *column;
    const scalar *value;
    pm_index count;
    pumice_symmetry mirror; /* PUMICE_GENERAL if not mirrored */
    span *spans;
} side;

/* Finds the spans, and returns how many entries the side has. */
static pm_index survey(const side *s)
{
    pm_index diagonal = 0;
#pragma omp parallel for reduction(+ : diagonal) if (s->count >= PM_LEAST_SHARED_ENTRIES)
    for (pm_index chunk = 0; chunk < pm_ceil_div(s->count, CHUNK); chunk++) {
        const int *row = s->row + chunk * CHUNK, *column = s->column + chunk * CHUNK;
        int length = (int)pm_min(CHUNK, s->count - chunk * CHUNK);
        span found = {INT_MAX, 0};
        for (int k = 0; k < length; k++) {
            found.least = row[k] < found.least ? row[k] : found.least;
            found.greatest = row[k] > found.greatest ? row[k] : found.greatest;
        }
        for (int k = 0; s->mirror && k < length; k++)
            diagonal += row[k] == column[k];
        s->spans[chunk] = found;
    }
    return s->count - diagonal;
}

/* Lists the entries of a chunk that fall in the rows from `first` to before `last`. No branch
 * depends on the data, since in a shuffled file it would be guessed wrong half the time. */
static int pick(const side *s, pm_index chunk, int first, int last, int *picked)
{
    if (s->spans[chunk].greatest < first || s->spans[chunk].least >= last)
        return 0;
    int count = 0;
    int end = (int)pm_min((chunk + 1) * CHUNK, s->count);
    bool takes_diagonal = !s->mirror;
    for (int k = (int)(chunk * CHUNK); k < end; k++) {
        picked[count] = k;
        count += ((unsigned)(s->row[k] - first) < (unsigned)(last - first)) &
                 (takes_diagonal || s->row[k] != s->column[k]);
    }
    return count;
}

static void count_rows(const side *s, int first, int last, int *length)
{
    int picked[CHUNK];
    for (pm_index chunk = 0; chunk * CHUNK < s->count; chunk++) {
        int count = pick(s, chunk, first, last, picked);
        for (int k = 0; k < count; k++)
            length[s->row[picked[k]]]++;
    }
}

/* All places are found before any is written, so that the cache misses overlap. */
static void fill_rows(const side *s, int first, int last, pm_matrix *A)
{
    int picked[CHUNK], place[CHUNK];
    int *next = A->row + 1;
    scalar *value = (scalar *)A->val;
    for (pm_index chunk = 0; chunk * CHUNK < s->count; chunk++) {
        int count = pick(s, chunk, first, last, picked);
        for (int k = 0; k < count; k++)
            place[k] = next[s->row[picked[k]]]++;
        for (int k = 0; k < count; k++) {
            A->col[place[k]] = s->column[picked[k]];
            value[place[k]] = pm_mirrored(s->mirror, s->value[picked[k]]);
        }
    }
}

/* row[i + 1] is in turn row i's length, its next free place, and so at last its end. */
static void scatter(const side *sides, int side_count, pm_matrix *A)
{
    int *length = A->row + 1;
    int total = A->row[0] = 0;
#pragma omp parallel if (A->nnz >= PM_LEAST_SHARED_ENTRIES)
    {
        int thread = omp_get_thread_num(), threads = omp_get_num_threads();
        int first = (int)((pm_index)A->num_rows * thread / threads);
        int last = (int)((pm_index)A->num_rows * (thread + 1) / threads);
        memset(length + first, 0, (size_t)(last - first) * sizeof *length);
        for (int k = 0; k < side_count; k++)
            count_rows(&sides[k], first, last, length);
        int share = 0, start = 0;
        for (int i = first; i < last; i++)
            share += length[i];
#pragma omp for ordered schedule(static, 1) nowait
        for (int turn = 0; turn < threads; turn++) {
#pragma omp ordered
            {
                start = total;
                total += share;
            }
        }
        for (int i = first; i < last; i++) {
            int entries = length[i];
            length[i] = start;
            start += entries;
        }
        for (int k = 0; k < side_count; k++)
            fill_rows(&sides[k], first, last, A);
    }
}

static magma_int_t group_by_row(const pm_entries *e, pumice_symmetry symmetry, pm_matrix *A)
{
    size_t chunks = (size_t)pm_ceil_div(e->count, CHUNK);
    span *spans = NULL;
    if (magma_malloc_cpu((void **)&spans, 2 * chunks * sizeof *spans))
        return MAGMA_ERR_HOST_ALLOC;
    side listed = {e->row, e->column, e->value, e->count, PUMICE_GENERAL, spans};
    side mirrored = {e->column, e->row, e->value, e->count, symmetry, spans + chunks};
    pm_index total = survey(&listed) + (symmetry ? survey(&mirrored) : 0);

    magma_int_t status = MAGMA_SUCCESS;
    if (total > INT_MAX)
        status = pm_fail(MAGMA_ERR_INTERNAL_LIMIT,
                         "entry count too large: both triangles have %lld, above the limit of %d",
                         (long long)total, INT_MAX);
    else if (magma_malloc_cpu((void **)&A->col, total * sizeof *A->col) ||
             magma_malloc_cpu((void **)&A->val, total * sizeof *A->val))
        status = MAGMA_ERR_HOST_ALLOC;
    if (!status) {
        A->nnz = (magma_int_t)total;
        /* The lower triangle goes first, so that an ordered file gives sorted rows. */
        bool swapped = symmetry && e->upper_line;
        side sides[] = {swapped ? mirrored : listed, swapped ? listed : mirrored};
        scatter(sides, symmetry ? 2 : 1, A);
    }
    free(spans);
    return status;
}

static bool is_grouped(const pm_entries *e)
{
    int falls = 0;
#pragma omp parallel for reduction(| : falls) if (e->count >= PM_LEAST_SHARED_ENTRIES)
    for (pm_index k = 1; k < e->count; k++)
        falls |= e->row[k] < e->row[k - 1];
    return !falls;
}

/* Entries that come row by row are CSR already, but for the row starts. */
static void take_over(pm_entries *e, pm_matrix *A)
{
#pragma omp parallel for if (e->count >= PM_LEAST_SHARED_ENTRIES)
    for (pm_index k = 0; k <= e->count; k++) {
        pm_index previous = k > 0 ? e->row[k - 1] : -1;
        pm_index current = k < e->count ? e->row[k] : A->num_rows;
        for (pm_index i = previous + 1; i <= current; i++)
            A->row[i] = (int)k;
    }
    A->nnz = (magma_int_t)e->count;
    A->col = e->column;
    A->val = e->value;
    e->column = e->value = NULL;
}

magma_int_t PM(assemble)(pm_entries *entries, const pumice_header *header, pm_matrix *A)
{
    *A = (pm_matrix){.storage_type = Magma_CSR,
                     .memory_location = Magma_CPU,
                     .sym = pm_magma_symmetry(header->symmetry),
                     .fill_mode = MagmaFull,
                     .num_rows = header->rows,
                     .num_cols = header->columns,
                     .ownership = MagmaTrue};
    magma_int_t status = magma_malloc_cpu((void **)&A->row, (header->rows + 1UL) * sizeof *A->row);
    if (!status && header->symmetry == PUMICE_GENERAL && is_grouped(entries))
        take_over(entries, A);
    else if (!status)
        status = group_by_row(entries, header->symmetry, A);
    pm_free_entries(entries);
    if (!status)
        status = PM(tidy_rows)(A);
    if (status)
        PM(discard)(A);
    return status;
}
