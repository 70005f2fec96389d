/* Solves many small systems at once: K x = f for chains of springs that differ in stiffness.
 *
 *   cc batched.c $(pkg-config --cflags --libs pumice)
 */
#include <pumice.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 8, COUNT = 10000 };

static void check(magma_int_t status)
{
    if (status != MAGMA_SUCCESS) {
        fprintf(stderr, "%s\n", pumice_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Chain k has N springs of stiffness k + 1. One end is fixed, and a unit force pulls the other. */
static void fill_systems(double (*K)[N][N], double (*f)[N])
{
    for (int k = 0; k < COUNT; k++) {
        for (int i = 0; i < N; i++)
            K[k][i][i] = (i < N - 1 ? 2 : 1) * (k + 1);
        for (int i = 0; i < N - 1; i++)
            K[k][i][i + 1] = -(k + 1);
        f[k][N - 1] = 1;
    }
}

/* Copies COUNT arrays of `size` values to the device, and lists them there. */
static double **upload(const double *host, int size, double **values, magma_queue_t queue)
{
    double **members;
    check(magma_dmalloc(values, (size_t)size * COUNT));
    check(magma_malloc((void **)&members, COUNT * sizeof *members));
    magma_dsetvector(size * COUNT, host, 1, *values, 1, queue);
    magma_dset_pointer(members, *values, N, 0, 0, size, COUNT, queue);
    return members;
}

int main(void)
{
    static double K[COUNT][N][N], x[COUNT][N];
    static magma_int_t infos[COUNT];
    fill_systems(K, x);

    magma_queue_t queue = NULL;
    check(magma_init());
    magma_queue_create(0, &queue);
    double *dK, *dx;
    magma_int_t *dinfos;
    double **dKs = upload((double *)K, N * N, &dK, queue);
    double **dxs = upload((double *)x, N, &dx, queue);
    check(magma_imalloc(&dinfos, COUNT));

    check(magma_dposv_batched(MagmaLower, N, 1, dKs, N, dxs, N, dinfos, COUNT, queue));
    magma_dgetvector(N * COUNT, dx, 1, (double *)x, 1, queue);
    magma_igetvector(COUNT, dinfos, 1, infos, 1, queue);
    check(pumice_take_status());

    int failures = 0;
    for (int k = 0; k < COUNT; k++)
        failures += infos[k] != 0;
    printf("%d chains, %d failures; the first stretches by %.4f and the last by %.4f\n", COUNT,
           failures, x[0][N - 1], x[COUNT - 1][N - 1]);

    magma_free(dK);
    magma_free(dx);
    magma_free(dKs);
    magma_free(dxs);
    magma_free(dinfos);
    magma_queue_destroy(queue);
    return magma_finalize();
}
