/* What to try after a solve that did not converge. */
#include "cli/report.h"

#include <limits.h>
#include <stdarg.h>
#include <string.h>

enum { USUAL_RESTART = 30, LONGER = 4, MANY_ITERATIONS = 1000 };

__attribute__((format(printf, 2, 3))) static void advise(advice *next, const char *format, ...)
{
    if (next->count == MOST_ADVICE)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next->lines[next->count++], sizeof *next->lines, format, arguments);
    va_end(arguments);
}

static double residual_of(const command_run *run)
{
    const pumice_report *report = &run->result.report;
    return is_square(run) ? report->relative_residual
                          : fmin(report->relative_residual, report->normal_residual);
}

/* Twice what the rate so far would take, if that is within reason. */
static void advise_iterations(advice *next, const command_run *run)
{
    enum { MOST_TIMES = 100 };
    const pumice_report *report = &run->result.report;
    double gained = log(report->initial_residual / report->residual);
    double times = 1 + log(residual_of(run) / run->asked.rtol) / gained;
    bool is_measurable = is_square(run) && report->method != Magma_LOBPCG && gained > 0;
    if (is_measurable && times < MOST_TIMES)
        advise(next, "--maxiter %.0f: at the rate so far, it needs about %.0f iterations",
               fmin(2 * ceil(times) * report->iterations, INT_MAX),
               ceil(times * report->iterations));
    else
        advise(next, "--maxiter %.0f", fmin(10.0 * fmax(report->iterations, 10), INT_MAX));
}

static void advise_automatic(advice *next, const command_run *run)
{
    bool names_method = run->asked.method != PUMICE_AUTO;
    bool names_preconditioner = run->asked.preconditioner != PUMICE_AUTO;
    if (names_method || names_preconditioner)
        advise(next, "%s%s%s, which moves on to what suits A when one choice fails",
               names_method ? "--solver auto" : "", names_method && names_preconditioner ? " " : "",
               names_preconditioner ? "--precond auto" : "");
}

static void advise_double(advice *next, const command_run *run)
{
    advise(next, "--precision %c: rounding may be what holds it up",
           run->chosen.precision == 's' ? 'd' : 'z');
}

static void advise_on_stall(advice *next, const command_run *run)
{
    const pumice_report *report = &run->result.report;
    bool is_eig = report->method == Magma_LOBPCG;
    /* A residual that stops falling there has probably met rounding. */
    bool is_nearly_solved = residual_of(run) < (is_single(run) ? 1e-3 : 1e-5) && !is_eig;
    bool used_exact_factors = report->preconditioner == PUMICE_DIRECT;
    if (is_single(run))
        advise_double(next, run);
    if (is_nearly_solved)
        advise(next, "--rtol %g, if that is accurate enough: this solve came that far",
               pow(10, ceil(log10(2 * residual_of(run)))));
    else if (used_exact_factors && !is_eig)
        advise(next, "pumice info, for empty rows and columns: even exact factors failed, so A is "
                     "singular or nearly so");
}

advice advice_for(const command_run *run)
{
    advice next = {0};
    const pumice_report *report = &run->result.report;
    pumice_reason reason = report->reason;
    bool is_automatic =
        run->asked.method == PUMICE_AUTO && run->asked.preconditioner == PUMICE_AUTO;
    if (reason == PUMICE_CONVERGED)
        return next;
    if (strstr(run->result.message, "there is no solution")) {
        if (strstr(run->result.message, "single precision"))
            advise_double(&next, run);
        advise(&next, "a b that is zero in A's zero rows, and sums to zero if A's columns do");
        advise(&next, "fixing one unknown, if A lacks a boundary condition");
        return next;
    }
    /* After so many iterations, another choice promises more than more of them. */
    bool is_spent = reason == PUMICE_ITERATION_LIMIT && report->iterations >= MANY_ITERATIONS;
    if (is_spent)
        advise_automatic(&next, run);
    if (reason == PUMICE_ZERO_CURVATURE)
        advise(&next, "--solver minres, which needs A to be symmetric but not definite");
    else if (reason == PUMICE_ITERATION_LIMIT)
        advise_iterations(&next, run);
    else if (!run->result.no_preconditioner)
        advise_on_stall(&next, run);
    if (!is_spent)
        advise_automatic(&next, run);
    if (run->asked.method == Magma_GMRES && report->preconditioner != PUMICE_DIRECT &&
        report->iterations > larger(run->asked.restart, USUAL_RESTART))
        advise(&next, "--restart %.0f: GMRES forgets what it has learnt at each restart",
               fmin((double)LONGER * larger(run->asked.restart, USUAL_RESTART), INT_MAX));
    if (is_automatic && reason != PUMICE_ITERATION_LIMIT && report->preconditioner != PUMICE_DIRECT)
        advise(&next, "--precond direct, if there is the time and the memory for exact factors");
    if (report->method != Magma_LOBPCG && !is_automatic)
        advise(&next, "pumice compare, which times the methods and preconditioners that suit A");
    else if (!next.count)
        advise(&next, "a larger --rtol");
    return next;
}
