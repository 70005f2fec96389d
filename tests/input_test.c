/* Malformed files, and the ways in which text arrives. None of this depends on the precision. */
#include "matrices/input.h"
#include "tests/harness.h"
#include "tests/scratch.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BANNER "%%MatrixMarket matrix "
#define GENERAL BANNER "coordinate real general\n"

static void check_refusal(const char *path, const char *message)
{
    magma_z_matrix A = {.num_rows = 77};
    describe_case("%s", message);
    CHECK(pumice_zread_sparse(path, &A));
    CHECK_MESSAGE(message);
    CHECK_MESSAGE(path);
    CHECK(A.num_rows == 77 && !A.val);
}

TEST(reader_refuses_with_line_and_cause)
{
    static const char *const files[][2] = {
        {"", ":1: missing banner"},
        {"% only a comment\n2 2 1\n1 1 1\n", ":2: missing banner"},
        {"1\n2\n", ":1: missing banner"},
        {"\xff\xfe%", ":1: missing banner: '\\xff\\xfe%'"},
        {"%%MatrixMarket vector array real general\n", ":1: bad banner: the object is 'vector'"},
        {"%%MatrixMarket\xc2\xa0matrix\n", ":1: bad banner: the object is '\\xc2\\xa0matrix'"},
        {BANNER "sparse real general\n", ":1: bad banner: the layout is 'sparse'"},
        {BANNER "coordinate reals general\n", ":1: bad banner: the field is 'reals'"},
        {BANNER "coordinate real\n", ":1: bad banner: the symmetry is ''"},
        {BANNER "coordinate real general symmetric\n", ":1: bad banner: 'symmetric' follows"},
        {BANNER "array pattern general\n", ":1: bad banner: a pattern"},
        {GENERAL "%\n", ":2: the size line is missing"},
        {GENERAL "2 2\n", ":2: bad size line"},
        {GENERAL "2 -2 1\n", ":2: bad size line: '-2'"},
        {BANNER "array real symmetric\n2 3\n", ":2: bad size line: a symmetric matrix is square"},
        {GENERAL "2147483648 1 1\n", ":2: row count too large"},
        {GENERAL "1 1 18446744073709551617\n1 1 1\n", ":2: entry count too large"},
        {BANNER "array real general\n65536 65536\n", ":2: entry count too large"},
        {GENERAL "9 9 2000000000\n1 1 1\n", ":2: too few entries"},
        {GENERAL "2 2 2\n1 1 1\n", ":3: too few entries"},
        {GENERAL "2 2 1\n1 1 1\n\n2 2 1\n", ":5: too many entries"},
        {GENERAL "2 2 1\n0 1 1\n", ":3: index out of range: row 0"},
        {GENERAL "2 2 1\n1 3 1\n", ":3: index out of range: column 3"},
        {GENERAL "2 2 1\n-1 1 1\n", ":3: index out of range: row -1"},
        {GENERAL "2 2 1\n4294967297 1 1\n", ":3: index out of range"},
        {GENERAL "2 2 1\n1 1.5\n", ":3: malformed column index '1.5'"},
        {GENERAL "2 2 1\n1 1\n2\n", ":3: too few fields"},
        {GENERAL "2 2 1\n1 1 1 1\n", ":3: too many fields"},
        {BANNER "coordinate pattern general\n2 2 1\n1 1 5\n", ":3: too many fields"},
        {BANNER "array complex general\n1 1\n1\n", ":3: too few fields"},
        {GENERAL "2 2 1\r\n\r1 1 1,5\r\n", ":4: malformed number '1,5'"},
        {GENERAL "2 2 1\n1 1 0x10\n", ":3: malformed number"},
        {GENERAL "2 2 1\n1 1 1.5e\n", ":3: malformed number"},
        {GENERAL "2 2 1\n1 1 1.5-2\n", ":3: malformed number"},
        {GENERAL "2 2 1\n1 1 +-1\n", ":3: malformed number"},
        {GENERAL "2 2 1\n1 1 5%\n", ":3: malformed number"},
        {GENERAL "2 2 1\n1 1 NaN\n", ":3: non-finite value"},
        {GENERAL "2 2 1\n1 1 -Infinity\n", ":3: non-finite value"},
        {BANNER "array integer general\n1 1\n1.5\n", ":3: the banner says integer"},
        {BANNER "coordinate real symmetric\n2 2 2\n2 1 1\n1 2 1\n",
         ":4: the file lists entries in"},
        {BANNER "coordinate real skew-symmetric\n2 2 1\n1 1 1\n", ":3: a skew-symmetric matrix"},
        {BANNER "coordinate complex hermitian\n2 2 1\n1 1 1 1\n", ":3: a Hermitian matrix"},
    };
    for (size_t k = 0; k < sizeof files / sizeof *files; k++)
        check_refusal(file_with(files[k][0]), files[k][1]);
    static const char with_nul[] = GENERAL "2 2 1\n1 1 1\0"
                                           "5\n";
    check_refusal(scratch_bytes("nul.mtx", with_nul, sizeof with_nul - 1), ":3: malformed number");
    check_refusal(scratch_path(""), "directory");
}

TEST(reader_takes_plain_pairs_and_notes_if_they_may_be_numbered)
{
    static const char *const texts[] = {"1 5\n2 6\n4 7\n", "2 5\n3 6\n4 7\n", "1 5\n2 6\n3 7\n",
                                        "0.0 5\n# b\n 1e0 6\n2\t7"};
    for (int k = 0; k < 4; k++) {
        pumice_file *file = NULL;
        pumice_header header;
        magma_z_matrix x = {0};
        CHECK_OK(pumice_file_open(file_with(texts[k]), &file, &header));
        CHECK(header.layout == PUMICE_PLAIN_COLUMN && header.field == PUMICE_COMPLEX);
        CHECK_EQUAL(header.is_numbered, k >= 2);
        CHECK_OK(pumice_zfile_read_dense(file, &x));
        CHECK(x.num_rows == 3 && x.num_cols == 1 && x.val[2].x == (k < 2 ? 4 : 5 - k));
        CHECK(x.val[0].y == 5 && x.val[2].y == 7);
        pumice_file_close(file);
        magma_zmfree(&x, queue);
    }
}

TEST(magma_reader_returns_magmas_codes)
{
    magma_d_matrix A = {0};
    CHECK_EQUAL(magma_d_csr_mtx(&A, scratch_path("absent.mtx"), queue), -105);
    CHECK_MESSAGE("absent.mtx");
    CHECK_EQUAL(magma_d_csr_mtx(&A, file_with("a b c\n"), queue), -103);
    CHECK_EQUAL(magma_d_csr_mtx(&A, file_with(GENERAL "a b c\n"), queue), -116);
    CHECK_EQUAL(magma_d_csr_mtx(&A, NULL, queue), -115);
    CHECK_EQUAL(magma_d_csr_mtx(NULL, file_with(GENERAL "1 1 0\n"), queue), -115);
}

enum { LINES = 100000 };

/* A diagonal matrix with i at (i, i), whose line for i is line i + 2 of the file. */
static char *long_text(int promised, const char *line_end, int broken_line)
{
    char *text = test_memory(LINES, 32), *end = text;
    end += sprintf(end, "%s%d %d %d\n", GENERAL, LINES, LINES, promised);
    for (int i = 1; i <= LINES; i++)
        end += sprintf(end, "%d %d %d%s%s", i, i, i, i + 2 >= broken_line ? "?" : "", line_end);
    return text;
}

static void check_long_file(const char *path)
{
    magma_d_matrix A = {0};
    CHECK_OK(pumice_dread_sparse(path, &A));
    CHECK_EQUAL(A.nnz, LINES);
    for (int i = 0; i < LINES; i++)
        CHECK(A.row[i] == i && A.col[i] == i && A.val[i] == i + 1);
    magma_dmfree(&A, queue);
}

TEST(reader_counts_lines_across_blocks)
{
    check_long_file(file_with(long_text(LINES, "\r", INT32_MAX)));
    check_refusal(file_with(long_text(LINES, "\n", 54321)), ":54321: malformed number");
    check_refusal(file_with(long_text(70000, "\r\n", INT32_MAX)), ":70003: too many entries");
    check_refusal(file_with(long_text(LINES + 1, "\r", INT32_MAX)), ":100002: too few entries");
}

TEST(reader_takes_comments_of_any_length)
{
    /* The lengths put the CR and the LF on each side of a block's end. */
    for (int blocks = 1; blocks <= 3; blocks++)
        for (int length = blocks * PM_BLOCK_SIZE - 8; length < blocks * PM_BLOCK_SIZE + 4;
             length++) {
            char *text = test_memory(2 * length + 200, 1);
            sprintf(text, "%%%*s\r\n%s1 1 1\n%%%*s\r\n1 1 ?\n", length, "x", GENERAL, length, "x");
            check_refusal(file_with(text), ":5: malformed number");
        }
    char *text = test_memory(PM_BLOCK_SIZE + 200, 1);
    sprintf(text, "%s1 1 1\n1 1 %0*d\n", GENERAL, PM_BLOCK_SIZE, 1);
    check_refusal(file_with(text), ":3: the line is longer");
}

static char *gzipped(const char *text)
{
    char *path = scratch_path("test.mtx.gz");
    gzFile file = gzopen(path, "wb1");
    CHECK(file && gzputs(file, text) > 0 && gzclose(file) == Z_OK);
    return path;
}

TEST(reader_takes_gzip_only_if_it_is_whole)
{
    size_t length = 0;
    char *path = gzipped(long_text(LINES, "\n", INT32_MAX));
    char *bytes = contents_of(path, &length);
    check_long_file(path);
    check_refusal(scratch_bytes("half.gz", bytes, length / 2), "cut short");
    check_refusal(scratch_bytes("no_length.gz", bytes, length - 1), "cut short");
    bytes[length - 6] ^= 1;
    check_refusal(scratch_bytes("bad_checksum.gz", bytes, length), "corrupt");
    check_refusal(gzipped(GENERAL "9 9 2000000000\n1 1 1\n"), ":3: too few entries");
}

TEST(reader_tells_the_header_of_a_pipe_and_then_reads_it_once)
{
    static const char text[] = BANNER "coordinate complex hermitian\n3 3 1\n2 1 1 2\n";
    int ends[2];
    CHECK_OK(pipe(ends));
    CHECK_EQUAL(write(ends[1], text, strlen(text)), strlen(text));
    close(ends[1]);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    pumice_file *file = NULL;
    pumice_header header;
    CHECK_OK(pumice_file_open(path, &file, &header));
    close(ends[0]);
    CHECK(header.layout == PUMICE_COORDINATE && header.field == PUMICE_COMPLEX);
    CHECK(header.symmetry == PUMICE_HERMITIAN && header.rows == 3 && header.entries == 1);

    magma_z_matrix A = {0};
    CHECK_OK(pumice_zfile_read_sparse(file, &A));
    CHECK(pumice_zfile_read_sparse(file, &A));
    CHECK_MESSAGE("read already");
    CHECK(A.nnz == 2 && A.val[0].y == -2 && A.val[1].y == 2);
    pumice_file_close(file);
    magma_zmfree(&A, queue);
}

TEST(files_ignore_a_decimal_comma_locale)
{
    if (!setlocale(LC_ALL, "tr_TR.UTF-8") && !setlocale(LC_ALL, "de_DE.UTF-8") &&
        !setlocale(LC_ALL, "fr_FR.UTF-8"))
        skip_test("no Turkish, German or French locale is installed");
    magma_d_matrix x = {0};
    char *copy = scratch_path("copy.mtx");
    magma_int_t status = pumice_dread_dense(
        file_with("%%MATRIXMARKET MATRIX ARRAY REAL GENERAL\n3 1\n1.5\n2.5D0\n1.5e-999\n"), &x);
    if (!status)
        status = pumice_dwrite_file(copy, x, queue);
    if (!status)
        status = pumice_dgenerate("POISSON", 2, &x);
    setlocale(LC_ALL, "C");
    CHECK_OK(status);
    CHECK(!strcmp(contents_of(copy, NULL), BANNER "array real general\n3 1\n1.5\n2.5\n0\n"));
    magma_dmfree(&x, queue);
}
