/* The flags of MAGMA's programs. */
#include "solvers/words.h"
#include "sparse/matrix.h"

#include <limits.h>
#include <pumice.h>
#include <stdio.h>

typedef MAGMA(opts) options;

typedef enum { COUNT, TOLERANCE, FORMAT, SCALING, SOLVER, PRECOND, TRISOLVER } value_kind;

typedef struct {
    const char *word;
    value_kind kind;
    size_t offset;
    const char *meaning;
} flag;

static const flag flags[] = {
    {"--solver", SOLVER, offsetof(options, solver_par.solver), "the method"},
    {"--rtol", TOLERANCE, offsetof(options, solver_par.rtol), "relative tolerance"},
    {"--atol", TOLERANCE, offsetof(options, solver_par.atol), "absolute tolerance"},
    {"--maxiter", COUNT, offsetof(options, solver_par.maxiter), "most iterations"},
    {"--restart", COUNT, offsetof(options, solver_par.restart), "GMRES's cycle length, or IDR's s"},
    {"--verbose", COUNT, offsetof(options, solver_par.verbose), "iterations between records"},
    {"--version", COUNT, offsetof(options, solver_par.version), "for the program to use"},
    {"--ev", COUNT, offsetof(options, solver_par.num_eigenvalues), "eigenvalues to find"},
    {"--format", FORMAT, offsetof(options, output_format), "storage format"},
    {"--blocksize", COUNT, offsetof(options, blocksize), "rows in a slice of SELLP"},
    {"--alignment", COUNT, offsetof(options, alignment), "multiple of a slice's width"},
    {"--mscale", SCALING, offsetof(options, scaling), "scaling"},
    {"--precond", PRECOND, offsetof(options, precond_par.solver), "the preconditioner"},
    {"--trisolver", TRISOLVER, offsetof(options, precond_par.trisolver), "how factors are applied"},
    {"--prtol", TOLERANCE, offsetof(options, precond_par.rtol), "preconditioner's rtol"},
    {"--patol", TOLERANCE, offsetof(options, precond_par.atol), "its atol, or ratio of fill"},
    {"--piters", COUNT, offsetof(options, precond_par.maxiter), "its iterations"},
    {"--prestart", COUNT, offsetof(options, precond_par.restart), "its cycle length"},
    {"--plevels", COUNT, offsetof(options, precond_par.levels), "its levels of fill"},
    {"--psweeps", COUNT, offsetof(options, precond_par.sweeps), "its sweeps in the set-up"},
    {"--ppattern", COUNT, offsetof(options, precond_par.pattern), "its pattern for ISAI"},
    {NULL, COUNT, 0, NULL}};

static const struct {
    value_kind kind;
    const char *word;
    int constant;
} choices[] = {{FORMAT, "CSR", Magma_CSR},
               {FORMAT, "ELL", Magma_ELL},
               {FORMAT, "SELLP", Magma_SELLP},
               {FORMAT, "CUSPARSECSR", Magma_CUCSR},
               {FORMAT, "CSR5", Magma_CSR5},
               {SCALING, "NOSCALE", Magma_NOSCALE},
               {SCALING, "UNITDIAG", Magma_UNITDIAG},
               {SCALING, "UNITROW", Magma_UNITROW},
               {SCALING, "UNITCOL", Magma_UNITCOL},
               {SCALING, "UNITDIAGCOL", Magma_UNITDIAGCOL},
               {SCALING, "UNITROWCOL", Magma_UNITROWCOL},
               {COUNT, NULL, 0}};

static options default_options(void)
{
    real rtol = PM_DOUBLE ? 1e-10 : 1e-5;
    return (options){.operation = Magma_SOLVE,
                     .compute_location = Magma_DEV,
                     .solver_par = {.solver = Magma_CGMERGE,
                                    .atol = PM_DOUBLE ? 1e-16 : 1e-8,
                                    .rtol = rtol,
                                    .maxiter = 1000,
                                    .restart = 50},
                     .precond_par = {.trisolver = Magma_CUSOLVE,
                                     .sweeps = 5,
                                     .pattern = 1,
                                     .atol = 1,
                                     .rtol = rtol,
                                     .maxiter = 1,
                                     .restart = 10},
                     .input_format = Magma_CSR,
                     .trans = MagmaNoTrans,
                     .blocksize = 32,
                     .alignment = 1,
                     .output_format = Magma_CSR,
                     .input_location = Magma_CPU,
                     .output_location = Magma_CPU,
                     .scaling = Magma_NOSCALE};
}

static int place_of(value_kind kind)
{
    return kind == SOLVER      ? PM_MAGMA_SOLVER
           : kind == PRECOND   ? PM_MAGMA_PRECOND
           : kind == TRISOLVER ? PM_MAGMA_TRISOLVER
                               : 0;
}

/* The wanted variant, or the nearest that the method has. */
static magma_solver_type variant_of(const pm_name *name, int wanted)
{
    if (!name->variant[PM_PRECONDITIONED])
        wanted &= ~PM_PRECONDITIONED;
    return name->variant[name->variant[wanted] ? wanted : wanted & ~PM_MERGED];
}

/* 0 if the word is none of those that the flag takes. */
static int constant_for(value_kind kind, const char *word)
{
    for (int k = 0; choices[k].word; k++)
        if (choices[k].kind == kind && pm_word_is(pm_word_of(word), choices[k].word))
            return choices[k].constant;
    const pm_name *name = pm_name_for_word(pm_word_of(word), place_of(kind));
    if (!name)
        return 0;
    bool with_p = strlen(word) > strlen(name->word);
    magma_solver_type constant =
        variant_of(name, PM_MERGED | (with_p || kind == SOLVER ? PM_PRECONDITIONED : 0));
    /* As inner solvers, these two are not merged. */
    if (kind != SOLVER && (constant == Magma_PCGMERGE || constant == Magma_BOMBARDMERGE))
        constant = variant_of(name, PM_PRECONDITIONED);
    return (int)constant;
}

static bool store_value(options *opts, const flag *f, const char *word)
{
    void *field = (char *)opts + f->offset;
    double number = pm_number_in(pm_word_of(word));
    int integer = constant_for(f->kind, word);
    if (f->kind == TOLERANCE && number >= 0 && number <= REAL_MAX)
        *(real *)field = (real)number;
    else if (f->kind == COUNT && number >= 0 && number <= INT_MAX && number == trunc(number))
        *(magma_int_t *)field = (magma_int_t)number;
    else if (integer)
        memcpy(field, &integer, sizeof integer);
    else
        return false;
    return true;
}

static void print_values(value_kind kind)
{
    if (kind == COUNT || kind == TOLERANCE)
        fputs(kind == COUNT ? " a whole number from 0" : " a number from 0", stderr);
    for (int k = 0; choices[k].word; k++)
        if (choices[k].kind == kind)
            fprintf(stderr, " %s", choices[k].word);
    for (const pm_name *name = pm_names; name->word; name++)
        if (name->places & place_of(kind))
            fprintf(stderr, " %s%s", name->variant[PM_PRECONDITIONED] ? "[P]" : "",
                    pm_in_capitals(name).text);
    fputs("\n", stderr);
}

static void print_help(void)
{
    for (const flag *f = flags; f->word; f++) {
        fprintf(stderr, "%%  %-12s %s:", f->word, f->meaning);
        print_values(f->kind);
    }
    fputs("%  --basic      the constant without MERGE\n", stderr);
}

/* Picks the variant of the method, and of the factors, that the other flags call for. */
static void settle(options *opts, bool is_basic)
{
    magma_solver_type *solver = &opts->solver_par.solver, *precond = &opts->precond_par.solver;
    if (!*precond)
        *precond = *solver == PUMICE_AUTO ? PUMICE_AUTO : Magma_NONE;
    int variant = 0;
    const pm_name *name = pm_name_for_constant(*solver, &variant);
    if (is_basic || (name->variant[PM_BASIC] == Magma_CG && opts->output_format == Magma_CSR5))
        variant &= ~PM_MERGED;
    *solver = variant_of(name, variant & ~(*precond == Magma_NONE ? PM_PRECONDITIONED : 0));
    /* With Pumice's own methods, the flag means what it says. */
    if (*solver >= PUMICE_AUTO)
        return;
    bool is_cg = *solver == Magma_PCG || *solver == Magma_PCGMERGE;
    if (*precond == Magma_ILU || *precond == Magma_ICC)
        *precond = is_cg ? Magma_ICC : Magma_ILU;
    if (*precond == Magma_PARILU || *precond == Magma_PARIC)
        *precond = is_cg ? Magma_PARIC : Magma_PARILU;
}

/* Returns how many of the `left` words it took. */
static int take_flag(options *opts, char **words, int left)
{
    const flag *f = flags;
    while (f->word && strcmp(words[0], f->word) != 0)
        f++;
    if (!f->word)
        return 0;
    if (left < 2 || !store_value(opts, f, words[1])) {
        pm_fail(MAGMA_ERR_ILLEGAL_VALUE, "%s cannot be '%s'", f->word, left < 2 ? "" : words[1]);
        fprintf(stderr, "%% %s, and keeps its value; it takes", pumice_last_error());
        print_values(f->kind);
    }
    return left < 2 ? 0 : 2;
}

magma_int_t MAGMA(parse_opts)(int argc, char **argv, options *opts, int *next,
                              PM_UNUSED magma_queue_t queue)
{
    if (!opts || (argc > 0 && !argv))
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the %s are NULL", opts ? "arguments" : "options");
    *opts = default_options();
    printf("%% usage: %s [flags] matrices; --help lists the flags\n",
           argc > 0 ? argv[0] : "program");
    bool is_basic = false;
    int at = 1;
    for (int taken = 1; at < argc && taken; at += taken) {
        taken = 1;
        if (!strcmp(argv[at], "--basic"))
            is_basic = true;
        else if (!strcmp(argv[at], "-h") || !strcmp(argv[at], "--help"))
            print_help();
        else
            taken = take_flag(opts, argv + at, argc - at);
    }
    if (at < argc && next)
        *next = at;
    settle(opts, is_basic);
    return MAGMA_SUCCESS;
}
