/* Checks of the caller's operands. */
#include "sparse/matrix.h"
#include "sparse/rows.h"

#include <limits.h>

static const char *place(magma_location_t location)
{
    return location == Magma_CPU ? "on the host" : "on the device";
}

void PM(check_pointer)(pm_job *job, const void *pointer, const char *name)
{
    if (!pointer)
        pm_job_fail(job, MAGMA_ERR_INVALID_PTR, "%s is NULL", name);
}

static bool is_filled(pm_job *job, const pm_matrix *A, const char *name)
{
    PM(check_pointer)(job, A, name);
    if (A && !pm_is_location(A->memory_location))
        pm_job_fail(job, MAGMA_ERR_INVALID_PTR,
                    "%s was never filled: its location %d is neither Magma_CPU nor Magma_DEV", name,
                    (int)A->memory_location);
    return A && !job->status;
}

pm_job PM(job_for)(const pm_matrix *A, const char *name, magma_queue_t queue)
{
    bool on_device = A && A->memory_location == Magma_DEV;
    pm_job job = pm_job_at(on_device ? Magma_DEV : Magma_CPU, queue);
    is_filled(&job, A, name);
    return job;
}

pm_index PM(stored_values)(const pm_matrix *A)
{
    if (pm_is_csr(A->storage_type))
        return A->nnz;
    return (pm_index)A->num_rows * (A->storage_type == Magma_ELL ? A->max_nnz_row : A->num_cols);
}

void PM(check_shape)(pm_job *job, const pm_matrix *A, const char *name)
{
    if (!is_filled(job, A, name))
        return;
    magma_storage_t format = A->storage_type;
    if (!pm_is_csr(format) && format != Magma_ELL && format != Magma_DENSE)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "%s has storage format %d, but only CSR, ELL and DENSE are supported", name,
                    (int)format);
    else if (A->num_rows < 0 || A->num_cols < 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "%s has a negative size: %d x %d", name,
                    A->num_rows, A->num_cols);
    else if (PM(stored_values)(A) < 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "%s has a negative %s", name,
                    format == Magma_ELL ? "max_nnz_row" : "nnz");
    else if (PM(stored_values)(A) > INT_MAX)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT, "%s would store %lld values; the limit is %d",
                    name, (long long)PM(stored_values)(A), INT_MAX);
}

void PM(check_matrix)(pm_job *job, const pm_matrix *A, const char *name)
{
    PM(check_shape)(job, A, name);
    if (job->status)
        return;
    bool has_values = PM(stored_values)(A) > 0;
    const char *missing = NULL;
    if (has_values && !A->val)
        missing = "val";
    else if (has_values && A->storage_type != Magma_DENSE && !A->col)
        missing = "col";
    else if (pm_is_csr(A->storage_type) && !A->row)
        missing = "row";
    if (missing)
        pm_job_fail(job, MAGMA_ERR_INVALID_PTR, "the %s array of %s is NULL", missing, name);
}

pm_csr PM(csr_view)(pm_job *job, const pm_matrix *A, const char *name)
{
    if (is_filled(job, A, name) && !pm_is_csr(A->storage_type))
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED, "%s must be CSR, but has storage format %d", name,
                    (int)A->storage_type);
    PM(check_matrix)(job, A, name);
    if (job->status)
        return (pm_csr){0};
    return (pm_csr){A->num_rows, A->num_cols, A->nnz, A->row, A->col, (const scalar *)A->val};
}

scalar *PM(dense_view)(pm_job *job, const pm_matrix *x, const char *name, magma_location_t location)
{
    if (!is_filled(job, x, name))
        return NULL;
    if (x->memory_location != location)
        pm_job_fail(job, MAGMA_ERR_INVALID_PTR, "%s is %s, but the matrix is %s", name,
                    place(x->memory_location), place(location));
    else if (x->storage_type != Magma_DENSE)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED, "%s must be DENSE, but has storage format %d",
                    name, (int)x->storage_type);
    PM(check_matrix)(job, x, name);
    return job->status ? NULL : (scalar *)x->val;
}

scalar *PM(vector_view)(pm_job *job, const pm_matrix *x, const char *name,
                        magma_location_t location, pm_index length)
{
    scalar *values = PM(dense_view)(job, x, name, location);
    if (!job->status && (PM(stored_values)(x) != length || (x->num_rows > 1 && x->num_cols > 1)))
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "%s is %d x %d, but must be a vector of %lld elements", name, x->num_rows,
                    x->num_cols, (long long)length);
    return job->status ? NULL : values;
}

pm_rows PM(rows_view)(pm_job *job, const pm_matrix *A, const char *name, magma_order_t usual_order)
{
    PM(check_matrix)(job, A, name);
    if (job->status)
        return (pm_rows){0};
    pm_rows view = {.rows = A->num_rows,
                    .columns = A->num_cols,
                    .value = (const scalar *)A->val,
                    .row_step = 1,
                    .entry_step = A->num_rows};
    if (pm_is_csr(A->storage_type)) {
        view.row_start = A->row;
        view.column = A->col;
        view.entry_step = 1;
    } else if (A->storage_type == Magma_ELL) {
        view.column = A->col;
        view.width = A->max_nnz_row;
    } else {
        view.width = A->num_cols;
        if (A->major == MagmaRowMajor ||
            (A->major != MagmaColMajor && usual_order == MagmaRowMajor)) {
            view.row_step = A->num_cols;
            view.entry_step = 1;
        }
    }
    return view;
}
