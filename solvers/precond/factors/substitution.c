/* Exact triangular solves: the CPU's loop, and the launch on both back ends. */
#include "solvers/precond/factors/triangle.h"

/* In entries. Without prefetching, a core streams them a quarter more slowly. */
enum { AHEAD = 4096 / sizeof(scalar), GROUP = 8 };

typedef struct {
    pm_dependencies needs;
    const scalar *value;
    bool is_short;
    int step;
} walk;

STEP pm_index distance_of(const walk *w, pm_index k)
{
    return w->is_short ? w->needs.short_distance[k] : w->needs.distance[k];
}

STEP scalar term(const walk *w, const scalar *y, pm_index k)
{
    return w->value[k] * y[-w->step * distance_of(w, k)];
}

STEP void fetch_ahead(const walk *w, pm_index k)
{
    pm_prefetch(w->value + k + AHEAD, GROUP * sizeof(scalar));
    if (w->is_short)
        pm_prefetch(w->needs.short_distance + k + AHEAD, 1);
    else
        pm_prefetch(w->needs.distance + k + AHEAD, 1);
}

/* Two chains of additions in long rows. */
STEP scalar less_terms(const walk *w, const scalar *y, scalar sum, pm_index k, pm_index end)
{
    fetch_ahead(w, k);
    if (k + GROUP <= end) {
        scalar other = 0;
        for (; k + GROUP <= end; k += GROUP) {
            PM_UNROLL_FULLY
            for (int pair = 0; pair < GROUP; pair += 2) {
                sum -= term(w, y, k + pair);
                other += term(w, y, k + pair + 1);
            }
            fetch_ahead(w, k + GROUP);
        }
        sum -= other;
    }
    PM_UNROLL_FULLY
    for (int rest = 0; rest < GROUP - 1; rest++) {
        if (k + rest >= end)
            break;
        sum -= term(w, y, k + rest);
    }
    return sum;
}

/* The row just before is taken from a register: the way through memory would treble the chain of
 * dependent operations along a line of a grid. */
STEP void substitute_places(const substituting *s, int first, int end, bool is_short, int step)
{
    const pm_substitution operands = s->operands;
    const walk w = {s->T.needs, s->value, is_short, step};
    pm_index row = step < 0 ? w.needs.rows - 1 - first : first;
    pm_index k = w.needs.start[first];
    scalar previous = 0;
    if (k < w.needs.start[first + 1] && distance_of(&w, w.needs.start[first + 1] - 1) == 1)
        previous = operands.y[row - step];
    for (pm_index place = first; place < end; place++, row += step) {
        scalar *y = operands.y + row;
        pm_index last = (pm_index)w.needs.start[place + 1] - 1;
        scalar sum = less_terms(&w, y, right_hand_side(&operands, row), k, last);
        if (k <= last)
            sum -= w.value[last] *
                   (distance_of(&w, last) == 1 ? previous : y[-step * distance_of(&w, last)]);
        *y = previous = sum;
        k = last + 1;
    }
}

STEP void substitute_padded(const substituting *s, int first, int end, bool is_short, int step)
{
    const pm_substitution operands = s->operands;
    const walk w = {s->T.needs, s->value, is_short, step};
    pm_index row = step < 0 ? w.needs.rows - 1 - first : first;
    pm_index k = w.needs.start[first];
    for (pm_index place = first; place < end; place++, row += step) {
        scalar *y = operands.y + row;
        scalar sum = right_hand_side(&operands, row);
        fetch_ahead(&w, k);
        for (pm_index next = w.needs.start[place + 1]; k < next; k += PADDED_GROUP) {
            pm_stay_scalar();
            PM_UNROLL_FULLY
            for (int u = 0; u < PADDED_GROUP; u++)
                sum -= term(&w, y, k + u);
        }
        *y = sum;
    }
}

STEP void substitute_shaped(const substituting *s, int first, int end, bool is_short, int step)
{
    if (s->T.needs.least_length)
        substitute_padded(s, first, end, is_short, step);
    else
        substitute_places(s, first, end, is_short, step);
}

static PM_CLONED void substitute_chunk(const void *state, int first, int end)
{
    const substituting *s = state;
    bool is_short = s->T.needs.short_distance;
    if (s->T.side == BELOW && is_short)
        substitute_shaped(s, first, end, true, 1);
    else if (s->T.side == BELOW)
        substitute_shaped(s, first, end, false, 1);
    else if (is_short)
        substitute_shaped(s, first, end, true, -1);
    else
        substitute_shaped(s, first, end, false, -1);
}

PM_IMPORT_KERNEL(substitute_slices);
static const pm_step substitute_slices = {.state_size = sizeof(substituting),
                                          .kernel = PM_KERNEL(substitute_slices)};

void PM(substitute)(pm_job *job, const pm_triangle *T, const scalar *values,
                    const pm_substitution *operands)
{
    substituting s = {*T, values, *operands};
    if (job->on_gpu)
        PM(run_slices)(job, T, &substitute_slices, &s);
    else if (!job->status && is_wanted(operands) && T->needs.rows > 0)
        pm_run_strands(T->strands, substitute_chunk, &s);
}
