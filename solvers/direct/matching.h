/* The permutation that puts the largest product on a matrix's diagonal, and the scaling under which
 * that diagonal is 1 and no other entry is larger (Duff and Koster, SIAM J. Matrix Anal. Appl. 22,
 * 2001). All is on the host. */
#ifndef PM_MATCHING_H
#define PM_MATCHING_H

#include "runtime/job.h"

typedef struct {
    int order;
    const int *row_start, *column;
    const double *cost; /* -log2 |a|; infinite for a zero */
    /* Results. Row i and column j are to be scaled by 2^row_price[i] and 2^column_price[j]. Where
     * no full matching exists, the rows and columns that are left over pair up in order. */
    int *row_of_column;
    double *row_price, *column_price;
} pm_matching;

void pm_match(pm_job *job, const pm_matching *problem);

#endif
