/* The prepared solver, behind both pumice.h and MAGMA's entry points. */
#ifndef PM_SOLVER_H
#define PM_SOLVER_H

#include "runtime/loop.h"
#include "solvers/krylov/method.h"
#include "sparse/matrix.h"

#include <pumice.h>

enum { DEFAULT_RESTART = 30 };

/* What one of MAGMA's solver constants stands for. */
typedef struct {
    magma_solver_type constant;
    const pm_method *method;
    bool preconditioned; /* in MAGMA's calls; the others ignore precond_par there */
} pm_variant;

/* NULL, with the job failed, if there is none. */
const pm_variant *PM(find_variant)(pm_job *job, magma_solver_type constant);

/* Fails the job unless the constant is a preconditioner that exists; 0 means none. */
void PM(check_preconditioner)(pm_job *job, magma_solver_type constant);

typedef struct {
    magma_solver_type method, preconditioner;
    double rtol, atol;
    int maxiter, restart;
    /* Jacobi's factors, if they are not to come from A. They must outlive the solver. */
    const scalar *given_factors;
} pm_settings;

typedef struct PUMICE(solver) {
    magma_location_t location;
    magma_queue_t queue;
    pm_settings settings;
    const pm_method *method;
    pm_system system; /* A is NULL after a failed update */
    scalar *factors;
    pm_loop loop;
    pumice_monitor *monitor;
    void *monitor_context;
    int monitor_interval;
    double setup_seconds;
} pm_solver;

magma_int_t PM(create_solver)(const pm_matrix *A, const pm_settings *settings, pm_solver **solver,
                              magma_queue_t queue);

/* The square matrix A as checked CSR. It is converted into `temporary` if it has another format;
 * the caller discards that. */
pm_csr PM(square_csr)(pm_job *job, const pm_matrix *A, pm_matrix *temporary, pm_csr_facts *facts);

#endif
