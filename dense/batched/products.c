/* Batched gemm, herk, syrk and gemv. */
#include "dense/batched/bands.h"
#include "dense/batched/batched.h"
#include "dense/batched/small.h"
#include "dense/libraries.h"

#include <strings.h>

static bool is_within(const product_call *c, int size)
{
    return c->m <= size && c->n <= size && c->k <= size;
}

/* Where OpenBLAS uses AVX-512, it has a real gemm for small matrices, which beats the bands. */
static bool suits_openblas(const product_call *c)
{
    static const char *const cores[] = {"SkylakeX", "Cooperlake", "SapphireRapids"};
    if (PM_COMPLEX || c->part != MagmaFull || is_within(c, SMALL / 4))
        return false;
    for (size_t k = 0; k < sizeof cores / sizeof *cores; k++)
        if (!strcasecmp(openblas_get_corename(), cores[k]))
            return true;
    return false;
}

static bool try_bands(pm_job *job, const product_call *c)
{
    band_problem p = {view_of(c->A, c->trans_a),
                      view_of(c->B, c->trans_b),
                      view_of(c->C, MagmaNoTrans),
                      c->n,
                      c->m,
                      c->k,
                      c->alpha,
                      c->beta,
                      MagmaFull,
                      MagmaFull,
                      c->part,
                      .c_is_hermitian = c->hermitian};
    return !is_within(c, TINY) && c->k > 0 && PM(try_bands)(job, &p, c->count);
}

static product_state state_of(const product_call *c)
{
    product_state s = {view_of(c->A, c->trans_a),
                       view_of(c->B, c->trans_b),
                       view_of(c->C, MagmaNoTrans),
                       c->n,
                       c->count,
                       c->m,
                       c->k,
                       c->alpha,
                       c->beta,
                       .c_is_lower = c->part != MagmaFull,
                       .c_is_hermitian = c->hermitian};
    if (c->part == MagmaUpper) {
        view A = s.A;
        s.A = transposed(s.B);
        s.B = transposed(A);
        s.C = transposed(s.C);
    }
    return s;
}

static pm_view operand(const batch *b, pm_index which, magma_trans_t trans, int rows, int columns)
{
    return trans == MagmaNoTrans ? member_view(b, which, rows, columns)
                                 : member_view(b, which, columns, rows);
}

static void multiply_member(pm_job *job, const void *context, pm_index which)
{
    const product_call *c = context;
    pm_view C = member_view(&c->C, which, c->m, c->n);
    pm_view A = operand(&c->A, which, c->trans_a, c->m, c->k);
    if (c->part == MagmaFull) {
        pm_view B = operand(&c->B, which, c->trans_b, c->k, c->n);
        PM(gemm)(job, c->trans_a, c->trans_b, c->alpha, A, B, c->beta, C);
    } else if (c->hermitian) {
        PM(herk)(job, c->part, c->trans_a, real_part(c->alpha), A, real_part(c->beta), C);
    } else {
        PM(syrk)(job, c->part, c->trans_a, c->alpha, A, c->beta, C);
    }
}

static void multiply_with_cublas(pm_job *job, const product_call *c)
{
    if (!c->C.members) {
        CUBLAS(job, gemmStridedBatched, cublas_trans(c->trans_a), cublas_trans(c->trans_b), c->m,
               c->n, c->k, CU(&c->alpha), CU(member(&c->A, 0)), (int)c->A.ld, c->A.stride,
               CU(member(&c->B, 0)), (int)c->B.ld, c->B.stride, CU(&c->beta), CU(member(&c->C, 0)),
               (int)c->C.ld, c->C.stride, (int)c->count);
        return;
    }
    void *A = PM(list_of)(job, c->A, c->count);
    void *B = PM(list_of)(job, c->B, c->count);
    void *C = PM(list_of)(job, c->C, c->count);
    CUBLAS(job, gemmBatched, cublas_trans(c->trans_a), cublas_trans(c->trans_b), c->m, c->n, c->k,
           CU(&c->alpha), A, (int)c->A.ld, B, (int)c->B.ld, CU(&c->beta), C, (int)c->C.ld,
           (int)c->count);
    release_list(job, c->A, A);
    release_list(job, c->B, B);
    release_list(job, c->C, C);
}

static void multiply_on_gpu(pm_job *job, const product_call *c)
{
    /* For submatrices, cuBLAS would first need three new arrays of pointers. */
    bool is_brief = (c->A.offset || c->C.offset) && c->k <= 2 * SMALL;
    if (c->k == 0 || c->part != MagmaFull || (c->m <= SMALL && c->n <= SMALL) || is_brief)
        PM(small_product)(job, state_of(c));
    else
        multiply_with_cublas(job, c);
}

static void multiply_on_cpu(pm_job *job, const product_call *c)
{
    bool is_ours = is_within(c, SMALL) && !suits_openblas(c);
    if (is_ours && try_bands(job, c))
        return;
    if (is_ours && is_within(c, LARGEST_LANE_PRODUCT))
        PM(small_product)(job, state_of(c));
    else
        pm_each_member(job, multiply_member, c, c->count);
}

void PM(product_batch)(pm_job *job, const product_call *call)
{
    product_call c = *call;
    if (c.m == 0 || c.n == 0 || c.count == 0)
        return;
    if (c.k == 0 || is_zero(c.alpha)) {
        if (c.beta == 1)
            return;
        /* There may be no A or B. With k = 0, C can stand in for them and is not read. */
        c.k = 0;
        c.A = c.B = c.C;
        c.B.ld = c.n;
    }
    if (job->on_gpu)
        multiply_on_gpu(job, &c);
    else
        multiply_on_cpu(job, &c);
}

static void gemv_member(PM_UNUSED pm_job *job, const void *context, pm_index which)
{
    const product_call *c = context;
    pm_view A = operand(&c->A, which, c->trans_a, c->m, c->k);
    CBLAS(gemv)
    (CblasColMajor, cblas_trans(c->trans_a), A.rows, A.columns, CBLAS_SCALAR(c->alpha), A.data,
     A.ld, member(&c->B, which), (int)c->B.ld, CBLAS_SCALAR(c->beta), member(&c->C, which),
     (int)c->C.ld);
}

/* A negative increment puts the first element last in memory. */
static view vector_view(batch x, int length)
{
    view v = {x, x.ld < 0 ? -x.ld : x.ld, 0, false};
    return x.ld < 0 ? upside_down(v, length) : v;
}

void PM(gemv_batch)(pm_job *job, const product_call *c)
{
    if (c->m == 0 || c->k == 0 || c->count == 0)
        return;
    view x = vector_view(c->B, c->k);
    view y = vector_view(c->C, c->m);

    if (is_within(c, job->on_gpu ? SMALL / 2 : TINY)) {
        PM(small_product)
        (job, (product_state){view_of(c->A, c->trans_a), x, y, 1, c->count, c->m, c->k, c->alpha,
                              .beta = c->beta});
    } else if (job->on_gpu) {
        CUBLAS(job, gemvBatched, cublas_trans(c->trans_a), c->trans_a == MagmaNoTrans ? c->m : c->k,
               c->trans_a == MagmaNoTrans ? c->k : c->m, CU(&c->alpha), CU(c->A.members),
               (int)c->A.ld, CU(c->B.members), (int)c->B.ld, CU(&c->beta), CU(c->C.members),
               (int)c->C.ld, (int)c->count);
    } else {
        pm_each_member(job, gemv_member, c, c->count);
    }
}
