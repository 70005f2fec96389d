/* What multigrid knows of the unknowns: a node's size, coordinates and near-null vectors. */
#include "tests/multigrid.h"

static int block_of(system_matrix A)
{
    pm_csr csr = on_device(A);
    pm_job job = pm_job_at(Magma_DEV, queue);
    return PM(find_block)(&job, &csr);
}

TEST(multigrid_finds_the_block_size)
{
    CHECK_EQUAL(block_of(beam_matrix(2, 12, 35)), 2);
    CHECK_EQUAL(block_of(beam_matrix(3, 6, 14)), 3);
    CHECK_EQUAL(block_of(cube(12)), 1);
    CHECK_EQUAL(block_of(diffusion_matrix((diffusion){.size = {12, 14, 10}, .weakness = {1e3}})),
                1);
    CHECK_EQUAL(block_of(diffusion_matrix((diffusion){.size = {12, 14, 10}, .shift = 100})), 1);
}

TEST(multigrid_gains_from_coordinates)
{
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        describe_case("%d dimensions", dimensions);
        int width = dimensions == 2 ? 8 : 4;
        system_matrix A = beam_matrix(dimensions, width, 64);
        int nodes = A.rows / dimensions;
        scalar *xyz = test_memory(A.rows, sizeof *xyz);
        for (int k = 0; k < A.rows; k++)
            xyz[k] = (real)(100 + beam_coordinate(k % nodes, k / nodes, dimensions, width));
        options opts = with_multigrid(Magma_CG);
        int without = iterations_with(A, opts);
        opts.precond_par.coordinates = dense_at(locations[dimensions % 2], nodes, dimensions, xyz);
        CHECK_AT_MOST(iterations_with(A, opts), PM_DOUBLE ? 0.7 * without : without);
        opts.precond_par.coordinates.num_rows--;
        CHECK_EQUAL(solve(&A, right_side(&A), NULL, opts).status, MAGMA_ERR_ILLEGAL_VALUE);
        CHECK_MESSAGE("coordinates");
    }
}

/* With each unknown scaled by a factor of its own, constants are no use. */
TEST(multigrid_takes_near_null_vectors)
{
    system_matrix A = square(60);
    scalar *factors = random_scalars(2 * (size_t)A.rows);
    for (int i = 0; i < A.rows; i++)
        factors[A.rows + i] = factors[i] *= (real)((1 + random_below(8)) / distance(factors[i], 0));
    for (int i = 0; i < A.rows; i++)
        for (int k = A.row_start[i]; k < A.row_start[i + 1]; k++)
            A.value[k] /= conjugate(factors[i]) * factors[A.column[k]];
    options opts = with_multigrid(Magma_CG);
    CHECK(iterations_with(A, opts) > FEW);
    /* The second vector repeats the first. */
    for (int count = 1; count <= 2; count++) {
        opts.precond_par.near_null = dense_at(locations[count - 1], A.rows, count, factors);
        CHECK_AT_MOST(iterations_with(A, opts), FEW);
    }
    opts.precond_par.near_null = dense_at(Magma_CPU, A.rows - 1, 1, factors);
    CHECK_EQUAL(solve(&A, factors, NULL, opts).status, MAGMA_ERR_ILLEGAL_VALUE);
    factors[5] = NAN;
    opts.precond_par.near_null = dense_at(Magma_CPU, A.rows, 1, factors);
    CHECK_EQUAL(solve(&A, right_side(&A), NULL, opts).status, MAGMA_ERR_NAN);
    CHECK_MESSAGE("near_null");
}
