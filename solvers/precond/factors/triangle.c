/* The analysis for substitution. */
#include "solvers/precond/factors/triangle_steps.h"

#include "runtime/mixing.h"

/* Warps work this many levels ahead, so that their entries arrive while they wait. More would only
 * crowd the cache with their polling. */
enum { LEVELS_IN_FLIGHT = 8, LEAST_WARPS = 64 };

PM_IMPORT_KERNEL(find_levels);
static const pm_step find_levels = {.state_size = sizeof(level_search),
                                    .kernel = PM_KERNEL(find_levels)};

static pm_index mailbox_words(const pm_triangle *T)
{
    return pm_ceil_div(((pm_index)T->needs.rows + 1) * (pm_index)sizeof(scalar), sizeof(uint64_t));
}

static void measure_levels(pm_job *job, const pm_csr *lower, planning *s)
{
    double highest = 0;
    size_t count = (size_t)lower->rows + 1;
    s->level = pm_allocate(job, count, sizeof *s->level);
    if (job->status)
        return;
    pm_fill_bytes(job, s->level, 0xff, count * sizeof *s->level);
    pm_run(job, &find_levels, lower->rows,
           &(level_search){*lower, s->level, s->level + lower->rows});
    pm_reduce(job, &highest_level, lower->rows, s, &highest);
    s->levels = (int)highest + 1;
    if (s->levels > INT32_MAX / LANE_CHOICES)
        pm_job_fail(job, MAGMA_ERR_BADPRECOND, "%d rows of the factors form one chain", s->levels);
}

/* The CSR form of the matrix that marks each group's members is the order. */
static void sort_by_level(pm_job *job, planning *s)
{
    pm_triangle *T = &s->T;
    int rows = T->needs.rows;
    int groups = s->levels * LANE_CHOICES;
    T->mailboxes = pm_allocate(job, mailbox_words(T), sizeof(uint64_t));
    pm_fill_bytes(job, T->mailboxes, 0, rows * sizeof(scalar));
    s->group = pm_allocate(job, rows, sizeof *s->group);
    s->place = pm_allocate(job, rows, sizeof *s->place);
    pm_run(job, &choose_group, rows, s);
    pm_csr members = PM(csr_from_coo)(job, groups, rows, rows, s->group, s->place, T->mailboxes);
    T->order = (int *)members.column;
    members.column = NULL;
    s->group_start = members.row_start;
    s->group_slices = pm_allocate(job, (size_t)groups + 1, sizeof *s->group_slices);
    pm_run(job, &count_level_slices, groups, s);
    T->slice_count = pm_starts_from_lengths(job, s->group_slices, groups);
    T->slices = pm_allocate(job, T->slice_count, sizeof *T->slices);
    pm_run(job, &cut_level_slices, rows, s);
    pm_index in_flight = (pm_index)T->slice_count * LEVELS_IN_FLIGHT / s->levels;
    T->warps = (int)pm_min(T->slice_count, pm_max(in_flight, LEAST_WARPS));
    PM(release_csr)(job, &members);
    pm_release(job, s->group_slices);
    pm_release(job, s->group);
}

/* From a sample of the rows. Long ones repay a mispredicted end, and lengths that repeat from node
 * to node are predicted: PERIOD is a multiple of the usual block sizes. */
static int choose_least_length(const planning *s)
{
    enum { SAMPLES = 512, PERIOD = 60, MOST_PADDED_MEAN = 16 };
    const pm_csr *A = &s->pattern;
    pm_index entries = 0;
    int changes = 0;
    /* The padded entries must be counted in an int. */
    if (A->rows == 0 ||
        A->entries + (MOST_PADDED_MEAN + PADDED_GROUP) * (pm_index)A->rows > INT32_MAX)
        return 0;
    for (int k = 0; k < SAMPLES; k++) {
        int row = pm_place(k, A->rows);
        entry_range one = entries_on(A, row, s->T.side);
        entry_range later = entries_on(A, (row + PERIOD) % A->rows, s->T.side);
        entries += one.end - one.first;
        changes += one.end - one.first != later.end - later.first;
    }
    if (changes < SAMPLES / 5 || entries > (pm_index)MOST_PADDED_MEAN * SAMPLES)
        return 0;
    return (int)pm_ceil_div(entries, (pm_index)SAMPLES * PADDED_GROUP) * PADDED_GROUP;
}

static pm_triangle plan_triangle(pm_job *job, planning s, diagonal_side side)
{
    pm_dependencies *needs = &s.T.needs;
    double reach = 0;
    s.T.side = side;
    needs->rows = s.pattern.rows;
    if (s.level && !job->status)
        sort_by_level(job, &s);
    if (!job->on_gpu && !job->status)
        needs->least_length = choose_least_length(&s);
    needs->start = pm_allocate(job, (size_t)needs->rows + 1, sizeof *needs->start);
    pm_reduce(job, &count_needs, needs->rows, &s, &reach);
    s.T.entries = pm_starts_from_lengths(job, needs->start, needs->rows);
    if (!job->on_gpu && reach <= UINT16_MAX)
        needs->short_distance = pm_allocate(job, s.T.entries, sizeof *needs->short_distance);
    else
        needs->distance = pm_allocate(job, s.T.entries, sizeof *needs->distance);
    pm_run(job, &list_needs, needs->rows, &s);
    pm_release(job, s.place);
    if (!job->on_gpu)
        s.T.strands = pm_plan_strands(job, needs, side == ABOVE);
    return s.T;
}

pm_factors PM(analyse_pattern)(pm_job *job, const pm_csr *allowed, pm_mirroring mirroring,
                               factor_symmetry symmetry, pm_triangle *below, pm_triangle *above)
{
    pm_csr completed = {0};
    if (!mirroring.symmetric_pattern) {
        pm_csr mirrored = PM(transposed_csr)(job, allowed, false);
        completed = PM(csr_sum)(job, 1, allowed, 0, &mirrored);
        PM(release_csr)(job, &mirrored);
    }
    const pm_csr *pattern = mirroring.symmetric_pattern ? allowed : &completed;
    pm_factors f = PM(new_factors)(job, allowed, pattern, symmetry);
    planning s = {.pattern = *pattern};
    if (job->on_gpu && pattern->rows > 0 && (below || above))
        measure_levels(job, &f.pattern, &s);
    if (below)
        *below = plan_triangle(job, s, BELOW);
    if (above)
        *above = plan_triangle(job, s, ABOVE);
    pm_release(job, s.level);
    PM(release_csr)(job, &completed);
    return f;
}

void PM(release_triangle)(pm_job *job, pm_triangle *T)
{
    void *arrays[] = {T->needs.start,    T->needs.short_distance,
                      T->needs.distance, T->order,
                      T->slices,         T->mailboxes};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        pm_release(job, arrays[k]);
    pm_release_strands(job, T->strands);
    *T = (pm_triangle){0};
}

size_t PM(triangle_bytes)(const pm_triangle *T)
{
    return T->needs.rows * (T->order ? 2 * sizeof(int) + sizeof(scalar) : sizeof(int)) +
           T->entries * (T->needs.short_distance ? sizeof(uint16_t) : sizeof(int)) +
           T->slice_count * sizeof *T->slices;
}

void PM(load_triangle)(pm_job *job, const pm_triangle *T, const pm_csr *lower, bool conjugated,
                       scalar *values)
{
    pm_run(job, &load_values, T->needs.rows, &(loading){*T, *lower, conjugated, values});
}

void PM(run_slices)(pm_job *job, const pm_triangle *T, const pm_step *kernel, const void *state)
{
    if (T->warps == 0)
        return;
    pm_run(job, &empty_mailboxes, mailbox_words(T), &(emptying){(uint64_t *)T->mailboxes});
    pm_run(job, kernel, (pm_index)T->warps * SLICE_LANES, state);
}
