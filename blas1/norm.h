/* The 2-norm in one pass, safe from overflow and underflow (J. L. Blue, ACM TOMS 4, 1978): large,
 * middling and small parts have sums of their own, the outer two scaled. */
#ifndef PM_NORM_H
#define PM_NORM_H

#include "runtime/scalar.h"

#include <string.h>

/* The square of any float fits a double, so single precision needs the middle sum alone. */
enum {
    NORM_SUMS = PM_DOUBLE ? 3 : 1,
    NORM_LARGE = PM_DOUBLE ? 1 : 0,
    NORM_SMALL = PM_DOUBLE ? 2 : 0
};

#define NORM_LARGE_FROM 0x1p486
#define NORM_LARGE_SCALE 0x1p-538
#define NORM_SMALL_BELOW 0x1p-511
#define NORM_SMALL_SCALE 0x1p537

/* With a plain `?:`, GCC scales and squares every part before it chooses, and the products that
 * underflow on the way are slow. */
STEP double zero_unless(bool wanted, double part)
{
    uint64_t bits;
    memcpy(&bits, &part, sizeof bits);
    bits &= -(uint64_t)wanted;
    memcpy(&part, &bits, sizeof part);
    return part;
}

STEP void add_part_to_norm(double *sum, double part)
{
    if (!PM_DOUBLE) {
        sum[0] += part * part;
        return;
    }
    bool large = fabs(part) > NORM_LARGE_FROM;
    bool small = fabs(part) < NORM_SMALL_BELOW;
    double middling_part = zero_unless(large == small, part);
    double large_part = zero_unless(large, part) * NORM_LARGE_SCALE;
    double small_part = zero_unless(small, part) * NORM_SMALL_SCALE;
    sum[0] += middling_part * middling_part;
    sum[NORM_LARGE] += large_part * large_part;
    sum[NORM_SMALL] += small_part * small_part;
}

/* For a reduction with NORM_SUMS sums from `sum` on; read_norm turns their totals into the norm. */
STEP void add_to_norm(double *sum, scalar a)
{
    add_part_to_norm(sum, real_part(a));
    if (PM_COMPLEX)
        add_part_to_norm(sum, imag_part(a));
}

STEP double read_norm(const double *total)
{
    if (!PM_DOUBLE || isnan(total[0]))
        return sqrt(total[0]);
    if (total[NORM_LARGE] > 0)
        return hypot(sqrt(total[NORM_LARGE]) / NORM_LARGE_SCALE, sqrt(total[0]));
    return hypot(sqrt(total[0]), sqrt(total[NORM_SMALL]) / NORM_SMALL_SCALE);
}

#ifndef __CUDACC__
#include "runtime/job.h"

/* ||x|| of n elements, `stride` apart. Waits. */
double PM(norm)(pm_job *job, pm_index n, const scalar *x, pm_index stride);
#endif

#endif
