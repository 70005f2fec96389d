/* The `pumice` command: picks the subcommand. */
#include "cli/eig.h"
#include "cli/solve.h"

#include <config.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *name, *usage, *about;
    int (*run)(const options *chosen);
} subcommand;

static const subcommand subcommands[] = {
    {"solve", "A.mtx [b.mtx] [options]",
     "Solves Ax = b from Matrix Market files, plain or gzipped; - is standard input or output.\n"
     "b may also be a plain column of numbers. Without b it uses b = A*1.\n"
     "Exit status: 0 solved, 1 not converged, 2 bad input or usage.",
     run_solve},
    {"eig", "A.mtx [-k K] [options]",
     "Finds the K smallest eigenvalues of a symmetric or Hermitian matrix; -o writes the vectors.\n"
     "It stops when each ||Ax - lambda x|| <= R |lambda|, or is as small as rounding allows.\n"
     "The exit statuses are those of solve.",
     run_eig},
};

static void print_help(FILE *out)
{
    for (int k = 0; k < COUNT(subcommands); k++)
        fprintf(out, "Usage: pumice %s %s\n\n%s\n\n", subcommands[k].name, subcommands[k].usage,
                subcommands[k].about);
    print_options(out);
}

static const subcommand *find_subcommand(const char *name)
{
    for (int k = 0; k < COUNT(subcommands); k++)
        if (!strcasecmp(name, subcommands[k].name))
            return &subcommands[k];
    return NULL;
}

static int run(int argc, char **argv)
{
    options chosen;
    if (!parse_options(argc, argv, &chosen))
        return EXIT_BAD_INPUT;
    if (chosen.help || (chosen.subcommand && !strcasecmp(chosen.subcommand, "help"))) {
        print_help(stdout);
        return EXIT_SOLVED;
    }
    if (chosen.version) {
        puts("pumice " PACKAGE_VERSION);
        return EXIT_SOLVED;
    }
    if (!chosen.subcommand) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    const subcommand *found = find_subcommand(chosen.subcommand);
    if (found)
        return found->run(&chosen);
    complain("unknown command '%s'; see pumice --help", chosen.subcommand);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    /* A write past the file size limit then fails like any other, and is cleaned up. */
    signal(SIGXFSZ, SIG_IGN);
    int status = run(argc, argv);
    if (!fflush(stdout) && !ferror(stdout))
        return status;
    complain("cannot write to standard output: %s", strerror(errno));
    return EXIT_BAD_INPUT;
}
