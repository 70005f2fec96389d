/* Shows that a system has no solution, by a y with A'y = 0 and y'b far from 0. */
#ifndef PM_NULL_VECTOR_H
#define PM_NULL_VECTOR_H

#include "solvers/solver.h"

/* Looks for y with the solver's current stage, at about that stage's cost. False if it finds none,
 * which proves nothing. A is square and on one rank. */
bool PM(is_out_of_range)(pm_job *job, const pm_solver *solver, const pm_source *A,
                         const pm_side *side, double tolerance);

#endif
