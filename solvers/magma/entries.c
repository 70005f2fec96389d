/* MAGMA's solver calls that name their method. */
#include "solvers/magma/solvers.h"

typedef MAGMA(_solver_par) parameters;
typedef MAGMA(_preconditioner) preconditioner;

magma_int_t MAGMA(cg)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par, magma_queue_t queue)
{
    return PM(solve_as)(Magma_CG, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(cg_res)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                          magma_queue_t queue)
{
    return PM(solve_as)(Magma_CG, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(cg_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                            magma_queue_t queue)
{
    return PM(solve_as)(Magma_CGMERGE, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(bicgstab)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                            magma_queue_t queue)
{
    return PM(solve_as)(Magma_BICGSTAB, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(bicgstab_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                                  magma_queue_t queue)
{
    return PM(solve_as)(Magma_BICGSTABMERGE, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(bicg)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                        magma_queue_t queue)
{
    return PM(solve_as)(Magma_BICG, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(cgs)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par, magma_queue_t queue)
{
    return PM(solve_as)(Magma_CGS, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(cgs_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                             magma_queue_t queue)
{
    return PM(solve_as)(Magma_CGSMERGE, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(qmr)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par, magma_queue_t queue)
{
    return PM(solve_as)(Magma_QMR, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(qmr_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                             magma_queue_t queue)
{
    return PM(solve_as)(Magma_QMRMERGE, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(tfqmr)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                         magma_queue_t queue)
{
    return PM(solve_as)(Magma_TFQMR, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(tfqmr_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                               magma_queue_t queue)
{
    return PM(solve_as)(Magma_TFQMRMERGE, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(idr)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par, magma_queue_t queue)
{
    return PM(solve_as)(Magma_IDR, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(idr_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                             magma_queue_t queue)
{
    return PM(solve_as)(Magma_IDRMERGE, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(idr_strms)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                             magma_queue_t queue)
{
    return PM(solve_as)(Magma_IDRMERGE, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(jacobi)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                          magma_queue_t queue)
{
    return PM(solve_as)(Magma_JACOBI, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(bombard)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                           magma_queue_t queue)
{
    return PM(solve_as)(Magma_BOMBARD, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(bombard_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                                 magma_queue_t queue)
{
    return PM(solve_as)(Magma_BOMBARDMERGE, &A, &b, x, par, NULL, queue);
}

magma_int_t MAGMA(pcg)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                       preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PCG, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pcg_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                             preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PCGMERGE, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(bpcg)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                        preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PCG, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pbicgstab)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                             preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PBICGSTAB, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pbicgstab_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                                   preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PBICGSTABMERGE, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pbicg)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                         preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PBICG, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pcgs)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                        preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PCGS, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pcgs_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                              preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PCGSMERGE, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pqmr)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                        preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PQMR, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pqmr_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                              preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PQMRMERGE, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(ptfqmr)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                          preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PTFQMR, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(ptfqmr_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                                preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PTFQMRMERGE, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(fgmres)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                          preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PGMRES, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pidr)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                        preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PIDR, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pidr_merge)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                              preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PIDRMERGE, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(pidr_strms)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                              preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_PIDRMERGE, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(lsqr)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                        preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_LSQR, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(iterref)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                           preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_ITERREF, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(baiter)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                          preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_BAITER, &A, &b, x, par, precond, queue);
}

magma_int_t MAGMA(baiter_overlap)(pm_matrix A, pm_matrix b, pm_matrix *x, parameters *par,
                                  preconditioner *precond, magma_queue_t queue)
{
    return PM(solve_as)(Magma_BAITERO, &A, &b, x, par, precond, queue);
}
