/* What the parts of the benchmark of auxiliary and batched routines share. */
#ifndef PUMICE_BENCH_BATCHED_H
#define PUMICE_BENCH_BATCHED_H

#include "bench/measure.h"

#include <string.h>

typedef struct {
    char letter;
    char **names; /* a row is measured if its name starts with one of these, or if there are none */
    int name_count;
    int *sizes; /* replace the usual ones if there are any */
    int size_count;
    long long entries; /* in one operand of a batch */
    magma_queue_t queue;
} selection;

static inline bool on_gpu(void)
{
    return !strcmp(pumice_backend(), "cuda");
}

bool is_selected(const selection *s, const char *name);

/* Times are in seconds, and NaN where there is none. */
void print_row(const selection *s, const char *name, int m, int n, int count, double ours,
               double peer, double floor, double target);

/* Seconds for one call of `work`, whose floor is given. */
double seconds_of(timed_work *work, void *context, double floor, magma_queue_t queue);

typedef void row_printer(const selection *s);
row_printer pm_s_batch_rows, pm_d_batch_rows, pm_c_batch_rows, pm_z_batch_rows;
row_printer pm_s_matrix_rows, pm_d_matrix_rows, pm_c_matrix_rows, pm_z_matrix_rows;

#endif
