/* Numbers to and from text, whatever the locale: C++'s <charconv>, for C. */
#ifndef PM_DIGITS_H
#define PM_DIGITS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Room for any number that is printed here. */
enum { PM_NUMBER_ROOM = 32 };

/* Each returns the end of the number at `text`, or `text` if there is none. A number beyond the
 * range of its type leaves *value alone. With `single`, the value is rounded to a float. */
const char *pm_scan_count(const char *text, const char *end, uint64_t *value);
const char *pm_scan_real(const char *text, const char *end, bool single, double *value);

/* Each returns the end of what it wrote: the shortest text that reads back exactly. */
char *pm_print_count(char *text, int value);
char *pm_print_real(char *text, bool single, double value);

#ifdef __cplusplus
}
#endif

#endif
