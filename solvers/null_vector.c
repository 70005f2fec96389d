/* A'w = A'y has a solution even if A is singular, so the stage that failed on b may well find it,
 * and y - w is then a null vector of A'. A few such rounds refine it, from the residual. */
#include "solvers/null_vector.h"

#include "solvers/drive_steps.h"
#include "solvers/null_vector_steps.h"
#include "sparse/distributed/given.h"

enum { MOST_ROUNDS = 6, MARGIN = 10 };

typedef struct {
    double defect; /* ||D A'y|| / ||y||, where D scales A's columns to a largest entry of 1 */
    double needed; /* the defect that would prove the case, or 0 if none would */
} evidence;

/* An x that makes up for y'b has ||x / D|| >= |y'b| / ||D A'y||, and rounding it leaves a residual
 * of about epsilon times that. */
static evidence weigh(pm_job *job, null_search search, double tolerance)
{
    double total[NULL_SUMS];
    if (job->ranks)
        search.ghosts = pm_fetch_ghosts(job, search.halo, search.y, sizeof *search.y);
    pm_reduce(job, &measure_null, search.adjoint.rows, &search, total);
    pm_release(job, search.ghosts);
    double length = read_norm(total + NULL_LENGTH);
    double excess = wide_abs(read_sum(total + NULL_ALONG_B)) / length / tolerance / MARGIN;
    return (evidence){read_norm(total) / length,
                      excess > 1 ? fmin(REAL_EPSILON * excess, pow(REAL_EPSILON, 0.75)) : 0};
}

static bool is_proof(evidence e)
{
    return e.defect < e.needed;
}

static bool refine(pm_job *job, pm_solver *inner, const null_search *search, double tolerance)
{
    evidence now = weigh(job, *search, tolerance);
    for (int round = 0; round < MOST_ROUNDS && !is_proof(now); round++) {
        double norm = PM(norm)(job, inner->rows, search->product, 1);
        if (job->status || !(norm > (double)REAL_MIN * (double)inner->all_rows && norm < REAL_MAX))
            return false;
        pm_side side = {.b = search->product, .x = search->correction};
        inner->settings.rtol = fmax(cbrt(REAL_EPSILON), now.needed / now.defect / 4);
        PM(drive)(job, inner, &side, 1);
        pm_run(job, &correct_null, inner->rows, search);
        double before = now.defect;
        now = weigh(job, *search, tolerance);
        /* If A is regular, y shrinks along with A'y. */
        if (side.report.reason != PUMICE_CONVERGED || (round > 0 && !(now.defect < before / 2)))
            break;
    }
    return is_proof(now) && !job->status;
}

/* Exact factors serve A' as they are. */
typedef struct {
    pm_preconditioner base;
    const pm_preconditioner *M;
} borrowed_adjoint;

static void apply_borrowed(pm_job *job, const pm_preconditioner *base, const pm_product *product)
{
    const pm_preconditioner *M = ((const borrowed_adjoint *)base)->M;
    M->apply_adjoint(job, M, product);
}

static void apply_original(pm_job *job, const pm_preconditioner *base, const pm_product *product)
{
    const pm_preconditioner *M = ((const borrowed_adjoint *)base)->M;
    M->apply(job, M, product);
}

static pm_solver same_stage_for(pm_job *job, const pm_solver *solver, const pm_source *adjoint)
{
    pm_solver inner = {.location = solver->location,
                       .queue = solver->queue,
                       .rows = solver->rows,
                       .columns = solver->rows,
                       .all_rows = solver->all_rows,
                       .settings = solver->settings,
                       .survey = solver->survey,
                       .plan = solver->plan};
    inner.settings.atol = 0;
    inner.A =
        job->status ? NULL : PM(repack)(job, NULL, &adjoint->csr, &adjoint->facts, adjoint->border);
    return inner;
}

bool PM(is_out_of_range)(pm_job *job, const pm_solver *solver, const pm_source *A,
                         const pm_side *side, double tolerance)
{
    if (pm_agree(job))
        return false;
    pm_failure earlier = pm_last_failure();
    pm_index stride = pm_padded_length(solver->rows);
    pm_border border;
    pm_source adjoint = PM(open_adjoint)(job, A, &border);
    pm_solver inner = same_stage_for(job, solver, &adjoint);
    borrowed_adjoint factors = {{apply_borrowed, apply_original, .waits = true}, solver->M};
    if (solver->plan.stages[solver->plan.current].preconditioner == PUMICE_DIRECT)
        inner.settings.given = &factors.base;
    if (!pm_agree(job))
        PM(equip)(job, &inner, &adjoint, false);
    scalar *y = pm_allocate(job, 3 * stride, sizeof *y);
    bool is_proven = false;
    if (!job->status) {
        pm_fill_bytes(job, y, 0, 3 * stride * sizeof *y);
        solver->A->residual(job, solver->A, &(pm_residual){side->b, side->x, y});
        pm_run(job, &rescale, solver->rows,
               &(power_step){y, y, 1 / fmax(side->report.residual, DBL_MIN)});
        null_search search = {adjoint.csr, border.A,   border.halo,    side->b,
                              y,           y + stride, y + 2 * stride, NULL};
        is_proven = refine(job, &inner, &search, tolerance);
    }
    pm_release(job, y);
    PM(unequip)(job, &inner);
    pm_destroy_operator(job, inner.A);
    PM(close_source)(job, &adjoint);
    PM(release_border)(job, &border);
    is_proven = !pm_agree(job) && is_proven;
    if (pm_is_setback(job->status))
        pm_recover(job, &earlier);
    return is_proven;
}
