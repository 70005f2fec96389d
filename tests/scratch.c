#include "tests/scratch.h"

#include "tests/harness.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[PATH_MAX];

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

char *scratch_path(const char *name)
{
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/pumice-test-XXXXXX", parent ? parent : "/tmp");
        CHECK(mkdtemp(folder));
        atexit(remove_folder);
    }
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = test_memory(size, 1);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

char *scratch_bytes(const char *name, const char *bytes, size_t length)
{
    char *path = scratch_path(name);
    /* Truncating a file makes some file systems write it to disk. */
    remove(path);
    FILE *file = fopen(path, "wb");
    CHECK(file);
    size_t written = fwrite(bytes, 1, length, file);
    CHECK(!fclose(file) && written == length);
    return path;
}

char *file_with(const char *text)
{
    return scratch_bytes("test.mtx", text, strlen(text));
}

char *contents_of(const char *path, size_t *length)
{
    struct stat facts;
    CHECK_OK(stat(path, &facts));
    char *bytes = test_memory(facts.st_size + 1, 1);
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t count = fread(bytes, 1, facts.st_size, file);
    fclose(file);
    if (length)
        *length = count;
    return bytes;
}

int hidden_scratch_files(void)
{
    glob_t found = {0};
    glob(scratch_path(".[!.]*"), 0, NULL, &found);
    int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

static int saved_output, saved_error;

void begin_capture(void)
{
    FILE *file = fopen(scratch_path("captured"), "w");
    saved_output = dup(STDOUT_FILENO);
    saved_error = dup(STDERR_FILENO);
    CHECK(file && saved_output >= 0 && saved_error >= 0 && !fflush(stdout));
    CHECK(dup2(fileno(file), STDOUT_FILENO) >= 0 && dup2(fileno(file), STDERR_FILENO) >= 0);
    fclose(file);
}

char *end_capture(void)
{
    size_t length = 0;
    CHECK(!fflush(stdout) && dup2(saved_output, STDOUT_FILENO) >= 0 && !close(saved_output));
    CHECK(dup2(saved_error, STDERR_FILENO) >= 0 && !close(saved_error));
    return contents_of(scratch_path("captured"), &length);
}
