#include "sparse/algebra.h"
#include "sparse/sum_steps.h"

/* A GPU's thread that walked along a longer row would keep all others waiting. */
enum { LONGEST_WALK = 256 };

static pm_csr interleaved(pm_job *job, sum_state s)
{
    s.C = PM(new_draft)(job, s.A.rows, s.A.columns, (pm_index)s.A.entries + s.B.entries);
    pm_run(job, &add_row_starts, (pm_index)s.A.rows + 1, &s);
    pm_run(job, &interleave, s.A.entries, &s);
    pm_run(job, &interleave, s.B.entries, &(sum_state){s.beta, s.alpha, s.B, s.A, s.C, 1});
    return PM(without_repeats)(job, s.C);
}

pm_csr PM(csr_sum)(pm_job *job, scalar alpha, const pm_csr *A, scalar beta, const pm_csr *B)
{
    if (A->rows != B->rows || A->columns != B->columns)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "cannot add a %d x %d matrix to a %d x %d one",
                    B->rows, B->columns, A->rows, A->columns);
    pm_csr_facts a = PM(inspect_csr)(job, A), b = PM(inspect_csr)(job, B);
    sum_state s = {.alpha = alpha, .beta = beta, .C = {A->rows, A->columns}};
    s.A = a.sorted ? *A : PM(sorted_csr)(job, A);
    s.B = b.sorted ? *B : PM(sorted_csr)(job, B);
    bool has_hub = pm_max(a.longest_row, b.longest_row) > LONGEST_WALK;
    pm_csr C = job->on_gpu && has_hub ? interleaved(job, s)
                                      : PM(csr_by_rows)(job, &count_union, &merge_rows, &s, &s.C);
    if (!a.sorted)
        PM(release_csr)(job, &s.A);
    if (!b.sorted)
        PM(release_csr)(job, &s.B);
    return C;
}
