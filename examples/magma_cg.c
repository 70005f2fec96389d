/* CG with Jacobi on a 5-point Laplacian, with MAGMA's names alone.
 *
 *   cc magma_cg.c $(pkg-config --cflags --libs pumice)
 */
#include <magma_v2.h>
#include <magmasparse.h>
#include <stdio.h>
#include <stdlib.h>

static void check(magma_int_t status)
{
    if (status != MAGMA_SUCCESS) {
        fprintf(stderr, "%s\n", magma_strerror(status));
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    check(magma_init());
    magma_queue_t queue;
    magma_queue_create(0, &queue);

    magma_d_matrix A = {0}, dA = {0}, b = {0}, x = {0};
    check(magma_dm_5stencil(50, &A, queue));
    check(magma_dmtransfer(A, &dA, Magma_CPU, Magma_DEV, queue));
    check(magma_dvinit(&b, Magma_DEV, A.num_rows, 1, 1.0, queue));
    check(magma_dvinit(&x, Magma_DEV, A.num_rows, 1, 0.0, queue));

    magma_dopts opts = {0};
    opts.solver_par.solver = Magma_PCG;
    opts.solver_par.rtol = 1e-10;
    opts.solver_par.maxiter = 1000;
    opts.precond_par.solver = Magma_JACOBI;
    check(magma_dsolverinfo_init(&opts.solver_par, &opts.precond_par, queue));
    check(magma_d_precondsetup(dA, b, &opts.solver_par, &opts.precond_par, queue));
    check(magma_d_solver(dA, b, &x, &opts, queue));
    printf("||x|| = %.2f after %d iterations, residual %.1e\n",
           magma_dnrm2(x.num_rows, x.dval, 1, queue), opts.solver_par.numiter,
           opts.solver_par.final_res);

    magma_dsolverinfo_free(&opts.solver_par, &opts.precond_par, queue);
    magma_dmfree(&A, queue);
    magma_dmfree(&dA, queue);
    magma_dmfree(&b, queue);
    magma_dmfree(&x, queue);
    magma_queue_destroy(queue);
    magma_finalize();
    return 0;
}
