#include "matrices/input.h"

#include "matrices/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

magma_int_t pm_open_input(pm_input *input, const char *path)
{
    *input = (pm_input){.size = -1};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return pm_fail(errno == ENOENT ? MAGMA_ERR_NOT_FOUND : MAGMA_ERR_FILESYSTEM,
                       "%s: cannot read: %s", path, strerror(errno));
    input->rest = malloc(PM_BLOCK_SIZE);
    input->stream = input->rest ? gzdopen(descriptor, "rb") : NULL;
    if (!input->stream) {
        close(descriptor);
        return pm_fail(MAGMA_ERR_HOST_ALLOC, "%s: out of host memory", path);
    }
    struct stat facts;
    if (!fstat(descriptor, &facts) && S_ISREG(facts.st_mode) && gzdirect(input->stream))
        input->size = facts.st_size;
    return MAGMA_SUCCESS;
}

void pm_close_input(pm_input *input)
{
    if (input->stream)
        gzclose(input->stream);
    free(input->rest);
}

static pm_block failure(pm_input *input, magma_int_t status, const char *cause)
{
    input->ended = true;
    return (pm_block){.status = status, .cause = cause};
}

static pm_block stream_failure(pm_input *input, int code)
{
    if (code == Z_MEM_ERROR)
        return failure(input, MAGMA_ERR_HOST_ALLOC, "out of host memory");
    return failure(input, MAGMA_ERR_FILESYSTEM,
                   code == Z_ERRNO       ? strerror(errno)
                   : code == Z_BUF_ERROR ? "the gzip data is cut short"
                                         : "the gzip data is corrupt");
}

/* A CR in the last place may be half of a CR LF, so it waits for the next block. */
static size_t whole_lines(const char *room)
{
    size_t length = PM_BLOCK_SIZE - (room[PM_BLOCK_SIZE - 1] == '\r');
    while (length > 0 && !pm_is_line_end(room[length - 1]))
        length--;
    return length;
}

/* Of a block with no line end, keeps what leads up to a comment. Returns 0 if it has none. */
static size_t drop_comment(char *room)
{
    for (size_t i = 0; i < PM_BLOCK_SIZE / 2; i++)
        if (pm_is_comment(room[i])) {
            room[i + 1] = room[PM_BLOCK_SIZE - 1];
            return i + 2;
        }
    return 0;
}

pm_block pm_read_block(pm_input *input, char *room)
{
    size_t filled = input->rest_length;
    memcpy(room, input->rest, filled);
    for (;;) {
        int code = Z_OK;
        int count = gzread(input->stream, room + filled, (unsigned)(PM_BLOCK_SIZE - filled));
        gzerror(input->stream, &code);
        if (count < 0 || code != Z_OK)
            return stream_failure(input, code);
        filled += (size_t)count;
        input->ended = filled < PM_BLOCK_SIZE;
        if (input->ended && filled > 0 && !pm_is_line_end(room[filled - 1]))
            room[filled++] = '\n';

        size_t length = input->ended ? filled : whole_lines(room);
        if (length > 0 || input->ended) {
            input->rest_length = filled - length;
            memcpy(input->rest, room + length, input->rest_length);
            room[length] = '\0';
            return (pm_block){.start = room, .end = room + length};
        }
        filled = drop_comment(room);
        if (!filled)
            return failure(input, MAGMA_ERR_INTERNAL_LIMIT,
                           "the line is longer than 256 KiB, and is not a comment");
    }
}
