/* Times one dense routine on operands of its own. */
#ifndef PUMICE_BENCH_DENSE_TIMING_H
#define PUMICE_BENCH_DENSE_TIMING_H

#include "bench/dense.h"

#include <string.h>

typedef enum { HOST_FORM, DEVICE_FORM, NET_OF_TRANSFERS, FORMS } form;
typedef enum { PAGEABLE, PINNED, DEVICE } memory;

typedef struct {
    const dense_routine *routine;
    int parts; /* the doubles in a scalar */
    form form;
    int n;
} row;

static inline bool on_gpu(void)
{
    return !strcmp(pumice_backend(), "cuda");
}

/* These start and end the library too. */
void start_timing(void);
magma_int_t end_timing(void);

/* The median, on fresh operands. With pinned matrices, it leaves out the time of their transfers.
 */
double seconds_a_call(const row *r, dense_call *call, memory matrices, memory arrays);

#endif
