/* Checks all that can be checked before the long work starts, and reports when it is done. */
#include "cli/solve.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Below this, the vectors of a system are too small to matter. */
enum { MOST_EMPTY_ROWS = 1 << 20 };

static bool same_file(const char *path, const char *other)
{
    struct stat a, b;
    return path && other && !stat(path, &a) && !stat(other, &b) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool open_input(input *in, const char *path)
{
    in->path = path && !strcmp(path, "-") ? "/dev/stdin" : path;
    return !path || succeeded(pumice_file_open(in->path, &in->file, &in->header));
}

static bool check_matrix_shape(const input *matrix)
{
    const pumice_header *h = &matrix->header;
    if (h->layout == PUMICE_PLAIN_COLUMN)
        return complain("%s:1: missing banner: a matrix starts with '%%%%MatrixMarket matrix'",
                        matrix->path);
    if (h->rows == 0 || h->columns == 0)
        return complain("%s: the matrix has no %s", matrix->path, h->rows ? "columns" : "rows");
    bool is_wide = h->columns > h->rows;
    int longer = is_wide ? h->columns : h->rows;
    if (longer - 2LL * h->entries > MOST_EMPTY_ROWS)
        return complain("%s: too few entries: %d cannot fill the %d %s of the size line",
                        matrix->path, h->entries, longer, is_wide ? "columns" : "rows");
    return true;
}

int length_of(const solve_run *run, const input *vector)
{
    return vector == &run->rhs ? run->matrix.header.rows : run->matrix.header.columns;
}

bool check_vector_shape(const solve_run *run, const input *vector, int rows, int columns)
{
    int n = length_of(run, vector);
    if ((rows == n && columns == 1) || (rows == 1 && columns == n))
        return true;
    return complain("%s: size mismatch: the %s is %d x %d, but the matrix needs %d x 1",
                    vector->path, vector == &run->rhs ? "right-hand side" : "initial guess", rows,
                    columns, n);
}

static bool open_vector(solve_run *run, input *vector, const char *path)
{
    const pumice_header *h = &vector->header;
    return open_input(vector, path) && (!path || h->layout == PUMICE_PLAIN_COLUMN ||
                                        check_vector_shape(run, vector, h->rows, h->columns));
}

static bool check_output(const solve_run *run)
{
    const char *path = run->chosen.output;
    struct stat file;
    bool exists = !stat(path, &file);
    if (run->chosen.json && same_file(path, "/dev/stdout") && !same_file(path, "/dev/null"))
        return complain("--json and -o cannot both use standard output");
    if (exists && S_ISREG(file.st_mode) &&
        (same_file(path, run->matrix.path) || same_file(path, run->rhs.path)))
        return complain("%s: the solution would replace this input", path);
    if (exists && S_ISDIR(file.st_mode))
        return complain("%s: cannot write: %s", path, strerror(EISDIR));
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    return !access(exists ? path : dirname(folder), W_OK) ||
           complain("%s: cannot write: %s", path, strerror(errno));
}

static bool prepare(solve_run *run)
{
    options *chosen = &run->chosen;
    if (!chosen->files[0])
        return complain("%s needs a matrix file; see pumice --help", chosen->subcommand);
    if (chosen->output && !strcmp(chosen->output, "-"))
        chosen->output = "/dev/stdout";
    double start = magma_wtime();
    if (!open_input(&run->matrix, chosen->files[0]) || !check_matrix_shape(&run->matrix) ||
        !open_vector(run, &run->rhs, chosen->files[1]) ||
        !open_vector(run, &run->guess, chosen->guess))
        return false;
    run->read_seconds = magma_wtime() - start;
    bool is_complex = run->matrix.header.field == PUMICE_COMPLEX ||
                      run->rhs.header.field == PUMICE_COMPLEX ||
                      run->guess.header.field == PUMICE_COMPLEX;
    if (chosen->precision == NOT_GIVEN)
        chosen->precision = is_complex ? 'z' : 'd';
    return !chosen->output || check_output(run);
}

static int compute_and_report(solve_run *run, const task *work)
{
    if (!work->compute(run))
        return EXIT_BAD_INPUT;
    const char *output = run->chosen.output;
    bool converged = run->report.reason == PUMICE_CONVERGED;
    if (run->chosen.json)
        work->print_json(stdout, run);
    else
        work->print_summary(same_file(output, "/dev/stdout") ? stderr : stdout, run);
    if (output && !converged) {
        fflush(stdout);
        complain("%s was not written, since the solve did not converge", output);
    }
    return converged ? EXIT_SOLVED : EXIT_NOT_CONVERGED;
}

int run_task(const options *chosen, const task *work)
{
    solve_run run = {.chosen = *chosen};
    int status = EXIT_BAD_INPUT;
    if (prepare(&run) && succeeded(pumice_init(name_of(backends, chosen->backend)))) {
        status = compute_and_report(&run, work);
        magma_finalize();
    }
    pumice_file_close(run.matrix.file);
    pumice_file_close(run.rhs.file);
    pumice_file_close(run.guess.file);
    free(run.eigenvalues);
    return status;
}

int run_solve(const options *chosen)
{
    if (!chosen->pairs)
        return run_task(chosen, &(task){solve_system, print_summary, print_json});
    complain("-k is an option of pumice eig");
    return EXIT_BAD_INPUT;
}
