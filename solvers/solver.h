/* The prepared solver, behind both pumice.h and MAGMA's entry points. */
#ifndef PM_SOLVER_H
#define PM_SOLVER_H

#include "runtime/loop.h"
#include "solvers/automatic.h"
#include "solvers/callback.h"
#include "solvers/catalogue.h"
#include "sparse/distributed/given.h"

#include <pumice.h>

typedef struct {
    magma_solver_type method;
    double rtol, atol;
    int maxiter, restart;
    pm_precond_options precond;
    /* What MAGMA's set-up built: Jacobi's factors, or another kind. They outlive the solver. */
    const scalar *given_factors;
    const pm_preconditioner *given;
    bool only_plans; /* nothing is built for the plan's stages */
} pm_settings;

typedef struct PUMICE(solver) {
    magma_location_t location;
    magma_queue_t queue;
    pm_ranks ranks; /* with no transport unless A is distributed */
    int rows, columns;
    pm_index all_rows;    /* of all ranks */
    pm_settings settings; /* whose matrices are copies of the solver's own */
    pm_callback function; /* with no `apply` if A is a matrix */
    pm_operator *A;       /* NULL after a failed update */
    pm_survey survey;
    pm_plan plan;

    /* The equipment for the plan's current stage. */
    pm_operator *adjoint;
    double norm; /* at most ||A||, if that is rectangular */
    pm_preconditioner *M;
    scalar *factors;
    pm_scaling scaling;
    pm_system system;
    pm_cycle cycles[PM_MOST_PRODUCTS];
    int cycle_count;
    pm_loop loop; /* of the first cycle alone */

    pumice_monitor *monitor;
    void *monitor_context;
    int monitor_interval;
    double setup_seconds;
} pm_solver;

/* A job where the solver works, which its ranks share. */
static inline pm_job pm_solver_job(pm_solver *solver)
{
    pm_job job = pm_job_at(solver->location, solver->queue);
    job.ranks = solver->ranks.size > 1 ? &solver->ranks : NULL;
    return job;
}

magma_int_t PM(create_solver)(const pm_matrix *A, const pm_settings *settings, pm_solver **solver,
                              magma_queue_t queue);

/* Many MAGMA programs never set atol. What is then left in it mostly reads as tiny, which does no
 * harm, or as huge. `trivial` is the residual that takes no work to reach. */
static inline double pm_usable_atol(const MAGMA(_solver_par) *par, double trivial)
{
    bool is_huge = par->rtol > 0 && par->atol >= fmax(trivial, 1);
    return par->atol > 0 && isfinite(par->atol) && !is_huge ? par->atol : 0;
}

/* Fails the job unless these are possible. */
void PM(check_limits)(pm_job *job, double rtol, double atol, int maxiter);

/* The same for all settings, which the ranks of a shared job must have alike. Collective. */
void PM(check_settings)(pm_job *job, const pm_settings *settings);

/* The options with no data but what a preconditioner of their kind reads, still the caller's. */
pm_precond_options PM(precond_inputs)(const pm_precond_options *options);

/* Builds the preconditioner and work space of the plan's current stage. With `same_pattern`, what
 * is there is that stage's, for other values, and is reused as far as it can be. */
void PM(equip)(pm_job *job, pm_solver *solver, const pm_source *A, bool same_pattern);
void PM(unequip)(pm_job *job, pm_solver *solver);

/* Gets work space for this many right-hand sides at once, and returns how many of them fit. */
int PM(reserve_cycles)(pm_job *job, pm_solver *solver, int count);

#define PM_PRECISION PM_PICK("single", "double", "single", "double") " precision"

/* A relative residual below this shows that b is in A's range, or nearly. */
#define NEARLY_SOLVED sqrt(sqrt(REAL_EPSILON))

/* One right-hand side. Its report starts as zeros, and goes on counting from stage to stage. */
typedef struct {
    const scalar *b;
    scalar *x;
    pumice_report report;
    bool has_begun;
    /* The relative residual that rounding x leaves, if that has stopped a stage; otherwise 0. */
    double rounding;
    const char *inconsistency; /* the message, if escalation has found that there is no solution */
} pm_side;

/* Of up to PM_MOST_PRODUCTS sides, solves the first that fit in memory with the current stage, and
 * returns their number. The job fails on bad input and faults alone; how each side ended is in its
 * report. */
int PM(drive)(pm_job *job, pm_solver *solver, pm_side *sides, int count);

/* Moves on to the plan's next stage that can be set up. False if there is none, or if it would help
 * none of the sides. */
bool PM(escalate)(pm_job *job, pm_solver *solver, pm_side *sides, int count);

/* Equips the current stage, or the first after it that can be set up. */
void PM(equip_first_possible)(pm_job *job, pm_solver *solver, const pm_source *A);

#endif
