/* Solves with as many entries as an index can count, in single precision, to show that nothing
 * overflows. It takes 17 GB for the host's CSR, and up to 50 GB more where the solves run.
 *
 *   bench/largest grid|shuffled|hub [ENTRIES] */
#include "bench/measure.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 27, SHUFFLED_ROWS = 16 };

#define TOLERANCE 1e-2F

typedef struct {
    int rows, entries;
    int *row_start, *column;
    float *value, *b, *x;
} linear_system;

static void *array_of(size_t count)
{
    void *array = NULL;
    require_success(magma_malloc_cpu(&array, count * sizeof(float)));
    return array;
}

/* Its own inverse. It spreads the entries over too many diagonals for that form. */
static int shuffled(int i)
{
    return i ^ (int)((uint32_t)(i / SHUFFLED_ROWS) * 2654435769U >> 28);
}

/* 27 points on a cube that is wound into a ring. Zeros on the diagonal make up the count: in the
 * last row for a hub, and otherwise one in each of the last rows. */
static linear_system generate(int entries, bool shuffles, bool has_hub)
{
    int n = (entries / POINTS / SHUFFLED_ROWS - (has_hub ? 100 : 0)) * SHUFFLED_ROWS;
    int edge = (int)cbrt(n);
    int spare = entries - POINTS * n;
    linear_system s = {
        n,           entries,    array_of((size_t)n + 1), array_of(entries), array_of(entries),
        array_of(n), array_of(n)};
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        int at = s.row_start[i] = POINTS * i + (has_hub || i < n - spare ? 0 : i - (n - spare));
        int zeros = has_hub ? (i == n - 1) * spare : i >= n - spare;
        int node = shuffles ? shuffled(i) : i;
        for (int k = 0; k < POINTS + zeros; k++) {
            int j = node + (k / 9 - 1) * edge * edge + (k / 3 % 3 - 1) * edge + k % 3 - 1;
            bool exists = k < POINTS && j >= 0 && j < n;
            s.column[at + k] = !exists ? i : shuffles ? shuffled(j) : j;
            s.value[at + k] = !exists ? 0 : j == node ? POINTS : -1;
        }
        s.b[i] = (float)(i % 7) - 2;
    }
    s.row_start[n] = entries;
    return s;
}

static double relative_residual(const linear_system *s)
{
    double squares[2] = {0};
#pragma omp parallel for reduction(+ : squares[:2])
    for (int i = 0; i < s->rows; i++) {
        double r = s->b[i];
        for (int k = s->row_start[i]; k < s->row_start[i + 1]; k++)
            r -= (double)s->value[k] * s->x[s->column[k]];
        squares[0] += r * r;
        squares[1] += (double)s->b[i] * s->b[i];
    }
    return sqrt(squares[0] / squares[1]);
}

int main(int argc, char **argv)
{
    const char *kind = argc > 1 ? argv[1] : "grid";
    int entries = argc > 2 ? (int)strtol(argv[2], NULL, 10) : INT32_MAX;
    magma_queue_t queue = NULL;
    magma_s_matrix host, A = {0}, host_b, b = {0}, x = {0};
    magma_sopts opts;
    pumice_ssolver *solver = NULL;
    pumice_report report;
    require_success(magma_init());
    magma_queue_create(0, &queue);
    linear_system s = generate(entries, strcmp(kind, "grid") != 0, !strcmp(kind, "hub"));
    require_success(magma_scsrset(s.rows, s.rows, s.row_start, s.column, s.value, &host, queue));
    require_success(magma_svset(s.rows, 1, s.b, &host_b, queue));
    /* Without a GPU there is no need for a copy. */
    magma_location_t place = strcmp(pumice_backend(), "cpu") ? Magma_DEV : Magma_CPU;
    if (place == Magma_DEV)
        require_success(magma_smtransfer(host, &A, Magma_CPU, place, queue));
    require_success(magma_smtransfer(host_b, &b, Magma_CPU, place, queue));
    require_success(magma_svinit(&x, place, s.rows, 1, 0, queue));
    pumice_sopts_init(&opts);
    opts.solver_par.rtol = TOLERANCE;
    opts.precond_par.solver = PUMICE_AMG;
    require_success(pumice_ssolver_create(place == Magma_DEV ? A : host, &opts, &solver, queue));
    require_success(pumice_ssolve(solver, b, &x, &report));
    magma_sgetvector(s.rows, x.val, 1, s.x, 1, queue);
    double residual = relative_residual(&s);
    printf("%s: %d entries as %s, %.2f s of set-up, %d iterations in %.2f s, residual %.2g\n", kind,
           entries, report.packing, report.setup_seconds, report.iterations, report.solve_seconds,
           residual);
    return !(residual <= 1.01 * TOLERANCE);
}
