/* Shortest augmenting paths, by Dijkstra's method on costs that the prices keep from going below 0.
 */
#include "solvers/direct/matching.h"

#include <stdlib.h>

enum { NONE = -1, SETTLED = -2 };

typedef struct {
    double distance;
    int parent;  /* the row from which the search reached it */
    int place;   /* in the heap, NONE or SETTLED */
    int visited; /* the list of all columns that this search has reached */
    int heap;
    bool is_dead_end;
} column_state;

typedef struct {
    pm_matching m;
    int *column_of_row;
    column_state *at;
    int visited, heap_size;
    double shortest; /* of the paths to a free column so far */
    int free_column;
} search;

static double reduced_cost(const pm_matching *m, int row, int k)
{
    return fmax(m->cost[k] - m->column_price[m->column[k]] - m->row_price[row], 0);
}

static void put(search *s, int place, int column)
{
    s->at[place].heap = column;
    s->at[column].place = place;
}

static double distance_at(const search *s, int place)
{
    return s->at[s->at[place].heap].distance;
}

static void raise_in_heap(search *s, int column)
{
    int place = s->at[column].place == NONE ? s->heap_size++ : s->at[column].place;
    for (; place > 0 && distance_at(s, (place - 1) / 2) > s->at[column].distance;
         place = (place - 1) / 2)
        put(s, place, s->at[(place - 1) / 2].heap);
    put(s, place, column);
}

static int take_nearest(search *s)
{
    int nearest = s->at[0].heap;
    int last = s->at[--s->heap_size].heap;
    int place = 0;
    for (pm_index child; (child = 2 * (pm_index)place + 1) < s->heap_size; place = (int)child) {
        child +=
            child + 1 < s->heap_size && distance_at(s, (int)child + 1) < distance_at(s, (int)child);
        if (distance_at(s, (int)child) >= s->at[last].distance)
            break;
        put(s, place, s->at[child].heap);
    }
    put(s, place, last);
    s->at[nearest].place = SETTLED;
    return nearest;
}

static void scan_row(search *s, int row, double distance)
{
    const pm_matching *m = &s->m;
    for (int k = m->row_start[row]; k < m->row_start[row + 1]; k++) {
        int j = m->column[k];
        column_state *c = &s->at[j];
        double through = distance + reduced_cost(m, row, k);
        if (c->place == SETTLED || c->is_dead_end || through >= fmin(s->shortest, c->distance))
            continue;
        if (isinf(c->distance))
            s->at[s->visited++].visited = j;
        c->distance = through;
        c->parent = row;
        if (m->row_of_column[j] != NONE) {
            raise_in_heap(s, j);
        } else {
            s->shortest = through;
            s->free_column = j;
        }
    }
}

static void pair(search *s, int row, int column)
{
    s->m.row_of_column[column] = row;
    s->column_of_row[row] = column;
}

/* What a failed search has reached leads nowhere for any later one either. */
static void augment_from(search *s, int root)
{
    const pm_matching *m = &s->m;
    s->visited = s->heap_size = 0;
    s->shortest = INFINITY;
    s->free_column = NONE;
    scan_row(s, root, 0);
    while (s->heap_size && distance_at(s, 0) < s->shortest) {
        int j = take_nearest(s);
        scan_row(s, m->row_of_column[j], s->at[j].distance);
    }
    bool found = s->free_column != NONE;
    m->row_price[root] += found ? s->shortest : 0;
    for (int k = 0; k < s->visited; k++) {
        int j = s->at[k].visited;
        column_state *c = &s->at[j];
        if (found && c->place == SETTLED) {
            m->column_price[j] -= s->shortest - c->distance;
            m->row_price[m->row_of_column[j]] += s->shortest - c->distance;
        }
        c->is_dead_end = !found;
        c->distance = INFINITY;
        c->place = NONE;
    }
    for (int j = s->free_column; j != NONE;) {
        int row = s->at[j].parent;
        int displaced = s->column_of_row[row];
        pair(s, row, j);
        j = displaced;
    }
}

static void set_first_prices(const pm_matching *m)
{
    for (int j = 0; j < m->order; j++)
        m->column_price[j] = INFINITY;
    for (int k = 0; k < m->row_start[m->order]; k++)
        m->column_price[m->column[k]] = fmin(m->column_price[m->column[k]], m->cost[k]);
    for (int j = 0; j < m->order; j++)
        m->column_price[j] = isinf(m->column_price[j]) ? 0 : m->column_price[j];
    for (int i = 0; i < m->order; i++) {
        double least = INFINITY;
        for (int k = m->row_start[i]; k < m->row_start[i + 1]; k++)
            least = fmin(least, m->cost[k] - m->column_price[m->column[k]]);
        m->row_price[i] = isinf(least) ? 0 : least;
    }
}

/* The diagonal has the first pick among equals, so that a matrix that needs no permutation gets
 * none. */
static void pair_for_free(search *s, bool on_diagonal)
{
    const pm_matching *m = &s->m;
    for (int i = 0; i < m->order; i++)
        for (int k = m->row_start[i]; k < m->row_start[i + 1] && s->column_of_row[i] == NONE; k++)
            if ((m->column[k] == i || !on_diagonal) && m->row_of_column[m->column[k]] == NONE &&
                reduced_cost(m, i, k) == 0)
                pair(s, i, m->column[k]);
}

void pm_match(pm_job *job, const pm_matching *problem)
{
    int order = problem->order;
    search s = {*problem, .column_of_row = pm_allocate_host(job, order * sizeof(int)),
                .at = pm_allocate_host(job, order * sizeof(column_state))};
    if (!job->status) {
        for (int i = 0; i < order; i++) {
            s.column_of_row[i] = problem->row_of_column[i] = NONE;
            s.at[i] = (column_state){INFINITY, .place = NONE};
        }
        set_first_prices(problem);
        pair_for_free(&s, true);
        pair_for_free(&s, false);
        for (int i = 0; i < order; i++)
            if (s.column_of_row[i] == NONE)
                augment_from(&s, i);
        for (int i = 0, j = 0; i < order; i++) {
            while (s.column_of_row[i] == NONE && problem->row_of_column[j] != NONE)
                j++;
            if (s.column_of_row[i] == NONE)
                pair(&s, i, j);
        }
    }
    free(s.column_of_row);
    free(s.at);
}
