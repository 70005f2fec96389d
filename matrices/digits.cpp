#include "matrices/digits.h"

#include <charconv>

const char *pm_scan_count(const char *text, const char *end, uint64_t *value)
{
    return std::from_chars(text, end, *value).ptr;
}

const char *pm_scan_real(const char *text, const char *end, bool single, double *value)
{
    if (!single)
        return std::from_chars(text, end, *value).ptr;
    float rounded = static_cast<float>(*value);
    text = std::from_chars(text, end, rounded).ptr;
    *value = rounded;
    return text;
}

char *pm_print_count(char *text, int value)
{
    return std::to_chars(text, text + PM_NUMBER_ROOM, value).ptr;
}

char *pm_print_real(char *text, bool single, double value)
{
    char *end = text + PM_NUMBER_ROOM;
    return single ? std::to_chars(text, end, static_cast<float>(value)).ptr
                  : std::to_chars(text, end, value).ptr;
}
