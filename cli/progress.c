#include "cli/progress.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const double first_delay = 1, later_delay = 0.25;

magma_int_t start_progress(progress *line, magma_int_t matrix_entries)
{
    double now = magma_wtime();
    *line = (progress){now, now + first_delay, false};
    if (!isatty(STDERR_FILENO))
        return 0;
    /* A call makes the GPU wait for the host, so milliseconds of work lie between two. */
    double entries_between_calls = strcmp(pumice_backend(), "cpu") ? 1e10 : 2e8;
    return (magma_int_t)fmax(4, fmin(2000, entries_between_calls / (matrix_entries + 1.0)));
}

int show_progress(void *context, magma_int_t iterations, double relative_residual)
{
    progress *line = context;
    double now = magma_wtime();
    if (now >= line->next_print) {
        fprintf(stderr, "\riteration %d, relative residual %.2e, %.0f s\033[K", iterations,
                relative_residual, now - line->start);
        line->next_print = now + later_delay;
        line->shown = true;
    }
    return 0;
}

void erase_progress(const progress *line)
{
    if (line->shown)
        fputs("\r\033[K", stderr);
}
