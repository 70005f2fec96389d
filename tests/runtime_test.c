/* The calls that have no precision: start-up, queues, events, memory and constants. */
#include "tests/harness.h"

#ifdef MAGMA_HAVE_CUDA
#include <cuda_runtime_api.h>
#endif
#include <string.h>

TEST(init_nests_and_keeps_the_back_end)
{
    const char *backend = pumice_backend();
    CHECK_OK(magma_init());
    CHECK_OK(pumice_init(on_gpu() ? "CUDA" : "Cpu"));
    CHECK(pumice_init(on_gpu() ? "cpu" : "cuda") != MAGMA_SUCCESS);
    CHECK_EQUAL(pumice_init("abacus"), MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_MESSAGE("abacus");
    CHECK_OK(magma_finalize());
    CHECK_OK(magma_finalize());
    CHECK(!strcmp(pumice_backend(), backend));
    magma_int_t major, minor, micro;
    magma_version(&major, &minor, &micro);
    CHECK(major == 2 && minor == 9 && micro == 0);
}

TEST(there_is_always_a_device)
{
    magma_device_t devices[MagmaMaxGPUs], current = -1;
    magma_int_t count = 0;
    magma_getdevices(devices, MagmaMaxGPUs, &count);
    magma_getdevice(&current);
    CHECK(count >= 1 && devices[0] == 0 && current == 0 && magma_queue_get_device(queue) == 0);
    CHECK(on_gpu() ? magma_getdevice_arch() >= 800 : magma_getdevice_arch() == 0);
    magma_queue_t absent = queue;
    magma_queue_create(999, &absent);
    CHECK(!absent);
    CHECK_MESSAGE("no device 999");
}

TEST(memory_calls_allocate_fill_and_locate)
{
    void *device, *host;
    size_t free_bytes = 0, total_bytes = 0;
    CHECK_OK(magma_malloc_cpu(&host, 0));
    CHECK(host && (uintptr_t)host % 64 == 0);
    CHECK_OK(magma_malloc(&device, 4));
    CHECK_OK(magma_memset(device, 'a', 4));
    CHECK_OK(magma_memset_async(device, 'b', 2, queue));
    CHECK(!memcmp(test_copy_from(Magma_DEV, device, 4, 1), "bbaa", 4));
    CHECK_EQUAL(magma_is_devptr(device), on_gpu() ? 1 : -1);
    CHECK_EQUAL(magma_is_devptr(host), on_gpu() ? 0 : -1);
    CHECK_OK(magma_mem_info(&free_bytes, &total_bytes));
    CHECK(free_bytes > 0 && free_bytes <= total_bytes);
    CHECK_OK(magma_free(device) | magma_free_cpu(host) | magma_free(NULL) |
             magma_free_pinned(NULL));
}

TEST(integer_and_untyped_transfers_copy)
{
    magma_index_t *device;
    magma_int_t result[4] = {0};
    CHECK_OK(magma_index_malloc(&device, 4));
    magma_index_setvector(4, (const magma_index_t[]){1, 2, 3, 4}, 1, device, 1, queue);
    magma_copyvector(1, 2 * sizeof *device, device + 2, 1, device, 1, queue);
    magma_igetmatrix(1, 2, device, 3, result, 2, queue);
    CHECK(result[0] == 3 && result[1] == 0 && result[2] == 4 && result[3] == 0);
    magma_free(device);
}

TEST(a_bad_transfer_copies_nothing_and_says_why)
{
    int *device = test_copy_to(Magma_DEV, (int[]){1, 2, 3, 4}, 4, sizeof(int));
    int result[4] = {0};
    magma_igetvector(0, NULL, 1, NULL, 1, queue);
    CHECK_OK(pumice_take_status());
    magma_igetvector(2, device, -1, result, 1, queue);
    CHECK_MESSAGE("magma_igetvector: an increment is not positive");
    magma_igetmatrix(2, 2, device, 2, result, 1, queue);
    CHECK_MESSAGE("leading dimension");
    magma_igetvector(-2, device, 1, result, 1, queue);
    CHECK_MESSAGE("negative");
    magma_igetvector(2, NULL, 1, result, 1, queue);
    CHECK_MESSAGE("the source is NULL");
    CHECK_EQUAL(pumice_take_status(), MAGMA_ERR_ILLEGAL_VALUE);
    CHECK(!memcmp(result, (int[4]){0}, sizeof result));
}

enum { LENGTH = 1 << 16, ADDITIONS = 20 };

/* Leaves ADDITIONS in each element of the result, without waiting. */
static double *start_adding(magma_queue_t adder)
{
    double *host = test_memory(LENGTH, sizeof *host);
    double *sum = test_copy_to(Magma_DEV, host, LENGTH, sizeof *host);
    for (int i = 0; i < LENGTH; i++)
        host[i] = 1;
    double *ones = test_copy_to(Magma_DEV, host, LENGTH, sizeof *host);
    for (int k = 0; k < ADDITIONS; k++)
        magma_daxpy(LENGTH, 1, ones, 1, sum, 1, adder);
    return sum;
}

TEST(an_event_orders_two_queues)
{
    magma_queue_t other = NULL;
    magma_event_t event = NULL;
    magma_queue_create(0, &other);
    magma_event_create(&event);
    double start = magma_wtime();
    double *sum = start_adding(other);
    magma_event_record(event, other);
    magma_queue_wait_event(queue, event);
    CHECK(magma_dasum(LENGTH, sum, 1, queue) == (double)LENGTH * ADDITIONS);
    magma_event_sync(event);
    CHECK(magma_sync_wtime(other) > start);
    magma_event_destroy(event);
    magma_queue_destroy(other);
    CHECK_OK(pumice_take_status());
}

TEST(a_null_queue_works)
{
    CHECK(magma_dasum(LENGTH, start_adding(NULL), 1, NULL) == (double)LENGTH * ADDITIONS);
}

TEST(a_queue_adopts_the_callers_stream)
{
    if (!on_gpu())
        skip_test("streams need a GPU");
#ifdef MAGMA_HAVE_CUDA
    cudaStream_t stream;
    magma_queue_t adopter = NULL;
    double last = 0;
    CHECK_OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    magma_queue_create_from_cuda(0, stream, NULL, NULL, &adopter);
    CHECK(adopter && magma_queue_get_cuda_stream(adopter) == stream);
    double *sum = start_adding(adopter);
    CHECK_OK(cudaMemcpyAsync(&last, sum + LENGTH - 1, sizeof last, cudaMemcpyDefault, stream));
    magma_queue_destroy(adopter);
    CHECK_OK(cudaStreamSynchronize(stream));
    CHECK_OK(cudaStreamDestroy(stream));
    CHECK(last == ADDITIONS);
#endif
}

TEST(constants_convert_to_lapack_words_and_back)
{
    CHECK(!strcmp(lapack_trans_const(MagmaConjTrans), "Conjugate transpose"));
    CHECK(!strcmp(lapack_const_str(MagmaFull), "General"));
    CHECK(lapacke_const(MagmaVec) == 'V' && lapacke_bool_const(MagmaFalse) == 'N');
    for (int k = 0; k < 3; k++) {
        CHECK_EQUAL(magma_trans_const(lapacke_trans_const(MagmaNoTrans + k)), MagmaNoTrans + k);
        CHECK_EQUAL(magma_uplo_const(lapacke_uplo_const(MagmaUpper + k)), MagmaUpper + k);
        CHECK_EQUAL(magma_side_const(lapacke_side_const(MagmaLeft + k)), MagmaLeft + k);
        CHECK_EQUAL(magma_range_const(lapacke_range_const(MagmaRangeAll + k)), MagmaRangeAll + k);
        CHECK_EQUAL(magma_norm_const("1oO"[k]), MagmaOneNorm);
    }
    CHECK(magma_diag_const('u') == MagmaUnit && magma_vec_const('s') == MagmaSomeVec);
    CHECK_OK(pumice_take_status());
    CHECK(!*lapack_side_const((magma_side_t)MagmaUpper));
    CHECK_EQUAL(magma_trans_const('x'), 0);
    CHECK_MESSAGE("'x' stands for no trans constant");
}

TEST(every_code_has_a_text)
{
    CHECK(!strcmp(magma_strerror(MAGMA_SUCCESS), "success"));
    CHECK(strstr(magma_strerror(MAGMA_ERR_DEVICE_ALLOC), "device memory"));
    CHECK(*magma_strerror(INT32_MIN) && *magma_strerror(-3) && *magma_strerror(INT32_MAX));
}
