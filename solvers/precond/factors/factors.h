/* Incomplete factors, A ~ LU, as preconditioners. */
#ifndef PM_FACTORS_H
#define PM_FACTORS_H

#include "solvers/precond/preconditioner.h"

/* For the ILU and IC families of constants, Magma_ISAI and the program's own factors. */
pm_precond_builder PM(incomplete_factors);

/* Whether M came from that builder, as the calls below require. */
bool PM(has_factors)(const pm_preconditioner *M);

typedef enum { PM_FACTOR_L, PM_FACTOR_U } pm_factor;

/* y = inv(F) x, or inv(F') x if `adjoint`, by M's trisolver. y may be x. L and then U is M, and U'
 * and then L' is M'. The first adjoint may allocate. */
void PM(apply_factor)(pm_job *job, pm_preconditioner *M, pm_factor factor, bool adjoint,
                      const scalar *x, scalar *y);

/* The factor with its diagonal, as sparse/algebra.h gives results. In the ILU family L has a unit
 * diagonal, and in the IC family U is L', or -L' for a negative definite matrix. */
pm_csr PM(factor_csr)(pm_job *job, const pm_preconditioner *M, pm_factor factor);

#endif
