/* `pumice solve`, and what `pumice eig` shares with it. */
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
    double *eigenvalues, *residuals; /* in one allocation, which the run frees */
} solve_run;

/* What a subcommand does once its files are open and the library has started. */
typedef struct {
    bool (*compute)(solve_run *run);
    void (*print_summary)(FILE *out, const solve_run *run);
    void (*print_json)(FILE *out, const solve_run *run);
} task;

/* Returns the exit status. */
int run_task(const options *chosen, const task *work);

int run_solve(const options *chosen);

/* Reads the entries, solves and writes x. Complains and returns false for bad input or a fault. */
bool solve_system(solve_run *run);

/* The same for eigenpairs. */
bool find_eigenpairs(solve_run *run);

/* Of the run's rhs or guess. */
int length_of(const solve_run *run, const input *vector);

/* Complains and returns false unless a vector of this shape goes with the matrix. */
bool check_vector_shape(const solve_run *run, const input *vector, int rows, int columns);

void print_summary(FILE *out, const solve_run *run);
void print_json(FILE *out, const solve_run *run);

/* Their parts that any task has. */
void print_matrix(FILE *out, const solve_run *run);
void print_outcome(FILE *out, const solve_run *run);
void print_ending(FILE *out, const solve_run *run);
void open_json(FILE *out, const solve_run *run);
void close_json(FILE *out, const solve_run *run);

#endif
