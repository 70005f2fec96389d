#include "cli/options.h"

#include "cli/command.h"

#include <limits.h>
#include <pumice.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Later names for a value are MAGMA's spellings. */
const choice solvers[] = {{"auto", PUMICE_AUTO},
                          {"cg", Magma_CG},
                          {"minres", PUMICE_MINRES},
                          {"cocg", PUMICE_COCG},
                          {"bicgstab", Magma_BICGSTAB},
                          {"gmres", Magma_GMRES},
                          {"bicg", Magma_BICG},
                          {"cgs", Magma_CGS},
                          {"qmr", Magma_QMR},
                          {"tfqmr", Magma_TFQMR},
                          {"idr", Magma_IDR},
                          {"lsqr", Magma_LSQR},
                          {"jacobi", Magma_JACOBI},
                          {"ba", Magma_BAITER},
                          {"bao", Magma_BAITERO},
                          {"iterref", Magma_ITERREF},
                          {"bombardment", Magma_BOMBARD},
                          {"direct", PUMICE_DIRECT},
                          {"pcg", Magma_CG},
                          {"pbicgstab", Magma_BICGSTAB},
                          {"pgmres", Magma_GMRES},
                          {"fgmres", Magma_GMRES},
                          {"pbicg", Magma_BICG},
                          {"pcgs", Magma_CGS},
                          {"pqmr", Magma_QMR},
                          {"ptfqmr", Magma_TFQMR},
                          {"pidr", Magma_IDR},
                          {0}};
const choice preconditioners[] = {{"auto", PUMICE_AUTO},
                                  {"none", Magma_NONE},
                                  {"jacobi", Magma_JACOBI},
                                  {"bjacobi", PUMICE_BJACOBI},
                                  {"chebyshev", PUMICE_CHEBYSHEV},
                                  {"ilu", Magma_ILU},
                                  {"ic", Magma_ICC},
                                  {"ilut", Magma_ILUT},
                                  {"parilu", Magma_PARILU},
                                  {"paric", Magma_PARIC},
                                  {"parilut", Magma_PARILUT},
                                  {"parict", Magma_PARICT},
                                  {"amg", PUMICE_AMG},
                                  {"direct", PUMICE_DIRECT},
                                  {"icc", Magma_ICC},
                                  {0}};
static const choice trisolvers[] = {
    {"exact", Magma_CUSOLVE}, {"jacobi", Magma_JACOBI}, {"isai", Magma_ISAI}, {0}};
const choice precisions[] = {{"s", 's'}, {"d", 'd'}, {"c", 'c'}, {"z", 'z'}, {0}};
const choice backends[] = {{"cpu", 0}, {"cuda", 1}, {0}};

typedef enum { FLAG, PATH, NAME, TOLERANCE, WHOLE } option_kind;

typedef struct {
    const char *name, *letter, *argument;
    option_kind kind;
    int least; /* of a WHOLE */
    size_t offset;
    const choice *choices;
    const char *help;
} option;

#define AT(field) offsetof(options, field)

static const option table[] = {
    {"--output", "-o", "FILE", PATH, 0, AT(output), NULL,
     "write x there, if it converges; a name that ends in .gz is compressed"},
    {"--pairs", "-k", "K", WHOLE, 1, AT(pairs), NULL, "how many eigenpairs eig finds (default: 6)"},
    {"--x0", NULL, "FILE", PATH, 0, AT(guess), NULL, "the initial guess (default: 0)"},
    {"--solver", NULL, "NAME", NAME, 0, AT(solver), solvers, "the method (default: auto)"},
    {"--precond", NULL, "NAME", NAME, 0, AT(preconditioner), preconditioners,
     "the preconditioner (default: auto)"},
    {"--rtol", NULL, "R", TOLERANCE, 0, AT(rtol), NULL,
     "stop when ||b - Ax|| <= R ||b|| (default: 1e-8, or 1e-5 in s and c)"},
    {"--maxiter", NULL, "N", WHOLE, 0, AT(maxiter), NULL, "the most iterations (default: 20000)"},
    {"--restart", NULL, "M", WHOLE, 1, AT(restart), NULL,
     "GMRES's cycle length (default: 30), or IDR's s (4)"},
    {"--levels", NULL, "K", WHOLE, 0, AT(levels), NULL,
     "the fill level of incomplete factors (default: 0)"},
    {"--trisolver", NULL, "NAME", NAME, 0, AT(trisolver), trisolvers,
     "how they are applied (default: exact)"},
    {"--precision", NULL, "P", NAME, 0, AT(precision), precisions,
     "the arithmetic (default: z for complex input, otherwise d)"},
    {"--backend", NULL, "NAME", NAME, 0, AT(backend), backends,
     "where it runs (default: PUMICE_BACKEND, or the GPU if there is one)"},
    {"--json", NULL, "", FLAG, 0, AT(json), NULL, "print the report as one JSON object"},
    {"--help", "-h", "", FLAG, 0, AT(help), NULL, "print this text"},
    {"--version", NULL, "", FLAG, 0, AT(version), NULL, "print the version"},
};

const char *name_of(const choice *choices, int value)
{
    while (choices->name && choices->value != value)
        choices++;
    return choices->name;
}

typedef struct {
    char text[512];
} name_list;

static name_list list_names(const choice *choices)
{
    name_list list = {""};
    for (const choice *c = choices; c && c->name; c++) {
        size_t used = strlen(list.text);
        if (name_of(choices, c->value) == c->name)
            snprintf(list.text + used, sizeof list.text - used, "%s%s", used ? "|" : "", c->name);
    }
    return list;
}

void print_options(FILE *out)
{
    fputs("Options:\n", out);
    for (const option *o = table; o < table + COUNT(table); o++) {
        char form[64];
        snprintf(form, sizeof form, "%s%s%s %s", o->letter ? o->letter : "", o->letter ? ", " : "",
                 o->name, o->argument);
        fprintf(out, "  %-19s%s\n", form, o->help);
        if (o->choices)
            fprintf(out, "  %-19s%s\n", "", list_names(o->choices).text);
    }
}

static bool read_name(const option *o, const char *text, int *value)
{
    for (const choice *c = o->choices; c->name; c++)
        if (!strcasecmp(text, c->name)) {
            *value = c->value;
            return true;
        }
    return complain("%s takes %s, not '%s'", o->name, list_names(o->choices).text, text);
}

static double number_in(const char *text)
{
    char *end = NULL;
    double number = strtod(text, &end);
    return end == text || *end ? NAN : number;
}

static bool read_value(const option *o, const char *text, void *field)
{
    double number = number_in(text);
    switch (o->kind) {
    case NAME:
        return read_name(o, text, field);
    case TOLERANCE:
        if (!(number >= 0 && number < 1))
            return complain("%s takes a number from 0 to below 1, such as 1e-10, not '%s'", o->name,
                            text);
        *(double *)field = number;
        return true;
    case WHOLE:
        if (!(number >= o->least && number <= INT_MAX && number == floor(number)))
            return complain("%s takes a whole number from %d to %d, not '%s'", o->name, o->least,
                            INT_MAX, text);
        *(int *)field = (int)number;
        return true;
    default:
        *(const char **)field = text;
        return true;
    }
}

static bool is_named(const char *argument, const char *name)
{
    return name && strcspn(argument, "=") == strlen(name) &&
           !strncasecmp(argument, name, strlen(name));
}

/* Reads the option at argv[*at], and moves *at to its value if that is a separate argument. */
static bool read_option(char **argv, int *at, options *chosen)
{
    const char *argument = argv[*at];
    const option *o = table;
    while (!is_named(argument, o->name) && !is_named(argument, o->letter))
        if (++o == table + COUNT(table))
            return complain("unknown option '%s'; see pumice --help", argument);
    void *field = (char *)chosen + o->offset;
    const char *equals = strchr(argument, '=');
    if (o->kind == FLAG) {
        *(bool *)field = true;
        return !equals || complain("%s takes no value", o->name);
    }
    const char *value = equals ? equals + 1 : argv[++*at];
    if (!value || !*value || (!equals && !strncmp(value, "--", 2)))
        return complain("%s needs a value: %s %s", o->name, o->name, o->argument);
    return read_value(o, value, field);
}

static bool read_operand(const char *argument, options *chosen)
{
    const char **slot = &chosen->subcommand;
    for (int k = 0; *slot && k < MOST_FILES; k++)
        slot = &chosen->files[k];
    if (*slot)
        return complain("'%s' is one file too many; the solution's name follows -o", argument);
    *slot = argument;
    return true;
}

bool parse_options(int argc, char **argv, options *chosen)
{
    *chosen = (options){.solver = PUMICE_AUTO,
                        .preconditioner = PUMICE_AUTO,
                        .precision = NOT_GIVEN,
                        .backend = NOT_GIVEN,
                        .rtol = NOT_GIVEN,
                        .maxiter = NOT_GIVEN};
    bool fine = true, options_ended = false;
    for (int at = 1; fine && at < argc; at++) {
        if (options_ended || argv[at][0] != '-' || !argv[at][1])
            fine = read_operand(argv[at], chosen);
        else if (!strcmp(argv[at], "--"))
            options_ended = true;
        else
            fine = read_option(argv, &at, chosen);
    }
    return fine;
}
