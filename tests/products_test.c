/* Each packed form, on the matrices that get it, and plain CSR. */
#include "tests/product_checks.h"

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

static system_matrix uneven_matrix(void)
{
    enum { ROWS = 2500, HUB = 9000 };
    system_matrix A = begin_matrix(ROWS, 100 * (size_t)ROWS);
    for (int i = 0; i < ROWS; i++, end_row(&A)) {
        bool is_hub = i == 0 || i == 700 || i == 701 || i == ROWS - 1;
        int length = i > 1000 && i < 1600 ? 0 : is_hub ? HUB : 1500 / (1 + random_below(600)) - 2;
        for (int k = 0; k < length; k++)
            add_entry(&A, random_below(ROWS), random_scalar());
    }
    return A;
}

TEST(very_uneven_rows)
{
    system_matrix A = uneven_matrix();
    CHECK_AT_MOST(check_products(A, on_gpu() ? "tiles" : "sorted slices"),
                  1.4 * A.entries * (sizeof(scalar) + sizeof(int)));
}

TEST(random_small_patterns)
{
    for (int trial = 0; trial < 40; trial++) {
        int n = 1 + random_below(trial < 20 ? 6 : 90);
        int columns = trial % 2 ? n : 1 + random_below(trial < 20 ? 6 : 200);
        int longest = random_below(trial % 4 ? 5 : 300);
        system_matrix A = begin_matrix(n, (size_t)n * longest);
        describe_case("trial %d", trial);
        for (int i = 0; i < n; i++, end_row(&A))
            for (int k = random_below(longest + 1); k > 0; k--)
                add_entry(&A, random_below(columns),
                          trial % 3 ? random_scalar() : (scalar)random_below(2));
        check_rectangle(A, columns, NULL);
    }
}

/* As multigrid's transfers are: tall or wide, with entries near the line between the corners. */
TEST(rectangles_get_16_bit_steps)
{
    static const int shapes[][2] = {{70001, 3000}, {1001, 90000}};
    for (int k = 0; k < COUNT(shapes); k++) {
        int rows = shapes[k][0];
        int columns = shapes[k][1];
        system_matrix A = begin_matrix(rows, 2 * (size_t)rows);
        for (pm_index i = 0; i < rows; i++, end_row(&A))
            for (pm_index j = i * columns / rows, end = j + 7 * (i % 3); j < end; j += 7)
                add_entry(&A, (int)pm_min(j, columns - 1), random_scalar());
        check_rectangle(A, columns, "16-bit");
    }
}

static bool refill(pm_job *job, pm_operator *packed, const system_matrix *A)
{
    matrix copy = matrix_at(Magma_DEV, A);
    pm_csr csr = PM(csr_view)(job, &copy, "A");
    bool fits = packed->refill(job, packed, &csr);
    CHECK_OK(job->status);
    if (fits)
        check_residual(job, packed, A, A->rows, random_scalars(A->rows));
    return fits;
}

/* Changes one value or one column, or moves the end of a row. */
static void disturb(system_matrix *A, int way)
{
    int k = 1 + random_below(A->entries - 1);
    int *start = A->row_start + 1 + random_below(A->rows - 1);
    if (way == 0)
        A->value[k] = random_scalar();
    else if (way < 3)
        A->column[k] = way == 1 ? random_below(A->rows) : A->column[k - 1];
    else if (way == 3)
        *start = start[random_below(2) ? 1 : -1];
    else
        A->row_start[1] = A->row_start[way == 4 ? 0 : 2];
}

TEST(refill_takes_new_values_and_never_loses_an_entry)
{
    enum { KINDS = 7, WAYS = 6 };
    for (int trial = 0; trial < KINDS * WAYS; trial++) {
        int kind = trial / WAYS;
        describe_case("trial %d", trial);
        system_matrix A = kind <= GENERAL ? grid_matrix(21, 19, (coupling)kind, 1)
                          : kind == 4     ? block_matrix(101, 3, 9, 0, 5)
                          : kind == 5     ? block_matrix(301, 1, 5, 5, 20)
                                          : uneven_matrix();
        pm_job job = pm_job_at(Magma_DEV, queue);
        pm_operator *packed = pack(&job, matrix_at(Magma_DEV, &A));
        for (int k = 0; kind != CONSTANT && k < A.entries; k++)
            A.value[k] *= 3;
        CHECK(refill(&job, packed, &A));
        disturb(&A, trial % WAYS);
        bool fits = refill(&job, packed, &A);
        if (trial % WAYS == 0 && (kind == CONSTANT || kind >= GENERAL))
            CHECK_EQUAL(fits, kind != CONSTANT);
        packed->destroy(&job, packed);
    }
}

/* The hub's own lane has room for what is left of it. */
TEST(refill_never_loses_a_hub_that_has_shrunk)
{
    enum { ROWS = 600, HUB = 300 };
    system_matrix A[2];
    for (int shrunk = 0; shrunk < 2; shrunk++) {
        A[shrunk] = begin_matrix(ROWS, 3 * (size_t)ROWS);
        for (int i = 0; i < ROWS; i++, end_row(&A[shrunk]))
            for (int j = 0; j < ROWS; j++)
                if (j == i || (i == HUB ? !shrunk : j == 7 * i % ROWS))
                    add_entry(&A[shrunk], j, random_scalar());
    }
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_operator *packed = pack(&job, matrix_at(Magma_DEV, &A[0]));
    CHECK(!refill(&job, packed, &A[1]));
    packed->destroy(&job, packed);
}
