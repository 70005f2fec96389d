/* MAGMA's transposes, sums and products of matrices. */
#include "sparse/arithmetic_steps.h"
#include "sparse/convert.h"

static magma_int_t transpose(pm_matrix A, pm_matrix *B, bool conjugated, magma_queue_t queue)
{
    pm_job job = PM(job_for)(&A, "A", queue);
    pm_opened opened = PM(open_matrix)(&job, &A, "A");
    pm_csr transposed = PM(transposed_csr)(&job, &opened.csr, conjugated);
    PM(close_matrix)(&job, &opened);
    if (A.fill_mode == MagmaLower || A.fill_mode == MagmaUpper)
        A.fill_mode = A.fill_mode == MagmaLower ? MagmaUpper : MagmaLower;
    if (A.storage_type == Magma_CSRL || A.storage_type == Magma_CSRU)
        A.storage_type = A.storage_type == Magma_CSRL ? Magma_CSRU : Magma_CSRL;
    return PM(conclude)(&job, B, PM(stored_like)(&job, pm_opened_result(transposed), &A));
}

magma_int_t MAGMA(mtranspose)(pm_matrix A, pm_matrix *B, magma_queue_t queue)
{
    return transpose(A, B, false, queue);
}

magma_int_t MAGMA(mtransposeconjugate)(pm_matrix A, pm_matrix *B, magma_queue_t queue)
{
    return transpose(A, B, true, queue);
}

/* The block as vectors along its longer side. */
static vector_block long_vectors(const pm_matrix *x)
{
    pm_rows view = PM(rows_view)(x);
    if (view.rows >= view.columns)
        return (vector_block){(scalar *)x->val, view.row_step, view.entry_step, view.columns};
    return (vector_block){(scalar *)x->val, view.entry_step, view.row_step, view.rows};
}

magma_int_t MAGMA(vtranspose)(pm_matrix x, pm_matrix *y, magma_queue_t queue)
{
    pm_job job = PM(job_for)(&x, "x", queue);
    PM(dense_view)(&job, &x, "x", x.memory_location);
    pm_matrix shape = x;
    shape.major = x.major == MagmaRowMajor ? MagmaColMajor : MagmaRowMajor;
    shape.major_binds = MagmaTrue;
    pm_matrix flipped = PM(new_matrix)(&job, shape);
    if (!job.status)
        pm_run(&job, &flip_block, pm_max(x.num_rows, x.num_cols),
               &(flip_state){long_vectors(&x), long_vectors(&flipped)});
    return PM(conclude)(&job, y, flipped);
}

typedef struct {
    pm_job job;
    magma_location_t location;
    pm_opened A, B;
} operands;

static operands open_both(const pm_matrix *A, const pm_matrix *B, magma_queue_t queue)
{
    operands o = {PM(job_for)(A, "A", queue), .location = A->memory_location};
    PM(check_matrix)(&o.job, B, "B");
    if (B->memory_location != A->memory_location)
        pm_job_fail(&o.job, MAGMA_ERR_INVALID_PTR,
                    "one of A and B is on the host and the other on the device");
    o.A = PM(open_matrix)(&o.job, A, "A");
    o.B = PM(open_matrix)(&o.job, B, "B");
    return o;
}

static void close_both(operands *o)
{
    PM(close_matrix)(&o->job, &o->A);
    PM(close_matrix)(&o->job, &o->B);
}

static magma_int_t conclude_with(operands *o, pm_csr result, pm_matrix *C)
{
    pm_matrix like = {Magma_CSR, o->location, .sym = Magma_GENERAL, .fill_mode = MagmaFull};
    return PM(conclude)(&o->job, C, PM(stored_like)(&o->job, pm_opened_result(result), &like));
}

magma_int_t MAGMA(_spmm)(public_scalar alpha, pm_matrix A, pm_matrix B, pm_matrix *C,
                         magma_queue_t queue)
{
    operands o = open_both(&A, &B, queue);
    if (A.num_cols != B.num_rows)
        pm_job_fail(&o.job, MAGMA_ERR_ILLEGAL_VALUE,
                    "cannot multiply a %d x %d matrix by a %d x %d one", A.num_rows, A.num_cols,
                    B.num_rows, B.num_cols);
    pm_csr product = PM(csr_times_csr)(&o.job, &o.A.csr, &o.B.csr);
    if (from_public(alpha) != 1)
        pm_run(&o.job, &take_multiple, product.entries,
               &(multiple_state){from_public(alpha), (scalar *)product.value});
    close_both(&o);
    return conclude_with(&o, product, C);
}

magma_int_t MAGMA(cuspmm)(pm_matrix A, pm_matrix B, pm_matrix *C, magma_queue_t queue)
{
    return MAGMA(_spmm)(to_public(1), A, B, C, queue);
}

magma_int_t MAGMA(cuspaxpy)(public_scalar *alpha, pm_matrix A, public_scalar *beta, pm_matrix B,
                            pm_matrix *C, magma_queue_t queue)
{
    if (!alpha || !beta)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "%s is NULL", alpha ? "beta" : "alpha");
    operands o = open_both(&A, &B, queue);
    return conclude_with(
        &o, PM(opened_sum)(&o.job, from_public(*alpha), o.A, from_public(*beta), o.B), C);
}

magma_int_t MAGMA(mdiff)(pm_matrix A, pm_matrix B, real_Double_t *norm, magma_queue_t queue)
{
    operands o = open_both(&A, &B, queue);
    PM(check_pointer)(&o.job, norm, "the destination of the norm");
    if (A.num_rows != B.num_rows || A.num_cols != B.num_cols)
        pm_job_fail(&o.job, MAGMA_ERR_ILLEGAL_VALUE,
                    "cannot compare a %d x %d matrix with a %d x %d one", A.num_rows, A.num_cols,
                    B.num_rows, B.num_cols);
    o.A = PM(in_order)(&o.job, o.A);
    o.B = PM(in_order)(&o.job, o.B);
    double squares[NORM_SUMS];
    pm_reduce(&o.job, &sum_differences, pm_stretches(&o.job, o.A.csr.entries),
              &(difference_state){o.A.csr, o.B.csr}, squares);
    close_both(&o);
    if (!o.job.status)
        *norm = read_norm(squares);
    return o.job.status;
}
