#include "sparse/algebra.h"
#include "sparse/packed/forms.h"

pm_operator *PM(pack)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts)
{
    pm_operator *packed = PM(pack_diagonals)(job, A, facts);
    if (packed || job->status)
        return packed;
    /* Sorted and cut rows spare the CPU its branches, but cost the GPU scattered accesses to y. */
    if (job->on_gpu && facts->longest_row > PM(longest_piece)(A))
        return PM(pack_tiles)(job, A);
    return PM(pack_slices)(job, A, facts);
}

pm_operator *PM(pack_adjoint)(pm_job *job, const pm_csr *A)
{
    pm_csr transposed = PM(transposed_csr)(job, A, true);
    pm_csr_facts facts = PM(inspect_csr)(job, &transposed);
    pm_operator *adjoint = PM(pack)(job, &transposed, &facts);
    PM(release_csr)(job, &transposed);
    return adjoint;
}
