/* What MAGMA's flags and listings call the methods and preconditioners. */
#ifndef PM_MAGMA_NAMES_H
#define PM_MAGMA_NAMES_H

#include <magma_types.h>

/* Where a word may stand. */
enum { AS_SOLVER = 1, AS_PRECOND = 2, AS_TRISOLVER = 4, ANYWHERE = 7 };

enum { PLAIN = 0, MERGED = 1, PRECONDITIONED = 2, VARIANTS = 4 };

/* The word with a P in front names the preconditioned variants. A method that lacks a variant has
 * 0 there. The first word for a constant is the one that is printed. */
typedef struct {
    const char *word;
    int places;
    magma_solver_type variant[VARIANTS];
} method_name;

static const method_name method_names[] = {
    {"CG", ANYWHERE, {Magma_CG, Magma_CGMERGE, Magma_PCG, Magma_PCGMERGE}},
    {"BICGSTAB",
     ANYWHERE,
     {Magma_BICGSTAB, Magma_BICGSTABMERGE, Magma_PBICGSTAB, Magma_PBICGSTABMERGE}},
    {"CGS", ANYWHERE, {Magma_CGS, Magma_CGSMERGE, Magma_PCGS, Magma_PCGSMERGE}},
    {"QMR", ANYWHERE, {Magma_QMR, Magma_QMRMERGE, Magma_PQMR, Magma_PQMRMERGE}},
    {"TFQMR", ANYWHERE, {Magma_TFQMR, Magma_TFQMRMERGE, Magma_PTFQMR, Magma_PTFQMRMERGE}},
    {"IDR", ANYWHERE, {Magma_IDR, Magma_IDRMERGE, Magma_PIDR, Magma_PIDRMERGE}},
    {"GMRES", ANYWHERE, {Magma_GMRES, 0, Magma_PGMRES}},
    {"BICG", AS_SOLVER, {Magma_BICG, 0, Magma_PBICG}},
    {"LSQR", AS_SOLVER, {Magma_LSQR}},
    {"JACOBI", ANYWHERE, {Magma_JACOBI}},
    {"BA", ANYWHERE, {Magma_BAITER}},
    {"BAO", ANYWHERE, {Magma_BAITERO}},
    {"BOMBARDMENT", AS_SOLVER | AS_PRECOND, {Magma_BOMBARD, Magma_BOMBARDMERGE}},
    {"LOBPCG", AS_SOLVER | AS_PRECOND, {Magma_LOBPCG}},
    {"ITERREF", AS_SOLVER | AS_PRECOND, {Magma_ITERREF}},
    {"PARDISO", AS_SOLVER, {Magma_PARDISO}},
    {"MINRES", AS_SOLVER | AS_PRECOND, {PUMICE_MINRES}},
    {"COCG", AS_SOLVER | AS_PRECOND, {PUMICE_COCG}},
    {"DIRECT", AS_SOLVER | AS_PRECOND, {PUMICE_DIRECT}},
    {"AUTO", AS_SOLVER | AS_PRECOND, {PUMICE_AUTO}},
    {"NONE", AS_PRECOND | AS_TRISOLVER, {Magma_NONE}},
    {"ILU", AS_PRECOND, {Magma_ILU}},
    {"IC", AS_PRECOND, {Magma_ICC}},
    {"PARILU", AS_PRECOND, {Magma_PARILU}},
    {"PARIC", AS_PRECOND, {Magma_PARIC}},
    {"AIC", AS_PRECOND, {Magma_PARIC}},
    {"PARILUT", AS_PRECOND, {Magma_PARILUT}},
    {"PARICT", AS_PRECOND, {Magma_PARICT}},
    {"ILUT", AS_PRECOND, {Magma_ILUT}},
    {"ICT", AS_PRECOND, {Magma_ILUT}},
    {"CUSTOMILU", AS_PRECOND, {Magma_CUSTOMILU}},
    {"CUSTOMIC", AS_PRECOND, {Magma_CUSTOMIC}},
    {"BJACOBI", AS_PRECOND, {PUMICE_BJACOBI}},
    {"CHEBYSHEV", AS_PRECOND, {PUMICE_CHEBYSHEV}},
    {"AMG", AS_PRECOND, {PUMICE_AMG}},
    {"FUNCTION", 0, {Magma_FUNCTION}},
    {"ISAI", AS_PRECOND | AS_TRISOLVER, {Magma_ISAI}},
    {"VBJACOBI", AS_TRISOLVER, {Magma_VBJACOBI}},
    {"CUSOLVE", AS_TRISOLVER, {Magma_CUSOLVE}},
    {"SYNCFREESOLVE", AS_TRISOLVER, {Magma_SYNCFREESOLVE}},
    {NULL, 0, {0}}};

#endif
