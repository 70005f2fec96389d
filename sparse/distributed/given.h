/* The caller's matrix of the format PUMICE_MPI_CSR. */
#ifndef PM_DISTRIBUTED_GIVEN_H
#define PM_DISTRIBUTED_GIVEN_H

#include "sparse/convert.h"
#include "sparse/distributed/border.h"

/* pumice_?csrset_mpi, for a communicator's transport and group. */
magma_int_t PUMICE(csrset_through)(pm_placement placement, magma_int_t rows,
                                   const magma_index_t *row_start, const public_scalar *value,
                                   magma_location_t location, pm_matrix *A);

/* With no transport if A has another format. */
pm_placement PM(placement_of)(const pm_matrix *A);

/* PM(open_source) for such a matrix. Collective. */
pm_source PM(open_own_rows)(pm_job *job, const pm_matrix *A, pm_border *border);

/* The source of a new block and its border, with the largest entry of all ranks. Collective. */
pm_source PM(source_across)(pm_job *job, pm_csr block, const pm_border *border);

/* The conjugate transpose, whose border is empty unless the job is shared. Collective. */
pm_source PM(open_adjoint)(pm_job *job, const pm_source *A, pm_border *border);

/* PM(pack_adjoint) for a job that may be shared. Collective. */
pm_operator *PM(pack_shared_adjoint)(pm_job *job, const pm_csr *block, const pm_border *border);

#endif
