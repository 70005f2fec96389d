/* Preconditioners that know nothing of ranks, on a shared job. */
#ifndef PM_BLOCKWISE_H
#define PM_BLOCKWISE_H

#include "solvers/precond/preconditioner.h"

/* What `build` makes of each rank's block, with the border left out. Exact factors would then not
 * be exact, so for them a small matrix is gathered on one rank, and a large one is refused. */
pm_preconditioner *PM(blockwise)(pm_job *job, const pm_precond_request *request,
                                 pm_precond_builder *build);

/* What `build` made on this rank, which may be NULL; M itself if it is of another kind. */
const pm_preconditioner *PM(own_part)(const pm_preconditioner *M);

#endif
