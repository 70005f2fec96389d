/* The typed allocators, transfers, scalar functions and listings. */
#include "tests/samples.h"
#include "tests/scratch.h"

#include <stdio.h>

TEST(typed_allocators_count_elements_and_catch_overflow)
{
    public_scalar *device, *host, *pinned;
    CHECK_OK(MAGMA(malloc)(&device, 9));
    CHECK_OK(MAGMA(malloc_cpu)(&host, 9));
    CHECK_OK(MAGMA(malloc_pinned)(&pinned, 9));
    memcpy(host, random_scalars(9), 9 * sizeof *host);
    MAGMA(setvector_async)(9, host, 1, device, 1, queue);
    MAGMA(getvector_async)(9, device, 1, pinned, 1, queue);
    magma_queue_sync(queue);
    CHECK(holds(Magma_CPU, pinned, host, 9, sizeof *host));
    CHECK_OK(magma_free(device) | magma_free_cpu(host) | magma_free_pinned(pinned));

    size_t wraps_to_one = SIZE_MAX / sizeof *host + 2;
    CHECK_EQUAL(MAGMA(malloc)(&device, wraps_to_one), MAGMA_ERR_DEVICE_ALLOC);
    CHECK_EQUAL(MAGMA(malloc_cpu)(&host, wraps_to_one), MAGMA_ERR_HOST_ALLOC);
    CHECK_EQUAL(MAGMA(malloc_pinned)(&pinned, wraps_to_one), MAGMA_ERR_HOST_ALLOC);
    CHECK(!device && !host && !pinned);
}

static public_scalar *device_zeros(int count)
{
    return test_copy_to(Magma_DEV, test_memory(count, sizeof(scalar)), count, sizeof(scalar));
}

TEST(vector_transfers_follow_increments)
{
    enum { N = 11, ROOM = 5 * N };
    public_scalar *source = (public_scalar *)random_scalars(ROOM);
    public_scalar *first = device_zeros(ROOM), *second = device_zeros(ROOM);
    scalar *result = test_memory(ROOM, sizeof(scalar));
    MAGMA(setvector)(N, source, 2, first, 3, queue);
    MAGMA(copyvector)(N, first, 3, second, 4, queue);
    MAGMA(copyvector_async)(N, second, 4, first, 1, queue);
    MAGMA(getvector)(N, first, 1, (public_scalar *)result, 5, queue);
    for (int p = 0; p < ROOM; p++)
        CHECK(result[p] == (p % 5 ? 0 : from_public(source[p / 5 * 2L])));
}

TEST(matrix_transfers_follow_leading_dimensions)
{
    enum { M = 3, N = 4, ROOM = 6 * N };
    public_scalar *source = (public_scalar *)random_scalars(ROOM);
    for (int async = 0; async < 2; async++) {
        public_scalar *first = device_zeros(ROOM), *second = device_zeros(ROOM);
        scalar *result = test_memory(ROOM, sizeof(scalar));
        (async ? MAGMA(setmatrix_async) : MAGMA(setmatrix))(M, N, source, 4, first, 5, queue);
        (async ? MAGMA(copymatrix_async) : MAGMA(copymatrix))(M, N, first, 5, second, M, queue);
        (async ? MAGMA(getmatrix_async) : MAGMA(getmatrix))(M, N, second, M,
                                                            (public_scalar *)result, 6, queue);
        if (async)
            magma_queue_sync(queue);
        for (int p = 0; p < ROOM; p++)
            CHECK(result[p] == (p % 6 >= M ? 0 : from_public(source[p / 6 * 4 + p % 6])));
    }
}

TEST(scalar_functions_see_both_parts)
{
    public_scalar nan = to_public(PM_COMPLEX ? make_scalar(1, NAN) : NAN);
    public_scalar inf = to_public(PM_COMPLEX ? make_scalar(1, -INFINITY) : INFINITY);
    CHECK(MAGMA(_isnan)(nan) && !MAGMA(_isnan)(inf) && MAGMA(_isinf)(inf) && !MAGMA(_isinf)(nan));
    CHECK(MAGMA(_isnan_inf)(nan) && MAGMA(_isnan_inf)(inf) && !MAGMA(_isnan_inf)(to_public(1)));
    scalar root = make_scalar(3, -2);
    CHECK_AT_MOST(distance(from_public(MAGMA(sqrt)(to_public(root * root))), root),
                  8 * REAL_EPSILON);
    CHECK(from_public(MAGMA(make_lwork)(1000)) == 1000);
    scalar size = from_public(MAGMA(make_lwork)((1 << 24) + 1));
    CHECK_EQUAL((long long)real_part(size), (1 << 24) + (PM_DOUBLE ? 1 : 2));
}

/* What `print` writes to standard output, without the spaces. */
static const char *printed_by(void (*print)(const matrix *), const matrix *A)
{
    begin_capture();
    print(A);
    char *text = end_capture(), *kept = text;
    for (const char *c = text; *c; c++)
        if (*c != ' ')
            *kept++ = *c;
    *kept = '\0';
    return text;
}

static void print_each_way(const matrix *A)
{
    MAGMA(print_gpu)(1, 2, A->dval, 2, queue);
    MAGMA(print_matrix)(*A, queue);
    MAGMA(print_vector)(*A, 3, 5, queue);
}

TEST(listings_show_the_values)
{
    matrix A = block_at(Magma_DEV, 2, 2, (scalar[]){make_scalar(1.5F, -2), 0, 0, 1e-9F});
    const char *expected =
        PM_COMPLEX
            ? "[\n1.5-2i0+0i\n];\n%2x2matrixwith2entries:row,column,value\n001.5-2i\n111e-09+0i\n"
              "%1of4elements:position,value\n31e-09+0i\n"
            : "[\n1.50\n];\n%2x2matrixwith2entries:row,column,value\n001.5\n111e-09\n"
              "%1of4elements:position,value\n31e-09\n";
    CHECK(!strcmp(printed_by(print_each_way, &A), expected));
    CHECK_EQUAL(MAGMA(print_vector)(A, 5, 1, queue), MAGMA_ERR_ILLEGAL_VALUE);
}
