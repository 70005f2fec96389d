/* CGS (P. Sonneveld, SIAM J. Sci. Stat. Comput. 10, 1989). M is applied to r and v, so u, q and p
 * hold M times the paper's. u lasts for one step, and is not stored. */
#ifndef PM_CGS_STEPS_H
#define PM_CGS_STEPS_H

#include "solvers/krylov/recurrence.h"

/* With a general M, the place of u + q first holds Mr. That of v then holds A(u + q). */
enum { CGS_P = SPARE, CGS_Q, CGS_SUM, CGS_V, CGS_SHADOW, CGS_VECTORS };

typedef struct {
    wide_field rho; /* shadow'r */
    scalar_field beta;
    double of_v[PRODUCT_SUMS]; /* shadow'v */
} cgs_scalars;

typedef struct {
    pm_cycle cycle;
    cgs_scalars *scalars;
    scalar *r, *e, *p, *q, *u_plus_q, *v, *shadow;
    const scalar *z; /* what the cycle's scaling turns into Mr */
    scalar_field alpha, beta;
} cgs_state;

STEP void cgs_start_once(const cgs_state *s)
{
    double norm = s->cycle.progress->estimate;
    s->scalars->rho = make_wide(norm * norm, 0);
    s->scalars->beta = from_real(0);
}
PM_SCALAR_STEP(cgs_start, cgs_state, pm_always);

STEP bool cgs_load_beta(cgs_state *s)
{
    s->beta = s->scalars->beta;
    return is_running(&s->cycle);
}

STEP scalar cgs_u(const cgs_state *s, pm_index i)
{
    return precondition(&s->cycle.M, i, s->z[i]) + s->beta * s->q[i];
}

STEP void cgs_direction_row(const cgs_state *s, pm_index i)
{
    s->p[i] = cgs_u(s, i) + s->beta * (s->q[i] + s->beta * s->p[i]);
}
PM_MAP(cgs_direction, cgs_state, PM_SIMD, cgs_load_beta);

STEP bool cgs_find_alpha(cgs_state *s)
{
    s->alpha = quotient_or_zero(s->scalars->rho, read_sum(s->scalars->of_v));
    return cgs_load_beta(s);
}

STEP bool cgs_has_step(cgs_state *s)
{
    return cgs_find_alpha(s) && !is_zero(s->alpha);
}

STEP void cgs_half_row(const cgs_state *s, pm_index i)
{
    scalar u = cgs_u(s, i);
    scalar q = u - s->alpha * precondition(&s->cycle.M, i, s->v[i]);
    s->q[i] = q;
    s->u_plus_q[i] = u + q;
    s->e[i] += s->alpha * (u + q);
}
PM_MAP(cgs_half, cgs_state, PM_SIMD, cgs_has_step);

enum { CGS_RHO = 0, CGS_NORM = PM_PARTS, CGS_SUMS };

STEP void cgs_update_row(const cgs_state *s, pm_index i, double *sum)
{
    scalar r = s->r[i] - s->alpha * s->v[i];
    add_dot(sum + CGS_RHO, s->shadow[i], r);
    sum[CGS_NORM] += abs2(r);
    s->r[i] = r;
}

STEP void cgs_find_beta(const cgs_state *s, const double *total)
{
    cgs_scalars *k = s->scalars;
    wide rho = read_sum(total + CGS_RHO);
    double estimate = sqrt(total[CGS_NORM]);
    k->beta = quotient_or_zero(rho, k->rho);
    k->rho = rho;
    if (is_zero(s->alpha))
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
    else
        end_iteration(&s->cycle, estimate, !is_zero(k->beta) && is_above_rounding(rho, estimate));
}
PM_REDUCTION(cgs_update, cgs_state, PM_SIMD, cgs_find_alpha, cgs_find_beta, CGS_SUMS, 0);

#endif
