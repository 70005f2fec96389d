/* The readers of one precision. */
#include "matrices/assemble.h"

#include <limits.h>
#include <pumice.h>

typedef magma_int_t builder(const pumice_file *file, pm_entries *entries, pm_matrix *A);

/* An array lists its columns in turn: whole, or from the diagonal down, or from below it. */
static int first_listed_row(pumice_symmetry symmetry, int column)
{
    return symmetry == PUMICE_GENERAL ? 0 : column + (symmetry == PUMICE_SKEW_SYMMETRIC);
}

/* Gives an array's values their positions, and drops the zeros. */
static magma_int_t locate_values(const pumice_header *header, pm_entries *entries)
{
    scalar *value = entries->value;
    pm_index listed = entries->count, nonzeros = 0;
    for (pm_index k = 0; k < listed; k++)
        nonzeros += !is_zero(value[k]);
    if (magma_malloc_cpu((void **)&entries->row, nonzeros * sizeof(int)) ||
        magma_malloc_cpu((void **)&entries->column, nonzeros * sizeof(int)))
        return MAGMA_ERR_HOST_ALLOC;
    entries->count = 0;
    for (int column = 0, k = 0; k < listed; column++) {
        for (int row = first_listed_row(header->symmetry, column); row < header->rows; row++, k++) {
            if (header->symmetry == PUMICE_HERMITIAN && row == column && imag_part(value[k]) != 0)
                return pm_fail(PM_BAD_TEXT,
                               "a Hermitian matrix has a real diagonal, but (%d, %d) is not real",
                               row + 1, row + 1);
            if (is_zero(value[k]))
                continue;
            entries->row[entries->count] = row;
            entries->column[entries->count] = column;
            value[entries->count++] = value[k];
        }
    }
    return MAGMA_SUCCESS;
}

static magma_int_t build_csr(pumice_header header, bool mirror, pm_entries *entries, pm_matrix *A)
{
    magma_int_t status = entries->row ? MAGMA_SUCCESS : locate_values(&header, entries);
    if (status)
        return status;
    if (!mirror)
        header.symmetry = PUMICE_GENERAL;
    return PM(assemble)(entries, &header, A);
}

static magma_int_t build_sparse(const pumice_file *file, pm_entries *entries, pm_matrix *A)
{
    return build_csr(file->header, true, entries, A);
}

/* Nothing in the result could mark a triangle as skew, so such a file is mirrored after all. */
static magma_int_t build_triangle(const pumice_file *file, pm_entries *entries, pm_matrix *A)
{
    bool is_half = pm_magma_symmetry(file->header.symmetry) == Magma_SYMMETRIC;
    magma_int_t status = build_csr(file->header, !is_half, entries, A);
    if (is_half)
        A->fill_mode = entries->upper_line ? MagmaUpper : MagmaLower;
    return status;
}

static magma_int_t add_entries(const pm_entries *entries, pumice_symmetry symmetry, pm_matrix *x)
{
    scalar *block = (scalar *)x->val;
    const scalar *value = entries->value;
    memset(block, 0, x->nnz * sizeof *block);
    for (pm_index k = 0; k < entries->count; k++) {
        int row = entries->row[k], column = entries->column[k];
        scalar sum = block[row + column * x->num_rows] += value[k];
        if (!is_finite(sum))
            return pm_fail(MAGMA_ERR_NAN, "the sum of the entries at (%d, %d) overflows", row + 1,
                           column + 1);
        if (symmetry != PUMICE_GENERAL && row != column)
            block[column + row * x->num_rows] = pm_mirrored(symmetry, sum);
    }
    return MAGMA_SUCCESS;
}

static magma_int_t build_dense(const pumice_file *file, pm_entries *entries, pm_matrix *x)
{
    const pumice_header *header = &file->header;
    *x = (pm_matrix){.storage_type = Magma_DENSE,
                     .memory_location = Magma_CPU,
                     .fill_mode = MagmaFull,
                     .num_rows = header->rows < 0 ? (magma_int_t)entries->count : header->rows,
                     .num_cols = header->columns,
                     .ownership = MagmaTrue,
                     .major = MagmaColMajor,
                     .major_binds = MagmaTrue};
    pm_describe_dense(x);
    if (!entries->row && header->symmetry == PUMICE_GENERAL) {
        x->val = entries->value;
        entries->value = NULL;
        return MAGMA_SUCCESS;
    }
    magma_int_t status = entries->row ? MAGMA_SUCCESS : locate_values(header, entries);
    if (!status)
        status = magma_malloc_cpu((void **)&x->val, x->nnz * sizeof *x->val);
    return status ? status : add_entries(entries, header->symmetry, x);
}

static magma_int_t check_header(const pumice_file *file, builder *build)
{
    const pumice_header *header = &file->header;
    if (build != build_dense && header->layout == PUMICE_PLAIN_COLUMN)
        return pm_fail_at(file, file->banner_line, PM_BAD_BANNER,
                          "missing banner: a matrix starts with '%%%%MatrixMarket matrix'");
    if (build == build_dense && (pm_index)header->rows * header->columns > INT_MAX)
        return pm_fail_at(file, file->size_line, MAGMA_ERR_INTERNAL_LIMIT,
                          "a dense block of %d x %d is above the limit of %d entries", header->rows,
                          header->columns, INT_MAX);
    return MAGMA_SUCCESS;
}

/* Beside a value of normal size, one that rounds to zero is within rounding error. */
static magma_int_t check_underflow(const pumice_file *file, const pm_entries *entries)
{
    if (!entries->underflow_line)
        return MAGMA_SUCCESS;
    for (pm_index k = 0; k < entries->count; k++)
        if (largest_part(((const scalar *)entries->value)[k]) >= REAL_MIN)
            return MAGMA_SUCCESS;
    return pm_fail_at(file, entries->underflow_line, PM_BAD_TEXT,
                      "this value and all the others are too small for %s precision",
                      PM_DOUBLE ? "double" : "single");
}

static magma_int_t read_open_file(pumice_file *file, builder *build, pm_matrix *destination)
{
    if (!file || !destination)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the %s is NULL", file ? "destination" : "file");
    pm_entries entries = {0};
    pm_matrix built = {0};
    magma_int_t status = check_header(file, build);
    if (!status)
        status = pm_read_entries(file, PM_PRECISION, &entries);
    if (!status)
        status = check_underflow(file, &entries);
    if (!status) {
        status = build(file, &entries, &built);
        if (status)
            pm_fail(status, "%s: %s", file->path, pumice_last_error());
    }
    pm_free_entries(&entries);
    if (status) {
        PM(discard)(&built);
        return status;
    }
    built.sym = pm_magma_symmetry(file->header.symmetry);
    PM(deliver)(destination, built);
    return MAGMA_SUCCESS;
}

static magma_int_t read_path(const char *path, builder *build, pm_matrix *destination)
{
    pumice_file *file = NULL;
    magma_int_t status = pumice_file_open(path, &file, NULL);
    if (!status)
        status = read_open_file(file, build, destination);
    pumice_file_close(file);
    return status;
}

magma_int_t PUMICE(file_read_sparse)(pumice_file *file, pm_matrix *A)
{
    return read_open_file(file, build_sparse, A);
}

magma_int_t PUMICE(file_read_dense)(pumice_file *file, pm_matrix *x)
{
    return read_open_file(file, build_dense, x);
}

magma_int_t PUMICE(read_sparse)(const char *path, pm_matrix *A)
{
    return read_path(path, build_sparse, A);
}

magma_int_t PUMICE(read_dense)(const char *path, pm_matrix *x)
{
    return read_path(path, build_dense, x);
}

magma_int_t MAGMA(_csr_mtx)(pm_matrix *A, const char *path, PM_UNUSED magma_queue_t queue)
{
    return read_path(path, build_sparse, A);
}

magma_int_t MAGMA(_csr_mtxsymm)(pm_matrix *A, const char *path, PM_UNUSED magma_queue_t queue)
{
    return read_path(path, build_triangle, A);
}

magma_int_t MAGMA(vspread)(pm_matrix *x, const char *path, PM_UNUSED magma_queue_t queue)
{
    return read_path(path, build_dense, x);
}

magma_int_t MAGMA(vread)(pm_matrix *x, PM_UNUSED magma_int_t length, const char *path,
                         PM_UNUSED magma_queue_t queue)
{
    pumice_file *file = NULL;
    magma_int_t status = pm_open_file(path, true, &file);
    if (!status)
        status = read_open_file(file, build_dense, x);
    pumice_file_close(file);
    return status;
}
