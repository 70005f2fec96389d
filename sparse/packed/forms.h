/* The packed forms. Each packer gives NULL if the job fails. */
#ifndef PM_FORMS_H
#define PM_FORMS_H

#include "sparse/operator.h"

/* NULL also if the matrix does not lie on a few well-filled diagonals. */
pm_operator *PM(pack_diagonals)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts);

/* The longest row that a slice takes whole. */
int PM(longest_piece)(const pm_csr *A);

/* For the GPU: CSR as it is, cut into tiles with equal numbers of entries. */
pm_operator *PM(pack_tiles)(pm_job *job, const pm_csr *A);

/* On the GPU, only for a matrix with no row longer than a piece. */
pm_operator *PM(pack_slices)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts);

#endif
