#include <pumice.h>

const char *pumice_reason_name(pumice_reason reason)
{
    static const char *const names[] = {
        [PUMICE_CONVERGED] = "converged",
        [PUMICE_ITERATION_LIMIT] = "iteration_limit",
        [PUMICE_STAGNATED] = "stagnated",
        [PUMICE_BREAKDOWN] = "breakdown",
        [PUMICE_ZERO_CURVATURE] = "zero_curvature",
        [PUMICE_DIVERGED] = "diverged",
        [PUMICE_STOPPED_BY_MONITOR] = "stopped_by_monitor",
        [PUMICE_FAILED] = "failed",
    };
    return (size_t)reason < sizeof names / sizeof *names ? names[reason] : "unknown";
}
