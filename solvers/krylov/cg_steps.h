/* Conjugate gradients. The update of e waits for the next direction step, which reads p anyway. */
#ifndef PM_CG_STEPS_H
#define PM_CG_STEPS_H

#include "solvers/krylov/method.h"

enum { CG_P = SPARE, CG_Q, CG_Z };

typedef struct {
    wide_field rho; /* r'Mr */
    wide_field alpha, beta;
    double curvature[PRODUCT_SUMS]; /* p'q */
    double overlap[PRODUCT_SUMS];   /* q'z */
} cg_scalars;

typedef struct {
    pm_cycle cycle;
    cg_scalars *scalars;
    scalar *r, *e, *p, *q;
    scalar_field alpha, beta;
} cg_state;

enum { CG_RHO = 0, CG_NORM = PM_PARTS, CG_SUMS };

STEP void cg_begin_row(const cg_state *s, pm_index i, double *sum)
{
    add_dot(sum + CG_RHO, s->r[i], precondition(&s->cycle.M, i, s->r[i]));
    s->p[i] = from_real(0);
}

STEP void cg_first_rho(const cg_state *s, const double *total)
{
    s->scalars->rho = read_sum(total + CG_RHO);
    s->scalars->alpha = s->scalars->beta = make_wide(0, 0);
    if (!is_usable(s->scalars->rho))
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
}
PM_REDUCTION(cg_begin, cg_state, PM_SIMD, pm_always, cg_first_rho, PM_PARTS, 0);

STEP bool cg_load_steps(cg_state *s)
{
    s->alpha = narrow(s->scalars->alpha);
    s->beta = narrow(s->scalars->beta);
    return true;
}

STEP bool cg_load_steps_if_running(cg_state *s)
{
    return cg_load_steps(s) && is_running(&s->cycle);
}

STEP void cg_direction_row(const cg_state *s, pm_index i)
{
    scalar p = s->p[i];
    scalar z = precondition(&s->cycle.M, i, s->r[i]);
    s->e[i] += s->alpha * p;
    s->p[i] = z + s->beta * p;
}
PM_MAP(cg_direction, cg_state, PM_SIMD, cg_load_steps_if_running);

/* With a general M, p is made conjugate to its predecessor outright, so M may vary (Y. Notay, SIAM
 * J. Sci. Comput. 22, 2000). */
STEP bool cg_find_turn(cg_state *s)
{
    const cg_scalars *k = s->scalars;
    s->alpha = narrow(k->alpha);
    s->beta = is_zero(s->alpha) ? s->alpha : narrow(-read_sum(k->overlap) / read_sum(k->curvature));
    return is_running(&s->cycle);
}

STEP void cg_turn_row(const cg_state *s, pm_index i, double *sum)
{
    scalar p = s->p[i];
    scalar z = cycle_vector(&s->cycle, CG_Z)[i];
    add_dot(sum + CG_RHO, s->r[i], z);
    s->e[i] += s->alpha * p;
    s->p[i] = z + s->beta * p;
}

STEP void cg_store_rho(const cg_state *s, const double *total)
{
    s->scalars->rho = read_sum(total + CG_RHO);
}
PM_REDUCTION(cg_turn, cg_state, PM_SIMD, cg_find_turn, cg_store_rho, PM_PARTS, 0);

STEP bool cg_find_alpha(cg_state *s)
{
    scalar alpha = narrow(s->scalars->rho / read_sum(s->scalars->curvature + DOT_WITH));
    s->alpha = is_finite(alpha) ? alpha : from_real(0);
    return is_running(&s->cycle);
}

STEP void cg_update_row(const cg_state *s, pm_index i, double *sum)
{
    scalar r = s->r[i] - s->alpha * s->q[i];
    add_dot(sum + CG_RHO, r, precondition(&s->cycle.M, i, r));
    sum[CG_NORM] += abs2(r);
    s->r[i] = r;
}

STEP void cg_find_beta(const cg_state *s, const double *total)
{
    cg_scalars *k = s->scalars;
    wide rho = read_sum(total + CG_RHO);
    wide beta = rho / k->rho;
    k->alpha = widen(s->alpha);
    k->beta = beta;
    k->rho = rho;
    if (!is_zero(s->alpha))
        end_iteration(&s->cycle, sqrt(total[CG_NORM]), is_usable(beta));
    else
        stop_cycle(&s->cycle,
                   wide_abs(read_sum(k->curvature)) == 0 ? CYCLE_ZERO_CURVATURE : CYCLE_BROKE_DOWN);
}
PM_REDUCTION(cg_update, cg_state, PM_SIMD, cg_find_alpha, cg_find_beta, CG_SUMS, 0);

STEP void cg_end_row(const cg_state *s, pm_index i)
{
    s->e[i] += s->alpha * s->p[i];
}
PM_MAP(cg_end, cg_state, PM_SIMD, cg_load_steps);

#endif
