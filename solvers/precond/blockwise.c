#include "solvers/precond/blockwise.h"

#include "sparse/distributed/gather.h"
#include "sparse/distributed/given.h"

#include <stdlib.h>

enum { MOST_GATHERED_ENTRIES = 1000000 };

typedef struct {
    pm_preconditioner base;
    int rows;
    pm_preconditioner *own;  /* NULL if there are no rows */
    pm_gathering *gathering; /* or NULL */
} blockwise;

static void apply_alone(pm_job *job, const blockwise *M, bool adjoint, pm_product product)
{
    pm_ranks *ranks = pm_leave_ranks(job);
    if (M->own)
        (adjoint ? M->own->apply_adjoint : M->own->apply)(job, M->own, &product);
    job->ranks = ranks;
}

static void apply_either(pm_job *job, const blockwise *M, bool adjoint, const pm_product *product)
{
    if (M->gathering) {
        scalar *whole = pm_moved(job, &M->gathering->there, product->x);
        apply_alone(job, M, adjoint, (pm_product){whole, whole, .stopped = product->stopped});
        PM(finish_moved_product)(job, M->gathering, whole, product);
    } else {
        apply_alone(job, M, adjoint,
                    (pm_product){product->x, product->y, .stopped = product->stopped});
        PM(sum_product)(job, M->rows, product);
    }
}

static void apply(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    apply_either(job, (const blockwise *)M, false, product);
}

static void apply_adjoint(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    apply_either(job, (const blockwise *)M, true, product);
}

const pm_preconditioner *PM(own_part)(const pm_preconditioner *M)
{
    return M && M->apply == apply ? ((const blockwise *)M)->own : M;
}

static pm_precond_request for_block(const pm_precond_request *request)
{
    pm_precond_request own = *request;
    own.packed = NULL;
    own.border = NULL;
    return own;
}

static bool update(pm_job *job, pm_preconditioner *base, const pm_precond_request *request)
{
    pm_preconditioner *own = ((blockwise *)base)->own;
    pm_precond_request block = for_block(request);
    pm_ranks *ranks = pm_leave_ranks(job);
    bool fits = !job->status && own && own->update && own->update(job, own, &block);
    job->ranks = ranks;
    return fits;
}

static void destroy(pm_job *job, pm_preconditioner *base)
{
    blockwise *M = (blockwise *)base;
    pm_destroy_preconditioner(job, M->own);
    PM(destroy_gathering)(job, M->gathering);
    free(M);
}

/* A program's own function may be collective, so a rank with no rows calls it too. */
static void build_alone(pm_job *job, blockwise *M, pm_precond_request block,
                        pm_precond_builder *build)
{
    pm_ranks *ranks = pm_leave_ranks(job);
    if (!job->status && (block.A.rows > 0 || block.options->solver == Magma_FUNCTION))
        M->own = build(job, &block);
    job->ranks = ranks;
}

static void build_gathered(pm_job *job, blockwise *M, const pm_precond_request *request,
                           pm_precond_builder *build)
{
    double entries = pm_total(job, (double)request->A.entries + request->border->A.entries);
    if (entries > MOST_GATHERED_ENTRIES)
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT,
                    "exact factors need all of A on one rank, and its %.0f entries are above the "
                    "limit of %d for that",
                    entries, MOST_GATHERED_ENTRIES);
    pm_border none;
    int *owner = pm_allocate(job, M->rows, sizeof *owner);
    pm_fill_bytes(job, owner, 0, M->rows * sizeof *owner);
    M->gathering = PM(new_gathering)(job, owner, M->rows);
    pm_source whole = PM(source_across)(
        job, PM(gather_rows)(job, M->gathering, &request->A, request->border, &none), &none);
    pm_precond_request gathered = for_block(request);
    gathered.A = whole.csr;
    gathered.facts = whole.facts;
    build_alone(job, M, gathered, build);
    PM(close_source)(job, &whole);
    PM(release_border)(job, &none);
}

pm_preconditioner *PM(blockwise)(pm_job *job, const pm_precond_request *request,
                                 pm_precond_builder *build)
{
    blockwise *M = pm_allocate_host(job, sizeof *M);
    if (!M)
        return NULL;
    M->rows = request->A.rows;
    if (request->options->solver == PUMICE_DIRECT)
        build_gathered(job, M, request, build);
    else
        build_alone(job, M, for_block(request), build);
    M->base = (pm_preconditioner){apply, apply_adjoint, M->gathering ? NULL : update, destroy,
                                  .bytes = M->own ? M->own->bytes : 0};
    if (!job->status)
        return &M->base;
    destroy(job, &M->base);
    return NULL;
}
