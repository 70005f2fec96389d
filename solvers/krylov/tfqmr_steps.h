/* TFQMR (R. Freund, SIAM J. Sci. Comput. 14, 1993): the two half steps of CGS, smoothed. An
 * iteration does both. r is the rough residual, the paper's w. Where M is a scaling, u and q hold M
 * times the paper's. The update of e waits for the next direction step. */
#ifndef PM_TFQMR_STEPS_H
#define PM_TFQMR_STEPS_H

#include "solvers/krylov/smoothing.h"

enum {
    TFQMR_AU = SPARE,
    TFQMR_SHADOW,
    TFQMR_MEAN,
    /* From here on they start as zeros. */
    TFQMR_AQ,
    TFQMR_U,
    TFQMR_Q,
    TFQMR_V,
    TFQMR_GAP,
    TFQMR_MU,
    TFQMR_MQ
};

typedef struct {
    wide_field rho;     /* shadow'r */
    wide_field carried; /* shadow'(v - Au), so that shadow'v is known before v is */
    scalar_field alpha, beta;
    double of_Au[PRODUCT_SUMS];
    double tau;
    mean_shares first, second;
} tfqmr_scalars;

typedef struct {
    pm_cycle cycle;
    tfqmr_scalars *scalars;
    scalar *r, *e, *u, *q, *v, *Au, *Aq, *shadow, *mean, *gap;
    const scalar *Mu, *Mq;
    wide_field sigma;
    scalar_field alpha, beta;
    mean_shares first, second;
} tfqmr_state;

STEP void tfqmr_start_once(const tfqmr_state *s)
{
    tfqmr_scalars *k = s->scalars;
    k->tau = s->cycle.progress->estimate * s->cycle.progress->estimate;
    k->rho = make_wide(k->tau, 0);
    k->carried = make_wide(0, 0);
    k->alpha = k->beta = from_real(0);
    k->first = k->second = no_share();
}
PM_SCALAR_STEP(tfqmr_start, tfqmr_state, pm_always);

STEP bool tfqmr_has_step(tfqmr_state *s)
{
    s->alpha = s->scalars->alpha;
    s->beta = s->scalars->beta;
    s->first = s->scalars->first;
    s->second = s->scalars->second;
    return !is_zero(s->alpha);
}

STEP void tfqmr_end_row(const tfqmr_state *s, pm_index i)
{
    scalar gap = s->gap[i];
    scalar move = follow(s->first, &gap, s->alpha * s->Mu[i]);
    s->e[i] += move + follow(s->second, &gap, s->alpha * s->Mq[i]);
    s->gap[i] = gap;
}
PM_MAP(tfqmr_end, tfqmr_state, PM_SIMD, tfqmr_has_step);

STEP bool tfqmr_load(tfqmr_state *s)
{
    tfqmr_has_step(s);
    return is_running(&s->cycle);
}

STEP void tfqmr_direction_row(const tfqmr_state *s, pm_index i)
{
    tfqmr_end_row(s, i);
    s->u[i] = precondition(&s->cycle.M, i, s->r[i]) + s->beta * s->q[i];
}
PM_MAP(tfqmr_direction, tfqmr_state, PM_SIMD, tfqmr_load);

STEP bool tfqmr_find_alpha(tfqmr_state *s)
{
    bool runs = tfqmr_load(s);
    s->sigma = read_sum(s->scalars->of_Au) + s->scalars->carried;
    s->alpha = quotient_or_zero(s->scalars->rho, s->sigma);
    return runs;
}

STEP void tfqmr_half_row(const tfqmr_state *s, pm_index i, double *sum)
{
    scalar v = s->Au[i] + s->beta * (s->Aq[i] + s->beta * s->v[i]);
    sum[0] += abs2(s->r[i] - s->alpha * s->Au[i]);
    s->q[i] = s->u[i] - s->alpha * precondition(&s->cycle.M, i, v);
    s->v[i] = v;
}

STEP void tfqmr_weigh_half(const tfqmr_state *s, const double *total)
{
    s->scalars->alpha = from_real(0);
    if (is_zero(s->alpha) || !is_within_ceiling(&s->cycle, total[0]))
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
    else
        s->scalars->first = take_into_mean(&s->scalars->tau, total[0]);
}
PM_REDUCTION(tfqmr_half, tfqmr_state, PM_SIMD, tfqmr_find_alpha, tfqmr_weigh_half, 1, 0);

enum {
    TFQMR_RHO = 0,
    TFQMR_OF_AQ = PM_PARTS,
    TFQMR_GRAM = 2 * PM_PARTS,
    TFQMR_SUMS = TFQMR_GRAM + GRAM_SUMS
};

STEP void tfqmr_update_row(const tfqmr_state *s, pm_index i, double *sum)
{
    scalar halfway = s->r[i] - s->alpha * s->Au[i];
    scalar r = halfway - s->alpha * s->Aq[i];
    scalar mean = mean_of(s->first, mean_of(s->second, s->mean[i], s->r[i]), halfway);
    add_dot(sum + TFQMR_RHO, s->shadow[i], r);
    add_dot(sum + TFQMR_OF_AQ, s->shadow[i], s->Aq[i]);
    add_to_gram(sum + TFQMR_GRAM, mean, r);
    s->mean[i] = mean;
    s->r[i] = r;
}

STEP void tfqmr_find_beta(const tfqmr_state *s, const double *total)
{
    tfqmr_scalars *k = s->scalars;
    const double *gram = total + TFQMR_GRAM;
    if (!is_within_ceiling(&s->cycle, gram[GRAM_SECOND])) {
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
        return;
    }
    wide rho = read_sum(total + TFQMR_RHO);
    k->alpha = s->alpha;
    k->beta = quotient_or_zero(rho, k->rho);
    k->rho = rho;
    k->carried = widen(k->beta) * (read_sum(total + TFQMR_OF_AQ) + widen(k->beta) * s->sigma);
    k->second = take_into_mean(&k->tau, gram[GRAM_SECOND]);
    end_iteration(&s->cycle, combination_norm(gram, k->second.old, k->second.latest),
                  !is_zero(k->beta) && is_above_rounding(rho, sqrt(gram[GRAM_SECOND])));
}
PM_REDUCTION(tfqmr_update, tfqmr_state, PM_SIMD, tfqmr_find_alpha, tfqmr_find_beta, TFQMR_SUMS, 0);

#endif
