/* The arrays of each format, and conversions between any two. */
#include "tests/layouts.h"
#include "tests/scratch.h"

static const struct {
    int rows, columns, longest_row;
} shapes[] = {{0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {5, 4, 0}, {1, 1, 6}, {7, 19, 30}, {75, 11, 6}};

static sample shaped(int k)
{
    return ragged_sample(locations[k % 2], shapes[k / 2].rows, shapes[k / 2].columns,
                         shapes[k / 2].longest_row);
}

static void check_padding(const matrix *A, const sample *s)
{
    magma_storage_t format = A->storage_type;
    int stored = 0;
    for (int i = 0; i < A->num_rows; i++) {
        int length = s->row[i + 1] - s->row[i];
        CHECK(format != Magma_ELLRT || A->row[i] == length);
        for (int k = 0; k < padded_width(A, i); k++) {
            int p = padded_place(A, i, k), at = s->row[i] + k;
            CHECK_EQUAL(A->col[p], k < length ? s->col[at] : format == Magma_ELLPACKT ? -1 : 0);
            CHECK(from_public(A->val[p]) == (k < length ? s->val[at] : 0));
        }
    }
    for (int slice = 0; format == Magma_SELLP && slice < A->numblocks; slice++) {
        int longest = 0;
        for (int i = slice * A->blocksize; i < (slice + 1) * A->blocksize && i < A->num_rows; i++)
            longest = (int)pm_max(longest, s->row[i + 1] - s->row[i]);
        stored += magma_roundup(longest, A->alignment) * A->blocksize;
        CHECK_EQUAL(A->row[slice + 1], stored);
    }
    CHECK_EQUAL(A->nnz, format == Magma_SELLP ? stored : s->csr.nnz);
    CHECK_EQUAL(A->true_nnz, s->csr.nnz);
}

static void check_row_numbers(const matrix *A, const sample *s)
{
    for (int i = 0; i < A->num_rows; i++) {
        for (int p = s->row[i]; p < s->row[i + 1]; p++) {
            CHECK(A->rowidx[p] == i && A->col[p] == s->col[p]);
            CHECK(A->storage_type != Magma_COO || A->row[p] == i);
            CHECK(A->storage_type != Magma_CSRLIST ||
                  A->list[p] == (p + 1 < s->row[i + 1] ? p + 1 : 0));
        }
    }
}

static void check_layout(const matrix *A, const sample *s)
{
    magma_storage_t format = A->storage_type;
    if (format == Magma_CSRD || format == Magma_ELLD) {
        for (int i = 0; i < A->num_rows && i < A->num_cols; i++)
            CHECK_EQUAL(A->col[format == Magma_CSRD ? A->row[i] : i * A->max_nnz_row], i);
    } else if (is_padded(format)) {
        check_padding(A, s);
    } else if (format == Magma_COO || format == Magma_CSRCOO || format == Magma_CSRLIST) {
        check_row_numbers(A, s);
    } else if (format == Magma_BCSR) {
        int block_rows = magma_ceildiv(A->num_rows, A->blocksize);
        CHECK_EQUAL(A->row[block_rows], A->numblocks);
        for (int i = 0; i < block_rows; i++)
            for (int p = A->row[i] + 1; p < A->row[i + 1]; p++)
                CHECK(A->col[p - 1] < A->col[p]);
    }
}

TEST(formats_have_their_documented_layouts)
{
    for (int k = 0; k < 2 * COUNT(shapes); k++) {
        sample s = shaped(k);
        for (int f = 0; f < COUNT(forms); f++) {
            describe_case("shape %d at %d, form %d", k / 2, locations[k % 2], f);
            matrix A = in_form(s.csr, forms[f]);
            check_matrix_is(A, s.csr.num_rows, s.csr.num_cols, s.dense);
            matrix host = on_host(A);
            check_layout(&host, &s);
            MAGMA(mfree)(&host, queue);
            MAGMA(mfree)(&A, queue);
        }
    }
}

TEST(formats_round_trip_to_the_last_bit)
{
    for (int k = 0; k < 2 * COUNT(shapes); k++) {
        sample s = shaped(k);
        matrix dense = in_form(s.csr, (form){.format = Magma_DENSE});
        matrix tidy = in_form(dense, (form){.format = Magma_CSR}), host = on_host(tidy);
        for (int f = 0; f < COUNT(forms); f++) {
            describe_case("shape %d at %d, form %d", k / 2, locations[k % 2], f);
            matrix A = in_form(tidy, forms[f]), B = in_form(A, (form){.format = Magma_CSR});
            if (A.storage_type == Magma_BCSR || A.storage_type == Magma_CSRD)
                CHECK_OK(MAGMA(mcsrcompressor)(&B, queue));
            check_same_csr(&B, locations[k % 2],
                           &(sample){tidy, host.row, host.col, (scalar *)host.val, NULL});
            CHECK(B.max_nnz_row == tidy.max_nnz_row && B.diameter == tidy.diameter);
            MAGMA(mfree)(&A, queue);
            MAGMA(mfree)(&B, queue);
        }
        MAGMA(mfree)(&dense, queue);
        MAGMA(mfree)(&tidy, queue);
        MAGMA(mfree)(&host, queue);
    }
}

TEST(formats_convert_in_any_pair)
{
    sample s = random_sample(Magma_DEV, 13, 10);
    for (int from = 0; from <= COUNT(forms); from++) {
        matrix A = from < COUNT(forms) ? in_form(s.csr, forms[from]) : shuffled_coo(&s);
        for (int to = 0; to < COUNT(forms); to++) {
            describe_case("form %d to %d", from, to);
            matrix B = in_form(A, forms[to]);
            check_matrix_is(B, 13, 10, s.dense);
            MAGMA(mfree)(&B, queue);
        }
        MAGMA(mfree)(&A, queue);
    }
}

TEST(formats_refuse_indices_out_of_range)
{
    sample s = random_sample(Magma_DEV, 40, 40);
    for (int f = 0; f < COUNT(forms); f++) {
        describe_case("form %d", f);
        matrix A = in_form(s.csr, forms[f]), small = A, B = {0};
        *(A.storage_type == Magma_CSC ? &small.num_rows : &small.num_cols) = 3;
        if (A.storage_type != Magma_DENSE)
            CHECK_EQUAL(MAGMA(mconvert)(small, &B, A.storage_type, Magma_CSR, queue),
                        MAGMA_ERR_ILLEGAL_VALUE);
        matrix x = block_at(Magma_DEV, small.num_cols, 1, random_scalars(small.num_cols));
        matrix y = block_at(Magma_DEV, small.num_rows, 1, random_scalars(small.num_rows));
        if (A.storage_type != Magma_DENSE)
            CHECK_EQUAL(MAGMA(_spmv)(to_public(1), small, x, to_public(0), y, queue),
                        MAGMA_ERR_ILLEGAL_VALUE);
        small = A;
        small.nnz /= 2;
        if (A.storage_type == Magma_SELLP) {
            CHECK_EQUAL(MAGMA(mtranspose)(small, &B, queue), MAGMA_ERR_ILLEGAL_VALUE);
            CHECK_MESSAGE("does not span");
        }
        CHECK(!B.val);
        MAGMA(mfree)(&A, queue);
    }
}

TEST(formats_are_written_and_solved)
{
    sample s = random_sample(Magma_DEV, 12, 12);
    matrix M = in_form(s.csr, (form){.format = Magma_CSRD}), read = {0};
    CHECK_OK(MAGMA(mdiagadd)(&M, to_public(10), queue));
    for (int i = 0; i < 12; i++)
        s.dense[i * 13L] += 10;
    for (int f = 0; f < COUNT(forms); f++) {
        describe_case("form %d", f);
        matrix A = in_form(M, forms[f]);
        CHECK_OK(MAGMA(write_csrtomtx)(A, scratch_path("A.mtx"), queue));
        CHECK_OK(MAGMA(_csr_mtx)(&read, scratch_path("A.mtx"), queue));
        check_matrix_is(read, 12, 12, s.dense);

        matrix b = block_at(Magma_DEV, 12, 1, random_scalars(12));
        matrix x = block_at(Magma_DEV, 12, 1, random_scalars(12));
        MAGMA(_solver_par) par = {.rtol = 1e-4F, .maxiter = 100};
        real norm = 1;
        CHECK_OK(MAGMA(bicgstab)(A, b, &x, &par, queue));
        CHECK_OK(MAGMA(residual)(M, b, x, &norm, queue));
        CHECK_AT_MOST(norm, 1e-3);
        MAGMA(mfree)(&A, queue);
    }
    MAGMA(mfree)(&M, queue);
    MAGMA(mfree)(&read, queue);
}
