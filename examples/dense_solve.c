/* Dense calls on the matrix of -u'' = 2 on (0, 1): a solve on the device, and eigenvalues from host
 * arrays, which Pumice sends to the GPU if they are large enough to gain.
 *
 *   cc dense_solve.c $(pkg-config --cflags --libs pumice)
 */
#include <magma_v2.h>
#include <pumice.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 99 };

static void check(magma_int_t info)
{
    if (info < 0)
        fprintf(stderr, "%s\n", pumice_last_error());
    if (info > 0)
        fprintf(stderr, "the matrix is not definite, or the method did not converge\n");
    if (info != 0)
        exit(EXIT_FAILURE);
}

static void solve(const double *A, double *b, magma_queue_t queue)
{
    double *dA, *db;
    magma_int_t info;
    check(magma_dmalloc(&dA, (size_t)N * N));
    check(magma_dmalloc(&db, N));
    magma_dsetmatrix(N, N, A, N, dA, N, queue);
    magma_dsetvector(N, b, 1, db, 1, queue);
    check(magma_dposv_gpu(MagmaLower, N, 1, dA, N, db, N, &info));
    magma_dgetvector(N, db, 1, b, 1, queue);
    check(pumice_take_status());
    magma_free(dA);
    magma_free(db);
}

/* The first call only asks how much workspace the second needs. */
static void find_eigenvalues(double *A, double *w)
{
    double length, *work;
    magma_int_t liwork, *iwork, info;
    check(magma_dsyevd(MagmaNoVec, MagmaLower, N, NULL, N, NULL, &length, -1, &liwork, -1, &info));
    magma_int_t lwork = (magma_int_t)length;
    check(magma_dmalloc_cpu(&work, lwork));
    check(magma_imalloc_cpu(&iwork, liwork));
    check(magma_dsyevd(MagmaNoVec, MagmaLower, N, A, N, w, work, lwork, iwork, liwork, &info));
    magma_free_cpu(work);
    magma_free_cpu(iwork);
}

int main(void)
{
    /* By columns, and only the lower triangle. */
    static double A[N * N], u[N], w[N];
    double h = 1.0 / (N + 1);
    for (int j = 0; j < N; j++) {
        A[j + j * N] = 2 / (h * h);
        if (j + 1 < N)
            A[j + 1 + j * N] = -1 / (h * h);
        u[j] = 2;
    }

    check(magma_init());
    magma_queue_t queue;
    magma_queue_create(0, &queue);
    solve(A, u, queue);
    find_eigenvalues(A, w);
    printf("u(0.5) = %.6f, and the least eigenvalue is %.4f, near pi^2\n", u[N / 2], w[0]);
    magma_queue_destroy(queue);
    magma_finalize();
    return 0;
}
