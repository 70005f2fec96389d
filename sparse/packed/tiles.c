/* The form for very uneven rows on the GPU: a copy of the CSR arrays, and the edges of its tiles.
 */
#include "sparse/algebra.h"
#include "sparse/csr_product.h"
#include "sparse/packed/forms.h"
#include "sparse/packed/tiles_steps.h"

#include <stdlib.h>

typedef struct {
    pm_operator base;
    csr_product_state plan;
    exact_sum *stretch_sums;
} tiles_operator;

static void multiply(pm_job *job, const pm_operator *base, const pm_product *product)
{
    csr_product_state s = ((const tiles_operator *)base)->plan;
    s.x = product->x;
    s.y = product->y;
    s.stopped = product->stopped;
    PM(multiply_tiles)(job, &s);
    PM(sum_product)(job, s.A.rows, product);
}

static void residual(pm_job *job, const pm_operator *base, const pm_residual *operands)
{
    const tiles_operator *packed = (const tiles_operator *)base;
    tiles_residual_state s = {*operands, packed->plan.A, packed->stretch_sums};
    pm_run(job, &sum_stretches, s.A.entries / STRETCH, &s);
    pm_run(job, &tiles_residual, s.A.rows, &s);
}

/* The tiles depend on the row starts alone. */
static bool refill(pm_job *job, pm_operator *base, const pm_csr *csr)
{
    const pm_csr *A = &((const tiles_operator *)base)->plan.A;
    if (csr->rows != A->rows || csr->columns != A->columns || csr->entries != A->entries)
        return false;
    double moved;
    pm_copy(job, (int *)A->column, csr->column, A->entries * sizeof(int));
    pm_copy(job, (scalar *)A->value, csr->value, A->entries * sizeof(scalar));
    pm_reduce(job, &count_moved_rows, A->rows, &(row_starts){A->row_start, csr->row_start}, &moved);
    return !job->status && moved == 0;
}

static pm_csr unpack(pm_job *job, const pm_operator *base)
{
    return PM(sorted_csr)(job, &((const tiles_operator *)base)->plan.A);
}

static void destroy(pm_job *job, pm_operator *base)
{
    tiles_operator *packed = (tiles_operator *)base;
    const csr_product_state *s = &packed->plan;
    const void *arrays[] = {s->A.row_start, s->A.column, s->A.value,
                            s->edges,       s->records,  packed->stretch_sums};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        pm_release(job, (void *)arrays[k]);
    free(base);
}

static void *keep_copy(pm_job *job, tiles_operator *packed, const void *array, size_t bytes)
{
    void *copy = pm_allocate(job, bytes, 1);
    pm_copy(job, copy, array, bytes);
    packed->base.bytes += bytes;
    return copy;
}

pm_operator *PM(pack_tiles)(pm_job *job, const pm_csr *A)
{
    tiles_operator *packed = pm_allocate_host(job, sizeof *packed);
    if (!packed)
        return NULL;
    packed->base =
        (pm_operator){multiply, residual, destroy, "tiles", .refill = refill, .unpack = unpack};
    packed->plan = (csr_product_state){.A = *A, .alpha = 1};
    pm_csr *copy = &packed->plan.A;
    copy->row_start = keep_copy(job, packed, A->row_start, ((size_t)A->rows + 1) * sizeof(int));
    copy->column = keep_copy(job, packed, A->column, A->entries * sizeof(int));
    copy->value = keep_copy(job, packed, A->value, A->entries * sizeof(scalar));
    packed->stretch_sums = pm_allocate(job, A->entries / STRETCH, sizeof(exact_sum));
    PM(plan_tiles)(job, &packed->plan);
    if (!job->status)
        return &packed->base;
    destroy(job, &packed->base);
    return NULL;
}
