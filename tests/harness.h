/* A small test runner. TEST(name) { ... } registers a test; in a file compiled for each precision
 * it is named with that letter in front. tests/unit runs them on the back end that PUMICE_BACKEND
 * names, or only those whose names contain one of its arguments. */
#ifndef PUMICE_TESTS_HARNESS_H
#define PUMICE_TESTS_HARNESS_H

#include "runtime/portable.h"

#include <pumice.h>

/* A queue on device 0, new for each test. */
extern magma_queue_t queue;

void register_test(const char *name, void (*body)(void));

#ifdef PM_LETTER
#define TEST_TEXT(letter) PM_TEXT(letter)
#define TEST_PREFIX TEST_TEXT(PM_LETTER) " "
#else
#define TEST_PREFIX ""
#endif

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(TEST_PREFIX #name, name);                                                    \
    }                                                                                              \
    static void name(void)

/* Each of these ends the test unless it holds. */
#define CHECK(condition) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, "%s", #condition))
#define CHECK_EQUAL(actual, expected) check_equal(__FILE__, __LINE__, #actual, actual, expected)
#define CHECK_OK(call) CHECK_EQUAL(call, MAGMA_SUCCESS)
/* Fails on NaN. */
#define CHECK_AT_MOST(actual, limit) check_at_most(__FILE__, __LINE__, #actual, actual, limit)
/* pumice_last_error() must contain the text. */
#define CHECK_MESSAGE(text) check_message(__FILE__, __LINE__, text)

_Noreturn void fail_test(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void skip_test(const char *reason);
void check_equal(const char *file, int line, const char *what, long long actual,
                 long long expected);
void check_at_most(const char *file, int line, const char *what, double actual, double limit);
void check_message(const char *file, int line, const char *text);

/* Says which case of a loop is running, for the report of a failure. */
void describe_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed host memory that lasts until the test ends. */
void *test_memory(size_t count, size_t size);

/* A copy at `location` that lasts until the test ends, and the way back to the host. */
void *test_copy_to(magma_location_t location, const void *host, size_t count, size_t size);
void *test_copy_from(magma_location_t location, const void *memory, size_t count, size_t size);

/* Seeded anew for each test: uniform in [-1, 1), and in 0 to limit - 1. */
double random_real(void);
int random_below(int limit);

bool on_gpu(void);

#endif
