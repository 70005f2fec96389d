#ifndef PM_UPDATE_H
#define PM_UPDATE_H

#include "runtime/job.h"
#include "runtime/scalar.h"

/* y = x for n elements, each vector's a stride apart. */
void PM(copy_vector)(pm_job *job, pm_index n, const scalar *x, pm_index x_stride, scalar *y,
                     pm_index y_stride);

#endif
