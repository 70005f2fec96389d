/* `pumice solve`. */
#ifndef CLI_SOLVE_H
#define CLI_SOLVE_H

#include "cli/command.h"
#include "cli/options.h"

#include <pumice.h>

/* An input whose header has been read; all zeros if it was not given. */
typedef struct {
    const char *path;
    pumice_file *file;
    pumice_header header;
} input;

typedef struct {
    options chosen; /* the run fills in what was not given */
    input matrix, rhs, guess;
    magma_int_t entries;
    pumice_report report;
    char message[512];      /* the library's word on why it did not converge */
    bool no_preconditioner; /* it does not exist for this matrix */
    double relative_error;  /* from the solution of all ones, if there is no rhs */
    double read_seconds, transfer_seconds, write_seconds;
} solve_run;

int run_solve(const options *chosen);

/* Reads the entries, solves and writes x. Complains and returns false for bad input or a fault. */
bool solve_system(solve_run *run);

/* Of the run's rhs or guess. */
int length_of(const solve_run *run, const input *vector);

/* Complains and returns false unless a vector of this shape goes with the matrix. */
bool check_vector_shape(const solve_run *run, const input *vector, int rows, int columns);

void print_summary(FILE *out, const solve_run *run);
void print_json(FILE *out, const solve_run *run);

#endif
