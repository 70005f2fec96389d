/* The preconditioner that holds incomplete factors. Private to this folder. */
#ifndef PM_INCOMPLETE_H
#define PM_INCOMPLETE_H

#include "solvers/precond/factors/elimination.h"

/* How D is shared between the two factors that a program sees. */
typedef struct {
    const scalar *inverse_pivot;
    const scalar *given; /* L's diagonal, if the program made it */
    bool cholesky;
} pivot_shares;

STEP scalar share_of_l(const pivot_shares *s, pm_index i)
{
    return s->given ? s->given[i]
                    : from_real(s->cholesky ? (real)(1 / sqrt(modulus(s->inverse_pivot[i]))) : 1);
}

#ifndef __CUDACC__
#include "solvers/precond/factors/factors.h"

typedef enum { BY_SUBSTITUTION, BY_JACOBI, BY_INVERSES } trisolver_kind;

/* What solves with one unit triangle. */
typedef struct {
    bool loaded;
    scalar *value; /* in the triangle's order; NULL if that is the order of l */
    pm_operator *strict, *inverse;
} triangle_solver;

typedef struct {
    pm_preconditioner base;
    pm_factors factors;
    pivot_shares shares;
    pivot_rule rule;
    trisolver_kind trisolver;
    int relaxations;
    pm_triangle below, above;
    triangle_solver solvers[2][2]; /* [adjoint][above] */
    scalar *work;                  /* three vectors and a 0, for approximate solves */
} pm_incomplete;

/* Sets the calls that apply M. */
void PM(connect_solvers)(pm_incomplete *M);

/* Makes the solvers from the factors' present values. */
void PM(load_solvers)(pm_job *job, pm_incomplete *M, bool adjoint);
void PM(release_solvers)(pm_job *job, pm_incomplete *M);

/* -1 if A M lengthens a test vector at most `limit` times; otherwise a row in which it does more,
 * or overflows. Waits. */
int PM(unstable_row)(pm_job *job, const pm_incomplete *M, const pm_csr *A, double limit);

/* The program's factors, where the job is: L + U without the diagonal, and the two diagonals. */
typedef struct {
    pm_csr entries;
    scalar *of_l, *of_u;
} given_factors;

given_factors PM(read_given_factors)(pm_job *job, const pm_precond_options *options, int rows,
                                     bool cholesky);
void PM(adopt_given_factors)(pm_job *job, const given_factors *given, const pm_factors *f);
#endif

#endif
