/* Conversions between CSR and the other formats, where the matrix lives. */
#include "sparse/convert_steps.h"

#include <limits.h>

void PM(inspect_matrix)(pm_job *job, const pm_matrix *A, const char *name)
{
    if (pm_is_csr(A->storage_type)) {
        pm_csr csr = PM(csr_view)(job, A, name);
        if (!job->status)
            PM(inspect_csr)(job, &csr);
        return;
    }
    pm_rows rows = PM(rows_view)(job, A, name, MagmaRowMajor);
    double from_end = 0;
    if (A->storage_type == Magma_ELL)
        pm_reduce(job, &find_stray_column, rows.rows, &rows, &from_end);
    if (from_end > 0)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "row %d of %s has a column outside 0 to %d",
                    rows.rows - (int)from_end, name, rows.columns - 1);
}

/* Completes the shape with the facts of the entries that are kept. */
static pm_matrix measured(pm_job *job, const convert_state *s, pm_matrix shape)
{
    double facts[KEPT_FACTS];
    pm_reduce(job, &count_kept, s->from.rows, s, facts);
    if (facts[KEPT_ENTRIES] > INT_MAX) {
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT,
                    "the result would store %.0f values; the limit is %d", facts[KEPT_ENTRIES],
                    INT_MAX);
        return shape;
    }
    shape.nnz = (int)facts[KEPT_ENTRIES];
    shape.max_nnz_row = (int)facts[KEPT_LONGEST_ROW];
    shape.diameter = (int)facts[KEPT_DIAMETER];
    return shape;
}

static pm_matrix to_csr(pm_job *job, convert_state s, pm_matrix shape)
{
    size_t starts = (size_t)s.from.rows + 1;
    s.row_start = pm_allocate(job, starts, sizeof *s.row_start);
    pm_matrix B = PM(new_matrix)(job, measured(job, &s, shape));
    if (!job->status)
        pm_fill_bytes(job, s.row_start + s.from.rows, 0, sizeof *s.row_start);
    pm_scan(job, s.row_start, (pm_index)starts);
    pm_copy(job, B.row, s.row_start, starts * sizeof *B.row);
    s.column = B.col;
    s.value = (scalar *)B.val;
    pm_run(job, &write_csr, s.from.rows, &s);
    pm_release(job, s.row_start);
    return B;
}

static pm_matrix to_ell(pm_job *job, convert_state s, pm_matrix shape)
{
    pm_matrix B = PM(new_matrix)(job, measured(job, &s, shape));
    s.column = B.col;
    s.value = (scalar *)B.val;
    s.width = B.max_nnz_row;
    pm_run(job, &write_ell, s.from.rows, &s);
    return B;
}

static pm_matrix to_dense(pm_job *job, convert_state s, pm_matrix shape)
{
    shape.major = MagmaRowMajor;
    pm_matrix B = PM(new_matrix)(job, shape);
    s.value = (scalar *)B.val;
    pm_fill_bytes(job, B.val, 0, (size_t)B.nnz * sizeof *B.val);
    pm_run(job, &add_to_dense, s.from.rows, &s);
    return B;
}

static void keep_triangle(convert_state *s, pm_matrix *shape)
{
    if (shape->storage_type == Magma_CSRU)
        s->least_offset = 0;
    else
        s->most_offset = s->appends_unit_diagonal ? -1 : 0;
    if (s->appends_unit_diagonal)
        shape->diagorder_type = Magma_UNITY;
    shape->fill_mode = shape->storage_type == Magma_CSRU ? MagmaUpper : MagmaLower;
    shape->sym = Magma_GENERAL;
    shape->storage_type = Magma_CSR;
}

static pm_matrix convert(pm_job *job, const pm_matrix *A, magma_storage_t format,
                         bool unit_diagonal)
{
    bool from_csr_only = format == Magma_ELL || format == Magma_DENSE;
    if (!pm_is_csr(format) && !(from_csr_only && pm_is_csr(A->storage_type)))
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "no conversion from storage format %d to %d: one side must be CSR, and the "
                    "other CSR, ELL or DENSE",
                    (int)A->storage_type, (int)format);
    PM(inspect_matrix)(job, A, "the source");
    convert_state s = {.from = PM(rows_view)(job, A, "the source", MagmaColMajor),
                       .least_offset = INT_MIN,
                       .most_offset = INT_MAX,
                       .appends_unit_diagonal = unit_diagonal};
    pm_matrix B = {.storage_type = format,
                   .memory_location = A->memory_location,
                   .sym = A->sym,
                   .fill_mode = A->fill_mode,
                   .num_rows = A->num_rows,
                   .num_cols = A->num_cols};
    if (format == Magma_CSRL || format == Magma_CSRU)
        keep_triangle(&s, &B);
    B = (format == Magma_ELL ? to_ell : format == Magma_DENSE ? to_dense : to_csr)(job, s, B);
    if (pm_wait(job))
        PM(discard)(&B);
    return B;
}

pm_matrix PM(converted)(pm_job *job, const pm_matrix *A, magma_storage_t format)
{
    return convert(job, A, format, false);
}

magma_int_t MAGMA(mconvert)(pm_matrix A, pm_matrix *B, magma_storage_t from, magma_storage_t to,
                            magma_queue_t queue)
{
    A.storage_type = from;
    /* MAGMA programs hand over rows, whatever vinit and vset call them. */
    if (!A.major_binds)
        A.major = MagmaRowMajor;
    pm_job job = PM(job_for)(&A, "the source", queue);
    bool unit_diagonal = to == Magma_CSRL && B && B->diagorder_type == Magma_UNITY;
    return PM(conclude)(&job, B, convert(&job, &A, to, unit_diagonal));
}
