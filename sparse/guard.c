/* Checks the indices before a product, for a small part of what the product costs. */
#include "runtime/trusted.h"
#include "sparse/convert.h"

typedef struct {
    const int *index;
    unsigned limit;
    bool rises;
} index_list;

static PM_CLONED bool find_misfit(const void *state, PM_UNUSED int column, pm_index first,
                                  pm_index last, double *found)
{
    const index_list list = *(const index_list *)state;
    unsigned misfits = 0;
    for (pm_index k = first; k < last; k++)
        misfits |= (unsigned)list.index[k] >= list.limit;
    for (pm_index k = first; list.rises && k < last; k++)
        misfits |= list.index[k] > list.index[k + 1];
    found[0] = misfits;
    return true;
}

static bool list_fits(pm_job *job, index_list list, int count)
{
    static const pm_step search = {sizeof list, .sums = 1, .row_cost = 1, .span = find_misfit};
    double found = 0;
    pm_reduce(job, &search, count, &list, &found);
    return found == 0;
}

static bool csr_fits(pm_job *job, pm_csr A)
{
    return A.row_start[0] == 0 && A.row_start[A.rows] == A.entries &&
           list_fits(job, (index_list){A.row_start, A.entries + 1U, true}, A.rows) &&
           list_fits(job, (index_list){A.column, A.columns, false}, A.entries);
}

static bool fits_on_host(pm_job *job, const pm_matrix *A)
{
    if (A->storage_type == Magma_COO)
        return list_fits(job, (index_list){pm_row_numbers(A), A->num_rows, false}, A->nnz) &&
               list_fits(job, (index_list){A->col, A->num_cols, false}, A->nnz);
    return csr_fits(job,
                    A->storage_type == Magma_CSC ? pm_columns_view(A) : PM(csr_view)(job, A, "A"));
}

static pm_claim claim_of(const pm_matrix *A)
{
    magma_storage_t format = A->storage_type;
    pm_lengths lengths = PM(array_lengths)(A);
    /* Fields that the format does not use may be unset. */
    const int *row = format == Magma_COO ? pm_row_numbers(A) : lengths.row < 0 ? NULL : A->row;
    int blocksize = format == Magma_SELLP || format == Magma_BCSR ? A->blocksize : 0;
    return (pm_claim){{(uintptr_t)row, (uintptr_t)A->col},
                      {pm_max(lengths.row, 0) * sizeof(int), pm_max(lengths.col, 0) * sizeof(int)},
                      {format, A->num_rows, A->num_cols, blocksize}};
}

void PM(guard_product)(pm_job *job, const pm_matrix *A)
{
    magma_storage_t format = A->storage_type;
    if (job->status || format == Magma_DENSE || format == Magma_SPMVFUNCTION)
        return;
    /* Programs fill these formats themselves, and may change them at any time. */
    if (!job->on_gpu && (pm_is_csr(format) || format == Magma_COO || format == Magma_CSC)) {
        if (!fits_on_host(job, A))
            PM(inspect_matrix)(job, A, "A");
        return;
    }
    pm_claim claim = claim_of(A);
    if (pm_is_trusted(&claim))
        return;
    PM(inspect_matrix)(job, A, "A");
    if (!job->status)
        pm_trust(&claim);
}
