/* Steps u_t = div(k grad u) through time on the unit square, with u = 0 on the boundary. The
 * conductivity k changes on the way, and the solver takes the new values without a new analysis.
 *
 *   cc heat_steps.c $(pkg-config --cflags --libs pumice)
 */
#include <pumice.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 127, N = SIDE * SIDE, STEPS = 20, STEPS_A_MATRIX = 5 };

#define PI 3.14159265358979323846
#define H (1.0 / (SIDE + 1))
#define DT 0.005

static int row_start[N + 1], column[5 * N];
static double value[5 * N], u[N], previous[N];

static void check(magma_int_t status)
{
    if (status != MAGMA_SUCCESS) {
        fprintf(stderr, "%s\n", pumice_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Backward Euler: (I + dt k L) u = the previous u. */
static void fill_matrix(double conductivity)
{
    double coupling = DT * conductivity / (H * H);
    int entries = 0;
    for (int i = 0; i < N; row_start[++i] = entries) {
        int neighbours[] = {i - SIDE, i % SIDE ? i - 1 : -1, i, (i + 1) % SIDE ? i + 1 : -1,
                            i + SIDE};
        for (int k = 0; k < 5; k++)
            if (neighbours[k] >= 0 && neighbours[k] < N) {
                column[entries] = neighbours[k];
                value[entries++] = neighbours[k] == i ? 1 + 4 * coupling : -coupling;
            }
    }
}

int main(void)
{
    for (int row = 0; row < SIDE; row++)
        for (int i = 0; i < SIDE; i++)
            u[row * SIDE + i] = sin(PI * H * (row + 1)) * sin(PI * H * (i + 1));
    fill_matrix(1);

    check(magma_init());
    magma_d_matrix A = {0}, b = {0}, x = {0};
    check(magma_dcsrset(N, N, row_start, column, value, &A, NULL));
    check(magma_dvset(N, 1, previous, &b, NULL));
    check(magma_dvset(N, 1, u, &x, NULL));

    /* Over many steps multigrid repays its set-up, even on a matrix this small. */
    magma_dopts opts;
    pumice_dopts_init(&opts);
    opts.precond_par.solver = PUMICE_AMG;
    pumice_dsolver *solver;
    check(pumice_dsolver_create(A, &opts, &solver, NULL));

    int iterations = 0;
    for (int step = 0; step < STEPS; step++) {
        if (step > 0 && step % STEPS_A_MATRIX == 0) {
            fill_matrix(1 + (double)step / STEPS);
            check(pumice_dsolver_update(solver, A));
        }
        memcpy(previous, u, sizeof u);
        pumice_report report;
        check(pumice_dsolve(solver, b, &x, &report));
        iterations += report.iterations;
    }
    printf("u(0.5, 0.5) = %.5f after %d steps and %d iterations\n", u[N / 2], STEPS, iterations);

    pumice_dsolver_destroy(solver);
    magma_finalize();
    return 0;
}
