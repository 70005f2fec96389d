/* The few words in which C and CUDA differ, so that steps can be written once for both. */
#ifndef PM_PORTABLE_H
#define PM_PORTABLE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define STEP static __device__ __forceinline__
#define PM_UNROLL(times) _Pragma(PM_TEXT(unroll times))
#define PM_UNROLL_FULLY _Pragma("unroll")
#define PM_BUNDLE 1
#else
#define STEP static inline __attribute__((always_inline))
#define PM_UNROLL(times)
#define PM_UNROLL_FULLY _Pragma("GCC unroll 16")
/* A body with a loop of its own takes this many rows at once, which lets the CPU vectorise it. */
#define PM_BUNDLE 32
#endif
#define PM_TEXT(words) #words

/* PM(name) is the library's private symbol for the precision being compiled, if there is one. */
#define PM_PASTE(a, b, c) a##b##c
#define PM_JOIN(a, b, c) PM_PASTE(a, b, c)
#ifdef PM_LETTER
#define PM(name) PM_JOIN(pm_, PM_LETTER, _##name)
#else
#define PM(name) pm_##name
#endif

/* Wide enough for any position in any array. */
typedef int64_t pm_index;

STEP pm_index pm_min(pm_index a, pm_index b)
{
    return a < b ? a : b;
}

STEP pm_index pm_max(pm_index a, pm_index b)
{
    return a > b ? a : b;
}

STEP pm_index pm_ceil_div(pm_index a, pm_index b)
{
    return (a + b - 1) / b;
}

/* Unlike fmax, this keeps a NaN. */
STEP double pm_larger(double a, double b)
{
    return b > a || b != b ? b : a;
}

/* Keeps GCC from vectorising the loop around it, or from turning it into a call. */
STEP void pm_stay_scalar(void)
{
#ifndef __CUDACC__
    __asm__ volatile("");
#endif
}

/* Asks the CPU for memory that it will need soon; it may lie beyond an array's end. The loop around
 * it stays scalar, where GCC would use gathers. */
STEP void pm_prefetch(const void *memory, size_t bytes)
{
#ifndef __CUDACC__
    PM_UNROLL_FULLY
    for (size_t at = 0; at < bytes; at += 64)
        __builtin_prefetch((const char *)memory + at);
    pm_stay_scalar();
#endif
}

/* Reads a word that other rows of the running step may be writing; the value may be stale. */
STEP uint64_t pm_peek(const uint64_t *word)
{
#ifdef __CUDACC__
    return *word;
#else
    return __atomic_load_n(word, __ATOMIC_RELAXED);
#endif
}

/* Stores `desired` if the word holds `expected`, and returns what it held. */
STEP uint64_t pm_atomic_swap_if(uint64_t *word, uint64_t expected, uint64_t desired)
{
#ifdef __CUDACC__
    return atomicCAS((unsigned long long *)word, expected, desired);
#else
    return __sync_val_compare_and_swap(word, expected, desired);
#endif
}

#endif
