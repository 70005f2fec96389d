/* Exact triangular solves: the CPU's loop, and the launch on both back ends. */
#include "solvers/precond/factors/triangle.h"

/* The row just before is taken from a register: the way through memory would treble the chain of
 * dependent operations along a line of a grid. */
STEP void substitute_places(const substituting *s, int first, int end, bool is_short, int step)
{
    const pm_substitution operands = s->operands;
    const pm_dependencies needs = s->T.needs;
    const scalar *value = s->value;
    pm_index row = step < 0 ? needs.rows - 1 - first : first;
    pm_index k = needs.start[first];
    scalar previous = 0;
    if (k < needs.start[first + 1] && distance_at(&needs, needs.start[first + 1] - 1) == 1)
        previous = operands.y[row - step];
    for (pm_index place = first; place < end; place++, row += step) {
        scalar *y = operands.y + row;
        scalar sum = right_hand_side(&operands, row);
        pm_index last = needs.start[place + 1] - 1;
        for (; k < last; k++) {
            pm_index distance = is_short ? needs.short_distance[k] : needs.distance[k];
            sum -= value[k] * y[-step * distance];
            __asm__ volatile("");
        }
        if (k == last) {
            pm_index distance = is_short ? needs.short_distance[k] : needs.distance[k];
            sum -= value[k++] * (distance == 1 ? previous : y[-step * distance]);
        }
        *y = previous = sum;
    }
}

static PM_CLONED void substitute_chunk(const void *state, int first, int end)
{
    const substituting *s = state;
    bool is_short = s->T.needs.short_distance;
    if (s->T.side == BELOW && is_short)
        substitute_places(s, first, end, true, 1);
    else if (s->T.side == BELOW)
        substitute_places(s, first, end, false, 1);
    else if (is_short)
        substitute_places(s, first, end, true, -1);
    else
        substitute_places(s, first, end, false, -1);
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
