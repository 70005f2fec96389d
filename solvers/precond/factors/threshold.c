/* ILUT's pattern, on the host.
 *
 * In Crout's order, step k finishes column k of L and row k of U by the same rule, so a symmetric
 * matrix needs only the first, and gets a symmetric result. What is kept depends only on what was
 * kept before, so elimination on the pattern gives the same values again. */
#include "solvers/precond/factors/fill.h"
#include "sparse/entries.h"

#include <stdlib.h>

/* L or W, a column at a time. */
typedef struct {
    pm_csr given; /* row k holds what column k starts from */
    double *scale;
    int *start, *index;
    scalar *value;
    pm_index room;
    double allowance;
    /* Column j is used up to cursor[j]. The columns whose next entry is in row i form a list. */
    int *cursor, *first_in_row, *next_in_row;
} crout_half;

typedef struct {
    int index;
    double weight;
} candidate;

typedef struct {
    pm_job *job;
    const pm_csr *A;
    pivot_rule rule;
    fill_limits limits;
    int halves, longest;
    crout_half half[2];
    scalar *pivot;
    /* The column that is being built; `sum` is 0 and `touched` false elsewhere. */
    scalar *sum;
    bool *touched;
    candidate *candidates;
    int count;
    bool blown_up; /* an entry has grown until A is lost in its rounding */
} crout;

static void add_candidate(crout *c, int index, scalar term)
{
    if (!c->touched[index])
        c->candidates[c->count++].index = index;
    c->touched[index] = true;
    c->sum[index] += term;
}

static crout_half *opposite(crout *c, const crout_half *h)
{
    return c->half + (h == c->half ? c->halves - 1 : 0);
}

/* d_j times the entry in the current row of the other half's column j. */
static scalar multiplier(crout *c, const crout_half *other, int j)
{
    return c->pivot[j] *
           conjugate_if(c->rule.symmetry == W_IS_CONJUGATE_L, other->value[other->cursor[j]]);
}

static scalar next_inverse_pivot(crout *c, int k)
{
    const crout_half *L = c->half;
    const crout_half *W = opposite(c, L);
    scalar reduction = 0;
    double size = 0;
    for (int j = W->first_in_row[k]; j >= 0; j = W->next_in_row[j]) {
        if (L->cursor[j] < L->start[j + 1] && L->index[L->cursor[j]] == k) {
            scalar term = multiplier(c, W, j) * L->value[L->cursor[j]];
            reduction += term;
            size += largest_part(term);
        }
    }
    return invert_pivot(&c->rule, c->A, k, reduction, size);
}

static void build_column(crout *c, crout_half *h, int k)
{
    const crout_half *other = opposite(c, h);
    entry_range given = entries_on(&h->given, k, ABOVE);
    for (int at = given.first; at < given.end; at++)
        add_candidate(c, h->given.column[at], h->given.value[at]);
    for (int j = other->first_in_row[k]; j >= 0; j = other->next_in_row[j]) {
        scalar factor = -multiplier(c, other, j);
        bool is_hub = h->start[j + 1] - h->start[j] > c->longest;
        for (int at = h->cursor[j]; at < h->start[j + 1] && !is_hub; at++)
            if (h->index[at] > k)
                add_candidate(c, h->index[at], factor * h->value[at]);
    }
}

static int by_index(const void *a, const void *b)
{
    return ((const candidate *)a)->index - ((const candidate *)b)->index;
}

static int by_falling_weight(const void *a, const void *b)
{
    double left = ((const candidate *)a)->weight;
    double right = ((const candidate *)b)->weight;
    return left != right ? (left < right) - (left > right) : by_index(a, b);
}

/* Moves those to keep to the front, in order, and counts them. An allowance that a column does not
 * use goes to later ones, but not all to one, since the work grows with its length squared. */
static int choose(crout *c, crout_half *h, int k)
{
    entry_range given = entries_on(&h->given, k, ABOVE);
    double own = c->limits.ratio * (given.end - given.first);
    double most = own + fmin(h->allowance, 32 + 2 * average_share(c->A, &c->limits));
    int kept = 0;
    for (int at = 0; at < c->count; at++) {
        candidate next = c->candidates[at];
        next.weight = modulus(c->sum[next.index]) / h->scale[next.index] / opposite(c, h)->scale[k];
        c->blown_up |= !(next.weight < 1 / REAL_EPSILON);
        if (next.weight >= c->limits.tolerance) {
            c->candidates[at] = c->candidates[kept];
            c->candidates[kept++] = next;
        }
    }
    if (kept > most) {
        qsort(c->candidates, kept, sizeof *c->candidates, by_falling_weight);
        kept = (int)most;
    }
    h->allowance += own - kept;
    qsort(c->candidates, kept, sizeof *c->candidates, by_index);
    return kept;
}

static void *enlarged(pm_job *job, void *array, pm_index used, pm_index room, size_t size)
{
    void *larger = pm_allocate(job, room, size);
    pm_copy(job, larger, array, used * size);
    pm_release(job, array);
    return larger;
}

static void store_column(crout *c, crout_half *h, int k, scalar inverse_pivot)
{
    int kept = choose(c, h, k);
    pm_index end = (pm_index)h->start[k] + kept;
    if (end > INT32_MAX)
        pm_job_fail(c->job, MAGMA_ERR_INTERNAL_LIMIT, "ILUT's factors have too many entries");
    if (end > h->room) {
        h->room = 2 * end;
        h->index = enlarged(c->job, h->index, h->start[k], h->room, sizeof *h->index);
        h->value = enlarged(c->job, h->value, h->start[k], h->room, sizeof *h->value);
    }
    for (int at = 0; at < c->count; at++) {
        int index = c->candidates[at].index;
        if (at < kept && !c->job->status) {
            h->index[h->start[k] + at] = index;
            h->value[h->start[k] + at] = c->sum[index] * inverse_pivot;
        }
        c->sum[index] = 0;
        c->touched[index] = false;
    }
    c->count = 0;
    h->start[k + 1] = (int)end;
}

static void enlist(crout_half *h, int j, int cursor)
{
    h->cursor[j] = cursor;
    if (cursor < h->start[j + 1]) {
        h->next_in_row[j] = h->first_in_row[h->index[cursor]];
        h->first_in_row[h->index[cursor]] = j;
    }
}

static void pass_row(crout_half *h, int k)
{
    for (int j = h->first_in_row[k], next; j >= 0; j = next) {
        next = h->next_in_row[j];
        enlist(h, j, h->cursor[j] + 1);
    }
    enlist(h, k, h->start[k]);
}

/* False if a pivot fails. All columns are there even so, but the later ones are empty. */
static bool factor(crout *c)
{
    int rows = c->A->rows;
    c->blown_up = false;
    for (crout_half *h = c->half; h < c->half + c->halves; h++) {
        pm_fill_bytes(c->job, h->first_in_row, 0xff, rows * sizeof(int));
        h->allowance = 0;
    }
    for (int k = 0; k < rows && !c->job->status; k++) {
        scalar inverse = c->blown_up ? 0 : next_inverse_pivot(c, k);
        for (crout_half *h = c->half; h < c->half + c->halves && is_zero(inverse); h++)
            for (int later = k; later < rows; later++)
                h->start[later + 1] = h->start[k];
        if (is_zero(inverse))
            return false;
        c->pivot[k] = reciprocal(inverse);
        for (crout_half *h = c->half; h < c->half + c->halves && !c->job->status; h++) {
            build_column(c, h, k);
            store_column(c, h, k, inverse);
        }
        for (crout_half *h = c->half; h < c->half + c->halves && !c->job->status; h++)
            pass_row(h, k);
    }
    return true;
}

/* Entries are weighed in the matrix whose rows, and then columns, are scaled to a largest entry of
 * 1, or whose diagonal is 1 if it is symmetric. */
static void equilibrate(crout *c)
{
    const pm_csr *A = c->A;
    pivot_rule rule = {.definite = c->halves == 1, .largest = c->rule.largest};
    for (int i = 0; i < A->rows; i++) {
        double scale = row_scale(&rule, A, i, diagonal_of(A, i));
        c->half[0].scale[i] = c->halves == 1 ? sqrt(scale) : scale;
        for (int k = A->row_start[i]; k < A->row_start[i + 1] && c->halves == 2; k++) {
            double *of_column = c->half[1].scale + A->column[k];
            *of_column = fmax(*of_column, fmax(modulus(A->value[k]) / scale, DBL_MIN));
        }
    }
}

static crout_half new_half(pm_job *job, pm_csr given)
{
    size_t rows = (size_t)given.rows + 1;
    return (crout_half){given,
                        .room = given.entries,
                        .index = pm_allocate(job, given.entries, sizeof(int)),
                        .value = pm_allocate(job, given.entries, sizeof(scalar)),
                        .scale = pm_allocate_host(job, rows * sizeof(double)),
                        .start = pm_allocate_host(job, rows * sizeof(int)),
                        .cursor = pm_allocate_host(job, rows * sizeof(int)),
                        .first_in_row = pm_allocate_host(job, rows * sizeof(int)),
                        .next_in_row = pm_allocate_host(job, rows * sizeof(int))};
}

/* Makes the half an upper triangle in the job's memory, and releases it. */
static pm_csr deliver_half(pm_job *job, crout *c, crout_half *h)
{
    int rows = c->A->rows;
    int entries = c->job->status ? 0 : h->start[rows];
    job->status = job->status ? job->status : c->job->status;
    pm_csr_draft draft = PM(new_draft)(job, rows, rows, entries);
    pm_copy(job, draft.row_start, h->start, ((size_t)rows + 1) * sizeof *h->start);
    pm_copy(job, draft.column, h->index, entries * sizeof *h->index);
    pm_fill_bytes(job, draft.value, 0, entries * sizeof *draft.value);
    pm_csr upper = PM(finished_csr)(job, draft);
    pm_release(c->job, h->index);
    pm_release(c->job, h->value);
    void *arrays[] = {h->scale, h->start, h->cursor, h->first_in_row, h->next_in_row};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        free(arrays[k]);
    return upper;
}

pm_csr PM(fill_by_threshold)(pm_job *job, const pm_csr *A, pivot_rule *rule,
                             const fill_limits *limits)
{
    pm_job host = pm_job_at(Magma_CPU, job->queue);
    pm_csr near = job->on_gpu ? PM(host_copy)(job, A) : *A;
    host.status = job->status;
    pm_csr transposed = PM(transposed_csr)(&host, &near, false);
    size_t rows = (size_t)A->rows + 1;
    crout c = {&host,
               &near,
               *rule,
               *limits,
               .halves = rule->symmetry == UNSYMMETRIC ? 2 : 1,
               .longest = longest_pivot_row(A, limits),
               .pivot = pm_allocate_host(&host, rows * sizeof(scalar)),
               .sum = pm_allocate_host(&host, rows * sizeof(scalar)),
               .touched = pm_allocate_host(&host, rows * sizeof(bool)),
               .candidates = pm_allocate_host(&host, rows * sizeof(candidate))};
    for (int h = 0; h < c.halves; h++)
        c.half[h] = new_half(&host, h ? near : transposed);
    if (!host.status)
        equilibrate(&c);
    while (!factor(&c) && raise_shift(&c.rule, c.blown_up, limits->longest_row))
        rule->shift = c.rule.shift;

    pm_csr upper = deliver_half(job, &c, c.half);
    pm_csr pattern = PM(transposed_csr)(job, &upper, false);
    if (c.halves == 2) {
        PM(release_csr)(job, &upper);
        upper = deliver_half(job, &c, c.half + 1);
    }
    PM(absorb)(job, &pattern, 0, upper);
    void *arrays[] = {c.pivot, c.sum, c.touched, c.candidates};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        free(arrays[k]);
    PM(release_csr)(&host, &transposed);
    if (job->on_gpu)
        PM(free_host_copy)(&near);
    return pattern;
}
