/* The product of sparse matrices on the CPU. Each thread has a mark for each column: the last row
 * that met it, or its place among the values. No branch depends on whether a column is new. */
#include "sparse/times.h"

#include <omp.h>

enum {
    ROWS_A_TASK = 128,
    LEAST_THREADED_ENTRIES = 8192,
    /* Up to this length, counting the smaller columns with vectors beats a sort. */
    MOST_RANKED = 512,
    RANK_LANES = 16,
    ROWS_AHEAD = 16
};

/* B's rows are short and scattered, so the processor cannot foresee them. */
STEP void prefetch_later_row(const pm_factors *f, int entry_of_A, bool with_values)
{
    int later = (int)pm_min((pm_index)entry_of_A + ROWS_AHEAD, f->A.entries - 1);
    int start = f->B.row_start[f->A.column[later]];
    pm_prefetch(f->B.column + start, 128);
    if (with_values)
        pm_prefetch(f->B.value + start, 192);
}

/* Row i's columns go to `list`, which has one place to spare, unless it is NULL. mark[-1] serves
 * the terms that are left out. */
STEP int mark_columns(const pm_factors *f, int i, int *restrict mark, int *restrict list)
{
    int count = 0;
    mark[-1] = i;
    for (int a = f->A.row_start[i], last = f->A.row_start[i + 1]; a < last; a++) {
        const int *start = f->B.row_start + f->A.column[a];
        prefetch_later_row(f, a, false);
        for (int b = start[0], end = start[1]; b < end; b++) {
            int column = column_of_term(f, b);
            if (list)
                list[count] = column;
            count += mark[column] != i;
            mark[column] = i;
        }
    }
    return count;
}

STEP void place_by_rank(int *restrict list, int count, int *restrict sorted)
{
    typedef int lanes __attribute__((vector_size(RANK_LANES * sizeof(int))));
    for (int first = 0; first < count; first += RANK_LANES) {
        lanes own;
        lanes rank = {0};
        memcpy(&own, list + first, sizeof own);
        for (int k = 0; k < count; k++)
            rank -= own > list[k];
        for (int lane = 0; lane < pm_min(RANK_LANES, count - first); lane++)
            sorted[rank[lane]] = list[first + lane];
    }
}

STEP void list_columns(const pm_times *t, int i, int *mark, int *list)
{
    int *sorted = t->column + t->row_start[i];
    int count = mark_columns(&t->factors, i, mark, list);
    if (count <= MOST_RANKED) {
        place_by_rank(list, count, sorted);
    } else {
        memcpy(sorted, list, count * sizeof *list);
        sort_columns(sorted, count);
    }
}

/* Returns the number of terms that have no place. */
STEP int add_up_row(const pm_times *t, int i, int *restrict mark)
{
    const pm_factors *f = &t->factors;
    scalar *restrict value = t->value;
    int first = t->row_start[i];
    int count = t->row_start[i + 1] - first;
    int strays = 0;
    for (int k = first; k < first + count; k++) {
        mark[t->column[k]] = k;
        value[k] = 0;
    }
    for (int a = f->A.row_start[i], last = f->A.row_start[i + 1]; a < last; a++) {
        const int *start = f->B.row_start + f->A.column[a];
        prefetch_later_row(f, a, true);
        for (int b = start[0], end = start[1]; b < end; b++) {
            int column = column_of_term(f, b);
            int place = mark[column];
            if (__builtin_expect((unsigned)place - (unsigned)first < (unsigned)count, true))
                value[place] += value_of_term(f, a, b);
            else
                strays |= column >= 0;
        }
    }
    return strays;
}

STEP double multiply_rows(const pm_times *t, int first, int last, int *mark, int *list)
{
    pm_index total = 0;
    if (t->value)
        for (int i = first; i < last; i++)
            total += add_up_row(t, i, mark);
    else if (t->column)
        for (int i = first; i < last; i++)
            list_columns(t, i, mark, list);
    else
        for (int i = first; i < last; i++)
            total += t->row_start[i] = mark_columns(&t->factors, i, mark, NULL);
    return (double)total;
}

static PM_CLONED double multiply_task(pm_times t, int first, int last, int *mark, int *list)
{
    /* The same call twice, so that the loops need not ask. */
    if (t.factors.renamed)
        return multiply_rows(&t, first, last, mark, list);
    t.factors.renamed = NULL;
    return multiply_rows(&t, first, last, mark, list);
}

double PM(times_with_marks)(pm_job *job, const pm_times *t)
{
    const pm_factors *f = &t->factors;
    bool threaded = (pm_index)f->A.entries + f->B.entries >= LEAST_THREADED_ENTRIES;
    int threads = threaded ? omp_get_max_threads() : 1;
    pm_index width = pm_padded_length((pm_index)f->B.columns + MOST_RANKED + RANK_LANES);
    int *room = pm_allocate(job, 2 * width * threads, sizeof *room);
    double total = 0;
    if (!room)
        return 0;
#pragma omp parallel if (threaded) reduction(+ : total)
    {
        int *marks = room + 2 * width * omp_get_thread_num();
        /* The ranks of a short list's spare lanes are computed too. */
        memset(marks, -1, (width + MOST_RANKED) * sizeof *marks);
#pragma omp for schedule(dynamic)
        for (pm_index first = 0; first < f->A.rows; first += ROWS_A_TASK)
            total += multiply_task(*t, (int)first, (int)pm_min(first + ROWS_A_TASK, f->A.rows),
                                   marks + 1, marks + width);
    }
    pm_release(job, room);
    return total;
}
