/* The auxiliary routines within a job, for arguments that have been checked. */
#ifndef PM_AUXILIARY_H
#define PM_AUXILIARY_H

#include "dense/auxiliary/batch.h"
#include "runtime/job.h"

/* Each works on `part` (MagmaUpper, MagmaLower or MagmaFull) of `count` m x n matrices. */
void PM(copy_entries)(pm_job *job, magma_uplo_t part, pm_index m, pm_index n, batch A, batch B,
                      pm_index count);
void PM(set_entries)(pm_job *job, magma_uplo_t part, pm_index m, pm_index n, scalar off_diagonal,
                     scalar diagonal, batch A, pm_index count);

/* B = alpha A + beta B. An operand whose factor is 0 is not read. */
void PM(add_entries)(pm_job *job, pm_index m, pm_index n, scalar alpha, batch A, scalar beta,
                     batch B, pm_index count);

/* B = A', conjugated if asked, where A is m x n. */
void PM(transpose)(pm_job *job, bool conjugated, pm_index m, pm_index n, const scalar *A,
                   pm_index lda, scalar *B, pm_index ldb);

void PM(transpose_in_place)(pm_job *job, pm_index n, scalar *A, pm_index lda);

/* Mirrors a triangle, conjugated, onto the other, and makes the diagonal real. */
void PM(symmetrize)(pm_job *job, magma_uplo_t uplo, pm_index n, scalar *A, pm_index lda);

/* The one, infinity, max or Frobenius norm. These wait, and give NaN if the job fails. */
double PM(general_norm)(pm_job *job, magma_norm_t norm, pm_index m, pm_index n, const scalar *A,
                        pm_index lda);
double PM(hermitian_norm)(pm_job *job, magma_norm_t norm, magma_uplo_t uplo, pm_index n,
                          const scalar *A, pm_index lda);

#endif
