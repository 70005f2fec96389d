/* Each routine as Pumice's call, as OpenBLAS's, and as that of cuBLAS or cuSOLVER. */
#include "bench/dense.h"
#include "dense/lapack/parts.h"

#include <lapacke.h>
#include <magma_v2.h>

#define FORM(name) (o->on_device ? MAGMA(name##_gpu) : MAGMA(name))
#define SQUARE(matrix) o->matrix, o->n
#define EIGEN_WORK o->work, o->lwork IF_COMPLEX(, o->rwork, o->lrwork), o->iwork, o->liwork
#define SVD_ARGUMENTS                                                                              \
    o->n, o->n, SQUARE(A), o->values, SQUARE(B), SQUARE(C), o->work, o->lwork IF_COMPLEX(, o->rwork)

static const scalar_field one = 1;

static int our_gemm(operands *o)
{
    MAGMA(gemm)(MagmaNoTrans, MagmaNoTrans, o->n, o->n, o->n, to_public(1), SQUARE(A), SQUARE(B),
                to_public(1), SQUARE(C), o->queue);
    return pumice_take_status();
}

static int our_herk(operands *o)
{
    MAGMA(BY_FIELD(syrk, herk))(MagmaLower, MagmaNoTrans, o->n, o->n, 1, SQUARE(A), 1, SQUARE(B),
                                o->queue);
    return pumice_take_status();
}

static int our_getrf(operands *o)
{
    return FORM(getrf)(o->n, o->n, SQUARE(A), o->values, NULL);
}

static int our_gesv(operands *o)
{
    return FORM(gesv)(o->n, 1, SQUARE(A), o->values, SQUARE(B), NULL);
}

static int our_mixed_gesv(operands *o)
{
    int iter = 0;
    scalar *B = o->B;
    int info = BY_FIELD(magma_dsgesv_gpu, magma_zcgesv_gpu)(
        MagmaNoTrans, o->n, 1, SQUARE(A), o->values, NULL, SQUARE(B), (void *)(B + o->n), o->n,
        (void *)(B + (size_t)2 * o->n), o->C, &iter, NULL);
    return info || iter < 0;
}

static int our_potrf(operands *o)
{
    return FORM(potrf)(MagmaLower, o->n, SQUARE(A), NULL);
}

static int our_potrf_upper(operands *o)
{
    return FORM(potrf)(MagmaUpper, o->n, SQUARE(A), NULL);
}

static int our_potri(operands *o)
{
    return FORM(potri)(MagmaLower, o->n, SQUARE(A), NULL);
}

static int our_geqrf(operands *o)
{
    return o->on_device ? MAGMA(geqrf2_gpu)(o->n, o->n, SQUARE(A), o->values, NULL)
                        : MAGMA(geqrf)(o->n, o->n, SQUARE(A), o->values, o->work, o->lwork, NULL);
}

static int our_geqlf(operands *o)
{
    return MAGMA(geqlf)(o->n, o->n, SQUARE(A), o->values, o->work, o->lwork, NULL);
}

static int our_ungqr(operands *o)
{
    return BY_FIELD(FORM(orgqr), FORM(ungqr))(o->n, o->n, o->n, SQUARE(A), o->values, NULL, 1,
                                              NULL);
}

static int our_heevd(operands *o)
{
    if (!o->on_device)
        return MAGMA(BY_FIELD(syevd, heevd))(MagmaVec, MagmaLower, o->n, SQUARE(A), o->values,
                                             EIGEN_WORK, NULL);
    return MAGMA(BY_FIELD(syevd_gpu, heevd_gpu))(MagmaVec, MagmaLower, o->n, SQUARE(A), o->values,
                                                 NULL, o->n, EIGEN_WORK, NULL);
}

static int our_hegvd(operands *o)
{
    return MAGMA(BY_FIELD(sygvd, hegvd))(1, MagmaVec, MagmaLower, o->n, SQUARE(A), SQUARE(B),
                                         o->values, EIGEN_WORK, NULL);
}

static int our_gesvd(operands *o)
{
    return MAGMA(gesvd)(MagmaSomeVec, MagmaSomeVec, SVD_ARGUMENTS, NULL);
}

static int our_gesdd(operands *o)
{
    return MAGMA(gesdd)(MagmaSomeVec, SVD_ARGUMENTS, o->iwork, NULL);
}

static int lapack_gemm(operands *o)
{
    CBLAS(gemm)(CblasColMajor, CblasNoTrans, CblasNoTrans, o->n, o->n, o->n, CBLAS_SCALAR(one),
                SQUARE(A), SQUARE(B), CBLAS_SCALAR(one), SQUARE(C));
    return 0;
}

static int lapack_herk(operands *o)
{
    CBLAS(BY_FIELD(syrk, herk))(CblasColMajor, CblasLower, CblasNoTrans, o->n, o->n, 1, SQUARE(A),
                                1, SQUARE(B));
    return 0;
}

static int lapack_getrf(operands *o)
{
    return LAPACKE(getrf, o->n, o->n, SQUARE(A), o->values);
}

static int lapack_gesv(operands *o)
{
    return LAPACKE(gesv, o->n, 1, SQUARE(A), o->values, SQUARE(B));
}

static int lapack_potrf(operands *o)
{
    return LAPACKE(potrf, 'L', o->n, SQUARE(A));
}

static int lapack_potrf_upper(operands *o)
{
    return LAPACKE(potrf, 'U', o->n, SQUARE(A));
}

static int lapack_potri(operands *o)
{
    return LAPACKE(potri, 'L', o->n, SQUARE(A));
}

static int lapack_geqrf(operands *o)
{
    return LAPACKE(geqrf, o->n, o->n, SQUARE(A), o->values, o->work, o->lwork);
}

static int lapack_geqlf(operands *o)
{
    return LAPACKE(geqlf, o->n, o->n, SQUARE(A), o->values, o->work, o->lwork);
}

static int lapack_ungqr(operands *o)
{
    return LAPACKE(BY_FIELD(orgqr, ungqr), o->n, o->n, o->n, SQUARE(A), o->values, o->work,
                   o->lwork);
}

static int lapack_heevd(operands *o)
{
    return LAPACKE(BY_FIELD(syevd, heevd), 'V', 'L', o->n, SQUARE(A), o->values, EIGEN_WORK);
}

static int lapack_hegvd(operands *o)
{
    return LAPACKE(BY_FIELD(sygvd, hegvd), 1, 'V', 'L', o->n, SQUARE(A), SQUARE(B), o->values,
                   EIGEN_WORK);
}

static int lapack_gesvd(operands *o)
{
    return LAPACKE(gesvd, 'S', 'S', SVD_ARGUMENTS);
}

static int lapack_gesdd(operands *o)
{
    return LAPACKE(gesdd, 'S', SVD_ARGUMENTS, o->iwork);
}

#ifdef HAVE_CUDA
#include <cusolverDn.h>

#define SOLVER(name) CUDA_NAME(cusolverDn, name)
#define QUERY(name, ...) PM_JOIN(SOLVER(name), _bufferSize, )(o->cusolver, __VA_ARGS__, &o->lwork)
/* For a routine whose query takes the same arguments. Its info goes to iwork. */
#define QUERY_OR_CALL(name, ...)                                                                   \
    (int)(o->lwork < 0 ? QUERY(name, __VA_ARGS__)                                                  \
                       : SOLVER(name)(o->cusolver, __VA_ARGS__, o->work, o->lwork, o->iwork))
#define CUDA(name) cuda_##name

static int cuda_gemm(operands *o)
{
    return (int)CUDA_NAME(cublas, gemm)(o->cublas, CUBLAS_OP_N, CUBLAS_OP_N, o->n, o->n, o->n,
                                        CU(&one), SQUARE(A), SQUARE(B), CU(&one), SQUARE(C));
}

static int cuda_herk(operands *o)
{
    return (int)CUDA_NAME(cublas, BY_FIELD(syrk, herk))(o->cublas, CUBLAS_FILL_MODE_LOWER,
                                                        CUBLAS_OP_N, o->n, o->n, CU(&one),
                                                        SQUARE(A), CU(&one), SQUARE(B));
}

static int cuda_getrf(operands *o)
{
    if (o->lwork < 0)
        return (int)QUERY(getrf, o->n, o->n, SQUARE(A));
    return (int)SOLVER(getrf)(o->cusolver, o->n, o->n, SQUARE(A), o->work, o->values, o->iwork);
}

static int cuda_gesv(operands *o)
{
    if (o->lwork < 0)
        return cuda_getrf(o);
    return cuda_getrf(o) || SOLVER(getrs)(o->cusolver, CUBLAS_OP_N, o->n, 1, SQUARE(A), o->values,
                                          SQUARE(B), o->iwork);
}

static int cuda_potrf(operands *o)
{
    return QUERY_OR_CALL(potrf, CUBLAS_FILL_MODE_LOWER, o->n, SQUARE(A));
}

static int cuda_potrf_upper(operands *o)
{
    return QUERY_OR_CALL(potrf, CUBLAS_FILL_MODE_UPPER, o->n, SQUARE(A));
}

static int cuda_potri(operands *o)
{
    return QUERY_OR_CALL(potri, CUBLAS_FILL_MODE_LOWER, o->n, SQUARE(A));
}

static int cuda_geqrf(operands *o)
{
    if (o->lwork < 0)
        return (int)QUERY(geqrf, o->n, o->n, SQUARE(A));
    return (int)SOLVER(geqrf)(o->cusolver, o->n, o->n, SQUARE(A), o->values, o->work, o->lwork,
                              o->iwork);
}

static int cuda_ungqr(operands *o)
{
    return QUERY_OR_CALL(BY_FIELD(orgqr, ungqr), o->n, o->n, o->n, SQUARE(A), o->values);
}

static int cuda_heevd(operands *o)
{
    return QUERY_OR_CALL(BY_FIELD(syevd, heevd), CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER,
                         o->n, SQUARE(A), o->values);
}

static int cuda_hegvd(operands *o)
{
    return QUERY_OR_CALL(BY_FIELD(sygvd, hegvd), CUSOLVER_EIG_TYPE_1, CUSOLVER_EIG_MODE_VECTOR,
                         CUBLAS_FILL_MODE_LOWER, o->n, SQUARE(A), SQUARE(B), o->values);
}
#else
#define CUDA(name) NULL
#endif

/* The flops of the eigenproblems and SVDs are those of their reductions and back-transformations.
 */
const dense_routine PM(routines)[] = {
    {"gemm", 2, INDEFINITE, false, true, our_gemm, lapack_gemm, CUDA(gemm)},
    {BY_FIELD("syrk", "herk"), 1, INDEFINITE, false, true, our_herk, lapack_herk, CUDA(herk)},
    {"getrf", 2. / 3, INDEFINITE, true, true, our_getrf, lapack_getrf, CUDA(getrf)},
    {"gesv", 2. / 3, INDEFINITE, true, true, our_gesv, lapack_gesv, CUDA(gesv)},
    {BY_FIELD("sgesv", "cgesv"), 2. / 3, DEFINITE, false, true, our_mixed_gesv, lapack_gesv,
     CUDA(gesv)},
    {"potrf", 1. / 3, DEFINITE, true, true, our_potrf, lapack_potrf, CUDA(potrf)},
    {"potrf_upper", 1. / 3, DEFINITE, true, true, our_potrf_upper, lapack_potrf_upper,
     CUDA(potrf_upper)},
    {"potri", 2. / 3, DEFINITE, true, true, our_potri, lapack_potri, CUDA(potri)},
    {"geqrf", 4. / 3, INDEFINITE, true, true, our_geqrf, lapack_geqrf, CUDA(geqrf)},
    {"geqlf", 4. / 3, INDEFINITE, true, false, our_geqlf, lapack_geqlf, CUDA(geqrf)},
    {BY_FIELD("orgqr", "ungqr"), 4. / 3, REFLECTORS, true, true, our_ungqr, lapack_ungqr,
     CUDA(ungqr)},
    {BY_FIELD("syevd", "heevd"), 10. / 3, INDEFINITE, true, true, our_heevd, lapack_heevd,
     CUDA(heevd)},
    {BY_FIELD("sygvd", "hegvd"), 17. / 3, INDEFINITE, true, false, our_hegvd, lapack_hegvd,
     CUDA(hegvd)},
    {"gesvd", 16. / 3, INDEFINITE, true, false, our_gesvd, lapack_gesvd, NULL},
    {"gesdd", 20. / 3, INDEFINITE, true, false, our_gesdd, lapack_gesdd, NULL},
    {0}};
