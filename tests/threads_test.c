/* Solves from several of the program's threads at once, and a long life of many solves. */
#include "tests/faults.h"
#include "tests/heap.h"
#include "tests/meshes.h"
#include "tests/methods.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 3 };

static const struct {
    magma_solver_type method, preconditioner;
} choices[] = {{Magma_PCG, Magma_JACOBI},  {Magma_PCG, PUMICE_AMG},
               {Magma_PGMRES, Magma_ILU},  {PUMICE_AUTO, PUMICE_AUTO},
               {Magma_ITERREF, Magma_PCG}, {Magma_PBICGSTAB, Magma_ILUT}};

/* The real precisions take the first half, and the complex ones the second. */
enum { CHOICES = COUNT(choices) / 2, FIRST_CHOICE = PM_COMPLEX * CHOICES };

/* Only the main thread may check anything. */
typedef struct {
    matrix A, b; /* on the host, and shared */
    int first_choice, team;
    scalar *x; /* for each choice */
    magma_int_t status;
    bool kept_its_message;
} task;

static magma_int_t solve_choice(task *t, int k, magma_queue_t own)
{
    matrix A = {0}, b = {0}, x = {0};
    magma_int_t rows = t->A.num_rows, columns = 1;
    options opts;
    PUMICE(opts_init)(&opts);
    opts.solver_par.solver = choices[FIRST_CHOICE + k].method;
    opts.precond_par.solver = choices[FIRST_CHOICE + k].preconditioner;
    opts.solver_par.rtol = 1e-4F;
    MAGMA(mtransfer)(t->A, &A, Magma_CPU, Magma_DEV, own);
    MAGMA(mtransfer)(t->b, &b, Magma_CPU, Magma_DEV, own);
    MAGMA(vinit)(&x, Magma_DEV, rows, 1, to_public(0), own);
    MAGMA(_precondsetup)(A, b, &opts.solver_par, &opts.precond_par, own);
    MAGMA(_solver)(A, b, &x, &opts, own);
    MAGMA(vcopy)(x, &rows, &columns, (public_scalar *)t->x + (size_t)k * rows, own);
    MAGMA(precondfree)(&opts.precond_par, own);
    MAGMA(mfree)(&A, own);
    MAGMA(mfree)(&b, own);
    MAGMA(mfree)(&x, own);
    return pumice_take_status();
}

static void *work(void *context)
{
    task *t = context;
    const char message[] = {(char)('a' + t->first_choice), '\0'};
    magma_queue_t own = NULL;
    pumice_record_error(MAGMA_SUCCESS, message);
    int threads = omp_get_max_threads();
    omp_set_num_threads(t->team);
    t->status = magma_init();
    magma_queue_create(0, &own);
    for (int k = 0; k < CHOICES && !t->status; k++)
        t->status = solve_choice(t, (t->first_choice + k) % CHOICES, own);
    magma_queue_destroy(own);
    magma_finalize();
    omp_set_num_threads(threads);
    t->kept_its_message = !strcmp(pumice_last_error(), message);
    return NULL;
}

static void run_as_posix_threads(task *tasks)
{
    pthread_t threads[THREADS];
    for (int k = 0; k < THREADS; k++)
        CHECK_OK(pthread_create(&threads[k], NULL, work, &tasks[k]));
    for (int k = 0; k < THREADS; k++)
        CHECK_OK(pthread_join(threads[k], NULL));
}

static void run_in_a_region(task *tasks)
{
#pragma omp parallel for num_threads(THREADS) schedule(static, 1)
    for (int k = 0; k < THREADS; k++)
        work(&tasks[k]);
}

static void run_in_a_region_that_nests(task *tasks)
{
    int levels = omp_get_max_active_levels();
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(THREADS)
#pragma omp master
    work(tasks);
    omp_set_max_active_levels(levels);
}

TEST(threads_get_the_bits_that_one_gets_alone)
{
    static const struct {
        void (*run)(task *tasks);
        int tasks;
    } ways[] = {{run_as_posix_threads, THREADS},
                {run_in_a_region, THREADS},
                {run_in_a_region_that_nests, 1}};
    /* Large enough for the library's own threads. */
    system_matrix A = diffusion_matrix((diffusion){{80, 80, 1}, .shift = 6});
    size_t bytes = (size_t)CHOICES * A.rows * sizeof(scalar);
    const scalar *b = random_scalars(A.rows);
    task alone = {matrix_at(Magma_CPU, &A), vector_at(Magma_CPU, A.rows, b), .team = 1,
                  .x = test_memory(bytes, 1)};
    work(&alone);
    CHECK_OK(alone.status);
    for (pm_index k = 0; k < CHOICES; k++)
        CHECK_AT_MOST(exact_relative_residual(&A, b, alone.x + k * A.rows), 1.01e-4);
    for (int w = 0; w < COUNT(ways); w++) {
        task tasks[THREADS];
        for (int k = 0; k < THREADS; k++)
            tasks[k] = (task){alone.A, alone.b, k / 2, 2, .x = test_memory(bytes, 1)};
        ways[w].run(tasks);
        for (int k = 0; k < ways[w].tasks; k++) {
            describe_case("way %d, thread %d", w, k);
            CHECK_OK(tasks[k].status);
            CHECK(tasks[k].kept_its_message && !memcmp(tasks[k].x, alone.x, bytes));
        }
    }
}

#if PM_DOUBLE && !PM_COMPLEX
static void run_cycles(int count, matrix A, matrix b)
{
    for (int cycle = 0; cycle < count; cycle++) {
        int k = cycle % 5 ? 0 : cycle / 5 % COUNT(choices);
        options opts = options_for(choices[k].method, choices[k].preconditioner);
        PUMICE(solver) *solver = NULL;
        matrix x = {0};
        magma_queue_t own = queue;
        if (cycle % 100 == 0)
            magma_queue_create(0, &own);
        CHECK_OK(MAGMA(vinit)(&x, Magma_DEV, A.num_rows, 1, to_public(0), own));
        CHECK_OK(PUMICE(solver_create)(A, &opts, &solver, own));
        CHECK_OK(PUMICE(solve)(solver, b, &x, NULL));
        PUMICE(solver_destroy)(solver);
        MAGMA(mfree)(&x, own);
        if (own != queue)
            magma_queue_destroy(own);
    }
}

TEST(ten_thousand_cycles_leave_memory_flat)
{
    system_matrix host = grid_matrix(3, 2, CONSTANT, 1);
    matrix A = matrix_at(Magma_DEV, &host);
    matrix b = vector_at(Magma_DEV, host.rows, random_scalars(host.rows));
    size_t free_before = 0, free_after = 0, total = 0;
    run_cycles(5 * COUNT(choices), A, b);
    CHECK_OK(magma_mem_info(&free_before, &total));
    double before = heap_bytes();
    begin_watching();
    run_cycles(on_gpu() && !is_thorough() ? 100 : 10000, A, b);
    check_nothing_leaked();
    /* The allocator's caches, and those of CUDA's driver, fill up on the way. */
    CHECK_AT_MOST(heap_bytes() - before, on_gpu() ? 4e6 : 1e5);
    CHECK_OK(magma_mem_info(&free_after, &total));
    if (on_gpu() && getenv("PUMICE_GPU_IS_MINE"))
        CHECK_AT_MOST((double)free_before - (double)free_after, 64e6);
}
#endif
