/* Products and residuals with the caller's matrix as it is, without analysis. */
#include "blas1/norm.h"
#include "blas1/update.h"
#include "sparse/convert.h"
#include "sparse/format_product_steps.h"

/* The vectors of an operand that has a vector for each of x's. */
static vector_block partner_view(pm_job *job, const pm_matrix *y, const char *name,
                                 const pm_matrix *A, const vector_block *x)
{
    vector_block block = PM(block_view)(job, y, name, A->memory_location, A->num_rows);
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

/* MAGMA's product with BCSR reads and writes whole blocks, so its programs may pad their vectors.
 */
static void fit_padded_vector(const pm_matrix *A, const pm_matrix *x, magma_int_t *length)
{
    if (A->storage_type == Magma_BCSR && A->blocksize > 0 && *length > 0 && x->num_rows % *length &&
        x->num_rows == pm_ceil_div(*length, A->blocksize) * A->blocksize)
        *length = x->num_rows;
}

/* All of the state but A and y. */
static rows_product_state product_of(pm_job *job, scalar alpha, const pm_matrix *A,
                                     const pm_matrix *x, scalar beta)
{
    PM(check_matrix)(job, A, "A");
    return (rows_product_state){.x = PM(block_view)(job, x, "x", A->memory_location, A->num_cols),
                                .alpha = alpha,
                                .beta = beta};
}

static void multiply_csr(pm_job *job, const pm_csr *A, rows_product_state s)
{
    if (s.x.step != 1 || s.y.step != 1) {
        s.A = (pm_rows){A->rows, A->columns, A->row_start, A->column, A->value, .entry_step = 1};
        pm_run_columns(job, &rows_product, pm_bundles(job, A->rows), s.x.vectors, &s);
        return;
    }
    for (int j = 0; j < s.x.vectors; j++) {
        scalar *y = s.y.values + j * s.y.next;
        PM(csr_product)(job, A, s.alpha, s.x.values + j * s.x.next, s.beta, y);
    }
}

/* COO and CSC add to y in the entries' order, which on the CPU takes one thread. */
static void scatter_on_host(const pm_matrix *A, const rows_product_state *s, int vector)
{
    const scalar *value = (const scalar *)A->val, *x = s->x.values + vector * s->x.next;
    scalar *y = s->y.values + vector * s->y.next;
    const pm_index x_step = s->x.step, y_step = s->y.step;
    const scalar alpha = s->alpha, beta = s->beta;
    for (pm_index i = 0; i < A->num_rows; i++)
        y[i * y_step] = is_zero(beta) ? 0 : beta * y[i * y_step];
    if (A->storage_type == Magma_COO) {
        const int *row = pm_row_numbers(A);
        for (int k = 0; k < A->nnz;) {
            int i = row[k];
            scalar sum = 0;
            for (; k < A->nnz && row[k] == i; k++)
                sum += value[k] * x[A->col[k] * x_step];
            y[i * y_step] += alpha * sum;
        }
        return;
    }
    for (int j = 0; j < A->num_cols; j++) {
        scalar factor = alpha * x[j * x_step];
        for (int k = A->col[j]; k < A->col[j + 1]; k++)
            y[A->row[k] * y_step] += value[k] * factor;
    }
}

/* The GPU could scatter only in an order that depends on timing. */
static void multiply_scattered(pm_job *job, const pm_matrix *A, const rows_product_state *s)
{
    if (!job->on_gpu) {
        for (int j = 0; j < s->x.vectors; j++)
            scatter_on_host(A, s, j);
        return;
    }
    pm_csr by_rows = {A->num_rows, A->num_cols, A->nnz, NULL, A->col, (const scalar *)A->val};
    if (A->storage_type == Magma_COO && PM(find_starts)(job, &by_rows, pm_row_numbers(A))) {
        multiply_csr(job, &by_rows, *s);
        pm_release(job, (void *)by_rows.row_start);
        return;
    }
    pm_opened opened = PM(open_matrix)(job, A, "A");
    multiply_csr(job, &opened.csr, *s);
    PM(close_matrix)(job, &opened);
}

static void call_function(pm_job *job, const pm_matrix *A, const rows_product_state *s)
{
    if (s->x.step != 1 || s->y.step != 1)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "a Magma_SPMVFUNCTION takes column-major vectors");
    if (job->status)
        return;
    magma_int_t result =
        MAGMA(customspmv)(A->num_cols, s->x.vectors, to_public(s->alpha), to_public(s->beta),
                          (public_scalar *)s->x.values, (public_scalar *)s->y.values, job->queue);
    if (result)
        pm_job_fail(job, result, "the product of a Magma_SPMVFUNCTION returned %d", result);
}

static void multiply(pm_job *job, const pm_matrix *A, rows_product_state s)
{
    magma_storage_t format = A->storage_type;
    if (job->status || A->num_rows == 0)
        return;
    if (pm_is_csr(format)) {
        pm_csr csr = PM(csr_view)(job, A, "A");
        multiply_csr(job, &csr, s);
    } else if (format == Magma_COO || format == Magma_CSC) {
        multiply_scattered(job, A, &s);
    } else if (format == Magma_SPMVFUNCTION) {
        call_function(job, A, &s);
    } else if (format == Magma_BCSR) {
        blocks_product_state blocks = {0, pm_blocks_view(A), s.x, s.y, s.alpha, s.beta};
        pm_run_columns(job, &blocks_product, job->on_gpu ? A->num_rows : blocks.A.pattern.rows,
                       s.x.vectors, &blocks);
    } else {
        s.A = PM(rows_view)(A);
        if (format == Magma_SELLP || (pm_is_ell(format) && !job->on_gpu))
            PM(multiply_padded)(job, &s);
        else
            pm_run_columns(job, &rows_product, pm_bundles(job, A->num_rows), s.x.vectors, &s);
    }
}

magma_int_t MAGMA(_spmv)(public_scalar alpha, pm_matrix A, pm_matrix x, public_scalar beta,
                         pm_matrix y, magma_queue_t queue)
{
    pm_job job = PM(job_for)(&A, "A", queue);
    fit_padded_vector(&A, &x, &A.num_cols);
    fit_padded_vector(&A, &y, &A.num_rows);
    rows_product_state s = product_of(&job, from_public(alpha), &A, &x, from_public(beta));
    s.y = partner_view(&job, &y, "y", &A, &s.x);
    check_apart(&job, &x, &y, "y");
    PM(guard_product)(&job, &A);
    multiply(&job, &A, s);
    return job.status;
}

/* A program's function is asked for Ax alone, as many heed neither alpha nor beta. */
static void subtract_function(pm_job *job, const pm_matrix *A, rows_product_state s)
{
    size_t count = (size_t)A->num_rows * s.x.vectors;
    vector_block product = {pm_allocate(job, count, sizeof(scalar)), 1, A->num_rows, s.x.vectors};
    pm_fill_bytes(job, product.values, 0, count * sizeof(scalar));
    multiply(job, A, (rows_product_state){.x = s.x, .y = product, .alpha = 1});
    s.x = product;
    pm_run_columns(job, &add_multiples, A->num_rows, s.x.vectors, &s);
    pm_release(job, product.values);
}

/* Turns s->y into b - Ax, and takes its norms. */
static void subtract_from(pm_job *job, const pm_matrix *A, const rows_product_state *s,
                          const vector_block *b, real *norms)
{
    const vector_block *r = &s->y;
    int rows = A->num_rows;
    for (int j = 0; j < b->vectors && !job->status && r->values != b->values; j++) {
        scalar *to = r->values + j * r->next;
        PM(copy_vector)(job, rows, b->values + j * b->next, b->step, to, r->step);
    }
    (A->storage_type == Magma_SPMVFUNCTION ? subtract_function : multiply)(job, A, *s);
    for (int j = 0; j < b->vectors && !job->status; j++) {
        double norm = PM(norm)(job, rows, r->values + j * r->next, r->step);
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
        work = pm_allocate(&job, (size_t)A->num_rows * s.x.vectors, sizeof *work);
        s.y = (vector_block){work, 1, A->num_rows, s.x.vectors};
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
