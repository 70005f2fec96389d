#include "blas1/norm.h"
#include "tests/typed.h"

TEST(norm_matches_extended_precision)
{
    int n = 100003;
    scalar *x = random_scalars(n);
    long double squares = 0;
    for (int i = 0; i < n; i++)
        squares += abs2(x[i]);
    pm_job job = pm_job_at(Magma_DEV, queue);
    double norm = PM(norm)(&job, n, test_copy_to(Magma_DEV, x, n, sizeof *x), 1);
    CHECK_AT_MOST(distance(norm, sqrtl(squares)), 10 * REAL_EPSILON * norm);
}
