#include "matrices/text.h"

#include "matrices/digits.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough for the exact decimal expansion of any double. */
enum { LONGEST_NUMBER = 1500 };

pm_excerpt pm_excerpt_of(const char *word)
{
    pm_excerpt excerpt = {""};
    char *out = excerpt.text;
    for (; !pm_ends_word(*word) && out + sizeof "\\xff..." < excerpt.text + sizeof excerpt; word++)
        out += snprintf(out, sizeof "\\xff", *word >= ' ' && *word <= '~' ? "%c" : "\\x%02x",
                        (unsigned char)*word);
    if (!pm_ends_word(*word))
        memcpy(out, "...", sizeof "...");
    return excerpt;
}

/* Fortran marks an exponent with D or Q too, and with no letter when it has three digits. */
static size_t respell(char *number, size_t length)
{
    char *letter = strpbrk(number, "dDqQ");
    if (letter)
        *letter = 'e';
    char *sign = number + length - (length > 4 ? 4 : 0);
    if ((*sign != '+' && *sign != '-') || !strchr(number, '.') || strpbrk(number, "eE"))
        return length;
    memmove(sign + 1, sign, sizeof "+100");
    *sign = 'e';
    return length + 1;
}

/* from_chars does not say on which side of the range a number lies. */
static pm_number_verdict read_out_of_range(const char *number, bool single, double *value)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return PM_NUMBER_MALFORMED;
    *value = single ? strtof_l(number, NULL, plain) : strtod_l(number, NULL, plain);
    freelocale(plain);
    if (isinf(*value))
        return PM_NUMBER_TOO_LARGE;
    return *value == 0 ? PM_NUMBER_ROUNDED_TO_ZERO : PM_NUMBER_FINE;
}

pm_number_verdict pm_read_number(const char *word, bool single, double *value)
{
    char number[LONGEST_NUMBER + 2];
    word += word[0] == '+' && word[1] != '-';
    size_t length = (size_t)(pm_word_end(word) - word);
    if (length == 0 || length > LONGEST_NUMBER)
        return PM_NUMBER_MALFORMED;
    memcpy(number, word, length);
    number[length] = '\0';
    length = respell(number, length);

    *value = NAN;
    if (pm_scan_real(number, number + length, single, value) != number + length)
        return PM_NUMBER_MALFORMED;
    if (isfinite(*value))
        return PM_NUMBER_FINE;
    return strpbrk(number, "nN") ? PM_NUMBER_NOT_FINITE : read_out_of_range(number, single, value);
}
