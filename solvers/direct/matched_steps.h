#ifndef PM_MATCHED_STEPS_H
#define PM_MATCHED_STEPS_H

#include "sparse/operator.h"

/* Row i of the matched matrix is row old_row[i] of A. */
typedef struct {
    const int *old_row;
    const double *row_factor, *column_factor; /* by the matched matrix's numbers */
} pm_match_result;

typedef struct {
    pm_match_result match;
    pm_csr A;
    int *row_start, *column;
    scalar *value;
} matching_copy;

STEP void count_matched_row(const matching_copy *s, pm_index i)
{
    const int *start = s->A.row_start + (i < s->A.rows ? s->match.old_row[i] : 0);
    s->row_start[i] = i < s->A.rows ? start[1] - start[0] : 0;
}
PM_MAP(count_matched, matching_copy, PM_PLAIN, pm_always);

STEP void copy_matched_row(const matching_copy *s, pm_index i)
{
    int from = s->A.row_start[s->match.old_row[i]];
    for (int k = s->row_start[i]; k < s->row_start[i + 1]; k++, from++) {
        int j = s->column[k] = s->A.column[from];
        s->value[k] =
            narrow(widen(s->A.value[from]) * s->match.row_factor[i] * s->match.column_factor[j]);
    }
}
PM_MAP(copy_matched, matching_copy, PM_WALKS_ROWS, pm_always);

/* to[i] = factor[i] from[i], where either side may go through `old_row`. */
typedef struct {
    const scalar *from;
    scalar *to;
    const int *from_index, *to_index;
    const double *factor;
    const int *stopped;
} matched_move;

STEP bool move_is_wanted(const matched_move *s)
{
    return !*s->stopped;
}

STEP void move_matched_row(const matched_move *s, pm_index i)
{
    s->to[s->to_index ? s->to_index[i] : i] =
        narrow(widen(s->from[s->from_index ? s->from_index[i] : i]) * s->factor[i]);
}
PM_MAP(move_matched, matched_move, PM_PLAIN, move_is_wanted);

#endif
