/* mpiexec -n P ranks FILE.csr [OPTIONS]: solves to 1e-8, with each rank reading its own rows.
 * Prints as JSON the best times of a few runs, and what the busiest rank sends and holds. With one
 * rank the matrix is plain CSR, as in a program without MPI. */
#include "bench/measure.h"

#include <math.h>
#include <pumice_mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 3 };

enum { ALL_REDUCES, MESSAGES, BYTES, COUNTS };
static double counted[COUNTS];

int MPI_Allreduce(const void *given, void *taken, int count, MPI_Datatype type, MPI_Op operation,
                  MPI_Comm comm)
{
    counted[ALL_REDUCES]++;
    return PMPI_Allreduce(given, taken, count, type, operation, comm);
}

int MPI_Isend(const void *data, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    int size;
    MPI_Type_size(type, &size);
    counted[MESSAGES]++;
    counted[BYTES] += (double)count * size;
    return PMPI_Isend(data, count, type, peer, tag, comm, request);
}

static void require(int holds, const char *complaint)
{
    if (!holds) {
        fprintf(stderr, "%s\n", complaint);
        MPI_Abort(MPI_COMM_WORLD, 2);
        exit(2);
    }
}

static void check(magma_int_t status)
{
    require(!status, pumice_last_error());
}

static void *read_at(FILE *file, size_t offset, size_t count, size_t size)
{
    void *array = malloc(count * size + 1);
    require(file && array && !fseek(file, (long)offset, SEEK_SET) &&
                fread(array, size, count, file) == count,
            "cannot read the problem");
    return array;
}

/* Uses up the array. */
static void *on_device(void *host, size_t count, size_t size, magma_queue_t queue)
{
    void *copy = NULL;
    check(magma_malloc(&copy, count * size));
    magma_setvector((magma_int_t)count, (magma_int_t)size, host, 1, copy, 1, queue);
    free(host);
    return copy;
}

static int64_t *widened(int *narrow, size_t count)
{
    int64_t *wide = malloc(count * sizeof *wide + 1);
    require(wide != NULL, "out of memory");
    for (size_t k = 0; k < count; k++)
        wide[k] = narrow[k];
    free(narrow);
    return wide;
}

/* In whole nodes, if there may be three unknowns at each. */
static int first_row_of(int rank, int ranks, int64_t rows)
{
    int node = rows % 3 ? 1 : 3;
    return (int)(rows / node * rank / ranks * node);
}

static void read_share(const char *path, int rank, int ranks, magma_d_matrix *A, magma_d_matrix *b,
                       magma_queue_t queue)
{
    FILE *file = fopen(path, "rb");
    int64_t *sizes = read_at(file, 0, 3, sizeof *sizes);
    require(!sizes[2], "the problem is complex");
    size_t first = first_row_of(rank, ranks, sizes[0]);
    int rows = first_row_of(rank + 1, ranks, sizes[0]) - (int)first;
    int *start = read_at(file, 3 * sizeof *sizes + first * sizeof(int), rows + 1, sizeof(int));
    size_t skipped = start[0];
    size_t entries = start[rows] - skipped;
    size_t columns_at = 3 * sizeof *sizes + (sizes[0] + 1) * sizeof(int);
    size_t values_at = columns_at + sizes[1] * sizeof(int);
    for (int i = 0; i <= rows; i++)
        start[i] -= (int)skipped;
    start = on_device(start, rows + 1, sizeof *start, queue);
    int *column = read_at(file, columns_at + skipped * sizeof(int), entries, sizeof(int));
    void *columns = ranks > 1 ? on_device(widened(column, entries), entries, sizeof(int64_t), queue)
                              : on_device(column, entries, sizeof *column, queue);
    double *value = read_at(file, values_at + skipped * sizeof *value, entries, sizeof *value);
    value = on_device(value, entries, sizeof *value, queue);
    check(ranks > 1
              ? pumice_dcsrset_mpi(MPI_COMM_WORLD, rows, start, columns, value, 0, Magma_DEV, A)
              : magma_dcsrset_gpu(rows, rows, start, columns, value, A, queue));
    double *side = malloc(rows * sizeof *side + 1);
    require(side != NULL, "out of memory");
    for (int i = 0; i < rows; i++)
        side[i] = 1 + sin((double)first + i);
    check(magma_dvset_dev(rows, 1, on_device(side, rows, sizeof *side, queue), b, queue));
    free(sizes);
    fclose(file);
}

static double time_on_all(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Wtime();
}

typedef struct {
    double setup, solve, memory, counts[COUNTS];
} figures;

static pumice_report run(magma_d_matrix A, magma_d_matrix b, const magma_dopts *opts, figures *best,
                         magma_queue_t queue)
{
    pumice_dsolver *solver;
    pumice_report report;
    magma_d_matrix x = {0};
    check(magma_dvinit(&x, Magma_DEV, b.num_rows, 1, 0, queue));
    double start = time_on_all();
    check(pumice_dsolver_create(A, opts, &solver, queue));
    double ready = time_on_all();
    counted[ALL_REDUCES] = counted[MESSAGES] = counted[BYTES] = 0;
    magma_int_t status = pumice_dsolve(solver, b, &x, &report);
    require(!status || report.reason == PUMICE_ITERATION_LIMIT, pumice_last_error());
    best->solve = fmin(best->solve, time_on_all() - ready);
    best->setup = fmin(best->setup, ready - start);
    for (int k = 0; k < COUNTS; k++)
        best->counts[k] = counted[k] / report.iterations;
    pumice_dsolver_destroy(solver);
    magma_dmfree(&x, queue);
    return report;
}

int main(int argc, char **argv)
{
    int rank, ranks, threading;
    magma_queue_t queue;
    magma_dopts opts;
    magma_d_matrix A = {0}, b = {0};
    pumice_report report;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    require(argc > 1, "usage: ranks FILE.csr [OPTIONS]");
    check(pumice_mpi_init(MPI_COMM_WORLD, NULL, &queue));
    pumice_dopts_init(&opts);
    check(pumice_dopts_parse(&opts, argc > 2 ? argv[2] : ""));
    double idle = peak_bytes();
    read_share(argv[1], rank, ranks, &A, &b, queue);
    figures best = {INFINITY, INFINITY, .memory = 0};
    for (int k = 0; k < RUNS; k++) {
        report = run(A, b, &opts, &best, queue);
        best.memory = k ? best.memory : peak_bytes() - idle;
    }
    MPI_Allreduce(MPI_IN_PLACE, &best, sizeof best / sizeof(double), MPI_DOUBLE, MPI_MAX,
                  MPI_COMM_WORLD);
    if (rank == 0)
        printf("{\"setup\": %.4e, \"solve\": %.4e, \"iterations\": %d, \"residual\": %.2e, "
               "\"memory\": %.0f, \"all_reduces\": %.2f, \"messages\": %.1f, \"bytes\": %.0f, "
               "\"preconditioner\": \"%s\"}\n",
               best.setup, best.solve, report.iterations, report.relative_residual, best.memory,
               best.counts[ALL_REDUCES], best.counts[MESSAGES], best.counts[BYTES],
               pumice_solver_name(report.preconditioner));
    magma_queue_destroy(queue);
    magma_finalize();
    return MPI_Finalize();
}
