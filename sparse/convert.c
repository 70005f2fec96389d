/* From CSR to each format, and so from any format to any other, where the matrix lives. */
#include "sparse/convert.h"

#include "sparse/convert_steps.h"

#include <limits.h>

enum { DEFAULT_SLICE_HEIGHT = 32 };

/* Each of these makes a matrix like `shape`, whose sizes and counts are those of the CSR. */

static pm_matrix to_csr(pm_job *job, pm_opened *A, pm_matrix shape)
{
    pm_csr csr = PM(writable)(job, *A).csr;
    *A = (pm_opened){0};
    return PM(adopted)(job, csr, shape);
}

static pm_matrix to_csc(pm_job *job, const pm_csr *A, pm_matrix shape)
{
    pm_matrix B = PM(adopted)(job, PM(transposed_csr)(job, A, false),
                              (pm_matrix){Magma_CSR, .memory_location = shape.memory_location});
    shape.nnz = shape.true_nnz = B.nnz;
    shape.ownership = B.ownership;
    shape.val = B.val;
    shape.row = B.col;
    shape.col = B.row;
    return shape;
}

/* COO, CSRCOO or CSRLIST. MAGMA's programs look for the rows of COO in either array. */
static pm_matrix to_numbered(pm_job *job, convert_state s, pm_matrix shape)
{
    pm_matrix B = PM(new_matrix)(job, shape);
    s.row = B.rowidx;
    s.list = B.list;
    pm_run(job, &number_rows, pm_stretches(job, B.nnz), &s);
    pm_copy(job, B.row, shape.storage_type == Magma_COO ? B.rowidx : s.from.row_start,
            PM(array_lengths)(&B).row * sizeof *B.row);
    pm_copy(job, B.col, s.from.column, B.nnz * sizeof *B.col);
    pm_copy(job, B.val, s.from.value, B.nnz * sizeof *B.val);
    return B;
}

static void fill_padded(pm_job *job, const pm_csr *A, const pm_matrix *B, pm_index rows)
{
    if (job->status)
        return;
    magma_storage_t format = B->storage_type;
    pad_state s = {.from = *A,
                   .layout = PM(rows_view)(B),
                   .rows = rows,
                   .padding_column = format == Magma_ELLPACKT || format == Magma_ELLD ? -1 : 0,
                   .column = B->col,
                   .length = format == Magma_ELLRT ? B->row : NULL,
                   .value = (scalar *)B->val};
    pm_run(job, &write_padded, pm_bundles(job, rows), &s);
}

static pm_matrix to_ell(pm_job *job, const pm_csr *A, pm_matrix shape)
{
    pm_matrix B = PM(new_matrix)(job, shape);
    fill_padded(job, A, &B, A->rows);
    return B;
}

/* Runs a step that counts for each group of rows, and turns the counts into starts. */
static int count_groups(pm_job *job, const pm_step *step, convert_state *s, pm_index groups)
{
    double total = 0;
    s->start = pm_allocate(job, groups + 1, sizeof *s->start);
    pm_reduce(job, step, groups, s, &total);
    if (total > INT_MAX)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT,
                    "the result would store %.0f values; the limit is %d", total, INT_MAX);
    if (job->status)
        return 0;
    pm_fill_bytes(job, s->start + groups, 0, sizeof *s->start);
    pm_scan(job, s->start, groups + 1);
    return (int)total;
}

static pm_matrix to_slices(pm_job *job, convert_state s, pm_matrix shape)
{
    pm_index slices = pm_ceil_div(s.from.rows, s.height);
    shape.numblocks = (int)slices;
    shape.nnz = count_groups(job, &size_slices, &s, slices);
    shape.max_nnz_row = (int)(pm_ceil_div(shape.max_nnz_row, s.alignment) * s.alignment);
    pm_matrix B = PM(new_matrix)(job, shape);
    pm_copy(job, B.row, s.start, (slices + 1) * sizeof *B.row);
    fill_padded(job, &s.from, &B, slices * s.height);
    pm_release(job, s.start);
    return B;
}

static pm_matrix to_blocks(pm_job *job, convert_state s, pm_matrix shape)
{
    pm_index block_rows = pm_ceil_div(s.from.rows, s.height);
    s.next = pm_allocate(job, s.from.rows, sizeof *s.next);
    shape.numblocks = count_groups(job, &count_blocks, &s, block_rows);
    pm_matrix B = PM(new_matrix)(job, shape);
    s.column = B.col;
    s.value = (scalar *)B.val;
    pm_copy(job, B.row, s.start, (block_rows + 1) * sizeof *B.row);
    pm_fill_bytes(job, B.val, 0, PM(stored_values)(&B) * sizeof *B.val);
    pm_run(job, &write_blocks, block_rows, &s);
    pm_release(job, s.start);
    pm_release(job, s.next);
    return B;
}

static pm_matrix to_dense(pm_job *job, convert_state s, pm_matrix shape)
{
    pm_matrix B = PM(new_matrix)(job, shape);
    if (job->status)
        return B;
    s.layout = PM(rows_view)(&B);
    s.value = (scalar *)B.val;
    pm_fill_bytes(job, B.val, 0, (size_t)B.nnz * sizeof *B.val);
    pm_run(job, &add_to_dense, s.from.rows, &s);
    return B;
}

static pm_matrix shape_of(pm_job *job, const convert_state *s, const pm_matrix *like)
{
    double facts[ROW_FACTS];
    pm_reduce(job, &measure_rows, pm_bundles(job, s->from.rows), s, facts);
    bool is_dense = like->storage_type == Magma_DENSE;
    return (pm_matrix){.storage_type = like->storage_type,
                       .memory_location = like->memory_location,
                       .sym = like->sym,
                       .diagorder_type = like->diagorder_type,
                       .fill_mode = like->fill_mode,
                       .num_rows = s->from.rows,
                       .num_cols = s->from.columns,
                       .nnz = s->from.entries,
                       .max_nnz_row = (int)facts[LONGEST_ROW],
                       .diameter = (int)facts[DIAMETER],
                       .true_nnz = s->from.entries,
                       .blocksize = s->height,
                       .alignment = s->alignment,
                       .major = is_dense ? like->major : 0,
                       .major_binds = is_dense && like->major_binds};
}

static pm_matrix build(pm_job *job, pm_opened *A, const pm_matrix *like)
{
    convert_state s = {A->csr, A->sorted, like->blocksize,
                       .alignment = (int)pm_max(like->alignment, 1)};
    pm_matrix shape = shape_of(job, &s, like);
    if (job->status)
        return (pm_matrix){0};
    switch (shape.storage_type) {
    case Magma_COO:
    case Magma_CSRCOO:
    case Magma_CSRLIST:
        return to_numbered(job, s, shape);
    case Magma_CSC:
        return to_csc(job, &A->csr, shape);
    case Magma_SELLP:
        return to_slices(job, s, shape);
    case Magma_BCSR:
        return to_blocks(job, s, shape);
    case Magma_DENSE:
        return to_dense(job, s, shape);
    default:
        return pm_is_ell(shape.storage_type) ? to_ell(job, &A->csr, shape) : to_csr(job, A, shape);
    }
}

pm_matrix PM(stored_like)(pm_job *job, pm_opened A, const pm_matrix *like)
{
    if (like->storage_type == Magma_CSRD || like->storage_type == Magma_ELLD)
        A = PM(selected_from)(job, A, (pm_selection){.diagonal_first = true});
    if (like->storage_type == Magma_BCSR)
        A = PM(in_order)(job, A);
    pm_matrix B = build(job, &A, like);
    PM(close_matrix)(job, &A);
    if (pm_wait(job))
        PM(discard)(&B);
    return B;
}

/* `wanted` has the format, and what the caller set in the destination. */
static pm_matrix convert(pm_job *job, const pm_matrix *A, pm_matrix wanted)
{
    magma_storage_t format = wanted.storage_type;
    pm_matrix like = {.storage_type = format,
                      .memory_location = A->memory_location,
                      .sym = A->sym,
                      .fill_mode = A->fill_mode,
                      .blocksize = wanted.blocksize,
                      .alignment = wanted.alignment ? wanted.alignment : 1,
                      .major = MagmaRowMajor};
    if (format == Magma_SELLP && !like.blocksize)
        like.blocksize = DEFAULT_SLICE_HEIGHT;
    PM(check_format)(job, &like, "the destination");
    if (format == Magma_SPMVFUNCTION)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED, "no matrix converts to a Magma_SPMVFUNCTION");
    pm_opened opened = PM(open_matrix)(job, A, "the source");
    if (format == Magma_CSRL || format == Magma_CSRU) {
        bool lower = format == Magma_CSRL;
        bool unit = lower && wanted.diagorder_type == Magma_UNITY;
        opened = PM(selected_from)(
            job, opened,
            (pm_selection){.drops_lower = !lower, .drops_upper = lower, .unit_diagonal = unit});
        like.storage_type = Magma_CSR;
        like.sym = Magma_GENERAL;
        like.diagorder_type = unit ? Magma_UNITY : 0;
        like.fill_mode = lower ? MagmaLower : MagmaUpper;
    }
    return PM(stored_like)(job, opened, &like);
}

pm_matrix PM(converted)(pm_job *job, const pm_matrix *A, magma_storage_t format)
{
    return convert(job, A, (pm_matrix){.storage_type = format});
}

magma_int_t MAGMA(mconvert)(pm_matrix A, pm_matrix *B, magma_storage_t from, magma_storage_t to,
                            magma_queue_t queue)
{
    A.storage_type = from;
    /* MAGMA programs hand over rows, whatever vinit and vset call them. */
    if (!A.major_binds)
        A.major = MagmaRowMajor;
    pm_job job = PM(job_for)(&A, "the source", queue);
    /* B may be uninitialised, so only the fields that this format asks for are read. */
    pm_matrix wanted = {.storage_type = to};
    if (B && to == Magma_CSRL)
        wanted.diagorder_type = B->diagorder_type;
    if (B && (to == Magma_SELLP || to == Magma_BCSR))
        wanted.blocksize = B->blocksize;
    if (B && (to == Magma_SELLP || to == Magma_ELLRT))
        wanted.alignment = B->alignment;
    return PM(conclude)(&job, B, convert(&job, &A, wanted));
}
