#ifndef PM_MAGMA_SOLVERS_H
#define PM_MAGMA_SOLVERS_H

#include "solvers/precond/preconditioner.h"

/* What precondsetup built, if it is beside A and serves a method with these traits; or NULL. */
const scalar *PM(given_factors)(pm_job *job, const pm_matrix *A, const pm_precond_options *precond);
const pm_preconditioner *PM(given_preconditioner)(pm_job *job, const pm_matrix *A,
                                                  const pm_precond_options *precond,
                                                  unsigned traits);

/* What all of MAGMA's solver calls come down to. `precond` is NULL in those that take none. */
magma_int_t PM(solve_as)(magma_solver_type constant, const pm_matrix *A, const pm_matrix *b,
                         pm_matrix *x, MAGMA(_solver_par) *par,
                         const MAGMA(_preconditioner) *precond, magma_queue_t queue);

#endif
