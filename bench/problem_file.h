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

static problem read_problem(const char *path)
{
    FILE *file = fopen(path, "rb");
    int64_t *sizes = read_array(file, path, 3, sizeof *sizes);
    problem p = {.rows = (int)sizes[0], .entries = (int)sizes[1]};
    p.row_start = read_array(file, path, (size_t)p.rows + 1, sizeof *p.row_start);
    p.column = read_array(file, path, p.entries, sizeof *p.column);
    p.value = read_array(file, path, p.entries, sizeof *p.value);
    p.b = malloc(p.rows * sizeof *p.b);
    if (sizes[2] || !p.b) {
        fprintf(stderr, "%s is complex or too large\n", path);
        exit(2);
    }
    for (int i = 0; i < p.rows; i++)
        p.b[i] = 1 + sin(i);
    free(sizes);
    fclose(file);
    return p;
}

static void free_problem(problem *p)
{
    free(p->row_start);
    free(p->column);
    free(p->value);
    free(p->b);
}

#endif
