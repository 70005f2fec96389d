/* Members of a JSON object, after its first. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <stdio.h>

/* Numbers of digits. */
enum { EXACT = 17, SHORT = 6 };

void json_text(FILE *out, const char *key, const char *text);
void json_number(FILE *out, const char *key, int digits, double value);
void json_numbers(FILE *out, const char *key, const double *values, int count);

#endif
