/* multigrid FILE.csr METHOD: times multigrid's set-up, solve and update on the back end in use, and
 * prints a JSON object. METHOD is cg or bicgstab. */
#include "bench/measure.h"
#include "bench/problem_file.h"

#include <string.h>

enum { RUNS = 3 };

/* Without a GPU the arrays serve as they are, so that the process holds them once. */
static magma_d_matrix for_solver(magma_d_matrix host, magma_queue_t queue)
{
    magma_d_matrix moved = host;
    if (strcmp(pumice_backend(), "cpu") != 0)
        require_success(magma_dmtransfer(host, &moved, Magma_CPU, Magma_DEV, queue));
    return moved;
}

static void measure(magma_d_matrix A, magma_d_matrix b, const magma_dopts *opts, double base_bytes,
                    magma_queue_t queue)
{
    pumice_report report;
    double setup = INFINITY;
    double solve = INFINITY;
    double update = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        pumice_dsolver *solver = NULL;
        magma_d_matrix x = {0};
        require_success(magma_dvinit(&x, A.memory_location, A.num_rows, 1, 0, queue));
        require_success(pumice_dsolver_create(A, opts, &solver, queue));
        require_success(pumice_dsolve(solver, b, &x, &report));
        if (run == 0)
            printf("\"peak_bytes\": %.0f, ", peak_bytes() - base_bytes);
        double start = magma_wtime();
        require_success(pumice_dsolver_update(solver, A));
        update = fmin(update, magma_wtime() - start);
        setup = fmin(setup, report.setup_seconds);
        solve = fmin(solve, report.solve_seconds);
        pumice_dsolver_destroy(solver);
        magma_dmfree(&x, queue);
    }
    printf("\"setup\": %g, \"solve\": %g, \"update\": %g, \"iterations\": %d}\n", setup, solve,
           update, report.iterations);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: multigrid FILE.csr cg|bicgstab\n", stderr);
        return 2;
    }
    magma_queue_t queue = NULL;
    require_success(magma_init());
    magma_queue_create(0, &queue);
    double base_bytes = peak_bytes();
    problem p = read_problem(argv[1]);
    magma_d_matrix A = {0};
    magma_d_matrix b = {0};
    require_success(magma_dcsrset(p.rows, p.rows, p.row_start, p.column, p.value, &A, queue));
    require_success(magma_dvset(p.rows, 1, p.b, &b, queue));
    A = for_solver(A, queue);
    b = for_solver(b, queue);

    magma_dopts opts;
    pumice_dopts_init(&opts);
    require_success(pumice_dopts_set(&opts, "--solver", argv[2]));
    opts.precond_par.solver = PUMICE_AMG;
    printf("{\"backend\": \"%s\", \"rows\": %d, \"entries\": %d, ", pumice_backend(), p.rows,
           p.entries);
    measure(A, b, &opts, base_bytes, queue);
    magma_dmfree(&A, queue);
    magma_dmfree(&b, queue);
    free_problem(&p);
    magma_queue_destroy(queue);
    return magma_finalize();
}
