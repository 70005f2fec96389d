/* Sorting, transposes and sums of CSR, against dense arithmetic. */
#include "sparse/algebra.h"
#include "tests/samples.h"

/* The last has hub rows and columns, and enough entries for threads. */
static const struct {
    int rows, columns, longest_row;
} shapes[] = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {1, 1, 6}, {9, 1, 3}, {700, 31, 6}, {40, 600, 2500}};

static sample shaped(int k)
{
    describe_case("%d x %d", shapes[k].rows, shapes[k].columns);
    return ragged_sample(Magma_DEV, shapes[k].rows, shapes[k].columns, shapes[k].longest_row);
}

static pm_csr arrays_of(const sample *s)
{
    const matrix *A = &s->csr;
    return (pm_csr){A->num_rows, A->num_cols, A->nnz, A->row, A->col, (const scalar *)A->val};
}

/* The result has rising columns, and just the entries that are not zero in `dense`. */
static void check_result(pm_job *job, pm_csr C, int rows, int columns, const exact *dense)
{
    CHECK_OK(job->status);
    CHECK(C.rows == rows && C.columns == columns);
    const int *start = test_copy_from(Magma_DEV, C.row_start, rows + 1, sizeof(int));
    const int *column = test_copy_from(Magma_DEV, C.column, C.entries, sizeof(int));
    const scalar *value = test_copy_from(Magma_DEV, C.value, C.entries, sizeof(scalar));
    int at = 0;
    for (int i = 0; i < rows; i++) {
        CHECK_EQUAL(start[i], at);
        for (int j = 0; j < columns; j++) {
            if (dense[i * columns + j] == 0)
                continue;
            CHECK(at < C.entries && column[at] == j);
            CHECK_AT_MOST(distance(value[at++], dense[i * columns + j]), 100 * REAL_EPSILON);
        }
    }
    CHECK(start[rows] == at && C.entries == at);
    PM(release_csr)(job, &C);
}

TEST(algebra_sorts_rows_and_lists_of_entries)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        pm_job job = pm_job_at(Magma_DEV, queue);
        sample s = shaped(k);
        pm_csr A = arrays_of(&s);
        pm_csr sorted = PM(sorted_csr)(&job, &A);
        check_result(&job, PM(sorted_csr)(&job, &sorted), A.rows, A.columns, s.dense);
        check_result(&job, sorted, A.rows, A.columns, s.dense);
        matrix coo = shuffled_coo(&s);
        check_result(&job,
                     PM(csr_from_coo)(&job, A.rows, A.columns, A.entries, coo.rowidx, coo.col,
                                      (const scalar *)coo.val),
                     A.rows, A.columns, s.dense);
    }
}

TEST(algebra_transposes)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        pm_job job = pm_job_at(Magma_DEV, queue);
        sample s = shaped(k);
        pm_csr A = arrays_of(&s);
        pm_csr T = PM(transposed_csr)(&job, &A, k % 2);
        check_result(&job, PM(transposed_csr)(&job, &T, k % 2), A.rows, A.columns, s.dense);
        check_result(&job, T, A.columns, A.rows, dense_transpose(&s, k % 2));
    }
}

TEST(algebra_adds)
{
    for (int k = 0; k < COUNT(shapes); k++) {
        pm_job job = pm_job_at(Magma_DEV, queue);
        sample a = shaped(k), b = shaped(k);
        pm_csr A = arrays_of(&a), B = arrays_of(&b);
        scalar alpha = random_scalar(), beta = random_scalar();
        for (int p = 0; p < A.rows * A.columns; p++)
            a.dense[p] = alpha * a.dense[p] + beta * b.dense[p];
        check_result(&job, PM(csr_sum)(&job, alpha, &A, beta, &B), A.rows, A.columns, a.dense);
    }
}
