#include "solvers/direct/direct.h"
#include "solvers/direct/matched_steps.h"
#include "solvers/direct/matching.h"
#include "sparse/algebra.h"

#include <stdlib.h>

/* A permutation spoils a symmetric pattern, and definiteness, so the diagonal that is there counts
 * 2^this times its size. */
enum { DIAGONAL_BONUS = 7 };

typedef struct {
    pm_preconditioner base;
    pm_preconditioner *inner;
    int rows;
    pm_match_result match;
    scalar *work;
} matched;

static void *sent(pm_job *job, const void *array, size_t bytes)
{
    void *copy = pm_allocate(job, bytes, 1);
    pm_copy(job, copy, array, bytes);
    return copy;
}

/* Powers of two round nothing. The prices of a singular or wildly scaled matrix can leave the range
 * of a vector's elements, so they are centred, and cut off. */
static void prices_to_factors(const pm_matching *m, double *row_factor)
{
    double most = ilogb((double)REAL_MAX) * 0.6;
    double shift = 0;
    for (int i = 0; i < m->order; i++)
        shift += (m->row_price[i] - m->column_price[i]) / 2 / m->order;
    for (int i = 0; i < m->order; i++) {
        row_factor[i] =
            exp2(rint(fmax(-most, fmin(m->row_price[m->row_of_column[i]] - shift, most))));
        m->column_price[i] = exp2(rint(fmax(-most, fmin(m->column_price[i] + shift, most))));
    }
}

static pm_match_result find_match(pm_job *job, const pm_csr *A)
{
    size_t n = A->rows;
    pm_csr host = PM(host_copy)(job, A);
    double *cost = pm_allocate_host(job, A->entries * sizeof *cost);
    double *numbers = pm_allocate_host(job, 3 * n * sizeof *numbers);
    int *old_row = pm_allocate_host(job, n * sizeof *old_row);
    pm_match_result match = {0};
    if (!job->status) {
        pm_matching m = {A->rows, host.row_start, host.column, cost, old_row, numbers, numbers + n};
        for (int i = 0; i < A->rows; i++)
            for (int k = host.row_start[i]; k < host.row_start[i + 1]; k++)
                cost[k] = -log2(wide_abs(widen(host.value[k]))) -
                          (host.column[k] == i ? DIAGONAL_BONUS : 0);
        pm_match(job, &m);
        if (!job->status)
            prices_to_factors(&m, numbers + 2 * n);
        match = (pm_match_result){sent(job, old_row, n * sizeof *old_row),
                                  sent(job, numbers + 2 * n, n * sizeof *numbers),
                                  sent(job, m.column_price, n * sizeof *numbers)};
        pm_wait(job);
    }
    PM(free_host_copy)(&host);
    free(cost);
    free(numbers);
    free(old_row);
    return match;
}

static pm_csr matched_matrix(pm_job *job, const pm_csr *A, pm_match_result match)
{
    matching_copy s = {match, *A, pm_allocate(job, (size_t)A->rows + 1, sizeof(int)),
                       pm_allocate(job, A->entries, sizeof(int)),
                       pm_allocate(job, A->entries, sizeof(scalar))};
    pm_run(job, &count_matched, (pm_index)A->rows + 1, &s);
    pm_scan(job, s.row_start, (pm_index)A->rows + 1);
    pm_run(job, &copy_matched, A->rows, &s);
    return (pm_csr){A->rows, A->columns, A->entries, s.row_start, s.column, s.value};
}

static void apply(pm_job *job, const pm_preconditioner *base, const pm_product *p)
{
    const matched *M = (const matched *)base;
    pm_run(job, &move_matched, M->rows,
           &(matched_move){p->x, M->work, M->match.old_row, NULL, M->match.row_factor, p->stopped});
    M->inner->apply(job, M->inner, &(pm_product){M->work, M->work, .stopped = p->stopped});
    pm_run(job, &move_matched, M->rows,
           &(matched_move){M->work, p->y, NULL, NULL, M->match.column_factor, p->stopped});
    PM(sum_product)(job, M->rows, p);
}

static void apply_adjoint(pm_job *job, const pm_preconditioner *base, const pm_product *p)
{
    const matched *M = (const matched *)base;
    pm_run(job, &move_matched, M->rows,
           &(matched_move){p->x, M->work, NULL, NULL, M->match.column_factor, p->stopped});
    M->inner->apply_adjoint(job, M->inner, &(pm_product){M->work, M->work, .stopped = p->stopped});
    pm_run(job, &move_matched, M->rows,
           &(matched_move){M->work, p->y, NULL, M->match.old_row, M->match.row_factor, p->stopped});
    PM(sum_product)(job, M->rows, p);
}

static void destroy(pm_job *job, pm_preconditioner *base)
{
    matched *M = (matched *)base;
    pm_destroy_preconditioner(job, M->inner);
    pm_release(job, (void *)M->match.old_row);
    pm_release(job, (void *)M->match.row_factor);
    pm_release(job, (void *)M->match.column_factor);
    pm_release(job, M->work);
    free(M);
}

const pm_preconditioner *PM(inner_of_matched)(const pm_preconditioner *M)
{
    return M && M->apply == apply ? ((const matched *)M)->inner : NULL;
}

pm_preconditioner *PM(matched)(pm_job *job, const pm_precond_request *request,
                               pm_precond_builder *build)
{
    matched *M = pm_allocate_host(job, sizeof *M);
    if (!M)
        return NULL;
    pm_csr tidy = PM(sorted_csr)(job, &request->A);
    M->rows = request->A.rows;
    M->match = find_match(job, &tidy);
    M->work = pm_allocate(job, M->rows, sizeof *M->work);
    pm_precond_request inner = {matched_matrix(job, &tidy, M->match), .options = request->options,
                                .adjoint = request->adjoint, .most_work = request->most_work};
    PM(release_csr)(job, &tidy);
    inner.facts = PM(inspect_csr)(job, &inner.A);
    if (!isfinite(inner.facts.largest))
        pm_job_fail(job, MAGMA_ERR_BADPRECOND,
                    "A's entries are too far apart in size to be balanced");
    M->inner = job->status ? NULL : build(job, &inner);
    PM(release_csr)(job, &inner.A);
    if (!M->inner) {
        destroy(job, &M->base);
        return NULL;
    }
    M->base = (pm_preconditioner){
        apply,
        M->inner->apply_adjoint ? apply_adjoint : NULL,
        NULL,
        destroy,
        M->inner->waits,
        M->inner->bytes + M->rows * (sizeof(int) + 2 * sizeof(double) + sizeof(scalar))};
    return &M->base;
}
