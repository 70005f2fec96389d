/* BLAS 3 in a job's memory, for the rest of the library. The arguments must be valid. */
#ifndef PM_DENSE_LEVEL3_H
#define PM_DENSE_LEVEL3_H

#include "dense/view.h"
#include "runtime/job.h"
#include "runtime/scalar.h"

/* The conjugate transpose, for routines whose real form refuses MagmaConjTrans. */
#define ADJOINT (PM_COMPLEX ? MagmaConjTrans : MagmaTrans)

/* C = alpha op(A) op(B) + beta C. */
void PM(gemm)(pm_job *job, magma_trans_t transA, magma_trans_t transB, scalar_field alpha,
              pm_view A, pm_view B, scalar_field beta, pm_view C);

/* C = alpha A B + beta C, or with B A from the right, for a symmetric or Hermitian A. */
void PM(symm)(pm_job *job, bool hermitian, magma_side_t side, magma_uplo_t uplo, scalar_field alpha,
              pm_view A, pm_view B, scalar_field beta, pm_view C);

/* A triangle of C = alpha op(A) op(A)' + beta C; syrk in real precisions. */
void PM(herk)(pm_job *job, magma_uplo_t uplo, magma_trans_t trans, real alpha, pm_view A, real beta,
              pm_view C);

/* The same with the plain transpose. */
void PM(syrk)(pm_job *job, magma_uplo_t uplo, magma_trans_t trans, scalar_field alpha, pm_view A,
              scalar_field beta, pm_view C);

/* op(A) for a triangle of A, and the side from which it acts. */
typedef struct {
    magma_side_t side;
    magma_uplo_t uplo;
    magma_trans_t trans;
    magma_diag_t diag;
} pm_triangle;

/* Whether op(A), or from the right its transpose, is lower. */
static inline bool pm_acts_downward(pm_triangle t)
{
    return ((t.uplo == MagmaLower) == (t.trans == MagmaNoTrans)) == (t.side == MagmaLeft);
}

/* Multiplies B by alpha and by the triangle, or by its inverse. */
void PM(trmm)(pm_job *job, pm_triangle t, scalar_field alpha, pm_view A, pm_view B);
void PM(trsm)(pm_job *job, pm_triangle t, scalar_field alpha, pm_view A, pm_view B);

#endif
