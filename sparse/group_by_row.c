/* Groups entries by row on the host. Each thread owns a range of rows and picks its entries in
 * their order, so there are no atomics and no counters for each thread, and any team gives the same
 * bits. */
#include "sparse/entries.h"

#include <limits.h>
#include <omp.h>

enum { CHUNK = 2048, LINE = 64 };

/* The least and the greatest index in a chunk, by which threads skip those of others. */
typedef struct {
    int least, greatest;
} span;

typedef struct {
    pm_entry_list list;
    span *spans;
} side;

static int chunk_length(const side *s, pm_index chunk)
{
    return (int)pm_min(CHUNK, s->list.count - chunk * CHUNK);
}

static PM_CLONED span span_of(const int *row, int length)
{
    span found = {INT_MAX, 0};
    for (int k = 0; k < length; k++) {
        found.least = row[k] < found.least ? row[k] : found.least;
        found.greatest = row[k] > found.greatest ? row[k] : found.greatest;
    }
    return found;
}

/* Finds the spans, and returns how many entries the side has. */
static pm_index survey(const side *s)
{
    const pm_entry_list *list = &s->list;
    pm_index skipped = 0;
#pragma omp parallel for reduction(+ : skipped) if (list->count >= PM_LEAST_SHARED_ENTRIES)
    for (pm_index chunk = 0; chunk < pm_ceil_div(list->count, CHUNK); chunk++) {
        pm_index first = chunk * CHUNK, end = first + chunk_length(s, chunk);
        s->spans[chunk] = span_of(list->row + first, chunk_length(s, chunk));
        for (pm_index k = first; list->skips_diagonal && k < end; k++)
            skipped += list->row[k] == list->column[k];
    }
    return list->count - skipped;
}

static bool takes_whole(const side *s, pm_index chunk, int first, int last)
{
    return !s->list.skips_diagonal && s->spans[chunk].least >= first &&
           s->spans[chunk].greatest < last;
}

/* Lists the entries of a chunk that fall in the rows from `first` to before `last`. No branch
 * depends on the data, since in a shuffled file it would be guessed wrong half the time. */
static int pick(const side *s, pm_index chunk, int first, int last, int *picked)
{
    if (s->spans[chunk].greatest < first || s->spans[chunk].least >= last)
        return 0;
    const pm_entry_list list = s->list;
    int count = 0;
    int end = (int)(chunk * CHUNK) + chunk_length(s, chunk);
    for (int k = (int)(chunk * CHUNK); k < end; k++) {
        picked[count] = k;
        count += ((unsigned)(list.row[k] - first) < (unsigned)(last - first)) &
                 (!list.skips_diagonal || list.row[k] != list.column[k]);
    }
    return count;
}

static void count_rows(const side *s, int first, int last, int *length)
{
    int picked[CHUNK];
    const int *row = s->list.row;
    for (pm_index chunk = 0; chunk * CHUNK < s->list.count; chunk++) {
        if (takes_whole(s, chunk, first, last)) {
            for (int k = 0, count = chunk_length(s, chunk); k < count; k++)
                length[row[chunk * CHUNK + k]]++;
            continue;
        }
        for (int k = 0, count = pick(s, chunk, first, last, picked); k < count; k++)
            length[row[picked[k]]]++;
    }
}

/* The columns of a chunk's entries. Marks where each column starts and then sums the marks, so
 * that no branch depends on a column's length. */
static const int *columns_of(const side *s, pm_index chunk, int columns, int *room)
{
    pm_index first = chunk * CHUNK;
    if (s->list.column)
        return s->list.column + first;
    const int *start = s->list.column_start;
    int length = chunk_length(s, chunk);
    int column = pm_row_holding(start, columns, first);
    memset(room, 0, length * sizeof *room);
    for (int j = column + 1; start[j] < first + length; j++)
        room[start[j] - first]++;
    for (int k = 0; k < length; k++)
        room[k] = column += room[k];
    return room;
}

/* With `picked` NULL, this moves the whole chunk. Stores fetch their cache lines one at a time, so
 * each row's next lines are asked for early. */
STEP void move_entries(const side *s, pm_index chunk, const int *picked, int count,
                       const pm_csr_draft *A)
{
    int room[CHUNK];
    const pm_entry_list list = s->list;
    const int *column = columns_of(s, chunk, A->columns, room);
    int *next = A->row_start + 1;
    pm_index first = chunk * CHUNK;
    for (int k = 0; k < count; k++) {
        pm_index from = picked ? picked[k] : first + k;
        int place = next[list.row[from]]++;
        scalar value = list.negated ? -list.value[from] : list.value[from];
        __builtin_prefetch(A->value + place + LINE / sizeof *A->value, 1);
        __builtin_prefetch(A->column + place + LINE / sizeof *A->column, 1);
        A->column[place] = column[from - first];
        A->value[place] = list.conjugated ? conjugate(value) : value;
    }
}

static void fill_rows(const side *s, int first, int last, const pm_csr_draft *A)
{
    int picked[CHUNK];
    for (pm_index chunk = 0; chunk * CHUNK < s->list.count; chunk++) {
        if (takes_whole(s, chunk, first, last)) {
            move_entries(s, chunk, NULL, chunk_length(s, chunk), A);
            continue;
        }
        int count = pick(s, chunk, first, last, picked);
        if (count > 0)
            move_entries(s, chunk, picked, count, A);
    }
}

/* row_start[i + 1] is in turn row i's length, its next free place, and so at last its end. */
static void scatter(const side *sides, int side_count, const pm_csr_draft *A)
{
    int *length = A->row_start + 1;
    int total = A->row_start[0] = 0;
#pragma omp parallel if (A->entries >= PM_LEAST_SHARED_ENTRIES)
    {
        int thread = omp_get_thread_num(), threads = omp_get_num_threads();
        int first = (int)((pm_index)A->rows * thread / threads);
        int last = (int)((pm_index)A->rows * (thread + 1) / threads);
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

pm_csr_draft PM(group_by_row)(pm_job *job, int rows, int columns, const pm_entry_list *lists,
                              int list_count)
{
    side sides[2];
    pm_index total = 0;
    for (int k = 0; k < list_count; k++) {
        size_t chunks = (size_t)pm_ceil_div(lists[k].count, CHUNK);
        sides[k] = (side){lists[k], pm_allocate(job, chunks, sizeof(span))};
        total += job->status ? 0 : survey(&sides[k]);
    }
    pm_csr_draft A = PM(new_draft)(job, rows, columns, total);
    if (!job->status)
        scatter(sides, list_count, &A);
    for (int k = 0; k < list_count; k++)
        pm_release(job, sides[k].spans);
    return A;
}
