/* The automatic choice: a list of stages, of which each takes over where the one before gave up.
 * An explicit choice is a plan of one stage. */
#ifndef PM_AUTOMATIC_H
#define PM_AUTOMATIC_H

#include "solvers/precond/preconditioner.h"
#include "solvers/precond/survey.h"

#include <pumice.h>

typedef struct {
    magma_solver_type method, preconditioner;
    const char *label; /* the preconditioner in the story, or NULL */
    bool is_matched;   /* the preconditioner is built on the matched matrix */
    int restart;
    /* It gives up once it looks like needing more iterations than this; 0 if it never does. */
    int patience;
    /* Where these are not 0, they replace the options' format, atol and rtol. */
    magma_precision format;
    double fill, drop;
    double most_work; /* see pm_precond_request */
    bool seeks_null;  /* if it fails, it is used to show that there is no solution */
    bool is_damped;   /* its exact factors are those of the pseudo-inverse */
} pm_stage;

enum { PM_MOST_STAGES = 10 };

typedef struct {
    pm_stage stages[PM_MOST_STAGES];
    int count, current;
    char story[sizeof((pumice_report *)NULL)->choice];
} pm_plan;

/* `asked` has PUMICE_AUTO where the choice is open. */
pm_plan PM(plan)(pm_stage asked, const pm_survey *A, pm_index columns, bool on_gpu);

bool PM(has_quick_factors_ahead)(const pm_plan *plan);

/* The current stage has exact factors. Damped ones become the only stage to come.
 */
void PM(plan_damped_factors)(pm_plan *plan, const pm_survey *A, bool is_singular);

/* story.c */
pumice_stage PM(describe_stage)(const pm_stage *stage);
void PM(tell)(pm_plan *plan, const char *format, ...) __attribute__((format(printf, 2, 3)));
void PM(tell_properties)(pm_plan *plan, const pm_survey *A);
void PM(tell_first_stage)(pm_plan *plan);

/* Adds to the story how the current stage ended, and moves past it. */
void PM(advance_plan)(pm_plan *plan, const char *fate);

#endif
