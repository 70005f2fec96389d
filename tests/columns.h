/* Short vectors in extended precision, in which the tests follow the textbooks. */
#ifndef PUMICE_TESTS_COLUMNS_H
#define PUMICE_TESTS_COLUMNS_H

#include "tests/solving.h"

enum { ORDER = 42, STEPS = 6 };

typedef struct {
    exact at[ORDER];
} column;

static inline exact dot(column a, column b)
{
    exact sum = 0;
    for (int i = 0; i < ORDER; i++)
        sum += conjl(a.at[i]) * b.at[i];
    return sum;
}

static inline column plus(column a, exact factor, column b)
{
    for (int i = 0; i < ORDER; i++)
        a.at[i] += factor * b.at[i];
    return a;
}

/* Av, or with `diagonal` v divided by the diagonal of A. */
static inline column applied(const system_matrix *A, column v, bool diagonal)
{
    column result = {{0}};
    for (int i = 0; i < ORDER; i++)
        for (int k = A->row_start[i]; k < A->row_start[i + 1]; k++)
            result.at[i] += !diagonal           ? A->value[k] * v.at[A->column[k]]
                            : A->column[k] == i ? v.at[i] / A->value[k]
                                                : 0;
    return result;
}

static inline column column_of(const scalar *values)
{
    column result;
    for (int i = 0; i < ORDER; i++)
        result.at[i] = values[i];
    return result;
}

#endif
