#include "matrices/print.h"

#include "matrices/digits.h"
#include "sparse/search.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINES_A_TURN = 8192, LINE_ROOM = 4 * PM_NUMBER_ROOM };

void pm_print_header(pm_output *output, const pm_listing *listing)
{
    char text[256];
    int length = snprintf(text, sizeof text, "%%%%MatrixMarket matrix %s %s general\n%d %d",
                          listing->start ? "coordinate" : "array",
                          listing->precision.parts == 2 ? "complex" : "real", listing->rows,
                          listing->columns);
    length += snprintf(text + length, sizeof text - length, listing->start ? " %d\n" : "\n",
                       listing->count);
    pm_write_text(output, text, length);
}

static char *print_value(char *text, const pm_listing *listing, pm_index at)
{
    double part[2];
    pm_load_value(listing->precision, listing->value, at, part);
    for (int k = 0; k < (listing->precision.parts == 2 ? 2 : 1); k++) {
        text = pm_print_real(text, listing->precision.single, part[k]);
        *text++ = ' ';
    }
    text[-1] = '\n';
    return text;
}

static char *print_dense(char *text, const pm_listing *listing, int first, int last)
{
    int rows = listing->rows;
    for (int k = first; k < last; k++)
        text = print_value(text, listing,
                           listing->by_column ? k : k % rows * listing->columns + k / rows);
    return text;
}

static char *print_sparse(char *text, const pm_listing *listing, int first, int last)
{
    int owners = listing->by_column ? listing->columns : listing->rows;
    for (int k = first, owner = pm_row_holding(listing->start, owners, first); k < last; k++) {
        while (listing->start[owner + 1] <= k)
            owner++;
        text = pm_print_count(text, 1 + (listing->by_column ? listing->index[k] : owner));
        *text++ = ' ';
        text = pm_print_count(text, 1 + (listing->by_column ? owner : listing->index[k]));
        *text++ = ' ';
        text = print_value(text, listing, k);
    }
    return text;
}

/* Threads print stretches of lines side by side, and write them in order. */
void pm_print_entries(pm_output *output, const pm_listing *listing)
{
#pragma omp parallel if (listing->count > LINES_A_TURN)
    {
        char *text = malloc((size_t)LINES_A_TURN * LINE_ROOM);
#pragma omp for ordered schedule(static, 1)
        for (pm_index first = 0; first < listing->count; first += LINES_A_TURN) {
            int last = (int)pm_min(first + LINES_A_TURN, listing->count);
            char *end = text;
            if (text)
                end =
                    (listing->start ? print_sparse : print_dense)(text, listing, (int)first, last);
#pragma omp ordered
            if (text)
                pm_write_text(output, text, end - text);
            else
                output->error = ENOMEM;
        }
        free(text);
    }
}

magma_int_t pm_print_listing(const char *path, const pm_listing *listing)
{
    pm_output output;
    magma_int_t status = pm_open_output(&output, path);
    if (status)
        return status;
    if (!listing->is_bare)
        pm_print_header(&output, listing);
    pm_print_entries(&output, listing);
    return pm_close_output(&output);
}
