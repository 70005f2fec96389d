/* The product of sparse matrices, against a dense one in extended precision. */
#include "sparse/algebra.h"
#include "sparse/times.h"
#include "tests/systems.h"

/* Unsorted rows of up to `longest` entries that may repeat, in every `spread`th column. Some are
 * empty, and row 1 is a hub. */
static system_matrix random_rows(int rows, int columns, int spread, int longest, int hub)
{
    system_matrix A = begin_matrix(rows, (size_t)rows * longest + hub);
    for (int i = 0; i < rows; i++, end_row(&A))
        for (int k = i == 1 ? hub : random_below(longest + 1); k > 0; k--)
            add_entry(&A, random_below(columns) * spread, random_scalar());
    return A;
}

static pm_csr on_device(const system_matrix *A, int columns)
{
    matrix M = matrix_at(Magma_DEV, A);
    return (pm_csr){A->rows, columns, A->entries, M.row, M.col, (const scalar *)M.val};
}

static void check_product(const system_matrix *A, const system_matrix *B, int columns, int spread,
                          const pm_csr *C)
{
    const int *start = test_copy_from(Magma_DEV, C->row_start, A->rows + 1, sizeof(int));
    const int *column = test_copy_from(Magma_DEV, C->column, C->entries, sizeof(int));
    const scalar *value = test_copy_from(Magma_DEV, C->value, C->entries, sizeof(scalar));
    exact *sum = test_memory(columns, sizeof *sum);
    int *terms = test_memory(columns, sizeof *terms);
    int k = 0;
    for (int i = 0; i < A->rows; i++) {
        CHECK_EQUAL(start[i], k);
        for (int a = A->row_start[i]; a < A->row_start[i + 1]; a++)
            for (int b = B->row_start[A->column[a]]; b < B->row_start[A->column[a] + 1]; b++) {
                sum[B->column[b] / spread] += (exact)A->value[a] * B->value[b];
                terms[B->column[b] / spread]++;
            }
        for (int j = 0; j < columns; sum[j] = terms[j] = 0, j++)
            if (terms[j]) {
                CHECK(k < start[i + 1] && column[k] == j * spread);
                CHECK_AT_MOST(distance(value[k++], sum[j]), 8 * terms[j] * REAL_EPSILON);
            }
    }
    CHECK(start[A->rows] == k && C->entries == k);
}

/* A B that is far wider than it is large takes the GPU's route on the CPU too. */
TEST(sparse_products_match_dense_ones)
{
    static const struct {
        int rows, inner, columns, spread, longest, hub;
    } cases[] = {{0, 3, 3, 1, 2, 0},          {5, 4, 3, 1, 0, 0},
                 {1, 1, 1, 1, 3, 0},          {300, 200, 40, 1, 6, 9},
                 {200, 700, 900, 1, 25, 800}, {200, 700, 900, 2000000, 25, 800}};
    for (int c = 0; c < COUNT(cases); c++) {
        describe_case("case %d", c);
        int columns = cases[c].columns;
        int spread = cases[c].spread;
        system_matrix A =
            random_rows(cases[c].rows, cases[c].inner, 1, cases[c].longest, cases[c].hub);
        system_matrix B =
            random_rows(cases[c].inner, columns, spread, cases[c].longest, cases[c].hub);
        pm_csr left = on_device(&A, B.rows);
        pm_csr right = on_device(&B, columns * spread);
        pm_job job = pm_job_at(Magma_DEV, queue);
        pm_csr C = PM(csr_times_csr)(&job, &left, &right);
        CHECK_OK(job.status);
        CHECK(C.rows == A.rows && C.columns == right.columns);
        check_product(&A, &B, columns, spread, &C);
        PM(release_csr)(&job, &C);
    }
}

TEST(sparse_products_hash_long_rows_in_batches)
{
    enum { ROWS = 1100, TERMS = 2100, COLUMNS = 60, SPREAD = 1000000 };
    system_matrix A = begin_matrix(ROWS, ROWS);
    for (int i = 0; i < ROWS; i++, end_row(&A))
        add_entry(&A, 1, random_scalar());
    system_matrix B = random_rows(2, COLUMNS, SPREAD, 1, TERMS);
    pm_csr left = on_device(&A, B.rows);
    pm_csr right = on_device(&B, COLUMNS * SPREAD);
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_csr C = PM(csr_times_csr)(&job, &left, &right);
    CHECK_OK(job.status);
    check_product(&A, &B, COLUMNS, SPREAD, &C);
    PM(release_csr)(&job, &C);
}

TEST(sparse_products_notice_terms_outside_a_pattern)
{
    for (int spread = 1; spread <= 1000; spread *= 1000) {
        system_matrix A = random_rows(50, 50, 1, 3, 3);
        system_matrix B = random_rows(50, 50, spread, 3, 3);
        system_matrix other = random_rows(50, 50, spread, 3, 3);
        pm_multiplicands factors = {.A = on_device(&A, 50), .B = on_device(&B, 50 * spread)};
        pm_job job = pm_job_at(Magma_DEV, queue);
        pm_csr C = PM(product_of)(&job, &factors);
        CHECK(PM(product_values)(&job, &factors, &C));
        factors.B = on_device(&other, 50 * spread);
        CHECK(!PM(product_values)(&job, &factors, &C));
        CHECK_OK(job.status);
        PM(release_csr)(&job, &C);
    }
}
