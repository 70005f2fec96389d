#ifndef PM_SUBSTITUTION_STEPS_H
#define PM_SUBSTITUTION_STEPS_H

#include "solvers/krylov/method.h"

/* One row. */
STEP void end_substitution_row(const pm_cycle *cycle, pm_index only_row)
{
    (void)only_row;
    if (is_running(cycle))
        end_iteration(cycle, 0, true);
}
PM_MAP(end_substitution, pm_cycle, PM_PLAIN, pm_always);

#endif
