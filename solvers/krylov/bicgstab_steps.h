/* BiCGSTAB, preconditioned on the right. Where M is a scaling it keeps y = Mp and not p. r also
 * holds the half step's residual s. As in CG, the update of e waits for the next direction step. */
#ifndef PM_BICGSTAB_STEPS_H
#define PM_BICGSTAB_STEPS_H

#include "solvers/krylov/method.h"

enum { BICGSTAB_Y = SPARE, BICGSTAB_V, BICGSTAB_Z, BICGSTAB_T, BICGSTAB_SHADOW, BICGSTAB_P };

typedef struct {
    wide_field rho; /* shadow'r */
    wide_field alpha, beta, omega;
    double of_v[PRODUCT_SUMS]; /* shadow'v */
    double of_t[PRODUCT_SUMS]; /* s't and t't */
} bicgstab_scalars;

typedef struct {
    pm_cycle cycle;
    bicgstab_scalars *scalars;
    scalar *r, *e, *y, *v, *z, *t, *shadow;
    scalar_field alpha, beta, omega;
} bicgstab_state;

STEP void bicgstab_begin_row(const bicgstab_state *s, pm_index i, double *sum)
{
    scalar r = s->r[i];
    sum[0] += abs2(r);
    s->shadow[i] = r;
    s->y[i] = s->v[i] = s->z[i] = from_real(0);
}

STEP void bicgstab_first_rho(const bicgstab_state *s, const double *total)
{
    s->scalars->rho = make_wide(total[0], 0);
    s->scalars->alpha = s->scalars->beta = s->scalars->omega = make_wide(0, 0);
}
PM_REDUCTION(bicgstab_begin, bicgstab_state, PM_SIMD, pm_always, bicgstab_first_rho, 1, 0);

STEP bool bicgstab_load_steps(bicgstab_state *s)
{
    s->alpha = narrow(s->scalars->alpha);
    s->beta = narrow(s->scalars->beta);
    s->omega = narrow(s->scalars->omega);
    return true;
}

STEP bool bicgstab_load_steps_if_running(bicgstab_state *s)
{
    return bicgstab_load_steps(s) && is_running(&s->cycle);
}

STEP void bicgstab_end_row(const bicgstab_state *s, pm_index i)
{
    s->e[i] += s->alpha * s->y[i] + s->omega * s->z[i];
}
PM_MAP(bicgstab_end, bicgstab_state, PM_SIMD, bicgstab_load_steps);

STEP void bicgstab_direction_row(const bicgstab_state *s, pm_index i)
{
    scalar y =
        precondition(&s->cycle.M, i, s->r[i] - s->beta * s->omega * s->v[i]) + s->beta * s->y[i];
    bicgstab_end_row(s, i);
    s->y[i] = y;
}
PM_MAP(bicgstab_direction, bicgstab_state, PM_SIMD, bicgstab_load_steps_if_running);

STEP void bicgstab_plain_direction_row(const bicgstab_state *s, pm_index i)
{
    scalar *p = cycle_vector(&s->cycle, BICGSTAB_P);
    scalar next = s->r[i] + s->beta * (p[i] - s->omega * s->v[i]);
    bicgstab_end_row(s, i);
    p[i] = next;
}
PM_MAP(bicgstab_plain_direction, bicgstab_state, PM_SIMD, bicgstab_load_steps_if_running);

/* A coefficient that does not exist is 0: the step does nothing, and the iteration is the last. */
STEP bool bicgstab_find_alpha(bicgstab_state *s)
{
    scalar alpha = narrow(s->scalars->rho / read_sum(s->scalars->of_v + DOT_WITH));
    s->alpha = is_finite(alpha) ? alpha : from_real(0);
    return is_running(&s->cycle);
}

STEP void bicgstab_half_row(const bicgstab_state *s, pm_index i)
{
    scalar r = s->r[i] - s->alpha * s->v[i];
    s->z[i] = precondition(&s->cycle.M, i, r);
    s->r[i] = r;
}
PM_MAP(bicgstab_half, bicgstab_state, PM_SIMD, bicgstab_find_alpha);

STEP bool bicgstab_find_omega(bicgstab_state *s)
{
    const double *sums = s->scalars->of_t;
    scalar omega = narrow(wide_conjugate(read_sum(sums + DOT_WITH)) / sums[DOT_SELF]);
    s->omega = is_finite(omega) ? omega : from_real(0);
    return bicgstab_find_alpha(s);
}

enum { BICGSTAB_RHO = 0, BICGSTAB_NORM = PM_PARTS, BICGSTAB_SUMS };

STEP void bicgstab_update_row(const bicgstab_state *s, pm_index i, double *sum)
{
    scalar r = s->r[i] - s->omega * s->t[i];
    add_dot(sum + BICGSTAB_RHO, s->shadow[i], r);
    sum[BICGSTAB_NORM] += abs2(r);
    s->r[i] = r;
}

STEP void bicgstab_find_beta(const bicgstab_state *s, const double *total)
{
    wide rho = read_sum(total + BICGSTAB_RHO);
    wide beta = rho / s->scalars->rho * (widen(s->alpha) / widen(s->omega));
    s->scalars->rho = rho;
    s->scalars->alpha = widen(s->alpha);
    s->scalars->beta = beta;
    s->scalars->omega = widen(s->omega);
    /* The shadow has about unit length. In single precision, a rho that is mere rounding soon makes
     * the residual blow up; in double, the method mostly recovers, and restarts can stall it. */
    double estimate = sqrt(total[BICGSTAB_NORM]);
    end_iteration(&s->cycle, estimate,
                  is_usable(beta) && (PM_DOUBLE || wide_abs(rho) > REAL_EPSILON * estimate));
}
PM_REDUCTION(bicgstab_update, bicgstab_state, PM_SIMD, bicgstab_find_omega, bicgstab_find_beta,
             BICGSTAB_SUMS, 0);

#endif
