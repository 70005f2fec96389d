/* The batched routines within a job, for arguments that have been checked. Each picks between
 * Pumice's kernels, cuBLAS and a threaded loop over OpenBLAS. */
#ifndef PM_BATCHED_H
#define PM_BATCHED_H

#include "dense/auxiliary/batch.h"
#include "dense/batched/each_member.h"
#include "dense/blas/level3.h"

/* C = alpha op(A) op(B) + beta C, where C is m x n and op(A) is m x k. */
typedef struct {
    magma_trans_t trans_a, trans_b;
    int m, n, k;
    scalar_field alpha, beta;
    batch A, B, C;
    pm_index count;
    magma_uplo_t part; /* of C; a triangle needs B = A, with just one of them transposed */
    bool hermitian;    /* whether that transpose conjugates */
} product_call;

void PM(product_batch)(pm_job *job, const product_call *call);

/* The same with vectors for B and C, whose `ld` is their increment. n must be 1. */
void PM(gemv_batch)(pm_job *job, const product_call *call);

/* The triangle A acts on the m x n matrix B. */
typedef struct {
    pm_triangle t;
    pm_index m, n;
    scalar_field alpha;
    batch A, B;
    pm_index count;
} triangle_call;

/* The product goes to C, which may be B. Unless `alpha_address` is NULL, it replaces alpha. */
void PM(trmm_batch)(pm_job *job, triangle_call call, const scalar *alpha_address, batch C);
void PM(trsm_batch)(pm_job *job, triangle_call call);

/* An array of pointers to the members, for cuBLAS, which goes to release_list. */
void *PM(list_of)(pm_job *job, batch b, pm_index count);

static inline void release_list(pm_job *job, batch b, void *list)
{
    if (list != b.members)
        pm_release(job, list);
}

/* An array like that, which goes to pm_release, with `stand_in` where the info is not 0. */
void *PM(list_unless_failed)(pm_job *job, batch b, pm_index count, const int *infos,
                             scalar *stand_in);

static inline pm_view member_view(const batch *b, pm_index k, pm_index rows, pm_index columns)
{
    return pm_view_of(member(b, k), (int)rows, (int)columns, (int)b->ld);
}

/* Where to cut a matrix that is too large for a kernel that takes `leaf` rows. */
static inline int split_at(pm_index size, int leaf)
{
    return (int)pm_ceil_div(size / 2, leaf) * leaf;
}

#endif
