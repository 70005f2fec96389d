/* What the subcommands of `pumice` share. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <stdbool.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum { EXIT_SOLVED = 0, EXIT_NOT_CONVERGED = 1, EXIT_BAD_INPUT = 2 };

/* Prints "pumice: " and the message on standard error. Returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* True for a library status of 0; otherwise complains of the library's last error. */
bool succeeded(int status);

#endif
