/* Solves from CSR arrays with the prepared solver: -u'' = 2 on (0, 1), with u = 0 at both ends.
 *
 *   cc solve_csr.c $(pkg-config --cflags --libs pumice)
 */
#include <pumice.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 99 };

static void check(magma_int_t status)
{
    if (status != MAGMA_SUCCESS) {
        fprintf(stderr, "%s\n", pumice_last_error());
        exit(EXIT_FAILURE);
    }
}

static void fill_system(int *row_start, int *column, double *value, double *rhs)
{
    double h = 1.0 / (N + 1);
    int entries = 0;
    for (int i = 0; i < N; i++) {
        row_start[i] = entries;
        for (int j = i > 0 ? i - 1 : 0; j <= i + 1 && j < N; j++) {
            column[entries] = j;
            value[entries++] = j == i ? 2 : -1;
        }
        rhs[i] = 2 * h * h;
    }
    row_start[N] = entries;
}

int main(void)
{
    int row_start[N + 1], column[3 * N];
    double value[3 * N], rhs[N], u[N] = {0};
    fill_system(row_start, column, value, rhs);

    check(magma_init());
    magma_queue_t queue;
    magma_queue_create(0, &queue);

    /* These wrap the arrays without a copy, so the solve runs on the CPU and leaves x in u. */
    magma_d_matrix A = {0}, b = {0}, x = {0};
    check(magma_dcsrset(N, N, row_start, column, value, &A, queue));
    check(magma_dvset(N, 1, rhs, &b, queue));
    check(magma_dvset(N, 1, u, &x, queue));

    magma_dopts opts;
    pumice_dopts_init(&opts);
    opts.solver_par.solver = Magma_CG;
    opts.solver_par.rtol = 1e-10;
    opts.precond_par.solver = Magma_JACOBI;

    pumice_dsolver *solver;
    pumice_report report;
    check(pumice_dsolver_create(A, &opts, &solver, queue));
    check(pumice_dsolve(solver, b, &x, &report));
    printf("u(0.5) = %.6f after %d iterations\n", u[N / 2], report.iterations);

    pumice_dsolver_destroy(solver);
    magma_queue_destroy(queue);
    magma_finalize();
    return 0;
}
