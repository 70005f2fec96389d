/* From entries in any order to CSR. */
#ifndef PM_ASSEMBLE_H
#define PM_ASSEMBLE_H

#include "matrices/entries.h"
#include "sparse/entries.h"
#include "sparse/matrix.h"

#define PM_PRECISION ((pm_precision){!PM_DOUBLE, PM_PARTS})

/* The value that a symmetry puts across the diagonal from this one. */
static inline scalar pm_mirrored(pumice_symmetry symmetry, scalar value)
{
    if (symmetry == PUMICE_SKEW_SYMMETRIC)
        return -value;
    return symmetry == PUMICE_HERMITIAN ? conjugate(value) : value;
}

static inline magma_symmetry_t pm_magma_symmetry(pumice_symmetry symmetry)
{
    return symmetry == PUMICE_SYMMETRIC || symmetry == PUMICE_HERMITIAN ? Magma_SYMMETRIC
                                                                        : Magma_GENERAL;
}

/* Makes host CSR of the header's sizes and symmetry, with sorted rows and with duplicates summed
 * in the entries' order. Frees or takes over the entries' arrays, also on failure. */
magma_int_t PM(assemble)(pm_entries *entries, const pumice_header *header, pm_matrix *A);

#endif
