/* LSQR (C. Paige and M. Saunders, ACM TOMS 8, 1982) on the matrix AM.
 *
 * u and v are stored before they are normalised, u in the residual's place. An iteration makes v
 * from A'u and then u from AMv. The direction w holds M times the paper's, and it and e wait for
 * the next pass over v. A uniform M is only a factor in the coefficients. */
#ifndef PM_LSQR_STEPS_H
#define PM_LSQR_STEPS_H

#include "solvers/krylov/recurrence.h"

enum { LSQR_T = SPARE, LSQR_V, LSQR_W, LSQR_Y };

typedef struct {
    double alpha, beta; /* the norms of v and u */
    double cosine, sine, rho, phi_bar;
    double turn, step; /* still to do: w = Mv / alpha - turn w and e += step w */
    double norm;       /* at most ||AM|| */
} lsqr_scalars;

typedef struct {
    pm_cycle cycle;
    lsqr_scalars *scalars;
    scalar *u, *e, *t, *v, *w;
    scalar *y;              /* Mv, unless M is uniform */
    const scalar *unscaled; /* what the cycle's scaling turns into Mv */
    scalar_field gain;
    real shrink_u, shrink_v, kept, turn, step;
} lsqr_state;

STEP void lsqr_start_once(const lsqr_state *s)
{
    lsqr_scalars *k = s->scalars;
    k->beta = k->phi_bar = s->cycle.progress->estimate;
    k->alpha = INFINITY;
    k->cosine = -1;
    k->rho = 1;
    k->sine = k->turn = k->step = k->norm = 0;
}
PM_SCALAR_STEP(lsqr_start, lsqr_state, pm_always);

STEP bool lsqr_has_step(lsqr_state *s)
{
    const lsqr_scalars *k = s->scalars;
    s->shrink_v = (real)(1 / k->alpha);
    s->turn = (real)k->turn;
    s->step = (real)k->step;
    return s->step != 0;
}

STEP void lsqr_end_row(const lsqr_state *s, pm_index i)
{
    scalar w = s->shrink_v * precondition(&s->cycle.M, i, s->unscaled[i]) - s->turn * s->w[i];
    s->e[i] += s->step * w;
    s->w[i] = w;
}
PM_MAP(lsqr_end, lsqr_state, PM_SIMD, lsqr_has_step);

STEP bool lsqr_load_right(lsqr_state *s)
{
    lsqr_has_step(s);
    s->shrink_u = (real)(1 / s->scalars->beta);
    s->kept = (real)(s->scalars->beta / s->scalars->alpha);
    return is_running(&s->cycle);
}

STEP void lsqr_right_row(const lsqr_state *s, pm_index i, double *sum)
{
    scalar v = s->shrink_u * precondition_adjoint(&s->cycle.M, i, s->t[i]) - s->kept * s->v[i];
    lsqr_end_row(s, i);
    sum[0] += abs2(v);
    s->v[i] = v;
    if (s->cycle.M.factors)
        s->y[i] = s->cycle.M.factors[i] * v;
}

STEP void lsqr_test_normal(const lsqr_state *s, const double *total)
{
    lsqr_scalars *k = s->scalars;
    k->alpha = sqrt(total[0]);
    k->turn = k->sine * k->alpha / k->rho;
    k->step = 0;
    k->norm = fmax(k->norm, k->alpha);
    double normal = k->alpha * fabs(k->cosine); /* ||(AM)'r|| / ||r|| */
    double target = s->cycle.progress->normal_target * wide_abs(widen(s->cycle.M.uniform));
    if (target > 0 && normal <= target)
        stop_cycle(&s->cycle, CYCLE_ON_TARGET);
    else if (!(normal > REAL_EPSILON * k->norm))
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
}
PM_REDUCTION(lsqr_right, lsqr_state, PM_SIMD, lsqr_load_right, lsqr_test_normal, 1, 0);

STEP bool lsqr_load_left(lsqr_state *s)
{
    s->gain = s->cycle.M.factors ? from_real(1) : (scalar)s->cycle.M.uniform;
    s->shrink_v = (real)(1 / s->scalars->alpha);
    s->kept = (real)(s->scalars->alpha / s->scalars->beta);
    return is_running(&s->cycle);
}

STEP void lsqr_left_row(const lsqr_state *s, pm_index i, double *sum)
{
    scalar u = s->shrink_v * (s->gain * s->t[i]) - s->kept * s->u[i];
    sum[0] += abs2(u);
    s->u[i] = u;
}

STEP void lsqr_rotate(const lsqr_state *s, const double *total)
{
    lsqr_scalars *k = s->scalars;
    double rho_bar = -k->cosine * k->alpha;
    k->beta = sqrt(total[0]);
    if (!isfinite(k->beta)) {
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
        return;
    }
    k->rho = hypot(rho_bar, k->beta);
    k->cosine = rho_bar / k->rho;
    k->sine = k->beta / k->rho;
    k->step = k->cosine * k->phi_bar / k->rho;
    k->phi_bar *= k->sine;
    k->norm = fmax(k->norm, k->beta);
    end_iteration(&s->cycle, k->phi_bar, true);
}
PM_REDUCTION(lsqr_left, lsqr_state, PM_SIMD, lsqr_load_left, lsqr_rotate, 1, 0);

#endif
