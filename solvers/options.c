/* The prepared solver's options: their defaults, and setting them from text. */
#include "runtime/error.h"
#include "runtime/scalar.h"
#include "solvers/option_table.h"

#include <pumice.h>
#include <stdlib.h>

#define BLANKS " \t\r\n"

enum { DEFAULT_MAXITER = 20000 };

void PUMICE(opts_init)(MAGMA(opts) *opts)
{
    if (!opts) {
        pm_fail(MAGMA_ERR_INVALID_PTR, "the options are NULL");
        return;
    }
    *opts = (MAGMA(opts)){.solver_par = {.solver = PUMICE_AUTO,
                                         .rtol = PM_DOUBLE ? 1e-8 : 1e-5,
                                         .maxiter = DEFAULT_MAXITER},
                          .precond_par = {.solver = PUMICE_AUTO}};
}

static magma_int_t set(MAGMA(opts) *opts, pm_word name, pm_word value)
{
    pm_assignment read;
    magma_int_t status = pm_read_option(name, value, PM_DOUBLE, &read);
    if (status)
        return status;
    void *field = (char *)opts + read.offset;
    if (read.is_real)
        *(real *)field = (real)read.value;
    else
        *(int *)field = (int)read.value;
    return MAGMA_SUCCESS;
}

magma_int_t PUMICE(opts_set)(MAGMA(opts) *opts, const char *name, const char *value)
{
    if (!opts || !name)
        return pm_fail(MAGMA_ERR_INVALID_PTR, opts ? "the name is NULL" : "the options are NULL");
    return set(opts, pm_word_of(name), pm_word_of(value ? value : ""));
}

/* Moves *text past the word, which ends before any of `ends`. */
static pm_word take_word(const char **text, const char *ends)
{
    pm_word word = {*text, strcspn(*text, ends)};
    *text += word.length;
    return word;
}

static bool find_word(const char **text)
{
    *text += strspn(*text, BLANKS);
    return **text;
}

static pm_word take_value(const char **text)
{
    if (**text == '=')
        ++*text;
    else if (!find_word(text) || !strncmp(*text, "--", 2))
        return pm_word_of("");
    return take_word(text, BLANKS);
}

magma_int_t PUMICE(opts_parse)(MAGMA(opts) *opts, const char *text)
{
    if (!opts)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the options are NULL");
    MAGMA(opts) changed = *opts;
    while (text && find_word(&text)) {
        pm_word name = take_word(&text, *text == '=' ? BLANKS : BLANKS "=");
        magma_int_t status = set(&changed, name, take_value(&text));
        if (status)
            return status;
    }
    *opts = changed;
    return MAGMA_SUCCESS;
}

magma_int_t PUMICE(opts_take_environment)(MAGMA(opts) *opts)
{
    if (!opts)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the options are NULL");
    magma_int_t status =
        PUMICE(opts_parse)(opts, opts->ignores_environment ? NULL : getenv("PUMICE_OPTIONS"));
    if (status)
        return pm_fail(status, "PUMICE_OPTIONS: %s", pumice_last_error());
    opts->ignores_environment = MagmaTrue;
    return MAGMA_SUCCESS;
}
