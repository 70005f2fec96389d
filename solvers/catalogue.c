/* The methods and preconditioners that exist, by MAGMA's constants. */
#include "solvers/solver.h"

/* A MERGE variant is the same code: all methods are fused. */
static const pm_variant variants[] = {
    {Magma_CG, &PM(cg), false},
    {Magma_CGMERGE, &PM(cg), false},
    {Magma_PCG, &PM(cg), true},
    {Magma_PCGMERGE, &PM(cg), true},
    {Magma_BICGSTAB, &PM(bicgstab), false},
    {Magma_BICGSTABMERGE, &PM(bicgstab), false},
    {Magma_BICGSTABMERGE2, &PM(bicgstab), false},
    {Magma_PBICGSTAB, &PM(bicgstab), true},
    {Magma_PBICGSTABMERGE, &PM(bicgstab), true},
    {Magma_GMRES, &PM(gmres), true},
    {Magma_PGMRES, &PM(gmres), true},
};

const pm_variant *PM(find_variant)(pm_job *job, magma_solver_type constant)
{
    for (size_t k = 0; k < sizeof variants / sizeof *variants; k++)
        if (variants[k].constant == constant)
            return &variants[k];
    pm_job_fail(
        job, MAGMA_ERR_NOT_SUPPORTED,
        "solver %d is not supported: choose a variant of Magma_CG, Magma_BICGSTAB or Magma_GMRES",
        (int)constant);
    return NULL;
}

void PM(check_preconditioner)(pm_job *job, magma_solver_type constant)
{
    if (constant != 0 && constant != Magma_NONE && constant != Magma_JACOBI)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "preconditioner %d is not supported: choose Magma_NONE or Magma_JACOBI",
                    (int)constant);
}
