#include "solvers/eigen/hermitian.h"

#include "solvers/eigen/hermitian_steps.h"
#include "solvers/solver.h"
#include "sparse/algebra.h"

#include <stdlib.h>

static void check_mirrors(pm_job *job, const hermitian_state *s)
{
    const pm_csr *A = &s->A;
    double from_end;
    pm_reduce(job, &compare_mirrors, pm_stretches(job, A->entries), s, &from_end);
    if (from_end == 0)
        return;
    int entry = A->entries - (int)from_end;
    int column = 0;
    size_t bytes = ((size_t)A->rows + 1) * sizeof(int);
    int *row_start = pm_allocate_host(job, bytes);
    pm_download(job, &column, A->column + entry, sizeof column);
    pm_download(job, row_start, A->row_start, bytes);
    int row = job->status ? 0 : pm_row_holding(row_start, A->rows, entry);
    free(row_start);
    pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                "the matrix is not %s: entry (%d, %d), counted from 0, is not %sentry (%d, %d)",
                PM_COMPLEX ? "Hermitian" : "symmetric", row, column,
                PM_COMPLEX ? "the conjugate of " : "equal to ", column, row);
}

pm_hermitian PM(hermitian_of)(pm_job *job, const pm_matrix *given)
{
    pm_hermitian A = {0};
    if (given->num_rows != given->num_cols)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "the matrix is not square: it has %d rows and %d columns", given->num_rows,
                    given->num_cols);
    pm_source source = PM(source_of)(job, given, &A.converted);
    A.csr = source.csr;
    A.facts = source.facts;
    if (!A.facts.sorted) {
        A.csr = A.sorted = PM(sorted_csr)(job, &source.csr);
        A.facts = PM(inspect_finite_csr)(job, &A.csr);
    }
    A.scale = A.facts.largest > 0 ? A.facts.largest : 1;
    A.row_norms = pm_allocate(job, A.csr.rows, sizeof *A.row_norms);
    hermitian_state s = {A.csr, A.scale, .row_norms = A.row_norms};
    double total[PROFILE_RESULTS];
    pm_reduce(job, &profile_rows, A.csr.rows, &s, total);
    A.lowest = (ABOVE_ALL_DISCS - total[DEPTH]) * A.scale;
    A.may_be_semidefinite = total[UNFIT_DIAGONALS] == 0;
    A.is_diffusive = total[COUPLING] < -0.5 * A.csr.rows;
    check_mirrors(job, &s);
    A.packed = PM(pack)(job, &A.csr, &A.facts);
    return A;
}

void PM(release_hermitian)(pm_job *job, pm_hermitian *A)
{
    pm_destroy_operator(job, A->packed);
    pm_release(job, A->row_norms);
    PM(release_csr)(job, &A->sorted);
    PM(discard)(&A->converted);
}

pm_csr PM(shifted_csr)(pm_job *job, const pm_hermitian *A, double shift)
{
    int n = A->csr.rows;
    hermitian_state s = {A->csr, A->scale, NULL, shift, PM(new_draft)(job, n, n, n)};
    pm_run(job, &list_shifts, (pm_index)n + 1, &s);
    pm_csr diagonal = PM(finished_csr)(job, s.diagonal);
    pm_csr sum = PM(csr_sum)(job, 1, &A->csr, 1, &diagonal);
    PM(release_csr)(job, &diagonal);
    return sum;
}
