/* Products and residuals with the caller's matrix as it is, without analysis. */
#include "blas1/norm.h"
#include "blas1/update.h"
#include "sparse/spmv_steps.h"

/* The vectors of `length` elements in x: its columns, or the pieces of its one column or row. */
static vector_block block_view(pm_job *job, const pm_matrix *x, const char *name,
                               magma_location_t location, int length)
{
    scalar *values = PM(dense_view)(job, x, name, location);
    if (job->status)
        return (vector_block){0};
    if (x->num_rows == length && x->major == MagmaRowMajor)
        return (vector_block){values, x->num_cols, 1, x->num_cols};
    if (x->num_rows == length)
        return (vector_block){values, 1, length, x->num_cols};
    int count = x->num_rows * x->num_cols;
    if ((x->num_rows == 1 || x->num_cols == 1) && length > 0 && count > 0 && count % length == 0)
        return (vector_block){values, 1, length, count / length};
    pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                "%s is %d x %d, but the matrix calls for vectors of %d elements", name, x->num_rows,
                x->num_cols, length);
    return (vector_block){0};
}

/* The same for an operand that has a vector for each of x's. */
static vector_block partner_view(pm_job *job, const pm_matrix *y, const char *name,
                                 const pm_matrix *A, const vector_block *x)
{
    vector_block block = block_view(job, y, name, A->memory_location, A->num_rows);
    if (block.vectors != x->vectors)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "x holds %d vectors, but %s holds %d", x->vectors,
                    name, block.vectors);
    return block;
}

static void check_apart(pm_job *job, const pm_matrix *x, const pm_matrix *y, const char *name)
{
    if (job->status)
        return;
    uintptr_t x_start = (uintptr_t)x->val;
    uintptr_t y_start = (uintptr_t)y->val;
    if (x_start < y_start + PM(stored_values)(y) * sizeof *y->val &&
        y_start < x_start + PM(stored_values)(x) * sizeof *x->val)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "x and %s overlap in memory", name);
}

/* All of the state but y. */
static rows_product_state product_of(pm_job *job, scalar alpha, const pm_matrix *A,
                                     const pm_matrix *x, scalar beta)
{
    rows_product_state s = {.alpha = alpha, .beta = beta};
    s.A = PM(rows_view)(job, A, "A", MagmaColMajor);
    s.x = block_view(job, x, "x", A->memory_location, A->num_cols);
    return s;
}

static void multiply(pm_job *job, const pm_matrix *A, const rows_product_state *s)
{
    if (job->status || s->A.rows == 0)
        return;
    if (!s->A.row_start || s->x.step != 1 || s->y.step != 1) {
        pm_run_columns(job, &rows_product, pm_bundles(job, s->A.rows), s->x.vectors, s);
        return;
    }
    pm_csr csr = {s->A.rows, s->A.columns, A->nnz, s->A.row_start, s->A.column, s->A.value};
    for (int j = 0; j < s->x.vectors; j++)
        PM(csr_product)
    (job, &csr, s->alpha, s->x.values + j * s->x.next, s->beta, s->y.values + j * s->y.next);
}

magma_int_t MAGMA(_spmv)(public_scalar alpha, pm_matrix A, pm_matrix x, public_scalar beta,
                         pm_matrix y, magma_queue_t queue)
{
    pm_job job = PM(job_for)(&A, "A", queue);
    rows_product_state s = product_of(&job, from_public(alpha), &A, &x, from_public(beta));
    s.y = partner_view(&job, &y, "y", &A, &s.x);
    check_apart(&job, &x, &y, "y");
    multiply(&job, &A, &s);
    return job.status;
}

/* Turns s->y into b - Ax, and takes its norms. */
static void subtract_from(pm_job *job, const pm_matrix *A, const rows_product_state *s,
                          const vector_block *b, real *norms)
{
    const vector_block *r = &s->y;
    for (int j = 0; j < b->vectors && !job->status && r->values != b->values; j++)
        PM(copy_vector)
    (job, s->A.rows, b->values + j * b->next, b->step, r->values + j * r->next, r->step);
    multiply(job, A, s);
    for (int j = 0; j < b->vectors && !job->status; j++) {
        double norm = PM(norm)(job, s->A.rows, r->values + j * r->next, r->step);
        if (!job->status)
            norms[j] = (real)norm;
    }
}

/* Uses work memory if r is NULL. */
static magma_int_t residual(const pm_matrix *A, const pm_matrix *b, const pm_matrix *x,
                            const pm_matrix *r, real *norms, magma_queue_t queue)
{
    pm_job job = PM(job_for)(A, "A", queue);
    rows_product_state s = product_of(&job, -1, A, x, 1);
    vector_block right_sides = partner_view(&job, b, "b", A, &s.x);
    PM(check_pointer)(&job, norms, "the destination of the norms");
    scalar *work = NULL;
    if (r) {
        s.y = partner_view(&job, r, "r", A, &s.x);
        check_apart(&job, x, r, "r");
    } else {
        work = pm_allocate(&job, (size_t)s.A.rows * s.x.vectors, sizeof *work);
        s.y = (vector_block){work, 1, s.A.rows, s.x.vectors};
    }
    PM(inspect_matrix)(&job, A, "A");
    subtract_from(&job, A, &s, &right_sides, norms);
    pm_release(&job, work);
    return job.status;
}

magma_int_t MAGMA(residual)(pm_matrix A, pm_matrix b, pm_matrix x, real *norms, magma_queue_t queue)
{
    return residual(&A, &b, &x, NULL, norms, queue);
}

magma_int_t MAGMA(residualvec)(pm_matrix A, pm_matrix b, pm_matrix x, pm_matrix *r, real *norms,
                               magma_queue_t queue)
{
    return r ? residual(&A, &b, &x, r, norms, queue) : pm_fail(MAGMA_ERR_INVALID_PTR, "r is NULL");
}
