/* Every format goes to every other, and into every operation, by way of CSR. */
#ifndef PM_CONVERT_H
#define PM_CONVERT_H

#include "sparse/algebra.h"
#include "sparse/rows.h"

/* Checked CSR: a caller's own arrays, or new ones in work memory. Empty if the job has failed. */
typedef struct {
    pm_csr csr;
    bool is_new;
    bool sorted; /* known to have columns that rise strictly in each row */
} pm_opened;

/* For a result of sparse/algebra.h. */
static inline pm_opened pm_opened_result(pm_csr csr)
{
    return (pm_opened){csr, true, true};
}

/* Checks A as PM(check_matrix) does, and the indices in it. True if it is CSR with sorted rows. */
bool PM(inspect_matrix)(pm_job *job, const pm_matrix *A, const char *name);

/* The same check of the indices for a matrix that passed PM(check_matrix), and is only to be
 * multiplied. On the GPU it is made, and waited for, once for the same arrays. */
void PM(guard_product)(pm_job *job, const pm_matrix *A);

pm_opened PM(open_matrix)(pm_job *job, const pm_matrix *A, const char *name);
void PM(close_matrix)(pm_job *job, pm_opened *A);

/* A matrix that has been checked, while a solver is set up from it. */
typedef struct {
    pm_csr csr; /* its sizes alone if it is a function */
    pm_csr_facts facts;
    bool is_new;
    const struct pm_border *border; /* if ranks share the matrix, and `csr` is this one's block */
} pm_source;

/* PM(open_matrix) that also fails on a NaN or Inf, and reads the caller's CSR only once. */
pm_source PM(open_source)(pm_job *job, const pm_matrix *A);
void PM(close_source)(pm_job *job, pm_source *A);

/* These use up A. The first sorts its rows and sums repeats; the second gives new arrays. */
pm_opened PM(in_order)(pm_job *job, pm_opened A);
pm_opened PM(writable)(pm_job *job, pm_opened A);

pm_opened PM(selected)(pm_job *job, pm_rows A, pm_selection selection);

/* Uses up A. */
pm_opened PM(selected_from)(pm_job *job, pm_opened A, pm_selection selection);

/* PM(csr_sum) that uses up A and B. */
pm_csr PM(opened_sum)(pm_job *job, scalar alpha, pm_opened A, scalar beta, pm_opened B);

/* A's entries as a new matrix with the format, location, blocksize, alignment, major and
 * descriptive fields of `like`. Uses up A, and waits; the result has no arrays if the job fails. */
pm_matrix PM(stored_like)(pm_job *job, pm_opened A, const pm_matrix *like);

#endif
