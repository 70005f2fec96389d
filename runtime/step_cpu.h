/* How a step becomes a loop on the CPU. Part of runtime/step.h. */
#ifndef PM_STEP_CPU_H
#define PM_STEP_CPU_H

#include <config.h>
#include <string.h>

/* Compiles a function for AVX-512, AVX2 and any x86-64; the loader picks one. */
#ifdef PM_CLONE_TARGETS
#define PM_CLONED __attribute__((target_clones(PM_CLONE_TARGETS)))
#else
#define PM_CLONED
#endif

/* Names the kernel that a .cu file defines with PM_EXPORT_KERNEL. */
#ifdef HAVE_CUDA
#define PM_IMPORT_KERNEL(name) extern pm_kernel PM(name##_kernel)
#define PM_KERNEL(name) (&PM(name##_kernel))
#else
#define PM_IMPORT_KERNEL(name) struct pm_no_kernel
#define PM_KERNEL(name) NULL
#endif

enum { PM_LANES = 16 };

typedef void pm_row_body(const void *state, pm_index i, double *sum);

STEP void pm_combine(double *into, const double *from, int sums, int maxima)
{
    for (int k = 0; k < sums + maxima; k++)
        into[k] = k < sums ? into[k] + from[k] : pm_larger(into[k], from[k]);
}

/* Each lane has results of its own, so the compiler may vectorise without reordering a sum. */
STEP pm_index pm_run_lanes(pm_row_body *row, const void *state, pm_index first, pm_index last,
                           int sums, int maxima, double *results)
{
    double lanes[PM_MOST_RESULTS][PM_LANES];
    int count = sums + maxima;
    memset(lanes, 0, (size_t)count * sizeof lanes[0]);
    for (; first + PM_LANES <= last; first += PM_LANES) {
#pragma GCC ivdep
#pragma GCC unroll 1
        for (int lane = 0; lane < PM_LANES; lane++) {
            double sum[PM_MOST_RESULTS];
#pragma GCC unroll 16
            for (int k = 0; k < count; k++)
                sum[k] = lanes[k][lane];
            row(state, first + lane, sum);
#pragma GCC unroll 16
            for (int k = 0; k < count; k++)
                lanes[k][lane] = sum[k];
        }
    }
    for (int k = 0; k < count; k++)
        for (int lane = 0; lane < PM_LANES; lane++)
            pm_combine(results + k, &lanes[k][lane], k < sums, k >= sums);
    return first;
}

STEP bool pm_run_rows(pm_row_body *row, const void *state, int traits, pm_index first,
                      pm_index last, int sums, int maxima, double *results)
{
    double sum[PM_MOST_RESULTS] = {0};
    if (traits & PM_SIMD)
        first = pm_run_lanes(row, state, first, last, sums, maxima, sum);
#pragma GCC unroll 1
    for (; first < last; first++) {
        row(state, first, sum);
        /* Keeps the vectoriser off: with it, GCC 12 reads past the end of a strided operand. */
        if (sums + maxima > 0)
            __asm__ volatile("");
    }
    memcpy(results, sum, (size_t)(sums + maxima) * sizeof *sum);
    return true;
}

STEP void *pm_copy_state(void *copy, const void *state, size_t size, int traits, int column)
{
    memcpy(copy, state, size);
    if (traits & PM_BY_COLUMN)
        memcpy(copy, &column, sizeof column);
    return copy;
}

/* Only forwards to the functions above, which inline the step's parts. */
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PM_DEFINE_STEP(name, State, traits, begin, call_row, end, sums, maxima)                    \
    STEP void name##_body(const void *s, pm_index i, __attribute__((unused)) double *sum)          \
    {                                                                                              \
        call_row;                                                                                  \
    }                                                                                              \
    static PM_CLONED bool name##_span(const void *state, int column, pm_index first,               \
                                      pm_index last, double *results)                              \
    {                                                                                              \
        State s;                                                                                   \
        return begin(pm_copy_state(&s, state, sizeof s, traits, column)) &&                        \
               pm_run_rows(name##_body, &s, traits, first, last, sums, maxima, results);           \
    }                                                                                              \
    static void name##_finish(const void *state, int column, const double *total)                  \
    {                                                                                              \
        State s;                                                                                   \
        if (begin(pm_copy_state(&s, state, sizeof s, traits, column)))                             \
            end(&s, total);                                                                        \
    }                                                                                              \
    PM_IMPORT_KERNEL(name);                                                                        \
    static const pm_step name = {sizeof(State), sums, maxima, (traits) & PM_SIMD ? 1 : 16,         \
                                 name##_span, name##_finish, PM_KERNEL(name)}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#endif
