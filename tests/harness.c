#include "tests/harness.h"

#ifdef MAGMA_HAVE_CUDA
#include <cuda_runtime_api.h>
#endif
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    void (*body)(void);
} test;

typedef struct held_memory {
    void *memory;
    bool on_device;
    struct held_memory *next;
} held_memory;

enum { PASSED, FAILED, SKIPPED };
enum { MOST_TESTS = 4096 };

magma_queue_t queue;

static test tests[MOST_TESTS];
static int test_count;
static jmp_buf end_of_test;
static char verdict[8192];
static char running_case[512];
static held_memory *held;
static unsigned short seed[3];

void register_test(const char *name, void (*body)(void))
{
    if (test_count == MOST_TESTS)
        abort();
    tests[test_count++] = (test){name, body};
}

void fail_test(const char *file, int line, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(verdict, sizeof verdict, "%s:%d: %s [case: %s] [last error: %s]", file, line, cause,
             running_case, pumice_last_error());
    longjmp(end_of_test, FAILED);
}

void skip_test(const char *reason)
{
    snprintf(verdict, sizeof verdict, "%s", reason);
    longjmp(end_of_test, SKIPPED);
}

void check_equal(const char *file, int line, const char *what, long long actual, long long expected)
{
    if (actual != expected)
        fail_test(file, line, "%s is %lld, not %lld", what, actual, expected);
}

void check_at_most(const char *file, int line, const char *what, double actual, double limit)
{
    if (!(actual <= limit))
        fail_test(file, line, "%s is %.6g, above %.6g", what, actual, limit);
}

void check_message(const char *file, int line, const char *text)
{
    if (!strstr(pumice_last_error(), text))
        fail_test(file, line, "the error does not say '%s'", text);
}

void describe_case(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(running_case, sizeof running_case, format, arguments);
    va_end(arguments);
}

static void *hold(void *memory, bool on_device)
{
    held_memory *entry = malloc(sizeof *entry);
    if (!entry || !memory)
        abort();
    *entry = (held_memory){memory, on_device, held};
    held = entry;
    return memory;
}

static void free_held_memory(void)
{
    while (held) {
        held_memory *entry = held;
        held = entry->next;
        if (entry->on_device)
            magma_free(entry->memory);
        else
            free(entry->memory);
        free(entry);
    }
}

void *test_memory(size_t count, size_t size)
{
    return hold(calloc(count ? count : 1, size), false);
}

/* Goes round the library's own transfers, which are under test. */
static void *copy(void *to, const void *from, size_t bytes, magma_location_t location)
{
    if (location == Magma_CPU || !on_gpu())
        return memcpy(to, from, bytes);
#ifdef MAGMA_HAVE_CUDA
    CHECK_OK(cudaDeviceSynchronize());
    CHECK_OK(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    CHECK_OK(cudaDeviceSynchronize());
#endif
    return to;
}

void *test_copy_to(magma_location_t location, const void *host, size_t count, size_t size)
{
    void *memory = NULL;
    if (location == Magma_DEV)
        CHECK_OK(magma_malloc(&memory, count * size));
    return copy(memory ? hold(memory, true) : test_memory(count, size), host, count * size,
                location);
}

void *test_copy_from(magma_location_t location, const void *memory, size_t count, size_t size)
{
    return copy(test_memory(count, size), memory, count * size, location);
}

double random_real(void)
{
    return 2 * erand48(seed) - 1;
}

int random_below(int limit)
{
    return (int)(erand48(seed) * limit);
}

bool on_gpu(void)
{
    return !strcmp(pumice_backend(), "cuda");
}

static int run_body(const test *t)
{
    switch (setjmp(end_of_test)) {
    case PASSED:
        t->body();
        return PASSED;
    case FAILED:
        return FAILED;
    default:
        return SKIPPED;
    }
}

/* Prints a line of the Test Anything Protocol; true on failure. */
static bool run(const test *t)
{
    seed[0] = seed[1] = seed[2] = 1;
    running_case[0] = '\0';
    pumice_take_status();
    magma_queue_create(0, &queue);
    int outcome = run_body(t);
    free_held_memory();
    magma_queue_destroy(queue);
    printf("%s %s %s", outcome == FAILED ? "not ok" : "ok", pumice_backend(), t->name);
    if (outcome != PASSED)
        printf(" # %s%s", outcome == SKIPPED ? "SKIP " : "", verdict);
    printf("\n");
    fflush(stdout);
    return outcome == FAILED;
}

int main(int argc, char **argv)
{
    if (magma_init()) {
        printf("ok unit tests # SKIP %s\n", pumice_last_error());
        return 0;
    }
    int failures = 0;
    for (int i = 0; i < test_count; i++) {
        bool wanted = argc == 1;
        for (int k = 1; k < argc; k++)
            wanted = wanted || strstr(tests[i].name, argv[k]);
        if (wanted)
            failures += run(&tests[i]);
    }
    magma_finalize();
    return failures > 0;
}
