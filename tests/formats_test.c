/* Conversions, and products and residuals in each format. */
#include "tests/layouts.h"

#include <stdlib.h>

static const struct {
    int rows, columns;
} sizes[] = {{0, 0}, {3, 0}, {1, 1}, {7, 19}, {150, 23}};

TEST(dense_from_csr_is_row_major_with_repeats_added)
{
    for (int k = 0; k < 2 * COUNT(sizes); k++) {
        describe_case("%d rows at %d", sizes[k / 2].rows, locations[k % 2]);
        sample s = random_sample(locations[k % 2], sizes[k / 2].rows, sizes[k / 2].columns);
        matrix A = in_form(s.csr, (form){.format = Magma_DENSE});
        CHECK(A.major == MagmaRowMajor && A.nnz == A.num_rows * A.num_cols);
        scalar *values = values_of(&A, A.nnz);
        for (int p = 0; p < A.nnz; p++)
            CHECK_AT_MOST(distance(values[p], s.dense[p]), 10 * REAL_EPSILON);
        MAGMA(mfree)(&A, queue);
    }
}

static void check_converts_to(matrix A, matrix B, magma_storage_t format, int *row, int *col,
                              scalar *val)
{
    CHECK_OK(MAGMA(mconvert)(A, &B, A.storage_type, format, queue));
    check_same_csr(&B, A.memory_location, &(sample){A, row, col, val, NULL});
    CHECK(format != Magma_CSRL || B.fill_mode == MagmaLower);
    CHECK(format != Magma_CSRU || B.fill_mode == MagmaUpper);
    MAGMA(mfree)(&B, queue);
}

TEST(dense_to_csr_goes_by_rows_unless_major_binds)
{
    for (int l = 0; l < COUNT(locations); l++) {
        matrix A = block_at(locations[l], 2, 3, (scalar[]){1, 2, 3, 0, 0, 4});
        matrix plain = {0}, unit = {.diagorder_type = Magma_UNITY};
        A.major_binds = MagmaTrue;
        check_converts_to(A, plain, Magma_CSR, (int[]){0, 2, 4}, (int[]){0, 1, 0, 2},
                          (scalar[]){1, 3, 2, 4});
        check_converts_to(A, plain, Magma_CSRU, (int[]){0, 2, 3}, (int[]){0, 1, 2},
                          (scalar[]){1, 3, 4});
        check_converts_to(A, plain, Magma_CSRL, (int[]){0, 1, 2}, (int[]){0, 0}, (scalar[]){1, 2});
        check_converts_to(A, unit, Magma_CSRL, (int[]){0, 1, 3}, (int[]){0, 0, 1},
                          (scalar[]){1, 2, 1});
        A.major_binds = MagmaFalse;
        check_converts_to(A, plain, Magma_CSR, (int[]){0, 3, 4}, (int[]){0, 1, 2, 2},
                          (scalar[]){1, 2, 3, 4});
    }
}

TEST(mconvert_refuses_what_it_cannot_do)
{
    for (int l = 0; l < COUNT(locations); l++) {
        sample s = random_sample(locations[l], 30, 30);
        matrix ell = in_form(s.csr, (form){.format = Magma_ELL}), B = {0};
        CHECK_EQUAL(MAGMA(mconvert)(s.csr, &B, Magma_CSR, Magma_BCSR, queue),
                    MAGMA_ERR_ILLEGAL_VALUE);
        CHECK_MESSAGE("blocksize 0");
        B.blocksize = 24;
        CHECK_EQUAL(MAGMA(mconvert)(s.csr, &B, Magma_CSR, Magma_SELLP, queue),
                    MAGMA_ERR_NOT_SUPPORTED);
        CHECK_MESSAGE("must divide 256");
        CHECK_EQUAL(MAGMA(mconvert)(s.csr, &B, Magma_CSR, Magma_HYB, queue),
                    MAGMA_ERR_NOT_SUPPORTED);
        ell.num_cols = 2;
        CHECK_EQUAL(MAGMA(mconvert)(ell, &B, Magma_ELL, Magma_CSR, queue), MAGMA_ERR_ILLEGAL_VALUE);
        CHECK_MESSAGE("a column outside 0 to 1");
        s.csr.num_cols = 2;
        CHECK(MAGMA(mconvert)(s.csr, &B, Magma_CSR, Magma_DENSE, queue) != MAGMA_SUCCESS);
        CHECK_MESSAGE("column");
        s.csr.num_cols = 1 << 30;
        CHECK_EQUAL(MAGMA(mconvert)(s.csr, &B, Magma_CSR, Magma_DENSE, queue),
                    MAGMA_ERR_INTERNAL_LIMIT);
        CHECK(!B.val && B.num_rows == 0);
        MAGMA(mfree)(&ell, queue);
    }
}

enum { ONE_VECTOR, COLUMNS, STACKED, ROW_MAJOR, LAYOUTS };

/* A block over `values`, which are column-major. */
static matrix laid_out(int layout, magma_location_t location, int length, int vectors,
                       const scalar *values)
{
    if (layout == STACKED && length > 0)
        return block_at(location, length * vectors, 1, values);
    if (layout != ROW_MAJOR)
        return block_at(location, length, vectors, values);
    scalar *by_rows = test_memory((size_t)length * vectors, sizeof(scalar));
    for (int p = 0; p < length * vectors; p++)
        by_rows[p % length * vectors + p / length] = values[p];
    matrix x = block_at(location, length, vectors, by_rows);
    x.major = MagmaRowMajor;
    return x;
}

static exact row_times(const sample *s, int i, const scalar *x, int vector)
{
    int columns = s->csr.num_cols;
    exact sum = 0;
    for (int j = 0; j < columns; j++)
        sum += s->dense[i * columns + j] * x[vector * columns + j];
    return sum;
}

static void check_product(const sample *s, matrix A, int layout, scalar beta)
{
    int m = A.num_rows, n = A.num_cols, vectors = layout == ONE_VECTOR ? 1 : 3;
    scalar alpha = random_scalar();
    scalar *x = random_scalars((size_t)n * vectors), *y = random_scalars((size_t)m * vectors);
    for (int p = 0; beta == 0 && p < m * vectors; p++)
        y[p] = NAN;
    matrix Y = laid_out(layout, A.memory_location, m, vectors, y);
    CHECK_OK(MAGMA(_spmv)(to_public(alpha), A, laid_out(layout, A.memory_location, n, vectors, x),
                          to_public(beta), Y, queue));
    scalar *result = values_of(&Y, m * vectors);
    for (int p = 0; p < m * vectors; p++) {
        exact expected = alpha * row_times(s, p % m, x, p / m) + (beta == 0 ? 0 : beta * y[p]);
        CHECK_AT_MOST(distance(result[layout == ROW_MAJOR ? p % m * vectors + p / m : p], expected),
                      40 * REAL_EPSILON);
    }
}

TEST(spmv_matches_a_dense_product)
{
    for (int k = 0; k < 2 * COUNT(sizes); k++) {
        sample s = random_sample(locations[k % 2], sizes[k / 2].rows, sizes[k / 2].columns);
        for (int f = 0; f < COUNT(forms); f++) {
            matrix A = in_form(s.csr, forms[f]);
            for (int layout = 0; layout < LAYOUTS; layout++) {
                describe_case("%d rows at %d, format %d, layout %d", A.num_rows, A.memory_location,
                              forms[f].format, layout);
                check_product(&s, A, layout, (k / 2 + layout) % 2 ? 0 : random_scalar());
            }
            MAGMA(mfree)(&A, queue);
        }
        check_product(&s, shuffled_coo(&s), k % LAYOUTS, random_scalar());
    }
}

TEST(spmv_takes_column_major_dense_and_ignores_ell_padding)
{
    for (int l = 0; l < COUNT(locations); l++) {
        matrix A = block_at(locations[l], 2, 3, (scalar[]){1, 0, 2, 0, 3, 4});
        matrix x = block_at(locations[l], 3, 1, (scalar[]){1, 10, 100});
        matrix y = block_at(locations[l], 2, 1, (scalar[]){0, 0});
        CHECK_OK(MAGMA(_spmv)(to_public(1), A, x, to_public(0), y, queue));
        CHECK(values_of(&y, 2)[0] == 321 && values_of(&y, 2)[1] == 400);
        A.major_binds = MagmaTrue;
        CHECK_OK(MAGMA(mconvert)(A, &A, Magma_DENSE, Magma_CSR, queue));
        CHECK_OK(MAGMA(mconvert)(A, &A, Magma_CSR, Magma_ELL, queue));
        x = block_at(locations[l], 3, 1, (scalar[]){NAN, 1, 2});
        CHECK_OK(MAGMA(_spmv)(to_public(1), A, x, to_public(0), y, queue));
        CHECK(!is_finite(values_of(&y, 2)[0]) && values_of(&y, 2)[1] == 8);
        MAGMA(mfree)(&A, queue);
    }
}

TEST(spmv_refuses_operands_that_do_not_fit)
{
    matrix A = random_sample(Magma_DEV, 4, 4).csr;
    scalar *values = random_scalars(8);
    matrix x = block_at(Magma_DEV, 4, 1, values), y = block_at(Magma_DEV, 4, 1, values);
    public_scalar one = to_public(1);
    CHECK_EQUAL(MAGMA(_spmv)(one, A, block_at(Magma_CPU, 4, 1, values), one, y, queue),
                MAGMA_ERR_INVALID_PTR);
    CHECK_MESSAGE("x is on the host, but the matrix is on the device");
    CHECK_EQUAL(MAGMA(_spmv)(one, A, A, one, y, queue), MAGMA_ERR_NOT_SUPPORTED);
    CHECK_EQUAL(MAGMA(_spmv)(one, A, block_at(Magma_DEV, 5, 1, values), one, y, queue),
                MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_MESSAGE("x is 5 x 1");
    CHECK_EQUAL(MAGMA(_spmv)(one, A, block_at(Magma_DEV, 4, 2, values), one, y, queue),
                MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_MESSAGE("x holds 2 vectors, but y holds 1");
    CHECK_EQUAL(MAGMA(_spmv)(one, A, y, one, y, queue), MAGMA_ERR_ILLEGAL_VALUE);
    CHECK_MESSAGE("overlap");
    CHECK_EQUAL(MAGMA(_spmv)(one, A, x, one, (matrix){0}, queue), MAGMA_ERR_INVALID_PTR);
    CHECK_MESSAGE("y was never filled");
    CHECK(holds(Magma_DEV, y.val, values, 4, sizeof(scalar)));
}

TEST(residual_gives_each_norm_without_overflow)
{
    enum { M = 40, N = 9, VECTORS = 2 };
    real scale = (real)sqrt(REAL_MAX) * 1024;
    for (int k = 0; k < 2 * COUNT(forms); k++) {
        magma_location_t location = locations[k % 2];
        describe_case("format %d at %d", forms[k / 2].format, location);
        sample s = random_sample(location, M, N);
        matrix A = in_form(s.csr, forms[k / 2]);
        scalar x[N * VECTORS], b[M * VECTORS];
        for (int p = 0; p < M * VECTORS; p++) {
            x[p % (N * VECTORS)] = scale * random_scalar();
            b[p] = scale * random_scalar();
        }
        matrix X = block_at(location, N * VECTORS, 1, x), B = block_at(location, M * VECTORS, 1, b);
        real norms[VECTORS], same_norms[VECTORS];
        CHECK_OK(MAGMA(residual)(A, B, X, norms, queue));
        matrix R = k < COUNT(forms) ? B : block_at(location, M, VECTORS, random_scalars(COUNT(b)));
        CHECK_OK(MAGMA(residualvec)(A, B, X, &R, same_norms, queue));
        scalar *r = values_of(&R, M * VECTORS);
        for (int j = 0; j < VECTORS; j++) {
            double squares = 0;
            for (int i = 0; i < M; i++) {
                exact expected = (b[j * M + i] - row_times(&s, i, x, j)) / scale;
                CHECK_AT_MOST(distance(r[j * M + i] / scale, expected), 40 * REAL_EPSILON);
                squares += pow(distance(expected, 0), 2);
            }
            CHECK_AT_MOST(fabs(norms[j] / scale / sqrt(squares) - 1), 20 * REAL_EPSILON);
            CHECK_AT_MOST(fabs(same_norms[j] / norms[j] - 1), 20 * REAL_EPSILON);
        }
        MAGMA(mfree)(&A, queue);
    }
}

TEST(spmv_ignores_padding_beside_a_nan)
{
    sample s = random_sample(Magma_DEV, 70, 9);
    scalar *x = random_scalars(9);
    x[0] = x[8] = NAN;
    for (int f = 0; f < COUNT(forms); f++) {
        if (!is_padded(forms[f].format))
            continue;
        matrix A = in_form(s.csr, forms[f]), y = block_at(Magma_DEV, 70, 1, random_scalars(70));
        describe_case("format %d", A.storage_type);
        CHECK_OK(
            MAGMA(_spmv)(to_public(1), A, block_at(Magma_DEV, 9, 1, x), to_public(0), y, queue));
        scalar *result = values_of(&y, 70);
        for (int i = 0; i < 70; i++)
            CHECK(is_finite(result[i]) == (s.dense[i * 9L] == 0 && s.dense[i * 9L + 8] == 0));
        MAGMA(mfree)(&A, queue);
    }
}

TEST(spmv_with_blocks_takes_padded_vectors)
{
    sample s = random_sample(Magma_DEV, 7, 5);
    matrix A = in_form(s.csr, (form){Magma_BCSR, 4, 0});
    scalar *x = random_scalars(8);
    matrix y = block_at(Magma_DEV, 8, 1, x);
    CHECK_OK(MAGMA(_spmv)(to_public(1), A, block_at(Magma_DEV, 8, 1, x), to_public(0), y, queue));
    for (int i = 0; i < 8; i++)
        CHECK_AT_MOST(distance(values_of(&y, 8)[i], i < 7 ? row_times(&s, i, x, 0) : 0),
                      40 * REAL_EPSILON);
    MAGMA(mfree)(&A, queue);
}

TEST(spmv_and_residual_call_the_stock_function)
{
    enum { N = 11 };
    sample s = {.csr.num_cols = N, .dense = test_memory((size_t)N * N, sizeof(exact))};
    for (int p = 0; p < N * N; p++)
        s.dense[p] = p / N == p % N ? -2 : abs(p / N - p % N) == 1;
    for (int l = 0; l < COUNT(locations); l++) {
        matrix A = {Magma_SPMVFUNCTION, locations[l], .num_rows = N, .num_cols = N}, B = {0};
        for (int layout = 0; layout < ROW_MAJOR; layout++)
            check_product(&s, A, layout, layout ? random_scalar() : 0);
        scalar *b = random_scalars(N), *x = random_scalars(N);
        matrix r = block_at(locations[l], N, 1, b);
        real norm = 0;
        CHECK_OK(MAGMA(residualvec)(A, r, block_at(locations[l], N, 1, x), &r, &norm, queue));
        for (int i = 0; i < N; i++)
            CHECK_AT_MOST(distance(values_of(&r, N)[i], b[i] - row_times(&s, i, x, 0)),
                          40 * REAL_EPSILON);
        CHECK_EQUAL(MAGMA(mconvert)(A, &B, A.storage_type, Magma_CSR, queue),
                    MAGMA_ERR_NOT_SUPPORTED);
        CHECK_MESSAGE("no entries");
    }
}
