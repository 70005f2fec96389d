/* The .csr files that problems.py writes, in double precision. */
#ifndef PUMICE_BENCH_PROBLEM_FILE_H
#define PUMICE_BENCH_PROBLEM_FILE_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int rows, entries;
    int *row_start, *column;
    double *value;
    double *b;
} problem;

static void *read_array(FILE *file, const char *path, size_t count, size_t size)
{
    void *array = malloc(count * size);
    if (!file || !array || fread(array, size, count, file) != count) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(2);
    }
    return array;
}

/* `parts` is 2 for a complex problem, whose values and b then come in pairs. */
static problem read_problem_of(const char *path, size_t parts)
{
    FILE *file = fopen(path, "rb");
    int64_t *sizes = read_array(file, path, 3, sizeof *sizes);
    problem p = {.rows = (int)sizes[0], .entries = (int)sizes[1]};
    p.b = calloc(p.rows, parts * sizeof *p.b);
    if ((sizes[2] != 0) != (parts == 2) || !p.b) {
        fprintf(stderr, "%s is %s or too large\n", path, parts == 2 ? "real" : "complex");
        exit(2);
    }
    p.row_start = read_array(file, path, (size_t)p.rows + 1, sizeof *p.row_start);
    p.column = read_array(file, path, p.entries, sizeof *p.column);
    p.value = read_array(file, path, p.entries, parts * sizeof *p.value);
    for (int i = 0; i < p.rows; i++)
        p.b[i * parts] = 1 + sin(i);
    free(sizes);
    fclose(file);
    return p;
}

static inline problem read_problem(const char *path)
{
    return read_problem_of(path, 1);
}

static void free_problem(problem *p)
{
    free(p->row_start);
    free(p->column);
    free(p->value);
    free(p->b);
}

#endif
