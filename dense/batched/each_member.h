/* The threaded loop over members that are too large for SIMD lanes. */
#ifndef PM_BATCHED_EACH_MEMBER_H
#define PM_BATCHED_EACH_MEMBER_H

#include "runtime/job.h"

/* It may call OpenBLAS, and may not change the job. */
typedef void member_body(pm_job *job, const void *context, pm_index which);

/* Calls the body for each member, in a parallel region of its own of up to pm_blas_threads(). */
void pm_each_member(pm_job *job, member_body *body, const void *context, pm_index count);

#endif
