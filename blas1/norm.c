#include "blas1/norm_steps.h"

double PM(norm)(pm_job *job, pm_index n, const scalar *x, pm_index stride)
{
    double total[NORM_SUMS];
    pm_reduce(job, stride == 1 ? &norm_unit : &norm_strided, n, &(norm_state){x, stride}, total);
    return read_norm(total);
}
