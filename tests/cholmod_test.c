/* The bridge, and our reader and writer against CHOLMOD's. */
#include "tests/samples.h"
#include "tests/scratch.h"

#include <config.h>

#ifndef HAVE_CHOLMOD
TEST(agrees_with_cholmod)
{
    skip_test("configured without CHOLMOD");
}
#else
#include <glob.h>
#include <pumice_cholmod.h>
#include <stdlib.h>
#include <zlib.h>

static cholmod_common *start_cholmod(void)
{
    cholmod_common *common = test_memory(1, sizeof *common);
    CHECK(cholmod_start(common));
    common->print = 0;
    return common;
}

static void finish_cholmod(cholmod_common *common)
{
    cholmod_finish(common);
    CHECK_EQUAL(common->malloc_count, 0);
}

/* CHOLMOD reads doubles, so in single precision its values are rounded twice. */
static void check_alike(const matrix *A, const matrix *B)
{
    CHECK(A->storage_type == B->storage_type && A->nnz == B->nnz);
    CHECK(A->num_rows == B->num_rows && A->num_cols == B->num_cols);
    if (A->storage_type == Magma_CSR) {
        CHECK(holds(Magma_CPU, A->row, B->row, A->num_rows + 1, sizeof(int)));
        CHECK(holds(Magma_CPU, A->col, B->col, A->nnz, sizeof(int)));
    }
    for (int k = 0; k < A->nnz; k++) {
        scalar a = from_public(A->val[k]), b = from_public(B->val[k]);
        CHECK_AT_MOST(largest_part(a - b), PM_DOUBLE ? 0 : REAL_EPSILON * largest_part(a));
    }
}

static void check_read_alike(const char *path, const char *plain_path, cholmod_common *common)
{
    matrix ours = {0}, theirs = {0};
    FILE *file = fopen(plain_path, "r");
    CHECK_OK(PUMICE(cholmod_read)(file, &theirs, common));
    fclose(file);
    CHECK_OK((theirs.storage_type == Magma_DENSE ? PUMICE(read_dense)
                                                 : PUMICE(read_sparse))(path, &ours));
    check_alike(&ours, &theirs);
    MAGMA(mfree)(&ours, queue);
    MAGMA(mfree)(&theirs, queue);
}

/* Reads the file with both readers, and likewise what each writer makes of it. */
static void check_file(const char *text, cholmod_common *common)
{
    char *path = file_with(text), *copy = scratch_path("copy.mtx");
    check_read_alike(path, path, common);
    matrix A = {0}, again = {0};
    bool dense = strstr(text, "array");
    CHECK_OK((dense ? PUMICE(read_dense) : PUMICE(read_sparse))(path, &A));
    CHECK_OK(PUMICE(write_file)(copy, A, queue));
    check_read_alike(path, copy, common);

    FILE *file = fopen(copy, "w");
    CHECK_OK(PUMICE(cholmod_write)(file, A, common, queue));
    fclose(file);
    CHECK_OK((dense ? PUMICE(read_dense) : PUMICE(read_sparse))(copy, &again));
    check_alike(&A, &again);
    MAGMA(mfree)(&A, queue);
    MAGMA(mfree)(&again, queue);
}

TEST(files_read_and_write_alike_in_cholmod)
{
    static const char *const files[] = {
        "coordinate real general\n2 3 4\n2 3 0.1\n1 2 -2e-20\n2 1 3\n2 1 0.33333333333333331\n",
        "coordinate integer symmetric\n3 3 3\n1 1 7\n3 1 -2\n3 2 4\n",
        "coordinate real skew-symmetric\n3 3 2\n2 1 0.7\n3 1 -2\n",
        "coordinate pattern general\n3 2 2\n1 2\n3 1\n",
        "coordinate pattern symmetric\n3 3 3\n1 1\n2 1\n3 2\n",
        "array real general\n2 3\n1\n2.5\n0\n4e30\n5\n-6\n",
        "array real symmetric\n2 2\n1\n2\n3\n",
#if PM_COMPLEX
        "coordinate complex general\n2 2 2\n1 2 3 -4.1\n2 2 0 1\n",
        "coordinate complex symmetric\n2 2 2\n1 1 0 1\n2 1 0.3 2\n",
        "coordinate complex hermitian\n2 2 2\n1 1 2 0\n2 1 1 0.7\n",
        "array complex general\n2 1\n1 0.1\n2 -1\n",
#endif
    };
    cholmod_common *common = start_cholmod();
    for (int k = 0; k < COUNT(files); k++) {
        char text[256];
        describe_case("file %d", k);
        snprintf(text, sizeof text, "%%%%MatrixMarket matrix %s", files[k]);
        check_file(text, common);
    }
    finish_cholmod(common);
}

TEST(cholmod_solves_what_the_bridge_passes)
{
    /* A Hermitian matrix, and the b for which x is (1, 2). */
    scalar above = make_scalar(1, 2);
    scalar values[] = {5, above, conjugate(above), 7},
           rhs[] = {5 + 2 * above, conjugate(above) + 14};
    int row[] = {0, 2, 4}, col[] = {0, 1, 0, 1};
    matrix host = {0}, A = {0}, x = {0};
    CHECK_OK(MAGMA(csrset)(2, 2, row, col, (public_scalar *)values, &host, queue));
    cholmod_common *common = start_cholmod();
    for (int k = 0; k < COUNT(locations); k++) {
        cholmod_sparse *S = NULL;
        cholmod_dense *B = NULL;
        CHECK_OK(MAGMA(mtransfer)(host, &A, Magma_CPU, locations[k], queue));
        CHECK_OK(PUMICE(to_cholmod_sparse)(A, k ? 1 : -1, &S, common, queue));
        CHECK_OK(PUMICE(to_cholmod_dense)(block_at(locations[k], 2, 1, rhs), &B, common, queue));
        cholmod_factor *L = cholmod_analyze(S, common);
        CHECK(cholmod_factorize(S, L, common));
        cholmod_dense *X = cholmod_solve(CHOLMOD_A, L, B, common);
        CHECK_OK(PUMICE(from_cholmod_dense)(X, &x));
        for (int i = 0; i < 2; i++)
            CHECK_AT_MOST(distance(from_public(x.val[i]), i + 1), 8 * REAL_EPSILON);
        CHECK_OK(PUMICE(from_cholmod_sparse)(S, &A));
        check_alike(&A, &host);
        cholmod_free_factor(&L, common);
        cholmod_free_sparse(&S, common);
        cholmod_free_dense(&B, common);
        cholmod_free_dense(&X, common);
    }
    MAGMA(mfree)(&A, queue);
    MAGMA(mfree)(&x, queue);
    finish_cholmod(common);
}

TEST(bridge_takes_long_unpacked_and_split_arrays)
{
    int64_t start[] = {0, 2, 3}, length[] = {1, 1}, index[] = {1, 99, 0};
    float re[] = {3, 99, 4}, im[] = {5, 99, 6};
    cholmod_sparse S = {.nrow = 2,
                        .ncol = 2,
                        .p = start,
                        .i = index,
                        .nz = length,
                        .x = re,
                        .z = im,
                        .itype = CHOLMOD_LONG,
                        .xtype = CHOLMOD_ZOMPLEX,
                        .dtype = CHOLMOD_SINGLE};
    matrix A = {0};
    if (!PM_COMPLEX) {
        CHECK(PUMICE(from_cholmod_sparse)(&S, &A));
        CHECK_MESSAGE("complex values");
        S.xtype = CHOLMOD_REAL;
    }
    CHECK_OK(PUMICE(from_cholmod_sparse)(&S, &A));
    CHECK(A.nnz == 2 && A.col[0] == 1 && A.col[1] == 0);
    CHECK(from_public(A.val[0]) == make_scalar(4, 6) && from_public(A.val[1]) == make_scalar(3, 5));

    cholmod_common *common = start_cholmod();
    cholmod_sparse *made = NULL;
    A.col[0] = 2;
    CHECK(PUMICE(to_cholmod_sparse)(A, 0, &made, common, queue) && !made);
    A.row[1] = 3;
    CHECK(PUMICE(to_cholmod_sparse)(A, 0, &made, common, queue) && !made);
    CHECK_MESSAGE("row starts");
    MAGMA(mfree)(&A, queue);
    finish_cholmod(common);
}

#if PM_DOUBLE && PM_COMPLEX
static char *unpacked(const char *path)
{
    char *copy = scratch_path("unpacked.mtx"), block[1 << 16];
    gzFile in = gzopen(path, "rb");
    FILE *out = fopen(copy, "wb");
    CHECK(in && out);
    for (int count; (count = gzread(in, block, sizeof block)) > 0;)
        fwrite(block, 1, count, out);
    CHECK(gzclose(in) == Z_OK && !fclose(out));
    return copy;
}

TEST(public_matrices_read_alike_in_cholmod)
{
    const char *folder = getenv("PUMICE_MATRICES");
    if (!folder)
        skip_test("PUMICE_MATRICES names no folder of public matrices");
    char pattern[PATH_MAX];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/*.mtx.gz", folder);
    CHECK_OK(glob(pattern, 0, NULL, &found));
    cholmod_common *common = start_cholmod();
    for (size_t k = 0; k < found.gl_pathc; k++) {
        describe_case("%s", found.gl_pathv[k]);
        check_read_alike(found.gl_pathv[k], unpacked(found.gl_pathv[k]), common);
    }
    globfree(&found);
    finish_cholmod(common);
}
#endif
#endif
