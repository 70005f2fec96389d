/* Flexible GMRES, with classical Gram-Schmidt done twice at the price of once.
 *
 * Iteration j starts from u, the next basis vector, orthogonalised once and not yet normalised, and
 * from w = Az with z = Mu. One pass over the basis V takes its dot products with both u and w. A
 * second finishes u as v_j, and orthogonalises w once to give the next u. Since x is built from the
 * stored z, it does not matter that they came from unfinished vectors. */
#ifndef PM_GMRES_STEPS_H
#define PM_GMRES_STEPS_H

#include "dense/hessenberg.h"
#include "solvers/krylov/method.h"

typedef struct {
    int columns;               /* of the Hessenberg matrix */
    double beta;               /* the norm of the first residual */
    double shrink_u, shrink_w; /* what normalises the finished u, and z and w */
} gmres_scalars;

typedef struct {
    int column; /* the group of basis vectors in gmres_dots */
    int j;
    pm_cycle cycle;
    gmres_scalars *scalars;
    pm_hessenberg H;
    wide *with_u, *with_w; /* V'u and V'w, with u as the last of V */
    wide *latest;          /* the latest column of the Hessenberg matrix */
    double *shrink_z;
    scalar *in_u, *in_w; /* how much of each basis vector u and w lose; at last, e's share of z */
    scalar *V, *Z;
    int count;
    real shrink_u, shrink_w;
} gmres_state;

STEP scalar *basis_vector(const gmres_state *s, pm_index k)
{
    return s->V + k * s->cycle.stride;
}

STEP scalar *search_vector(const gmres_state *s, pm_index k)
{
    return s->Z + k * s->cycle.stride;
}

STEP bool gmres_is_running(const gmres_state *s)
{
    return is_running(&s->cycle);
}

STEP void gmres_begin_row(const gmres_state *s, pm_index i)
{
    scalar r = cycle_vector(&s->cycle, RESIDUAL)[i];
    s->Z[i] = precondition(&s->cycle.M, i, r);
    s->V[i] = r;
}
PM_MAP(gmres_begin, gmres_state, PM_SIMD, pm_always);

enum { GMRES_GROUP = 4, GMRES_SUMS_A_VECTOR = 2 * PM_PARTS };

STEP void gmres_dots_row(const gmres_state *s, pm_index i, double *sum)
{
    scalar u = basis_vector(s, s->j)[i];
    scalar w = basis_vector(s, s->j + 1)[i];
    PM_UNROLL_FULLY
    for (int k = 0; k < GMRES_GROUP; k++, sum += GMRES_SUMS_A_VECTOR) {
        scalar v = basis_vector(s, pm_min(s->column * GMRES_GROUP + k, s->j))[i];
        add_dot(sum, v, u);
        add_dot(sum + PM_PARTS, v, w);
    }
}

STEP void gmres_store_dots(const gmres_state *s, const double *total)
{
    PM_UNROLL_FULLY
    for (int k = 0; k < GMRES_GROUP; k++, total += GMRES_SUMS_A_VECTOR) {
        int vector = s->column * GMRES_GROUP + k;
        if (vector <= s->j) {
            s->with_u[vector] = read_sum(total);
            s->with_w[vector] = read_sum(total + PM_PARTS);
        }
    }
}
enum { GMRES_SUMS = GMRES_GROUP * GMRES_SUMS_A_VECTOR };
PM_REDUCTION(gmres_dots, gmres_state, PM_SIMD | PM_BY_COLUMN, gmres_is_running, gmres_store_dots,
             GMRES_SUMS, 0);

/* Returns the estimate with columns 0 to j, or stops the cycle without column j. */
STEP double gmres_set_column(const gmres_state *s, int j)
{
    double estimate = set_hessenberg_column(&s->H, j, s->latest, s->scalars->beta, REAL_EPSILON);
    s->scalars->columns = estimate < 0 ? j : j + 1;
    if (estimate < 0)
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
    return estimate;
}

/* One row: finishes the previous column with what the second pass found, and begins this one. */
STEP void gmres_project_row(const gmres_state *s, pm_index only_row)
{
    (void)only_row;
    int j = s->j;
    double length = sqrt(real_part(s->with_u[j]));
    double kept = real_part(s->with_u[j]);
    wide overlap = s->with_w[j];
    for (int k = 0; k < j; k++) {
        wide lost = s->with_u[k];
        kept -= real_part(wide_conjugate(lost) * lost);
        overlap -= wide_conjugate(lost) * s->with_w[k];
        s->latest[k] += lost;
    }
    /* If u is mostly rounding error, the basis spans all that this cycle can reach. */
    if (!(kept > 0.01 * length * length)) {
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
        return;
    }
    kept = sqrt(kept);
    s->latest[j] = make_wide(kept, 0);
    if (j == 0)
        s->scalars->beta = kept;
    else if (gmres_set_column(s, j - 1) < 0)
        return;
    s->scalars->shrink_u = 1 / kept;
    s->scalars->shrink_w = s->shrink_z[j] = 1 / length;
    for (int k = 0; k <= j; k++) {
        wide share = k < j ? s->with_w[k] : overlap / kept;
        s->in_u[k] = narrow(s->with_u[k]);
        s->in_w[k] = narrow(share);
        s->latest[k] = share * (1 / length);
    }
}
PM_MAP(gmres_project, gmres_state, PM_PLAIN, gmres_is_running);

STEP bool gmres_load_shrinks(gmres_state *s)
{
    s->shrink_u = (real)s->scalars->shrink_u;
    s->shrink_w = (real)s->scalars->shrink_w;
    return is_running(&s->cycle);
}

/* A bundle may reach into the vectors' padding, which is read and then ignored. */
STEP void gmres_orthogonalise_row(const gmres_state *s, pm_index bundle, double *sum)
{
    pm_index first = bundle * PM_BUNDLE;
    scalar *stored_u = basis_vector(s, s->j) + first;
    scalar *stored_w = basis_vector(s, s->j + 1) + first;
    scalar u[PM_BUNDLE];
    scalar w[PM_BUNDLE];
    for (int i = 0; i < PM_BUNDLE; i++) {
        u[i] = stored_u[i];
        w[i] = stored_w[i];
    }
    PM_UNROLL(4)
    for (int k = 0; k < s->j; k++) {
        const scalar *v = basis_vector(s, k) + first;
        for (int i = 0; i < PM_BUNDLE; i++) {
            u[i] -= s->in_u[k] * v[i];
            w[i] -= s->in_w[k] * v[i];
        }
    }
    for (int i = 0; i < PM_BUNDLE; i++) {
        u[i] *= s->shrink_u;
        w[i] = (w[i] - s->in_w[s->j] * u[i]) * s->shrink_w;
    }
    pm_index rows = pm_min(PM_BUNDLE, s->cycle.rows - first);
    for (int i = 0; i < rows && s->j + 1 < s->cycle.restart; i++)
        search_vector(s, s->j + 1)[first + i] = precondition(&s->cycle.M, first + i, w[i]);
    for (int i = 0; i < rows; i++) {
        stored_u[i] = u[i];
        stored_w[i] = w[i];
        sum[0] += abs2(w[i]);
    }
}

STEP void gmres_estimate(const gmres_state *s, const double *total)
{
    s->latest[s->j + 1] = make_wide(sqrt(total[0]), 0);
    double estimate = gmres_set_column(s, s->j);
    if (estimate >= 0)
        end_iteration(&s->cycle, estimate, true);
}
PM_REDUCTION(gmres_orthogonalise, gmres_state, PM_PLAIN, gmres_load_shrinks, gmres_estimate, 1, 0);

STEP bool gmres_load_count(gmres_state *s)
{
    s->count = s->scalars->columns;
    return true;
}

/* One row. */
STEP void gmres_solve_row(const gmres_state *s, pm_index only_row)
{
    (void)only_row;
    solve_hessenberg(&s->H, s->count, s->with_w);
    for (int k = 0; k < s->count; k++)
        s->in_w[k] = narrow(s->with_w[k] * s->shrink_z[k]);
}
PM_MAP(gmres_solve, gmres_state, PM_PLAIN, gmres_load_count);

STEP void gmres_combine_row(const gmres_state *s, pm_index bundle)
{
    pm_index first = bundle * PM_BUNDLE;
    scalar e[PM_BUNDLE];
    for (int i = 0; i < PM_BUNDLE; i++)
        e[i] = from_real(0);
    PM_UNROLL(4)
    for (int k = 0; k < s->count; k++)
        for (int i = 0; i < PM_BUNDLE; i++)
            e[i] += s->in_w[k] * search_vector(s, k)[first + i];
    for (int i = 0; i < PM_BUNDLE; i++)
        cycle_vector(&s->cycle, CORRECTION)[first + i] = e[i];
}
PM_MAP(gmres_combine, gmres_state, PM_PLAIN, gmres_load_count);

#endif
