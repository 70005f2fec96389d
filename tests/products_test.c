/* Each packed form and plain CSR against products in extended precision. */
#include "sparse/matrix.h"
#include "sparse/operator.h"
#include "tests/systems.h"

static void check_rows(const system_matrix *A, const scalar *x, scalar alpha, const scalar *added,
                       const scalar *y)
{
    for (int i = 0; i < A->rows; i++) {
        double size = 0;
        exact expected = alpha * exact_row(A, i, x, &size) + (added ? added[i] : 0);
        CHECK_AT_MOST(distance(y[i], expected), 16 * REAL_EPSILON * (size + (added ? 2 : 0)));
    }
}

static void check_plain_product(const system_matrix *A, matrix on_device, const scalar *x)
{
    const scalar *old = random_scalars(A->rows);
    scalar alpha = random_scalar();
    matrix dx = vector_at(Magma_DEV, A->rows, x);
    /* Twice, since the first must leave the GPU's counters at zero. */
    for (int run = 0; run < 2; run++) {
        matrix y = vector_at(Magma_DEV, A->rows, old);
        CHECK_OK(MAGMA(_spmv)(to_public(alpha), on_device, dx, to_public(1), y, queue));
        check_rows(A, x, alpha, old, values_of(y));
    }
}

static void check_packed_product(pm_job *job, const pm_operator *packed, const system_matrix *A,
                                 const scalar *x)
{
    int n = A->rows;
    const scalar *with = random_scalars(n);
    const int running = 0;
    double sums[PRODUCT_SUMS] = {0};
    pm_product product = {test_copy_to(Magma_DEV, x, n, sizeof *x), NULL,
                          test_copy_to(Magma_DEV, with, n, sizeof *x),
                          test_copy_to(Magma_DEV, sums, 1, sizeof sums),
                          test_copy_to(Magma_DEV, &running, 1, sizeof running)};
    for (int direction = 0; direction < 2; direction++) {
        product.y = test_copy_to(Magma_DEV, with, n, sizeof *x);
        job->backward = direction;
        packed->multiply(job, packed, &product);
        pm_download(job, sums, product.sums, sizeof sums);
        CHECK_OK(job->status);
        const scalar *y = test_copy_from(Magma_DEV, product.y, n, sizeof *x);
        check_rows(A, x, 1, NULL, y);
        exact dot = 0;
        long double squares = 0;
        for (int i = 0; i < n; i++) {
            dot += conjl(with[i]) * y[i];
            squares += abs2(y[i]);
        }
        CHECK_AT_MOST(distance(read_sum(sums + DOT_WITH), dot), 1e-13 * sqrt(n * (double)squares));
        CHECK_AT_MOST(distance(sums[DOT_SELF], squares), 1e-13 * (double)squares);
    }
}

/* With b = Ax rounded, the residual is that rounding, which working precision cannot see. */
static void check_residual(pm_job *job, const pm_operator *packed, const system_matrix *A,
                           const scalar *x)
{
    int n = A->rows;
    scalar *b = test_memory(n, sizeof *b);
    for (int i = 0; i < n; i++)
        b[i] = (scalar)exact_row(A, i, x, NULL);
    pm_residual residual = {test_copy_to(Magma_DEV, b, n, sizeof *b),
                            test_copy_to(Magma_DEV, x, n, sizeof *b),
                            test_copy_to(Magma_DEV, x, n, sizeof *b)};
    packed->residual(job, packed, &residual);
    CHECK_OK(pm_wait(job));
    const scalar *r = test_copy_from(Magma_DEV, residual.r, n, sizeof *r);
    for (int i = 0; i < n; i++) {
        double size = 0;
        exact expected = b[i] - exact_row(A, i, x, &size);
        CHECK_AT_MOST(distance(r[i], expected), REAL_EPSILON / 100 * size);
    }
}

/* `form` is a part of the name of the form that A must get, or NULL. Returns its bytes. */
static size_t check_products(system_matrix A, const char *form)
{
    const scalar *x = random_scalars(A.rows);
    matrix on_device = matrix_at(Magma_DEV, &A);
    check_plain_product(&A, on_device, x);
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_csr csr = PM(csr_view)(&job, &on_device, "A");
    pm_csr_facts facts = PM(inspect_finite_csr)(&job, &csr);
    pm_operator *packed = PM(pack)(&job, &csr, &facts);
    CHECK_OK(job.status);
    if (form && !strstr(packed->form, form))
        fail_test(__FILE__, __LINE__, "the form is '%s', not '%s'", packed->form, form);
    check_packed_product(&job, packed, &A, x);
    check_residual(&job, packed, &A, x);
    size_t bytes = packed->bytes;
    packed->destroy(&job, packed);
    return bytes;
}

TEST(diagonals_keep_only_what_differs)
{
    size_t vector = sizeof(scalar) * 61 * 59;
    CHECK_AT_MOST(check_products(grid_matrix(61, 59, CONSTANT, 1), "constant diag"), 0.3 * vector);
    CHECK_AT_MOST(check_products(grid_matrix(61, 59, SYMMETRIC, 1), "symmetric diag"),
                  3.1 * vector);
    CHECK_AT_MOST(check_products(grid_matrix(61, 59, HERMITIAN, 1), "symmetric diag"),
                  3.1 * vector);
    CHECK_AT_MOST(check_products(grid_matrix(61, 59, GENERAL, 1), "diagonals"), 5.1 * vector);
}

TEST(one_odd_entry_is_never_lost)
{
    for (int trial = 0; trial < 12; trial++) {
        system_matrix A = grid_matrix(100, 90, trial % 2 ? CONSTANT : HERMITIAN, 1);
        int k = 1 + random_below(A.entries - 1);
        describe_case("trial %d", trial);
        if (trial % 6 < 2)
            A.value[k] = trial < 6 ? 0 : random_scalar();
        else
            A.column[k] = trial % 6 < 4 ? random_below(A.rows) : A.column[k - 1];
        check_products(A, NULL);
    }
}

TEST(wide_bands_in_any_order)
{
    enum { ROWS = 700, HALF_BAND = 50 };
    for (int constant = 0; constant < 2; constant++) {
        system_matrix A = begin_matrix(ROWS, (size_t)ROWS * (2 * HALF_BAND + 1));
        for (int i = 0; i < ROWS; i++, end_row(&A))
            for (int j = i + HALF_BAND; j >= i - HALF_BAND; j--)
                if (j >= 0 && j < ROWS)
                    add_entry(&A, j,
                              constant ? (scalar)(1 + (i - j) * (i - j)) : (scalar)(1 + i * j % 7));
        check_products(A, "symmetric diagonals");
    }
}

/* Rows of `length` blocks, give or take `spread`, with sorted columns up to `gap` blocks apart. One
 * entry in 64 is a hole. */
static system_matrix block_matrix(int blocks, int size, int length, int spread, int gap)
{
    system_matrix A = begin_matrix(blocks * size, (size_t)blocks * size * size * (length + spread));
    for (int i = 0; i < blocks * size; i++, end_row(&A)) {
        int count = length + random_below(2 * spread + 1) - spread;
        int block = random_below(blocks - count * gap);
        for (int k = 0; k < count; k++, block += 1 + random_below(gap))
            for (int c = 0; c < size; c++)
                if (size == 1 || random_below(64))
                    add_entry(&A, block * size + c, random_scalar());
    }
    return A;
}

TEST(slices_of_each_kind)
{
    static const int sizes[] = {1, 2, 3, 5, 6};
    for (int k = 0; k < COUNT(sizes); k++) {
        int size = sizes[k];
        describe_case("blocks of %d", size);
        check_products(block_matrix(301, size, 9, 0, 20),
                       size > 1 ? "16-bit block slices" : "16-bit slices");
        check_products(block_matrix(1103, size, 5, 5, 20), "sorted 16-bit");
        /* One falling column rules out steps. */
        system_matrix A = block_matrix(301, size, 9, 0, 20);
        A.column[0] = A.rows - 1;
        check_products(A, size > 1 ? "block slices" : "slices");
    }
}

TEST(columns_too_far_for_16_bits)
{
    enum { ROWS = 66000 };
    for (int far = 65535; far <= 65536; far++) {
        system_matrix A = begin_matrix(ROWS, ROWS);
        add_entry(&A, 0, 1);
        add_entry(&A, far, 2);
        for (int i = 0; i < ROWS; i++)
            end_row(&A);
        CHECK_AT_MOST(check_products(A, far == 65535 ? "16-bit" : NULL), 3.0 * ROWS);
    }
}

TEST(very_uneven_rows)
{
    enum { ROWS = 2500, HUB = 9000 };
    system_matrix A = begin_matrix(ROWS, 100 * (size_t)ROWS);
    for (int i = 0; i < ROWS; i++, end_row(&A)) {
        bool is_hub = i == 0 || i == 700 || i == 701 || i == ROWS - 1;
        int length = i > 1000 && i < 1600 ? 0 : is_hub ? HUB : 1500 / (1 + random_below(600)) - 2;
        for (int k = 0; k < length; k++)
            add_entry(&A, random_below(ROWS), random_scalar());
    }
    CHECK_AT_MOST(check_products(A, on_gpu() ? "tiles" : "sorted slices"),
                  1.4 * A.entries * (sizeof(scalar) + sizeof(int)));
}

TEST(random_small_patterns)
{
    for (int trial = 0; trial < 40; trial++) {
        int n = 1 + random_below(trial < 20 ? 6 : 90);
        int longest = random_below(trial % 4 ? 5 : 300);
        system_matrix A = begin_matrix(n, (size_t)n * longest);
        describe_case("trial %d", trial);
        for (int i = 0; i < n; i++, end_row(&A))
            for (int k = random_below(longest + 1); k > 0; k--)
                add_entry(&A, random_below(n),
                          trial % 3 ? random_scalar() : (scalar)random_below(2));
        check_products(A, NULL);
    }
}
