/* The sum of two matrices whose columns rise strictly in each row. */
#ifndef PM_SUM_STEPS_H
#define PM_SUM_STEPS_H

#include "runtime/step.h"
#include "sparse/entries.h"

typedef struct {
    scalar_field alpha, beta;
    pm_csr A, B;
    pm_csr_draft C;
    int goes_second; /* A's entry, where both have one */
} sum_state;

/* Leaves each row's length in C's row starts. */
STEP void count_union_row(const sum_state *s, pm_index i, double *sum)
{
    int a = s->A.row_start[i], a_end = s->A.row_start[i + 1];
    int b = s->B.row_start[i], b_end = s->B.row_start[i + 1];
    int length = 0;
    for (; a < a_end && b < b_end; length++) {
        int in_a = s->A.column[a], in_b = s->B.column[b];
        if (in_a <= in_b)
            a++;
        if (in_b <= in_a)
            b++;
    }
    length += (a_end - a) + (b_end - b);
    s->C.row_start[i] = length;
    sum[0] += length;
}
PM_REDUCTION(count_union, sum_state, PM_WALKS_ROWS, pm_always, pm_nothing, 1, 0);

STEP void merge_rows_row(const sum_state *s, pm_index i)
{
    int a = s->A.row_start[i], a_end = s->A.row_start[i + 1];
    int b = s->B.row_start[i], b_end = s->B.row_start[i + 1];
    scalar alpha = s->alpha, beta = s->beta;
    for (int at = s->C.row_start[i], end = s->C.row_start[i + 1]; at < end; at++) {
        int in_a = a < a_end ? s->A.column[a] : INT32_MAX;
        int in_b = b < b_end ? s->B.column[b] : INT32_MAX;
        s->C.column[at] = in_a < in_b ? in_a : in_b;
        if (in_a == in_b)
            s->C.value[at] = alpha * s->A.value[a++] + beta * s->B.value[b++];
        else
            s->C.value[at] = in_a < in_b ? alpha * s->A.value[a++] : beta * s->B.value[b++];
    }
}
PM_MAP(merge_rows, sum_state, PM_WALKS_ROWS, pm_always);

/* Puts entry k of A among those of B, which needs no walk along a row. */
STEP void interleave_row(const sum_state *s, pm_index k)
{
    int i = pm_row_holding(s->A.row_start, s->A.rows, k);
    int column = s->A.column[k];
    pm_index at = k + pm_lower_bound(s->B.column, s->B.row_start[i], s->B.row_start[i + 1],
                                     column + s->goes_second);
    scalar alpha = s->alpha;
    s->C.column[at] = column;
    s->C.value[at] = alpha * s->A.value[k];
}
PM_MAP(interleave, sum_state, PM_PLAIN, pm_always);

STEP void add_row_starts_row(const sum_state *s, pm_index i)
{
    s->C.row_start[i] = s->A.row_start[i] + s->B.row_start[i];
}
PM_MAP(add_row_starts, sum_state, PM_PLAIN, pm_always);

#endif
