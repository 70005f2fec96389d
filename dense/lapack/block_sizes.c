/* The nb of MAGMA's workspace formulas. The libraries choose the block sizes that they work with.
 */
#include "dense/lapack/parts.h"

#define BLOCK_SIZE(name) PM_JOIN(magma_get_, PM_LETTER, name)

magma_int_t BLOCK_SIZE(potrf_nb)(PM_UNUSED magma_int_t n)
{
    return FORMULA_NB;
}
SECOND_NAME(BLOCK_SIZE(getri_nb), BLOCK_SIZE(potrf_nb));
SECOND_NAME(BLOCK_SIZE(BY_FIELD(sytrd_nb, hetrd_nb)), BLOCK_SIZE(potrf_nb));

magma_int_t BLOCK_SIZE(getrf_nb)(PM_UNUSED magma_int_t m, PM_UNUSED magma_int_t n)
{
    return FORMULA_NB;
}
SECOND_NAME(BLOCK_SIZE(geqrf_nb), BLOCK_SIZE(getrf_nb));
SECOND_NAME(BLOCK_SIZE(geqlf_nb), BLOCK_SIZE(getrf_nb));
SECOND_NAME(BLOCK_SIZE(gelqf_nb), BLOCK_SIZE(getrf_nb));
SECOND_NAME(BLOCK_SIZE(gebrd_nb), BLOCK_SIZE(getrf_nb));
SECOND_NAME(BLOCK_SIZE(gesvd_nb), BLOCK_SIZE(getrf_nb));
