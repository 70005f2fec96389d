/* Calls under a cap on address space that leaves OpenBLAS no room for a buffer. */
#include "runtime/public_scalar.h"
#include "tests/meshes.h"
#include "tests/solving.h"

#include <config.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { N = 80, WORK = 4 * N * N, ROOM = 60 << 20, DENSE_CALLS = 8 };

typedef struct {
    public_scalar *A, *B, *work;
    real *values;
    int *integers;
    matrix full, floating, b, floating_b, x, floating_x;
    magma_int_t dense[DENSE_CALLS], eig, direct, singular;
} trial;

static void call_dense_routines(trial *t)
{
    magma_int_t *info = t->dense;
    const public_scalar one = to_public(1);
    MAGMA(gesv)(N, N, t->A, N, t->integers, t->B, N, info++);
    MAGMA(posv)(MagmaLower, N, N, t->A, N, t->B, N, info++);
    MAGMA(gels)(MagmaNoTrans, N, N, 1, t->A, N, t->B, N, t->work, WORK, info++);
    MAGMA(trtri)(MagmaLower, MagmaNonUnit, N, t->A, N, info++);
#if PM_COMPLEX
    MAGMA(heevd)(MagmaVec, MagmaLower, N, t->A, N, t->values, t->work, WORK, t->values + N,
                 WORK - N, t->integers, WORK, info++);
#else
    MAGMA(syevd)(MagmaVec, MagmaLower, N, t->A, N, t->values, t->work, WORK, t->integers, WORK,
                 info++);
#endif
    pumice_take_status();
    MAGMA(gemm)(MagmaNoTrans, MagmaNoTrans, N, N, N, one, t->A, N, t->A, N, one, t->B, N, queue);
    *info++ = pumice_take_status();
    MAGMA(trsv)(MagmaLower, MagmaNoTrans, MagmaNonUnit, N, t->A, N, t->B, 1, queue);
    *info++ = pumice_take_status();
    *info = MAGMA(potrf_batched)(MagmaLower, N, &t->A, N, t->integers, 1, queue);
}

/* A new thread has not been promised a buffer yet. */
static void *call_under_cap(void *context)
{
    trial *t = context;
    options opts;
    struct rlimit usual;
    long pages = 0;
    FILE *sizes = fopen("/proc/self/statm", "r");
    if (!sizes || fscanf(sizes, "%ld", &pages) != 1 || fclose(sizes) ||
        getrlimit(RLIMIT_AS, &usual))
        return NULL;
    setrlimit(RLIMIT_AS, &(struct rlimit){pages * sysconf(_SC_PAGESIZE) + ROOM, usual.rlim_max});
    omp_set_num_threads(1);
    call_dense_routines(t);
    PUMICE(opts_init)(&opts);
    t->eig = PUMICE(eig)(t->floating, &opts, &t->floating_x, t->values, NULL, NULL, queue);
    t->singular = MAGMA(_solver)(t->floating, t->floating_b, &t->floating_x, &opts, queue);
    opts.solver_par.solver = PUMICE_DIRECT;
    t->direct = MAGMA(_solver)(t->full, t->b, &t->x, &opts, queue);
    setrlimit(RLIMIT_AS, &usual);
    return t;
}

TEST(a_cap_on_memory_gives_an_error_or_a_route_without_openblas)
{
    if (on_gpu())
        skip_test("CUDA needs address space of its own");
    system_matrix full = begin_matrix(N, (size_t)N * N);
    for (int i = 0; i < N; i++, end_row(&full))
        for (int j = 0; j < N; j++)
            add_entry(&full, j, i == j ? N : 1);
    system_matrix floating = diffusion_matrix((diffusion){{40, 30, 1}, .insulated = true});
    const scalar *b = random_scalars(N);
    const scalar *floating_b = product_with(&floating, random_scalars(floating.rows));
    trial t = {test_copy_to(Magma_CPU, full.value, full.entries, sizeof(scalar)),
               test_memory(full.entries, sizeof(scalar)),
               test_memory(WORK, sizeof(scalar)),
               test_memory(WORK, sizeof(real)),
               test_memory(WORK, sizeof(int)),
               matrix_at(Magma_CPU, &full),
               matrix_at(Magma_CPU, &floating),
               vector_at(Magma_CPU, N, b),
               vector_at(Magma_CPU, floating.rows, floating_b),
               vector_at(Magma_CPU, N, NULL),
               .floating_x = vector_at(Magma_CPU, floating.rows, NULL)};
    pthread_t thread;
    void *ran = NULL;
    CHECK(!pthread_create(&thread, NULL, call_under_cap, &t) && !pthread_join(thread, &ran) && ran);
    for (int k = 0; k < DENSE_CALLS; k++) {
        describe_case("dense call %d", k);
        CHECK_EQUAL(t.dense[k], MAGMA_ERR_HOST_ALLOC);
    }
    CHECK(!memcmp(t.A, full.value, full.entries * sizeof(scalar)));
    CHECK_EQUAL(t.eig, MAGMA_ERR_HOST_ALLOC);
    CHECK_OK(t.singular);
    CHECK_AT_MOST(exact_relative_residual(&floating, floating_b, values_of(t.floating_x)),
                  1.01 * TOLERANCE);
#ifdef HAVE_KLU
    CHECK_OK(t.direct);
    CHECK_AT_MOST(exact_relative_residual(&full, b, values_of(t.x)), 1.01 * TOLERANCE);
#else
    CHECK_EQUAL(t.direct, MAGMA_ERR_HOST_ALLOC);
#endif
}
