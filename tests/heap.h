#ifndef PUMICE_TESTS_HEAP_H
#define PUMICE_TESTS_HEAP_H

#include <malloc.h>

/* In use, by malloc's own count. */
static inline double heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

#endif
