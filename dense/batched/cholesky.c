/* Batched Cholesky, and solves with it. cuSOLVER's would overwrite the other triangle. */
#include "dense/batched/factorizations.h"
#include "dense/batched/small.h"
#include "dense/lapack/parts.h"

#include <lapacke.h>

/* Factors the block of order n at the diagonal entry `first`. */
static void factor_block(pm_job *job, const factor_call *c, int first, int n)
{
    bool lower = c->uplo == MagmaLower;
    batch A = from_entry(c->A, first, first);
    if (n <= SMALL) {
        /* If A = U'U, the plain transpose of U is the lower factor of that of A. */
        PM(small_cholesky)
        (job, &(factor_state){view_of(A, lower ? MagmaNoTrans : MagmaTrans), c->count, n, n, first,
                              .infos = c->infos});
        return;
    }
    int cut = split_at(n, SMALL);
    int rest = n - cut;
    batch corner = lower ? from_entry(A, cut, 0) : from_entry(A, 0, cut);
    pm_triangle t = {lower ? MagmaRight : MagmaLeft, c->uplo, MagmaConjTrans, MagmaNonUnit};
    factor_block(job, c, first, cut);
    PM(trsm_batch)
    (job, (triangle_call){t, lower ? rest : cut, lower ? cut : rest, 1, A, corner, c->count});
    PM(product_batch)
    (job, &(product_call){lower ? MagmaNoTrans : MagmaConjTrans,
                          lower ? MagmaConjTrans : MagmaNoTrans, rest, rest, cut, -1, 1, corner,
                          corner, from_entry(A, cut, cut), c->count, c->uplo, true});
    factor_block(job, c, first + cut, rest);
}

static void factor_member(PM_UNUSED pm_job *job, const void *context, pm_index which)
{
    const factor_call *c = context;
    scalar *A = member(&c->A, which);
    int info = LAPACKE(potrf, c->uplo == MagmaLower ? 'L' : 'U', c->n, A, (int)c->A.ld);
    /* Unlike LAPACK, OpenBLAS does not stop at a NaN. */
    for (int j = 0; !info && j < c->n; j++)
        info = isnan(real_part(A[j * (c->A.ld + 1)])) ? j + 1 : 0;
    c->infos[which] = info;
}

void PM(potrf_batch)(pm_job *job, const factor_call *c)
{
    if (job->on_gpu || c->n <= SMALL)
        factor_block(job, c, 0, c->n);
    else
        pm_each_member(job, factor_member, c, c->count);
}

void PM(potrs_batch)(pm_job *job, const factor_call *factors, int columns, batch B)
{
    for (int sweep = 0; sweep < 2; sweep++) {
        bool plain = (sweep == 0) == (factors->uplo == MagmaLower);
        pm_triangle t = {MagmaLeft, factors->uplo, plain ? MagmaNoTrans : MagmaConjTrans,
                         MagmaNonUnit};
        PM(trsm_batch)
        (job, (triangle_call){t, factors->n, columns, 1, factors->A, B, factors->count});
    }
}
