/* Lines and words of a block of text. A block ends with a line end, so no scan here needs a bound.
 */
#ifndef PM_TEXT_H
#define PM_TEXT_H

#include <stdbool.h>

static inline bool pm_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool pm_is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline bool pm_is_comment(char c)
{
    return c == '%' || c == '#';
}

/* Whether nothing more on this line counts. */
static inline bool pm_ends_data(char c)
{
    return pm_is_line_end(c) || pm_is_comment(c);
}

static inline bool pm_ends_word(char c)
{
    return pm_is_blank(c) || pm_is_line_end(c);
}

static inline const char *pm_skip_blanks(const char *text)
{
    while (pm_is_blank(*text))
        text++;
    return text;
}

static inline const char *pm_word_end(const char *text)
{
    while (!pm_ends_word(*text))
        text++;
    return text;
}

/* Lines end in LF, CR or CR LF. */
static inline const char *pm_next_line(const char *text)
{
    while (!pm_is_line_end(*text))
        text++;
    return text + 1 + (text[0] == '\r' && text[1] == '\n');
}

/* Ignores letter case. strncasecmp would follow the locale, and Turkish pairs I differently. */
static inline bool pm_starts_with(const char *text, const char *lower_case)
{
    for (; *lower_case; text++, lower_case++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower_case)
            return false;
    return true;
}

/* The start of a word, with control bytes and all beyond ASCII escaped, for a message. */
typedef struct {
    char text[64];
} pm_excerpt;

pm_excerpt pm_excerpt_of(const char *word);

/* Reads a word that is a finite number as C or Fortran write it. */
typedef enum {
    PM_NUMBER_FINE,
    PM_NUMBER_ROUNDED_TO_ZERO,
    PM_NUMBER_MALFORMED,
    PM_NUMBER_NOT_FINITE,
    PM_NUMBER_TOO_LARGE
} pm_number_verdict;

pm_number_verdict pm_read_number(const char *word, bool single, double *value);

#endif
