#include "sparse/convert.h"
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

static bool has_hub(pm_job *job, const pm_csr *A)
{
    return PM(inspect_csr)(job, A).longest_row > LONGEST_WALK;
}

pm_csr PM(opened_sum)(pm_job *job, scalar alpha, pm_opened A, scalar beta, pm_opened B)
{
    if (A.csr.rows != B.csr.rows || A.csr.columns != B.csr.columns)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "cannot add a %d x %d matrix to a %d x %d one",
                    B.csr.rows, B.csr.columns, A.csr.rows, A.csr.columns);
    A = PM(in_order)(job, A);
    B = PM(in_order)(job, B);
    sum_state s = {alpha, beta, A.csr, B.csr, .C = {.rows = A.csr.rows, .columns = A.csr.columns}};
    pm_csr C = job->on_gpu && (has_hub(job, &s.A) || has_hub(job, &s.B))
                   ? interleaved(job, s)
                   : PM(csr_by_rows)(job, &count_union, &merge_rows, &s, &s.C);
    PM(close_matrix)(job, &A);
    PM(close_matrix)(job, &B);
    return C;
}

static pm_opened borrowed(pm_job *job, const pm_csr *A)
{
    return (pm_opened){*A, false, PM(inspect_csr)(job, A).sorted};
}

pm_csr PM(csr_sum)(pm_job *job, scalar alpha, const pm_csr *A, scalar beta, const pm_csr *B)
{
    return PM(opened_sum)(job, alpha, borrowed(job, A), beta, borrowed(job, B));
}
