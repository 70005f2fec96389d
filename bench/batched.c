/* The auxiliary and batched routines beside their peers, floors and targets.
 *
 *   bench/batched [s|d|c|z]... [NAME]... [SIZE]... [entries=COUNT]
 *
 * A letter picks a precision, a name the rows that start with it, and a size replaces the usual
 * ones. Without any of them, all rows run in d, and those with targets in z too. */
#include "bench/batched.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ARGUMENTS = 64, SAMPLES = 3, MOST_CALLS = 200 };

static const char letters[] = "sdcz";

bool is_selected(const selection *s, const char *name)
{
    for (int k = 0; k < s->name_count; k++)
        if (!strncmp(name, s->names[k], strlen(s->names[k])))
            return true;
    return s->name_count == 0;
}

double seconds_of(timed_work *work, void *context, double floor, magma_queue_t queue)
{
    int calls = (int)fmin(ceil(1e-3 / floor), MOST_CALLS);
    double seconds = median_seconds(work, context, calls, SAMPLES, queue);
    require_success(pumice_take_status());
    return seconds;
}

static void print_figure(double value, int decimals)
{
    if (isnan(value))
        printf(" %10s", "-");
    else
        printf(" %10.*f", decimals, value);
}

void print_row(const selection *s, const char *name, int m, int n, int count, double ours,
               double peer, double floor, double target)
{
    printf("%c%-15s %8d %8d %7d", s->letter, name, m, n, count);
    const double times[] = {ours, peer, floor, target};
    for (int k = 0; k < 4; k++)
        print_figure(1e6 * times[k], times[k] < 1e-4);
    print_figure(ours / target, 2);
    printf("\n");
    fflush(stdout);
}

static void print_precision(selection s, char letter)
{
    static row_printer *const printers[][2] = {{pm_s_matrix_rows, pm_s_batch_rows},
                                               {pm_d_matrix_rows, pm_d_batch_rows},
                                               {pm_c_matrix_rows, pm_c_batch_rows},
                                               {pm_z_matrix_rows, pm_z_batch_rows}};
    s.letter = letter;
    for (int k = 0; k < 2; k++)
        printers[strchr(letters, letter) - letters][k](&s);
}

static void print_heading(const selection *s)
{
    printf(
        "Auxiliary and batched routines on %s, in microseconds. The floor is at the copy rate of "
        "%.0f GB/s,\nwhich data in cache can beat, or at the rate of a large gemm.\n",
        pumice_backend(), copy_rate(s->queue) / 1e9);
    printf("%-16s %8s %8s %7s %10s %10s %10s %10s %10s\n", "routine", "m", "n", "count", "Pumice",
           on_gpu() ? "NVIDIA" : "OpenBLAS", "floor", "target", "/target");
}

int main(int argc, char **argv)
{
    char *names[MOST_ARGUMENTS];
    int sizes[MOST_ARGUMENTS];
    char precisions[MOST_ARGUMENTS] = "";
    require_success(magma_init());
    selection s = {.names = names, .sizes = sizes, .entries = on_gpu() ? 1 << 25 : 1 << 19};
    for (int k = 1; k < argc && k < MOST_ARGUMENTS; k++) {
        if (strlen(argv[k]) == 1 && strchr(letters, argv[k][0]))
            precisions[strlen(precisions)] = argv[k][0];
        else if (isdigit((unsigned char)argv[k][0]))
            sizes[s.size_count++] = (int)fmax(strtod(argv[k], NULL), 1);
        else if (!strncmp(argv[k], "entries=", strlen("entries=")))
            s.entries = (long long)strtod(argv[k] + strlen("entries="), NULL);
        else
            names[s.name_count++] = argv[k];
    }
    magma_queue_create(0, &s.queue);
    print_heading(&s);
    for (const char *letter = *precisions ? precisions : "d"; *letter; letter++)
        print_precision(s, *letter);
    if (argc == 1) {
        s.names = (char *[]){"lange", "lanhe", "lacpy"};
        s.name_count = 3;
        print_precision(s, 'z');
    }
    magma_queue_destroy(s.queue);
    return magma_finalize();
}
