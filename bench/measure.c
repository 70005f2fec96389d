#include "bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 101, COPIED_DOUBLES = 1 << 26, COPY_SAMPLES = 5 };

void require_success(magma_int_t status)
{
    if (!status)
        return;
    fprintf(stderr, "benchmark failed: %s (%s)\n", pumice_last_error(), magma_strerror(status));
    exit(EXIT_FAILURE);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[count / 2];
}

static double batch_seconds(timed_work *work, void *context, int calls, magma_queue_t queue)
{
    double start = magma_sync_wtime(queue);
    for (int call = 0; call < calls; call++)
        work(context);
    return (magma_sync_wtime(queue) - start) / calls;
}

double median_seconds(timed_work *work, void *context, int calls, int samples, magma_queue_t queue)
{
    double seconds[MOST_SAMPLES];
    samples = samples < 1 ? 1 : samples > MOST_SAMPLES ? MOST_SAMPLES : samples;
    batch_seconds(work, context, calls, queue);
    for (int k = 0; k < samples; k++)
        seconds[k] = batch_seconds(work, context, calls, queue);
    return median_of(seconds, samples);
}

typedef struct {
    double *from, *to;
    magma_queue_t queue;
} copy_operands;

static void copy(void *context)
{
    const copy_operands *c = context;
    magma_dcopyvector_async(COPIED_DOUBLES, c->from, 1, c->to, 1, c->queue);
}

double copy_rate(magma_queue_t queue)
{
    static double rate;
    if (rate > 0)
        return rate;
    copy_operands c = {.queue = queue};
    size_t bytes = COPIED_DOUBLES * sizeof(double);
    require_success(magma_dmalloc(&c.from, COPIED_DOUBLES));
    require_success(magma_dmalloc(&c.to, COPIED_DOUBLES));
    require_success(magma_memset(c.from, 1, bytes));
    rate = 2 * (double)bytes / median_seconds(copy, &c, 2, COPY_SAMPLES, queue);
    magma_free(c.from);
    magma_free(c.to);
    return rate;
}

/* getrusage's figure starts from that of the parent process. */
double peak_bytes(void)
{
    char line[256];
    double kibibytes = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (!strncmp(line, "VmHWM:", strlen("VmHWM:")))
            kibibytes = strtod(line + strlen("VmHWM:"), NULL);
    if (status)
        fclose(status);
    return 1024 * kibibytes;
}
