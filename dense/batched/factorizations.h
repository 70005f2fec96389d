/* The batched factorizations and solves within a job. The sizes and the count must be above 0. */
#ifndef PM_BATCHED_FACTORIZATIONS_H
#define PM_BATCHED_FACTORIZATIONS_H

#include "dense/batched/batched.h"

typedef struct {
    batch A;
    int m, n;
    int count;
    int *infos;
    int *const *pivots;  /* of LU */
    scalar *const *taus; /* of QR */
    magma_uplo_t uplo;   /* of Cholesky */
} factor_call;

void PM(getrf_batch)(pm_job *job, const factor_call *call);
void PM(potrf_batch)(pm_job *job, const factor_call *call);
void PM(geqrf_batch)(pm_job *job, const factor_call *call);

/* Solve with the factors, for the `columns` of B. */
void PM(getrs_batch)(pm_job *job, const factor_call *factors, magma_trans_t trans, int columns,
                     batch B);
void PM(potrs_batch)(pm_job *job, const factor_call *factors, int columns, batch B);

/* Sets the infos as getrf did for these factors. */
void PM(find_zero_pivots)(pm_job *job, const factor_call *factors);

#endif
