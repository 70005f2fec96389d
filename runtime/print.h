#ifndef PM_PRINT_H
#define PM_PRINT_H

#include "runtime/scalar.h"

/* Writes a space and the value to standard output, in a column of fixed width. */
void PM(print_scalar)(scalar a);

#endif
