#include "solvers/stretch.h"

#include "solvers/drive_steps.h"

/* A stage with limited patience is looked at this often within it. */
enum { CHECKS = 4 };

void PM(consult_monitor)(solve *s)
{
    const pm_solver *solver = s->solver;
    if (!s->interval || s->job->status || s->clock % s->interval)
        return;
    double worst = 0;
    for (const course *c = s->courses; c < s->courses + s->count; c++)
        worst =
            pm_larger(worst, c->report->b_norm > 0 ? c->report->estimate / c->report->b_norm : 0);
    bool objects = solver->monitor && solver->monitor(solver->monitor_context, s->clock, worst);
    s->is_interrupted = pm_total(s->job, objects) > 0;
}

static int between_checks(const solve *s)
{
    return s->stage->patience ? (int)pm_ceil_div(s->stage->patience, CHECKS) : INT32_MAX;
}

/* Gives up where the latest rate would leave more to do than the whole of the stage's patience. The
 * first stretch is exempt, since a residual often rises before it falls. */
static void check_patience(const solve *s, course *c)
{
    int done = c->report->iterations - c->earlier_iterations;
    if (done % between_checks(s))
        return;
    /* A least-squares residual levels off however well the solve goes. */
    if (s->is_least_squares) {
        c->is_hopeless = done >= s->stage->patience;
        return;
    }
    double least = fmin(c->checked, c->report->estimate);
    double ahead = between_checks(s) * log(least / c->tolerance) / log(c->checked / least);
    c->is_hopeless = done >= 2 * s->stage->patience ||
                     (done > between_checks(s) && !(ahead <= s->stage->patience));
    c->checked = done > between_checks(s) ? least : c->report->estimate;
}

static int iterations_ahead(const solve *s, const course *c)
{
    const pm_solver *solver = s->solver;
    pm_index ahead = solver->settings.maxiter - c->report->iterations;
    ahead = pm_min(ahead, between_checks(s) -
                              (c->report->iterations - c->earlier_iterations) % between_checks(s));
    if (solver->system.method->traits & METHOD_RESTARTS)
        ahead = pm_min(ahead, c->cycle->restart - c->progress.iterations);
    if (s->interval)
        ahead = pm_min(ahead, s->interval - s->clock % s->interval);
    bool is_over = c->is_done || c->is_hopeless || c->progress.outcome != CYCLE_RUNNING;
    return is_over || s->is_interrupted || s->job->status ? 0 : (int)ahead;
}

/* Returns the iterations that it has done since the last reading. */
static int read_progress(solve *s, course *c)
{
    double total[PROGRESS_SUMS];
    pm_ranks *ranks = pm_leave_ranks(s->job);
    pm_reduce(s->job, &get_progress, 1, &(progress_access){.stored = c->cycle->progress}, total);
    s->job->ranks = ranks;
    /* Ranks on unlike hardware may round these differently, and must still decide alike. */
    pm_maximum_over_ranks(s->job, total, PROGRESS_SUMS);
    if (s->job->status)
        return 0;
    int done = (int)total[ITERATIONS] - c->progress.iterations;
    c->progress.outcome = (int)total[OUTCOME];
    c->progress.iterations += done;
    c->report->iterations += done;
    c->report->products += done * s->solver->system.method->products;
    c->report->estimate = total[ESTIMATE] * c->unit;
    if (done)
        check_patience(s, c);
    return done;
}

bool PM(run_stretch)(solve *s)
{
    pm_system *system = &s->solver->system;
    course *running[PM_MOST_PRODUCTS];
    int stretch = INT32_MAX;
    int count = 0;
    for (course *c = s->courses; c < s->courses + s->count; c++) {
        int ahead = iterations_ahead(s, c);
        if (ahead > 0) {
            stretch = (int)pm_min(stretch, ahead);
            running[count] = c;
            system->cycles[count++] = *c->cycle;
        }
    }
    if (!count)
        return false;
    system->count = count;
    /* A recording holds the first course alone. */
    pm_loop *loop = &s->solver->loop;
    pm_loop unrecorded = {loop->iterate, loop->context, .is_long = loop->is_long};
    bool is_first_alone = count == 1 && running[0] == s->courses;
    pm_repeat(s->job, is_first_alone ? loop : &unrecorded, running[0]->progress.iterations,
              stretch);
    int done = 0;
    for (int k = 0; k < count; k++)
        done = (int)pm_max(done, read_progress(s, running[k]));
    *running[0]->cycle->stop_flag = 0;
    s->clock += done;
    if (done)
        PM(consult_monitor)(s);
    return true;
}
