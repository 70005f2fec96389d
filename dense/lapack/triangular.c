/* trtri and potri. cuSOLVER's are slow and have 32-bit limits, so they get only the small triangles
 * that halving leaves, and BLAS 3 does the rest. */
#include "dense/lapack/parts.h"

#include <lapacke.h>

enum { LEAF_ORDER = 512, HALF_ALIGNMENT = 128 };

typedef struct {
    pm_view first, between, second;
} halves;

static bool is_leaf(const pm_job *job, pm_view A)
{
    return A.rows <= LEAF_ORDER || pm_has_all_of_lapack(job);
}

static halves halve(magma_uplo_t uplo, pm_view A)
{
    int k = A.rows / 2 / HALF_ALIGNMENT * HALF_ALIGNMENT;
    int rest = A.rows - k;
    return (halves){BLOCK(A, 0, 0, k, k),
                    uplo == MagmaLower ? BLOCK(A, k, 0, rest, k) : BLOCK(A, 0, k, k, rest),
                    BLOCK(A, k, k, rest, rest)};
}

static void invert(pm_job *job, magma_uplo_t uplo, magma_diag_t diag, pm_view A)
{
    bool lower = uplo == MagmaLower;
    if (!is_leaf(job, A)) {
        halves h = halve(uplo, A);
        PM(trsm)(job, (pm_triangle){MagmaRight, uplo, MagmaNoTrans, diag}, -1,
                 lower ? h.first : h.second, h.between);
        PM(trsm)(job, (pm_triangle){MagmaLeft, uplo, MagmaNoTrans, diag}, 1,
                 lower ? h.second : h.first, h.between);
        invert(job, uplo, diag, h.first);
        invert(job, uplo, diag, h.second);
    } else if (USES_CUSOLVER(job)) {
        PM(cusolver_trtri)(job, uplo, diag, A);
    } else if (!job->status) {
        LAPACKE(trtri, lapacke_uplo_const(uplo), lapacke_diag_const(diag), A.rows, A.data, A.ld);
    }
}

/* Replaces L by L' L, or U by U U'. */
static void square(pm_job *job, magma_uplo_t uplo, pm_view A)
{
    bool lower = uplo == MagmaLower;
    if (!is_leaf(job, A)) {
        halves h = halve(uplo, A);
        square(job, uplo, h.first);
        PM(herk)(job, uplo, lower ? ADJOINT : MagmaNoTrans, 1, h.between, 1, h.first);
        PM(trmm)(job, (pm_triangle){lower ? MagmaLeft : MagmaRight, uplo, ADJOINT, MagmaNonUnit}, 1,
                 h.second, h.between);
        square(job, uplo, h.second);
    } else if (USES_CUSOLVER(job)) {
        PM(cusolver_lauum)(job, uplo, A);
    } else if (!job->status) {
        LAPACKE(lauum, lapacke_uplo_const(uplo), A.rows, A.data, A.ld);
    }
}

int PM(trtri)(pm_job *job, magma_uplo_t uplo, magma_diag_t diag, pm_view A)
{
    int info = diag == MagmaUnit ? 0 : PM(first_zero_on_diagonal)(job, A);
    if (!info)
        invert(job, uplo, diag, A);
    return info;
}

int PM(potri)(pm_job *job, magma_uplo_t uplo, pm_view A)
{
    int info = PM(trtri)(job, uplo, MagmaNonUnit, A);
    if (!info)
        square(job, uplo, A);
    return info;
}
