/* Sparse matrices that the library makes for itself, on either back end.
 *
 * Operands are checked CSR whose columns may be in any order and repeat. Each call waits. A result
 * lies in the job's work memory, goes to PM(release_csr), and is all zeros if the job fails, as it
 * does past 2^31 - 1 entries. Its columns rise strictly in each row, and its bits do not depend on
 * timing or on the number of threads. An entry that comes out as zero is kept. */
#ifndef PM_ALGEBRA_H
#define PM_ALGEBRA_H

#include "sparse/csr.h"

/* A itself, with its rows sorted and repeated positions summed. */
pm_csr PM(sorted_csr)(pm_job *job, const pm_csr *A);

pm_csr PM(transposed_csr)(pm_job *job, const pm_csr *A, bool conjugated);

/* The same for entries in any order, whose indices are in range. */
pm_csr PM(csr_from_coo)(pm_job *job, int rows, int columns, int entries, const int *row,
                        const int *column, const scalar *value);

/* If the entries' rows never fall, gives A row starts in work memory, and returns true. */
bool PM(find_starts)(pm_job *job, pm_csr *A, const int *row);

/* alpha A + beta B */
pm_csr PM(csr_sum)(pm_job *job, scalar alpha, const pm_csr *A, scalar beta, const pm_csr *B);

/* AB */
pm_csr PM(csr_times_csr)(pm_job *job, const pm_csr *A, const pm_csr *B);

void PM(release_csr)(pm_job *job, pm_csr *A);

/* A copy on the host, entry for entry. It goes to the second, even if the job fails. */
pm_csr PM(host_copy)(pm_job *job, const pm_csr *A);
void PM(free_host_copy)(const pm_csr *A);

#endif
