/* One line on a terminal's standard error that follows a long solve. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <pumice.h>

typedef struct {
    double start, next_print;
    bool shown;
} progress;

/* The iterations between calls of show_progress, or 0 if there is no terminal. */
magma_int_t start_progress(progress *line, magma_int_t matrix_entries);

/* Its context is the progress line. */
pumice_monitor show_progress;

void erase_progress(const progress *line);

#endif
