/* The eigensolver's preconditioner. One that it builds itself approximates the inverse of
 * A - shift I, for a shift below the spectrum that follows the lowest Ritz value. */
#ifndef PM_EIGEN_SHIFTING_H
#define PM_EIGEN_SHIFTING_H

#include "solvers/eigen/pairs.h"
#include "solvers/precond/preconditioner.h"

typedef struct {
    /* The caller sets these. A given preconditioner, or Jacobi's given factors, stay as they are.
     */
    pm_precond_options options;
    const pm_preconditioner *given;
    const scalar *given_factors;

    magma_solver_type kind; /* of what is in use */
    double shift;
    pm_preconditioner *M;
    pm_operator *shifted;            /* if M multiplies by it */
    int next_review, next_factoring; /* iterations */
} pm_shifting;

void PM(begin_shifting)(pm_job *job, pm_shifting *s, const pm_hermitian *A, int vectors);
void PM(end_shifting)(pm_job *job, pm_shifting *s);

/* Called at each iteration. True if the preconditioner has changed. */
bool PM(review_shifting)(pm_job *job, pm_shifting *s, const pm_hermitian *A, const pm_pairs *pairs,
                         int iteration, bool stalled);

void PM(apply_shifting)(pm_job *job, const pm_shifting *s, int rows, const pm_product *product);

#endif
