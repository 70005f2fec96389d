/* The writers. */
#include "tests/samples.h"
#include "tests/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#if PM_COMPLEX
#define FIELD "complex"
#define END " 0\n"
#else
#define FIELD "real"
#define END "\n"
#endif
#define ARRAY "%%MatrixMarket matrix array " FIELD " general\n"
#define COORDINATE "%%MatrixMarket matrix coordinate " FIELD " general\n"

static scalar *random_bit_patterns(int count)
{
    real *parts = test_memory((size_t)count * PM_PARTS, sizeof *parts);
    for (int k = 0; k < count * PM_PARTS; k++)
        do {
            for (size_t byte = 0; byte < sizeof(real); byte++)
                ((unsigned char *)&parts[k])[byte] = (unsigned char)random_below(256);
        } while (!isfinite(parts[k]));
    memcpy(parts, (real[]){-(real)0, REAL_MAX, REAL_MIN, REAL_MIN * REAL_EPSILON},
           4 * sizeof(real));
    return (scalar *)parts;
}

TEST(written_blocks_read_back_exactly)
{
    enum { ROWS = 7001, COLUMNS = 3, ALL = ROWS * COLUMNS };
    scalar *values = random_bit_patterns(ALL);
    for (int k = 0; k < COUNT(locations); k++) {
        char *path = scratch_path(k ? "block.mtx.gz" : "block.mtx");
        matrix x = {0};
        CHECK_OK(PUMICE(write_file)(path, block_at(locations[k], ROWS, COLUMNS, values), queue));
        CHECK_EQUAL(contents_of(path, NULL)[0], k ? 0x1f : '%');
        CHECK_OK(PUMICE(read_dense)(path, &x));
        CHECK(x.num_rows == ROWS && x.num_cols == COLUMNS);
        CHECK(holds(Magma_CPU, x.val, values, ALL, sizeof *values));
        MAGMA(mfree)(&x, queue);
    }
}

TEST(written_matrices_read_back_exactly)
{
    enum { ROWS = 12000, COLUMNS = 50 };
    sample s = {.row = test_memory(ROWS + 1, sizeof(int)),
                .col = test_memory(4UL * ROWS, sizeof(int)),
                .val = random_bit_patterns(4 * ROWS)};
    for (int i = 0; i < ROWS; i++) {
        s.row[i + 1] = s.row[i] + random_below(5);
        for (int k = s.row[i]; k < s.row[i + 1]; k++)
            s.col[k] = 10 * (k - s.row[i]) + random_below(10);
    }
    CHECK_OK(MAGMA(csrset)(ROWS, COLUMNS, s.row, s.col, (public_scalar *)s.val, &s.csr, queue));
    char *path = scratch_path("matrix.mtx");
    for (int by_column = 0; by_column < 2; by_column++) {
        matrix A = {0};
        CHECK_OK(MAGMA(mtransfer)(s.csr, &A, Magma_CPU, locations[by_column], queue));
        CHECK_OK(by_column ? MAGMA(write_csrtomtx)(A, path, queue)
                           : PUMICE(write_file)(path, A, queue));
        CHECK_OK(PUMICE(read_sparse)(path, &A));
        check_same_csr(&A, Magma_CPU, &s);
        MAGMA(mfree)(&A, queue);
    }
}

static void check_text(const char *path, const char *expected)
{
    CHECK(!strcmp(contents_of(path, NULL), expected));
}

TEST(writes_entries_in_the_order_asked_for)
{
    static const char by_row[] = COORDINATE "2 3 2\n1 3 0.1" END "2 1 -2" END;
    int row[] = {0, 1, 2}, col[] = {2, 0};
    public_scalar val[] = {to_public((real)0.1), to_public(-2)};
    matrix A = {0}, ell = {0};
    char *path = scratch_path("order.mtx");
    CHECK_OK(MAGMA(csrset)(2, 3, row, col, val, &A, queue));
    CHECK_OK(MAGMA(write_csr_mtx)(A, MagmaRowMajor, path, queue));
    check_text(path, by_row);
    CHECK_OK(PM_JOIN(write_, PM_LETTER, _csrtomtx)(A, path, queue));
    check_text(path, COORDINATE "2 3 2\n2 1 -2" END "1 3 0.1" END);
    CHECK_OK(MAGMA(mconvert)(A, &ell, Magma_CSR, Magma_ELL, queue));
    CHECK_OK(PUMICE(write_file)(path, ell, queue));
    check_text(path, by_row);
    MAGMA(mfree)(&ell, queue);

    matrix x = block_at(Magma_CPU, 2, 2, (scalar[]){1, 2, 3, 4});
    x.major = MagmaRowMajor;
    CHECK_OK(PUMICE(write_file)(path, x, queue));
    check_text(path, ARRAY "2 2\n1" END "3" END "2" END "4" END);
}

static magma_int_t write_to_full_disk(const char *path, matrix x)
{
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    magma_int_t status = PUMICE(write_file)(path, x, queue);
    setrlimit(RLIMIT_FSIZE, &usual);
    return status;
}

TEST(a_failed_write_leaves_the_earlier_file)
{
    char *path = file_with("earlier");
    for (int rows = 20; rows <= 20000; rows *= 1000) {
        matrix x = block_at(Magma_CPU, rows, 1, random_scalars(rows));
        CHECK_EQUAL(write_to_full_disk(path, x), MAGMA_ERR_FILESYSTEM);
        CHECK_MESSAGE("test.mtx: cannot write: File too large");
    }
    CHECK_EQUAL(PUMICE(write_file)(path, block_at(Magma_CPU, 1, 1, (scalar[]){NAN}), queue),
                MAGMA_ERR_NAN);
    sample s = random_sample(Magma_CPU, 9, 9);
    CHECK_EQUAL(MAGMA(write_csrtomtx)(s.csr, scratch_path("absent/A.mtx"), queue), -1);
    CHECK_EQUAL(PUMICE(write_file)(NULL, s.csr, queue), MAGMA_ERR_INVALID_PTR);
    s.csr.col[0] = 9;
    CHECK(MAGMA(write_csrtomtx)(s.csr, path, queue));
    check_text(path, "earlier");
    CHECK_EQUAL(hidden_scratch_files(), 0);
}

TEST(writes_through_links_and_pipes)
{
    static const char text[] = ARRAY "1 1\n5" END;
    matrix x = block_at(Magma_CPU, 1, 1, (scalar[]){5});
    char *link = scratch_path("link"), *target = scratch_path("target"),
         *fifo = scratch_path("fifo");
    struct stat facts;
    CHECK_OK(symlink("target", link));
    CHECK_OK(PUMICE(write_file)(link, x, queue));
    CHECK_OK(chmod(target, 0640));
    CHECK_OK(PUMICE(write_file)(link, x, queue));
    check_text(target, text);
    CHECK(!lstat(link, &facts) && S_ISLNK(facts.st_mode));
    CHECK(!stat(target, &facts) && (facts.st_mode & 0777) == 0640);

    char received[sizeof text] = "";
    CHECK_OK(mkfifo(fifo, 0600));
    int reader = open(fifo, O_RDONLY | O_NONBLOCK);
    CHECK_OK(PUMICE(write_file)(fifo, x, queue));
    CHECK_EQUAL(read(reader, received, sizeof received), strlen(text));
    CHECK(!strcmp(received, text));
    CHECK(!close(reader) && !remove(fifo) && !remove(link) && !remove(target));
}

TEST(vector_files_read_back_exactly)
{
    scalar *values = random_scalars(50);
    matrix x = {0}, y = {0};
    CHECK_OK(
        MAGMA(vset_dev)(50, 1, test_copy_to(Magma_DEV, values, 50, sizeof *values), &x, queue));
    const char *path = scratch_path("x.txt");
    CHECK_OK(MAGMA(write_vector)(x, path, queue));
    size_t length = 0, lines = 0, blanks = 0;
    for (const char *c = contents_of(path, &length); *c; c++) {
        lines += *c == '\n';
        blanks += *c == ' ';
    }
    CHECK(lines == 50 && blanks == 50L * PM_COMPLEX);
    CHECK_OK(MAGMA(vread)(&y, 7, path, queue));
    CHECK(y.num_rows == 50 && y.num_cols == 1 && y.memory_location == Magma_CPU);
    for (int i = 0; i < 50; i++)
        CHECK(from_public(y.val[i]) == values[i]);
    CHECK_EQUAL(MAGMA(write_vector)(x, scratch_path("no/such"), queue), -1);
    MAGMA(mfree)(&y, queue);
}

TEST(vector_files_read_as_users_save_them)
{
    matrix x = {0};
    CHECK_OK(MAGMA(vread)(&x, 2, file_with("\xef\xbb\xbf# b\r\n 1.5D0\t\r\n\r\n-.25"), queue));
    CHECK(x.num_rows == 2 && from_public(x.val[0]) == 1.5 && from_public(x.val[1]) == -0.25);
    CHECK_EQUAL(MAGMA(vread)(&x, 2, file_with("1\n2,5\n"), queue), MAGMA_ERR_UNKNOWN);
    CHECK_MESSAGE(":2: malformed number '2,5'");
    CHECK_EQUAL(MAGMA(vread)(&x, 2, file_with("1\t2\n3 4\n"), queue),
                PM_COMPLEX ? MAGMA_SUCCESS : MAGMA_ERR_NOT_SUPPORTED);
    CHECK(!PM_COMPLEX || from_public(x.val[1]) == make_scalar(3, 4));
    CHECK_OK(MAGMA(vspread)(
        &x, file_with("%%MatrixMarket matrix coordinate real general\n3 2 1\n2 2 7\n"), queue));
    CHECK(x.num_rows == 3 && x.num_cols == 2 && from_public(x.val[4]) == 7);
    MAGMA(mfree)(&x, queue);
}
