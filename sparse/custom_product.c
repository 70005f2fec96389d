/* Programs replace this function with their own. It must stay alone in its object file, or a static
 * link would bring in both. */
#include "sparse/custom_product_steps.h"
#include "sparse/matrix.h"

magma_int_t MAGMA(customspmv)(magma_int_t m, magma_int_t n, public_scalar alpha, public_scalar beta,
                              public_scalar *x, public_scalar *y, magma_queue_t queue)
{
    if (m < 0 || n < 0)
        return pm_fail(MAGMA_ERR_ILLEGAL_VALUE, "x has a negative size: %d x %d", m, n);
    if (m == 0 || n == 0)
        return MAGMA_SUCCESS;
    if (!x || !y)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "%s is NULL", x ? "y" : "x");
    pm_job job = pm_job_at(magma_is_devptr(x) == 0 ? Magma_CPU : Magma_DEV, queue);
    second_difference_state s = {.rows = m,
                                 .x = (const scalar *)x,
                                 .y = (scalar *)y,
                                 .alpha = from_public(alpha),
                                 .beta = from_public(beta)};
    pm_run_columns(&job, &second_difference, m, n, &s);
    return job.status;
}
