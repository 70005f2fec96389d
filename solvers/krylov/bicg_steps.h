/* BiCG, and QMR without look-ahead, which is BiCG smoothed. A tilde marks the shadow system's
 * vectors. As in CG, the update of e waits for the next direction step. */
#ifndef PM_BICG_STEPS_H
#define PM_BICG_STEPS_H

#include "solvers/krylov/smoothing.h"

enum { BICG_P = SPARE, BICG_P_TILDE, BICG_Q, BICG_Q_TILDE, BICG_R_TILDE, BICG_VECTORS };
enum { QMR_GAP = BICG_VECTORS, QMR_MEAN, QMR_VECTORS };

typedef struct {
    wide_field old_rho;
    scalar_field alpha;
    double rho[PRODUCT_SUMS];       /* r~'Mr */
    double curvature[PRODUCT_SUMS]; /* p~'q */
    double tau;
    mean_shares shares;
} bicg_scalars;

typedef struct {
    pm_cycle cycle;
    bicg_scalars *scalars;
    scalar *r, *e, *p, *q, *r_tilde, *p_tilde, *q_tilde;
    const scalar *z, *z_tilde; /* the residuals, or after a general M the two q */
    scalar_field alpha, beta;
    mean_shares shares;
} bicg_state;

enum { BICG_RHO = 0, BICG_NORM = PM_PARTS, BICG_SUMS };

STEP void bicg_begin_row(const bicg_state *s, pm_index i, double *sum)
{
    scalar r = s->r[i];
    add_dot(sum + BICG_RHO, r, precondition(&s->cycle.M, i, r));
    sum[BICG_NORM] += abs2(r);
    s->r_tilde[i] = r;
    s->p[i] = s->p_tilde[i] = from_real(0);
}

STEP void bicg_store_rho(const bicg_state *s, const double *total)
{
    for (int k = 0; k < PM_PARTS; k++)
        s->scalars->rho[k] = total[BICG_RHO + k];
}

STEP void bicg_start(const bicg_state *s, const double *total)
{
    bicg_store_rho(s, total);
    s->scalars->old_rho = make_wide(0, 0);
    s->scalars->alpha = from_real(0);
    s->scalars->tau = total[BICG_NORM];
    s->scalars->shares = no_share();
}
PM_REDUCTION(bicg_begin, bicg_state, PM_SIMD, pm_always, bicg_start, BICG_SUMS, 0);

STEP bool bicg_has_step(bicg_state *s)
{
    s->alpha = s->scalars->alpha;
    s->shares = s->scalars->shares;
    return !is_zero(s->alpha);
}

STEP void bicg_end_row(const bicg_state *s, pm_index i)
{
    s->e[i] += s->alpha * s->p[i];
}
PM_MAP(bicg_end, bicg_state, PM_SIMD, bicg_has_step);

STEP void qmr_end_row(const bicg_state *s, pm_index i)
{
    s->e[i] += follow(s->shares, cycle_vector(&s->cycle, QMR_GAP) + i, s->alpha * s->p[i]);
}
PM_MAP(qmr_end, bicg_state, PM_SIMD, bicg_has_step);

STEP bool bicg_find_beta(bicg_state *s)
{
    bicg_has_step(s);
    s->beta = quotient_or_zero(read_sum(s->scalars->rho), s->scalars->old_rho);
    return is_running(&s->cycle);
}

STEP void bicg_turn(const bicg_state *s, pm_index i)
{
    scalar z = precondition(&s->cycle.M, i, s->z[i]);
    scalar z_tilde = precondition_adjoint(&s->cycle.M, i, s->z_tilde[i]);
    s->p[i] = z + s->beta * s->p[i];
    s->p_tilde[i] = z_tilde + conjugate(s->beta) * s->p_tilde[i];
}

STEP void bicg_direction_row(const bicg_state *s, pm_index i)
{
    bicg_end_row(s, i);
    bicg_turn(s, i);
}
PM_MAP(bicg_direction, bicg_state, PM_SIMD, bicg_find_beta);

STEP void qmr_direction_row(const bicg_state *s, pm_index i)
{
    qmr_end_row(s, i);
    bicg_turn(s, i);
}
PM_MAP(qmr_direction, bicg_state, PM_SIMD, bicg_find_beta);

STEP bool bicg_find_alpha(bicg_state *s)
{
    s->alpha = quotient_or_zero(read_sum(s->scalars->rho), read_sum(s->scalars->curvature));
    s->shares = s->scalars->shares;
    return is_running(&s->cycle);
}

/* Returns the new r. */
STEP scalar bicg_step_residuals(const bicg_state *s, pm_index i, double *sum)
{
    scalar r = s->r[i] - s->alpha * s->q[i];
    scalar r_tilde = s->r_tilde[i] - conjugate(s->alpha) * s->q_tilde[i];
    add_dot(sum + BICG_RHO, r_tilde, precondition(&s->cycle.M, i, r));
    s->r[i] = r;
    s->r_tilde[i] = r_tilde;
    return r;
}

/* False, with the cycle stopped, if there is no step to take. */
STEP bool bicg_keep_step(const bicg_state *s, const double *total, bool is_sound)
{
    is_sound = is_sound && !is_zero(s->alpha);
    s->scalars->alpha = is_sound ? (scalar)s->alpha : from_real(0);
    s->scalars->old_rho = read_sum(s->scalars->rho);
    bicg_store_rho(s, total);
    if (!is_sound)
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
    return is_sound;
}

STEP void bicg_update_row(const bicg_state *s, pm_index i, double *sum)
{
    sum[BICG_NORM] += abs2(bicg_step_residuals(s, i, sum));
}

/* Where a step has cancelled the shadow residual down to rounding, its rho means nothing. */
STEP bool bicg_has_shadow(const bicg_state *s, double norm)
{
    enum { ROUNDINGS = 16 };
    return wide_abs(read_sum(s->scalars->rho)) * s->cycle.progress->estimate >
           ROUNDINGS * REAL_EPSILON * wide_abs(s->scalars->old_rho) * norm;
}

STEP void bicg_finish(const bicg_state *s, const double *total)
{
    double norm = sqrt(total[BICG_NORM]);
    if (bicg_keep_step(s, total, isfinite(norm)))
        end_iteration(&s->cycle, norm, bicg_has_shadow(s, norm));
}
PM_REDUCTION(bicg_update, bicg_state, PM_SIMD, bicg_find_alpha, bicg_finish, BICG_SUMS, 0);

enum { QMR_GRAM = PM_PARTS, QMR_SUMS = QMR_GRAM + GRAM_SUMS };

STEP void qmr_update_row(const bicg_state *s, pm_index i, double *sum)
{
    scalar *mean = cycle_vector(&s->cycle, QMR_MEAN);
    scalar before = mean_of(s->shares, mean[i], s->r[i]);
    add_to_gram(sum + QMR_GRAM, before, bicg_step_residuals(s, i, sum));
    mean[i] = before;
}

STEP void qmr_finish(const bicg_state *s, const double *total)
{
    const double *gram = total + QMR_GRAM;
    if (!bicg_keep_step(s, total, is_within_ceiling(&s->cycle, gram[GRAM_SECOND])))
        return;
    mean_shares shares = take_into_mean(&s->scalars->tau, gram[GRAM_SECOND]);
    s->scalars->shares = shares;
    end_iteration(&s->cycle, combination_norm(gram, shares.old, shares.latest), true);
}
PM_REDUCTION(qmr_update, bicg_state, PM_SIMD, bicg_find_alpha, qmr_finish, QMR_SUMS, 0);

#endif
