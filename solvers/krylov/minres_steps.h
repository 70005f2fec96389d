/* MINRES (C. Paige and M. Saunders, SIAM J. Numer. Anal. 12, 1975), in one pass beside the product.
 *
 * The Lanczos vectors v and the directions w are stored before they are normalised, each new one
 * over the last but one. The updates of e and r wait for the next pass. Where M is a scaling, the
 * place of v holds Mv. The method minimises r'Mr, so unless M is uniform it also updates r, whose
 * norm is what counts. */
#ifndef PM_MINRES_STEPS_H
#define PM_MINRES_STEPS_H

#include "solvers/krylov/recurrence.h"

enum { MINRES_Q = SPARE, MINRES_W, MINRES_V = MINRES_W + 2, MINRES_Z = MINRES_V + 2 };

typedef struct {
    double sign;           /* that makes M positive */
    double beta, old_beta; /* the norms of the last two v */
    double cosine, sine, delta_bar, epsilon, phi_bar;
    double gamma, old_gamma; /* by which the last two w are yet to be divided */
    double step, fade;       /* still to do: e += step w and r = fade r - step v */
    double of_q[PRODUCT_SUMS], of_z[PRODUCT_SUMS]; /* z'Az and v'z, for z = Mv */
    double gram[GRAM_SUMS];                        /* of r and v */
} minres_scalars;

typedef struct {
    pm_cycle cycle;
    minres_scalars *scalars;
    scalar *r, *e, *q, *z;
    scalar *v, *old_v, *w, *old_w;
    double alpha, delta;
    real shrink, of_v, of_old_v, of_w, of_old_w, step, fade;
} minres_state;

typedef enum { MINRES_UNIFORM, MINRES_SCALED, MINRES_GENERAL } minres_form;

/* A Hermitian matrix has a real diagonal, so this is the factor's modulus. */
STEP real minres_factor(const minres_state *s, pm_index i, minres_form form)
{
    scalar factor = form == MINRES_SCALED ? s->cycle.M.factors[i] : (scalar)s->cycle.M.uniform;
    return (real)(fabs(real_part(factor)) + fabs(imag_part(factor)));
}

STEP bool minres_find_vectors(minres_state *s)
{
    int latest = s->cycle.progress->iterations % 2;
    s->v = cycle_vector(&s->cycle, MINRES_V + latest);
    s->old_v = cycle_vector(&s->cycle, MINRES_V + 1 - latest);
    s->w = cycle_vector(&s->cycle, MINRES_W + latest);
    s->old_w = cycle_vector(&s->cycle, MINRES_W + 1 - latest);
    return true;
}

STEP void minres_begin_row(const minres_state *s, pm_index i, double *sum)
{
    scalar z = s->r[i] * minres_factor(s, i, s->cycle.M.factors ? MINRES_SCALED : MINRES_UNIFORM);
    sum[0] += real_dot(s->r[i], z);
    s->v[i] = z;
    s->old_v[i] = s->w[i] = s->old_w[i] = from_real(0);
}

STEP void minres_store_square(const minres_state *s, const double *total)
{
    s->scalars->of_z[DOT_WITH] = total[0];
}
PM_REDUCTION(minres_begin, minres_state, PM_SIMD, minres_find_vectors, minres_store_square, 1, 0);

STEP void minres_start_once(const minres_state *s)
{
    minres_scalars *k = s->scalars;
    double square = k->of_z[DOT_WITH];
    k->sign = square < 0 ? -1 : 1;
    k->beta = k->phi_bar = sqrt(fabs(square));
    k->old_beta = k->gamma = k->old_gamma = INFINITY;
    k->cosine = -1;
    k->sine = k->delta_bar = k->epsilon = k->step = 0;
    k->fade = 1;
    if (!is_usable(make_wide(square, 0)))
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
}
PM_SCALAR_STEP(minres_start, minres_state, pm_always);

STEP bool minres_load(minres_state *s)
{
    const minres_scalars *k = s->scalars;
    s->alpha = k->of_q[DOT_WITH] / k->beta / k->beta;
    s->delta = k->cosine * k->delta_bar + k->sine * s->alpha;
    s->shrink = (real)(k->sign / k->beta);
    s->of_v = (real)(s->alpha / k->beta);
    s->of_old_v = (real)(k->beta / k->old_beta);
    s->of_w = (real)(s->delta / k->gamma);
    s->of_old_w = (real)(k->epsilon / k->old_gamma);
    s->step = (real)k->step;
    s->fade = (real)k->fade;
    return minres_find_vectors(s) && is_running(&s->cycle);
}

STEP void minres_end_row(const minres_state *s, pm_index i)
{
    s->e[i] += s->step * s->w[i];
}

STEP bool minres_has_step(minres_state *s)
{
    s->step = (real)s->scalars->step;
    return minres_find_vectors(s) && s->step != 0;
}
PM_MAP(minres_end, minres_state, PM_SIMD, minres_has_step);

enum { MINRES_SQUARE = 0, MINRES_GRAM, MINRES_SUMS = MINRES_GRAM + GRAM_SUMS };

STEP void minres_advance(const minres_state *s, pm_index i, double *sum, minres_form form)
{
    real factor = form == MINRES_GENERAL ? 1 : minres_factor(s, i, form);
    real inverse = 1 / factor;
    scalar v = s->v[i];
    scalar z = form == MINRES_GENERAL ? s->z[i] : v;
    scalar next = s->shrink * (factor * s->q[i]) - s->of_v * v - s->of_old_v * s->old_v[i];
    s->old_w[i] = s->shrink * z - s->of_w * s->w[i] - s->of_old_w * s->old_w[i];
    s->old_v[i] = next;
    minres_end_row(s, i);
    sum[MINRES_SQUARE] += real_dot(inverse * next, next);
    if (form != MINRES_UNIFORM) {
        scalar r = s->fade * s->r[i] - s->step * (inverse * v);
        add_to_gram(sum + MINRES_GRAM, r, inverse * next);
        s->r[i] = r;
    }
}

/* Takes the new column of the tridiagonal matrix. `gram` is NULL if M is uniform. */
STEP void minres_rotate(const minres_state *s, double square, const double *gram)
{
    minres_scalars *k = s->scalars;
    /* A negative square is rounding at the end of the Krylov space, or an indefinite M. */
    double beta = sqrt(pm_larger(square, 0));
    double gamma_bar = k->sine * k->delta_bar - k->cosine * s->alpha;
    double gamma = hypot(gamma_bar, beta);
    if (!(gamma > REAL_EPSILON * hypot(s->delta, k->epsilon)) || !isfinite(gamma)) {
        k->step = 0;
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
        return;
    }
    k->epsilon = k->sine * beta;
    k->delta_bar = -k->cosine * beta;
    k->cosine = gamma_bar / gamma;
    k->sine = beta / gamma;
    k->step = k->cosine * k->phi_bar / gamma;
    k->fade = k->sine * k->sine;
    k->phi_bar *= k->sine;
    k->old_beta = k->beta;
    k->beta = beta;
    k->old_gamma = k->gamma;
    k->gamma = gamma;
    end_iteration(&s->cycle,
                  gram ? combination_norm(gram, k->fade, -k->step)
                       : k->phi_bar / sqrt((double)minres_factor(s, 0, MINRES_UNIFORM)),
                  beta > 0);
}

STEP void minres_uniform_row(const minres_state *s, pm_index i, double *sum)
{
    minres_advance(s, i, sum, MINRES_UNIFORM);
}

STEP void minres_finish_uniform(const minres_state *s, const double *total)
{
    minres_rotate(s, total[MINRES_SQUARE], NULL);
}
PM_REDUCTION(minres_uniform, minres_state, PM_SIMD, minres_load, minres_finish_uniform, 1, 0);

STEP void minres_scaled_row(const minres_state *s, pm_index i, double *sum)
{
    minres_advance(s, i, sum, MINRES_SCALED);
}

STEP void minres_finish_scaled(const minres_state *s, const double *total)
{
    minres_rotate(s, total[MINRES_SQUARE], total + MINRES_GRAM);
}
PM_REDUCTION(minres_scaled, minres_state, PM_SIMD, minres_load, minres_finish_scaled, MINRES_SUMS,
             0);

STEP void minres_general_row(const minres_state *s, pm_index i, double *sum)
{
    minres_advance(s, i, sum, MINRES_GENERAL);
}

STEP void minres_store_gram(const minres_state *s, const double *total)
{
    for (int k = 0; k < GRAM_SUMS; k++)
        s->scalars->gram[k] = total[MINRES_GRAM + k];
}
PM_REDUCTION(minres_general, minres_state, PM_SIMD, minres_load, minres_store_gram, MINRES_SUMS, 0);

STEP void minres_finish_general_once(const minres_state *s)
{
    minres_rotate(s, s->scalars->sign * s->scalars->of_z[DOT_WITH], s->scalars->gram);
}
PM_SCALAR_STEP(minres_finish_general, minres_state, minres_load);

#endif
