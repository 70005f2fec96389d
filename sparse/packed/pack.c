#include "sparse/packed/forms.h"

pm_operator *PM(pack)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts)
{
    pm_operator *packed = PM(pack_diagonals)(job, A, facts);
    return packed || job->status ? packed : PM(pack_slices)(job, A, facts);
}
