/* What all LAPACK-style calls share: arguments, threads, order, memory and large offsets. */
#include "tests/dense.h"

#include <stdlib.h>

TEST(dense_bad_arguments_change_nothing)
{
    enum { N = 6, LWORK = 4096 };
    pm_view A = random_dense(N, N);
    pm_view F = copy_of(A);
    public_scalar *a = F.data;
    public_scalar *w = work_array(LWORK);
    int ipiv[N] = {1, 2, 3, 4, N + 1, 6};
    int info = 0;
    CHECK_EQUAL(MAGMA(getrf)(N, N, a, N - 1, ipiv, &info), -4);
    CHECK_EQUAL(info, -4);
    CHECK_MESSAGE("getrf: argument 4, lda, is 5 but must be at least 6");
    CHECK_EQUAL(MAGMA(getrf)(-1, -1, a, 0, ipiv, &info), -1);
    CHECK_EQUAL(MAGMA(getrf_native)(N, N, a, N, NULL, &info), -5);
    CHECK_EQUAL(MAGMA(getrs_gpu)(MagmaTrans, N, 1, a, N, ipiv, a, N, &info), -6);
    CHECK_MESSAGE("is 7 but must be from 1 to n");
    CHECK_EQUAL(MAGMA(gesv)(N, 1, a, N, ipiv, NULL, N, &info), -6);
    CHECK_EQUAL(MAGMA(potrf)(MagmaFull, N, a, N, &info), -1);
    CHECK_EQUAL(MAGMA(posv)(MagmaLower, N, 1, a, N, a, 1, &info), -7);
    CHECK_EQUAL(MAGMA(trtri)(MagmaLower, 0, N, a, N, &info), -2);
    CHECK_EQUAL(MAGMA(geqlf)(N, N, a, N, w, w, N - 1, &info), -7);
    CHECK_EQUAL(MAGMA(geqrf)(N, N, a, N, w, NULL, -1, &info), -6);
    CHECK_EQUAL(MAGMA(BY_FIELD(orgqr2, ungqr2))(N, 2, 3, a, N, w, &info), -3);
    CHECK_EQUAL(MAGMA(BY_FIELD(ormlq, unmlq))(MagmaLeft, MagmaNoTrans, N, N, 3, a, 2, w, a, N, w,
                                              LWORK, &info),
                -7);
    CHECK_EQUAL(MAGMA(gels)(MagmaTrans, N, N, 1, a, N, a, N, w, LWORK, &info), -1);
    CHECK_EQUAL(MAGMA(gels)(MagmaNoTrans, 2, N, 1, a, N, a, N, w, LWORK, &info), -3);
    CHECK_EQUAL(MAGMA(gesvd)(MagmaOverwriteVec, MagmaOverwriteVec, N, N, a, N, (real *)w, a, N, a,
                             N, w, LWORK IF_COMPLEX(, NULL), &info),
                -2);
    CHECK_EQUAL(MAGMA(gesdd)(MagmaAllVec, N, N, a, N, (real *)w, a, N, a, 1, w,
                             LWORK IF_COMPLEX(, NULL), ipiv, &info),
                -10);
    CHECK(is_same(F, A) && length_in(w) == 0);
}

TEST(dense_empty_matrices_and_queries_need_no_arrays)
{
    public_scalar work;
    for (int c = 0; c < ROUTES; c++) {
        route way = take_route(c);
        CHECK_OK(FORM(way, getrf)(0, 5, NULL, 1, NULL, NULL));
        CHECK_OK(FORM(way, posv)(MagmaUpper, 0, 5, NULL, 1, NULL, 1, NULL));
        CHECK_OK(FORM(way, gelqf)(1, 0, NULL, 1, NULL, &work, 1, NULL));
        pm_view A = placed(way, identity(2));
        int ipiv[2] = {0};
        CHECK_OK(FORM(way, gesv)(2, 0, A.data, A.ld, ipiv, NULL, 2, NULL));
        CHECK_EQUAL(ipiv[1], 2);
    }
    CHECK_OK(MAGMA(geqrf)(900, 700, NULL, 900, NULL, &work, -1, NULL));
    CHECK_EQUAL(length_in(&work), 700LL * PM_JOIN(magma_get_, PM_LETTER, geqrf_nb)(900, 700));
}

#if PM_DOUBLE && !PM_COMPLEX
TEST(dense_calls_run_side_by_side)
{
    enum { THREADS = 4, N = 300, NRHS = 2 };
    pm_view A = dominant(random_hermitian(N));
    pm_view B = random_dense(N, NRHS);
    for (int c = 0; c < ROUTES; c++) {
        route way = take_route(c);
        pm_view F[THREADS];
        pm_view X[THREADS];
        int info[THREADS];
        for (int t = 0; t < THREADS; t++) {
            F[t] = placed(way, A);
            X[t] = placed(way, B);
        }
#pragma omp parallel for num_threads(THREADS)
        for (int t = 0; t < THREADS; t++) {
            int ipiv[N];
            if (t % 2)
                FORM(way, gesv)(N, NRHS, F[t].data, A.ld, ipiv, X[t].data, B.ld, &info[t]);
            else
                FORM(way, posv)(MagmaLower, N, NRHS, F[t].data, A.ld, X[t].data, B.ld, &info[t]);
        }
        for (int t = 0; t < THREADS; t++) {
            CHECK_OK(info[t]);
            CHECK_AT_MOST(solution_ratio(A, fetched(way, X[t]), B), LIMIT);
        }
    }
}

TEST(dense_calls_wait_for_queued_work)
{
    enum { N = 400, DELAYS = 20 };
    double *pinned = NULL;
    CHECK_OK(magma_dmalloc_pinned(&pinned, 1));
    for (route way = ON_HOST; way < ROUTES; way++) {
        take_route(way);
        pm_view A = placed(ON_DEVICE, identity(N));
        pm_view C = placed(ON_DEVICE, zeros(N, N));
        *pinned = 0;
        for (int k = 0; k < DELAYS; k++)
            magma_dgemm(MagmaNoTrans, MagmaNoTrans, N, N, N, 5, A.data, A.ld, A.data, A.ld, 1,
                        C.data, C.ld, queue);
        magma_dgetvector_async(1, C.data, 1, pinned, 1, queue);
        CHECK_OK(FORM(way, potrf)(MagmaLower, 1, way == ON_DEVICE ? C.data : pinned, 1, NULL));
        CHECK((way == ON_DEVICE ? *at(fetched(way, C), 0, 0) : *pinned) == 10);
    }
    magma_free_pinned(pinned);
}

TEST(dense_host_calls_survive_a_full_gpu)
{
    enum { N = 3000, MOST_BLOCKS = 64, LEAST_BLOCK = 1 << 20 };
    if (!on_gpu())
        skip_test("host matrices do not travel without a GPU");
    if (!getenv("PUMICE_GPU_IS_MINE"))
        skip_test("it takes all of the GPU's memory; set PUMICE_GPU_IS_MINE to allow that");
    pm_set_offload(PM_OFFLOAD_AUTO);
    pm_view A = random_dense(N, N);
    pm_view B = random_dense(N, 1);
    pm_view F = copy_of(A);
    pm_view X = copy_of(B);
    int ipiv[N];
    void *blocks[MOST_BLOCKS] = {0};
    size_t bytes = 0;
    size_t total = 0;
    CHECK_OK(magma_mem_info(&bytes, &total));
    for (int k = 0; k < MOST_BLOCKS && bytes >= LEAST_BLOCK; k++)
        if (magma_malloc(&blocks[k], bytes))
            bytes /= 2;
    pumice_take_status();
    int info = magma_dgesv(N, 1, F.data, F.ld, ipiv, X.data, X.ld, NULL);
    for (int k = 0; k < MOST_BLOCKS; k++)
        magma_free(blocks[k]);
    CHECK_OK(info);
    CHECK_OK(pumice_take_status());
    CHECK_AT_MOST(solution_ratio(A, X, B), LIMIT);
}
#endif

#if !PM_DOUBLE && !PM_COMPLEX
enum { FAR_ORDER = 70, FAR_LD = 1 << 25, FAR_ROUTINES = 7 };
enum { WIDE_ROWS = 3, WIDE_COLUMNS = 4 * FAR_ORDER };

static int run_routine(int routine, float *A, int ld)
{
    enum { N = FAR_ORDER, LWORK = 3 * N * N };
    int ipiv[LWORK];
    float *tau = work_array(N);
    float *work = work_array(LWORK);
    switch (routine) {
    case 0:
        return magma_sgetrf_gpu(N, N, A, ld, ipiv, NULL) ||
               magma_sgetri_gpu(N, A, ld, ipiv, NULL, LWORK, NULL);
    case 1:
    case 2:
        return magma_spotrf_gpu(triangles[routine % 2], N, A, ld, NULL) ||
               magma_spotri_gpu(triangles[routine % 2], N, A, ld, NULL);
    case 3:
        return magma_sgeqrf2_gpu(N, N, A, ld, tau, NULL) ||
               magma_sorgqr_gpu(N, N, N, A, ld, tau, NULL, 1, NULL);
    case 4:
        return magma_sgelqf_gpu(N, N, A, ld, tau, work, LWORK, NULL);
    case 5:
        return magma_sgesv_gpu(N, N, A, ld, ipiv, A + N, ld, NULL);
    default:
        return magma_ssyevd_gpu(MagmaVec, MagmaLower, N, A, ld, tau, NULL, N, work, LWORK, ipiv,
                                LWORK, NULL);
    }
}

/* Whether the routine gives what it does on a matrix without gaps. */
static double far_ratio(int (*run)(int, float *, int), int routine, pm_view A, float *far, int ld)
{
    pm_view near = placed(ON_DEVICE, A);
    pm_view result = zeros(A.rows, A.columns);
    magma_ssetmatrix(A.rows, A.columns, A.data, A.ld, far, ld, queue);
    if (run(routine, near.data, near.ld) || run(routine, far, ld))
        return NAN;
    magma_sgetmatrix(A.rows, A.columns, far, ld, result.data, result.ld, queue);
    return ratio(result, fetched(ON_DEVICE, near), FAR_ORDER * FAR_ORDER * norm(result));
}

/* These go along rows. The second is a host call, for a "device" that is the host. */
static int run_on_rows(int routine, float *A, int ld)
{
    float *values = work_array(WIDE_ROWS);
    float *work = work_array(WIDE_COLUMNS);
    if (routine == 0 || on_gpu())
        return magma_sgelqf_gpu(WIDE_ROWS, WIDE_COLUMNS, A, ld, values, work, WIDE_COLUMNS, NULL);
    int info = magma_sgesvd(MagmaNoVec, MagmaOverwriteVec, WIDE_ROWS, WIDE_COLUMNS, A, ld, values,
                            NULL, 1, NULL, 1, work, WIDE_COLUMNS, NULL);
    /* The sign of a singular vector is free. */
    for (size_t j = 0; j < WIDE_COLUMNS; j++)
        for (int i = 0; i < WIDE_ROWS; i++)
            A[i + j * ld] = fabsf(A[i + j * ld]);
    return info;
}

TEST(dense_offsets_past_two_to_the_31)
{
    enum { N = FAR_ORDER };
    take_route(ON_DEVICE);
    pm_view A = random_dense(2 * N, N);
    pm_view definite = dominant(random_hermitian(N));
    FILL(A, i < N ? *at(definite, i, j) : *at(A, i, j));
    float *far = NULL;
    if (magma_smalloc(&far, (size_t)FAR_LD * N))
        skip_test("9 GB of address space were refused");
    double worst[FAR_ROUTINES + 2];
    for (int k = 0; k < COUNT(worst); k++)
        worst[k] = k < FAR_ROUTINES
                       ? far_ratio(run_routine, k, A, far, FAR_LD)
                       : far_ratio(run_on_rows, k - FAR_ROUTINES,
                                   random_dense(WIDE_ROWS, WIDE_COLUMNS), far, FAR_LD / 4);
    magma_free(far);
    for (int k = 0; k < COUNT(worst); k++) {
        describe_case("routine %d", k);
        CHECK_AT_MOST(worst[k], LIMIT);
    }
}
#endif
