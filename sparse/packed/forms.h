/* The packed forms. Each packer gives NULL if the job fails. */
#ifndef PM_FORMS_H
#define PM_FORMS_H

#include "sparse/operator.h"

/* NULL also if the matrix does not lie on a few well-filled diagonals. */
pm_operator *PM(pack_diagonals)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts);

/* Takes any matrix. */
pm_operator *PM(pack_slices)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts);

#endif
