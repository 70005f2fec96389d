/* Opens a file, and reads its banner and size line. */
#include "matrices/file.h"

#include "matrices/digits.h"
#include "matrices/text.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BANNER_WORDS = 4 };

/* The last three lists are in the order of the public enumerations. The fields go round again with
 * two that SciPy and its parser add to the format. */
static const struct {
    const char *what, *choices;
    const char *names[7];
} banner_words[BANNER_WORDS] = {
    {"object", "matrix", {"matrix"}},
    {"layout", "coordinate or array", {"coordinate", "array"}},
    {"field",
     "real, integer, complex or pattern",
     {"real", "integer", "complex", "pattern", "double", "unsigned-integer"}},
    {"symmetry",
     "general, symmetric, skew-symmetric or hermitian",
     {"general", "symmetric", "skew-symmetric", "hermitian"}},
};

magma_int_t pm_fail_at(const pumice_file *file, pm_index line, magma_int_t code, const char *format,
                       ...)
{
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return pm_fail(code, "%s:%lld: %s", file->path, (long long)line, cause);
}

magma_int_t pumice_record_error(magma_int_t code, const char *message)
{
    return pm_fail(code, "%s", message ? message : magma_strerror(code));
}

static bool is_word(const char *text, const char *lower_case)
{
    return pm_starts_with(text, lower_case) && pm_ends_word(text[strlen(lower_case)]);
}

static const char *next_word(const char *word)
{
    return pm_skip_blanks(pm_word_end(word));
}

static int count_words(const char *text)
{
    int count = 0;
    for (; !pm_ends_data(*text); text = next_word(text))
        count++;
    return count;
}

/* The first of the banner's four words, or NULL if the line is no banner. */
static const char *banner_in(const char *line)
{
    static const char mark[] = "matrixmarket";
    while (*line == '%' || pm_is_blank(*line))
        line++;
    return pm_starts_with(line, mark) ? pm_skip_blanks(line + strlen(mark)) : NULL;
}

static magma_int_t read_banner(pumice_file *file, const char *word)
{
    pm_index line = file->banner_line = file->lines + 1;
    int choice[BANNER_WORDS] = {0};
    for (int k = 0; k < BANNER_WORDS; k++, word = next_word(word)) {
        const char *const *names = banner_words[k].names;
        while (names[choice[k]] && !is_word(word, names[choice[k]]))
            choice[k]++;
        if (!names[choice[k]])
            return pm_fail_at(file, line, PM_BAD_BANNER, "bad banner: the %s is '%s', not %s",
                              banner_words[k].what, pm_excerpt_of(word).text,
                              banner_words[k].choices);
    }
    if (!pm_ends_data(*word))
        return pm_fail_at(file, line, PM_BAD_BANNER, "bad banner: '%s' follows the symmetry",
                          pm_excerpt_of(word).text);
    pumice_header *header = &file->header;
    *header = (pumice_header){
        .layout = choice[1], .field = choice[2] % (PUMICE_PATTERN + 1), .symmetry = choice[3]};
    if (header->field == PUMICE_PATTERN &&
        (header->layout == PUMICE_ARRAY || header->symmetry == PUMICE_SKEW_SYMMETRIC))
        return pm_fail_at(file, line, PM_BAD_BANNER,
                          "bad banner: a pattern is neither an array nor skew-symmetric");
    return MAGMA_SUCCESS;
}

static pm_index entries_of_array(pumice_symmetry symmetry, pm_index rows, pm_index columns)
{
    if (symmetry == PUMICE_GENERAL)
        return rows * columns;
    return rows * (symmetry == PUMICE_SKEW_SYMMETRIC ? rows - 1 : rows + 1) / 2;
}

static magma_int_t accept_sizes(pumice_file *file, const pm_index *size)
{
    pumice_header *header = &file->header;
    bool is_array = header->layout == PUMICE_ARRAY;
    header->rows = (magma_int_t)size[0];
    header->columns = (magma_int_t)size[1];
    if (header->symmetry != PUMICE_GENERAL && header->rows != header->columns)
        return pm_fail_at(file, file->size_line, PM_BAD_TEXT,
                          "bad size line: a %s matrix is square, not %d x %d",
                          banner_words[3].names[header->symmetry], header->rows, header->columns);
    if (is_array && size[0] * size[1] > INT_MAX)
        return pm_fail_at(file, file->size_line, PM_BAD_TEXT,
                          "entry count too large: %d x %d is above the limit of %d", header->rows,
                          header->columns, INT_MAX);
    header->entries =
        (magma_int_t)(is_array ? entries_of_array(header->symmetry, size[0], size[1]) : size[2]);

    pm_index least_bytes = (pm_index)header->entries * pm_entry_words(header) * 2;
    if (file->input.size >= 0 && least_bytes > file->input.size)
        return pm_fail_at(
            file, file->size_line, PM_BAD_TEXT,
            "too few entries: a file of %lld bytes cannot hold the %d of the size line",
            (long long)file->input.size, header->entries);
    return MAGMA_SUCCESS;
}

static magma_int_t read_sizes(pumice_file *file, const char *word)
{
    static const char *const names[] = {"row", "column", "entry"};
    pm_index line = file->size_line = ++file->lines;
    file->block.start = pm_next_line(word);
    int count = file->header.layout == PUMICE_ARRAY ? 2 : 3;
    if (count_words(word) != count)
        return pm_fail_at(file, line, PM_BAD_TEXT, "bad size line: expected %s",
                          count == 2 ? "rows and columns" : "rows, columns and entries");
    pm_index size[3] = {0};
    for (int k = 0; k < count; k++, word = next_word(word)) {
        uint64_t value = UINT64_MAX;
        if (pm_scan_count(word, file->block.end, &value) != pm_word_end(word))
            return pm_fail_at(file, line, PM_BAD_TEXT, "bad size line: '%s' is not a %s count",
                              pm_excerpt_of(word).text, names[k]);
        if (value > INT_MAX)
            return pm_fail_at(file, line, PM_BAD_TEXT,
                              "%s count too large: %s is above the limit of %d", names[k],
                              pm_excerpt_of(word).text, INT_MAX);
        size[k] = (pm_index)value;
    }
    return accept_sizes(file, size);
}

/* Whether two or more lines start with numbers that count up from 0 or 1. */
static bool counts_lines(const char *line, const char *end)
{
    double first = 0, number = 0;
    int lines = 0;
    for (; line != end; line = pm_next_line(line)) {
        line = pm_skip_blanks(line);
        if (pm_ends_data(*line))
            continue;
        if (pm_read_number(line, false, &number) != PM_NUMBER_FINE)
            return false;
        first = lines ? first : number;
        if (number != first + lines++)
            return false;
    }
    return lines > 1 && (first == 0 || first == 1);
}

static magma_int_t accept_plain_column(pumice_file *file, const char *word)
{
    double value = 0;
    file->banner_line = file->size_line = file->lines + 1;
    bool is_pair = count_words(word) == 2;
    if (count_words(word) != 1 + is_pair ||
        pm_read_number(word, false, &value) == PM_NUMBER_MALFORMED)
        return pm_fail_at(file, file->banner_line, PM_BAD_BANNER,
                          "missing banner: '%s' is neither the start of '%%%%MatrixMarket matrix "
                          "...' nor a number or a pair of them alone on its line",
                          pm_excerpt_of(word).text);
    file->header =
        (pumice_header){PUMICE_PLAIN_COLUMN,
                        is_pair ? PUMICE_COMPLEX : PUMICE_REAL,
                        PUMICE_GENERAL,
                        -1,
                        1,
                        -1,
                        is_pair && counts_lines(word, file->block.end) ? MagmaTrue : MagmaFalse};
    return MAGMA_SUCCESS;
}

/* Leaves at least one line in the file's block. */
static magma_int_t need_line(pumice_file *file)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    pm_block *block = &file->block;
    if (block->start == block->end && !file->input.ended)
        *block = pm_read_block(&file->input, file->room);
    if (block->status)
        return pm_fail_at(file, file->lines + 1, block->status, "%s", block->cause);
    if (block->start == block->end)
        return file->banner_line
                   ? pm_fail_at(file, file->lines, PM_BAD_TEXT, "the size line is missing")
                   : pm_fail_at(file, 1, PM_BAD_BANNER, "missing banner: the file has no data");
    if (file->lines == 0 && !strncmp(block->start, byte_order_mark, strlen(byte_order_mark)))
        block->start += strlen(byte_order_mark);
    return MAGMA_SUCCESS;
}

static magma_int_t read_header(pumice_file *file)
{
    for (;; file->lines++) {
        magma_int_t status = need_line(file);
        if (status)
            return status;
        const char *line = pm_skip_blanks(file->block.start);
        const char *banner = file->banner_line ? NULL : banner_in(line);
        if (banner)
            status = read_banner(file, banner);
        else if (!pm_ends_data(*line))
            return file->banner_line ? read_sizes(file, line) : accept_plain_column(file, line);
        if (status)
            return status;
        file->block.start = pm_next_line(line);
    }
}

magma_int_t pumice_file_open(const char *path, pumice_file **opened, pumice_header *header)
{
    if (opened)
        *opened = NULL;
    if (!path || !opened)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the %s is NULL", path ? "destination" : "path");
    pumice_file *file = calloc(1, sizeof *file);
    if (file)
        file->path = strdup(path);
    if (!file || !file->path) {
        free(file);
        return pm_fail(MAGMA_ERR_HOST_ALLOC, "%s: out of host memory", path);
    }
    magma_int_t status = pm_open_input(&file->input, path);
    if (!status)
        status = read_header(file);
    if (status) {
        pumice_file_close(file);
        return status;
    }
    *opened = file;
    if (header)
        *header = file->header;
    return MAGMA_SUCCESS;
}

void pumice_file_close(pumice_file *file)
{
    if (!file)
        return;
    pm_close_input(&file->input);
    free(file->path);
    free(file);
}
