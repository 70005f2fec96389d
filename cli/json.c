#include "cli/json.h"

#include <math.h>
#include <stdbool.h>

/* No file name is printed, and all else is ASCII. */
void json_text(FILE *out, const char *key, const char *text)
{
    fprintf(out, ", \"%s\": \"", key);
    for (; *text; text++) {
        bool plain = *text >= ' ' && *text <= '~' && *text != '"' && *text != '\\';
        fprintf(out, plain ? "%c" : "\\u%04x", (unsigned char)*text);
    }
    fputc('"', out);
}

static void print_number(FILE *out, int digits, double value)
{
    if (isfinite(value))
        fprintf(out, "%.*g", digits, value);
    else
        fputs("null", out);
}

void json_number(FILE *out, const char *key, int digits, double value)
{
    fprintf(out, ", \"%s\": ", key);
    print_number(out, digits, value);
}

void json_numbers(FILE *out, const char *key, const double *values, int count)
{
    fprintf(out, ", \"%s\": [", key);
    for (int k = 0; k < count; k++) {
        fputs(k ? ", " : "", out);
        print_number(out, EXACT, values[k]);
    }
    fputc(']', out);
}
