/* Checks of CSR arrays. Neither step loops over a row, so a very long row costs no more than
 * others, and neither follows an index that it has not checked. */
#ifndef PM_INSPECT_STEPS_H
#define PM_INSPECT_STEPS_H

#include "runtime/step.h"
#include "sparse/csr.h"

/* A descent is an entry whose column does not exceed the previous entry's. The rows are sorted if
 * all descents are at the start of a row. A fault is counted from the end, so that the largest
 * count is the first fault. */
enum { DESCENTS, FAULT_FROM_END, LARGEST, INSPECTION_RESULTS };

STEP void inspect_starts_row(const pm_csr *A, pm_index i, double *sum)
{
    int start = A->row_start[i];
    int end = A->row_start[i + 1];
    if (start < 0 || start > end || end > A->entries || (i == 0 && start != 0) ||
        (i == A->rows - 1 && end != A->entries)) {
        sum[FAULT_FROM_END] = pm_larger(sum[FAULT_FROM_END], (double)(A->rows - i));
        return;
    }
    sum[DESCENTS] += start > 0 && start < end && A->column[start] <= A->column[start - 1];
    sum[LARGEST] = pm_larger(sum[LARGEST], end - start);
}
PM_REDUCTION(inspect_starts, pm_csr, PM_PLAIN, pm_always, pm_nothing, 1, 2);

STEP void inspect_entries_row(const pm_csr *A, pm_index k, double *sum)
{
    int from_end = A->entries - (int)k;
    int column = A->column[k];
    int next = from_end > 1 ? A->column[k + 1] : INT32_MAX;
    /* largest_part, in a form that GCC vectorises. */
    double re = fabs((double)real_part(A->value[k]));
#if PM_COMPLEX
    double im = fabs((double)imag_part(A->value[k]));
    double size = (re > im ? re : im) + (re != re ? re : 0);
#else
    double size = re;
#endif
    sum[DESCENTS] += next <= column ? 1 : 0;
    sum[FAULT_FROM_END] =
        pm_larger(sum[FAULT_FROM_END], (unsigned)column >= (unsigned)A->columns ? from_end : 0);
    sum[LARGEST] = pm_larger(sum[LARGEST], size);
}
PM_REDUCTION(inspect_entries, pm_csr, PM_SIMD, pm_always, pm_nothing, 1, 2);

/* Finds the first NaN or Inf, once the pass above has shown that there is one. */
STEP void find_non_finite_row(const pm_csr *A, pm_index k, double *sum)
{
    if (!is_finite(A->value[k]))
        sum[0] = pm_larger(sum[0], (double)(A->entries - k));
}
PM_REDUCTION(find_non_finite, pm_csr, PM_PLAIN, pm_always, pm_nothing, 0, 1);

#endif
