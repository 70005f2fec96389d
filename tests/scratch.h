/* Files for tests, in a folder that lasts as long as the program. */
#ifndef PUMICE_TESTS_SCRATCH_H
#define PUMICE_TESTS_SCRATCH_H

#include <stddef.h>

/* Results last until the test ends. */
char *scratch_path(const char *name);
char *scratch_bytes(const char *name, const char *bytes, size_t length);
char *contents_of(const char *path, size_t *length);

/* The path of a file named "test.mtx" with this text. */
char *file_with(const char *text);

/* Between these two, standard output and standard error go to the text that the second returns. */
void begin_capture(void);
char *end_capture(void);

/* The names in the folder that start with a dot, as a writer's temporary files do. */
int hidden_scratch_files(void);

#endif
