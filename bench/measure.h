/* Timing that the benchmarks share. A failure of the library ends the program with its message. */
#ifndef PUMICE_BENCH_MEASURE_H
#define PUMICE_BENCH_MEASURE_H

#include <pumice.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void timed_work(void *context);

/* Sorts the values. */
double median_of(double *values, int count);

/* Seconds for one call of `work`: the median of `samples` batches, after one that warms up. A batch
 * is `calls` calls and a wait for the queue. */
double median_seconds(timed_work *work, void *context, int calls, int samples, magma_queue_t queue);

/* Bytes a second, read and written together, in a device copy too large for any cache. It is
 * measured at the first call. */
double copy_rate(magma_queue_t queue);

/* Of the process's resident memory so far. */
double peak_bytes(void);

void require_success(magma_int_t status);

#ifdef __cplusplus
}
#endif

#endif
