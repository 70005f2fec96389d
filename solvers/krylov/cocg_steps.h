/* COCG: CG's steps with x^T y in place of x'y (H. van der Vorst and J. Melissen, IEEE Trans. Magn.
 * 26, 1990). Where a row of CG sums what COCG has no use for, the compiler drops that sum. */
#ifndef PM_COCG_STEPS_H
#define PM_COCG_STEPS_H

#include "solvers/krylov/cg_steps.h"

#if PM_COMPLEX
STEP void add_plain_dot(double *sum, scalar a, scalar b)
{
    add_to_sum(sum, widen(a) * widen(b));
}

STEP void cocg_add_rho(const cg_state *s, pm_index i, double *sum)
{
    add_plain_dot(sum + CG_RHO, s->r[i], precondition(&s->cycle.M, i, s->r[i]));
}

STEP void cocg_begin_row(const cg_state *s, pm_index i, double *sum)
{
    cocg_add_rho(s, i, sum);
    s->p[i] = from_real(0);
}
PM_REDUCTION(cocg_begin, cg_state, PM_PLAIN, pm_always, cg_first_rho, PM_PARTS, 0);

STEP bool cocg_is_running(const cg_state *s)
{
    return is_running(&s->cycle);
}

STEP void cocg_overlap_row(const cg_state *s, pm_index i, double *sum)
{
    add_plain_dot(sum, s->q[i], cycle_vector(&s->cycle, CG_Z)[i]);
}

STEP void cocg_store_overlap(const cg_state *s, const double *total)
{
    for (int k = 0; k < PM_PARTS; k++)
        s->scalars->overlap[k] = total[k];
}
PM_REDUCTION(cocg_overlap, cg_state, PM_SIMD, cocg_is_running, cocg_store_overlap, PM_PARTS, 0);

STEP void cocg_turn_row(const cg_state *s, pm_index i, double *sum)
{
    double unused[CG_SUMS] = {0};
    add_plain_dot(sum + CG_RHO, s->r[i], cycle_vector(&s->cycle, CG_Z)[i]);
    cg_turn_row(s, i, unused);
}
PM_REDUCTION(cocg_turn, cg_state, PM_SIMD, cg_find_turn, cg_store_rho, PM_PARTS, 0);

STEP void cocg_curvature_row(const cg_state *s, pm_index i, double *sum)
{
    add_plain_dot(sum, s->p[i], s->q[i]);
}

STEP void cocg_store_curvature(const cg_state *s, const double *total)
{
    for (int k = 0; k < PM_PARTS; k++)
        s->scalars->curvature[k] = total[k];
    /* It says nothing about definiteness, as it would in CG. */
    if (!is_usable(read_sum(total)))
        s->scalars->curvature[0] = NAN;
}
PM_REDUCTION(cocg_curvature, cg_state, PM_SIMD, cocg_is_running, cocg_store_curvature, PM_PARTS, 0);

STEP void cocg_update_row(const cg_state *s, pm_index i, double *sum)
{
    double unused[CG_SUMS] = {0};
    cg_update_row(s, i, unused);
    sum[CG_NORM] += abs2(s->r[i]);
    cocg_add_rho(s, i, sum);
}
PM_REDUCTION(cocg_update, cg_state, PM_SIMD, cg_find_alpha, cg_find_beta, CG_SUMS, 0);
#endif

#endif
