#ifndef PM_EIGEN_LOBPCG_H
#define PM_EIGEN_LOBPCG_H

#include "solvers/eigen/shifting.h"

#include <pumice.h>

typedef struct {
    const MAGMA(_solver_par) *par; /* for rtol, maxiter and the history */
    double atol;
    bool may_lack_atol; /* as in MAGMA's calls; atol then comes from `par` */
    pm_shifting preconditioner;
    pm_view vectors;   /* where A is: the start, and then the result */
    real *values;      /* on the host, like the next */
    double *residuals; /* may be NULL, like the next */
    pumice_monitor *monitor;
    void *context;
    bool is_too_fine; /* a result: see pm_pairs */
} pm_eigenproblem;

/* The job fails on bad input and faults alone, and the results then stay as they were. */
pumice_report PM(lobpcg)(pm_job *job, const pm_hermitian *A, pm_eigenproblem *problem);

/* The same from the caller's matrix, with the checks and the set-up. Returns the call's status. */
magma_int_t PM(find_pairs)(pm_job *job, const pm_matrix *given, pm_eigenproblem *problem,
                           pumice_report *report);

#endif
