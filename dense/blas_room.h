/* OpenBLAS maps a large buffer for each caller at a time, and keeps it. If a cap such as `ulimit
 * -v` leaves no room, it tries for ever, or in newer versions exits. So Pumice looks first. */
#ifndef PM_DENSE_BLAS_ROOM_H
#define PM_DENSE_BLAS_ROOM_H

#include "runtime/job.h"

/* Whether this thread may call OpenBLAS. */
bool pm_has_blas_buffer(void);

/* Fails a job on the CPU with MAGMA_ERR_HOST_ALLOC if it may not. */
void pm_need_blas_buffer(pm_job *job);

/* How many of `threads`, at least 1, have room to call OpenBLAS at once. */
int pm_blas_callers(int threads);

#endif
