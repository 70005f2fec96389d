/* Bombardment: several methods solve the same system, each in a cycle of its own. These steps only
 * start them, compare them and pick the winner. */
#ifndef PM_BOMBARDMENT_STEPS_H
#define PM_BOMBARDMENT_STEPS_H

#include "solvers/krylov/recurrence.h"

enum { ENTRANTS = 3 };

typedef struct {
    cycle_progress progress[ENTRANTS];
    double start; /* the first residual's norm */
    int leader;
    int ignored_flag; /* an entrant that stops does not stop the loop */
} bombardment_scalars;

typedef struct {
    pm_cycle cycle;
    bombardment_scalars *scalars;
    int first_vector[ENTRANTS];
    const scalar *winning;
} bombardment_state;

STEP void bombardment_start_once(const bombardment_state *s)
{
    for (int k = 0; k < ENTRANTS; k++)
        s->scalars->progress[k] = *s->cycle.progress;
    s->scalars->start = s->cycle.progress->estimate;
    s->scalars->leader = 0;
}
PM_SCALAR_STEP(bombardment_start, bombardment_state, pm_always);

STEP bool bombardment_is_running(const bombardment_state *s)
{
    return is_running(&s->cycle);
}

/* A leader that has gained and then broken down ends the cycle, so that all start again from its
 * result. Any other that breaks down just drops out. */
STEP void bombardment_compare_once(const bombardment_state *s)
{
    bombardment_scalars *race = s->scalars;
    double least = INFINITY;
    bool any_runs = false;
    for (int k = 0; k < ENTRANTS; k++) {
        any_runs = any_runs || race->progress[k].outcome == CYCLE_RUNNING;
        if (race->progress[k].estimate < least) {
            least = race->progress[k].estimate;
            race->leader = k;
        }
    }
    bool leader_runs = race->progress[race->leader].outcome == CYCLE_RUNNING;
    end_iteration(&s->cycle, least, leader_runs || (any_runs && least >= race->start));
    for (int k = 0; k < ENTRANTS && !is_running(&s->cycle); k++)
        race->progress[k].outcome = s->cycle.progress->outcome;
}
PM_SCALAR_STEP(bombardment_compare, bombardment_state, bombardment_is_running);

/* The first entrant works in the cycle's own r and e. */
STEP bool bombardment_find_winner(bombardment_state *s)
{
    PM_UNROLL_FULLY
    for (int k = 1; k < ENTRANTS; k++)
        if (k == s->scalars->leader)
            s->winning = cycle_vector(&s->cycle, s->first_vector[k] + CORRECTION);
    return s->winning != NULL;
}

STEP void bombardment_end_row(const bombardment_state *s, pm_index i)
{
    cycle_vector(&s->cycle, CORRECTION)[i] = s->winning[i];
}
PM_MAP(bombardment_end, bombardment_state, PM_SIMD, bombardment_find_winner);

#endif
