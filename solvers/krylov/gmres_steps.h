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
    scalar_field u_in_w;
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
    scalar_field u_in_w;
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

/* Adds to the latest column what the second pass takes from u. */
STEP void correct_column(int j, const wide *__restrict__ with_u, const wide *__restrict__ with_w,
                         wide *__restrict__ latest, double *kept, wide *overlap)
{
    PM_UNROLL(4)
    for (int k = 0; k < j; k++) {
        *kept -= real_part(wide_conjugate(with_u[k]) * with_u[k]);
        *overlap -= wide_conjugate(with_u[k]) * with_w[k];
        latest[k] += with_u[k];
    }
}

/* The shares are padded with zeros to whole groups. */
STEP void set_shares(int j, const wide *__restrict__ dots, scalar *__restrict__ shares)
{
    PM_UNROLL(4)
    for (int k = 0; k < pm_ceil_div(j, GMRES_GROUP) * GMRES_GROUP; k++)
        shares[k] = k < j ? narrow(dots[k]) : from_real(0);
}

STEP void begin_column(int j, const wide *__restrict__ with_w, double shrink,
                       wide *__restrict__ latest)
{
    PM_UNROLL(4)
    for (int k = 0; k < j; k++)
        latest[k] = with_w[k] * shrink;
}

/* One row: finishes the previous column, and begins this one. */
STEP void gmres_project_row(const gmres_state *s, pm_index only_row)
{
    (void)only_row;
    int j = s->j;
    double square = real_part(s->with_u[j]);
    double kept = square;
    wide overlap = s->with_w[j];
    correct_column(j, s->with_u, s->with_w, s->latest, &kept, &overlap);
    /* If u is mostly rounding error, the basis spans all that this cycle can reach. */
    if (!(kept > 0.01 * square)) {
        stop_cycle(&s->cycle, CYCLE_BROKE_DOWN);
        return;
    }
    kept = sqrt(kept);
    s->latest[j] = make_wide(kept, 0);
    if (j == 0)
        s->scalars->beta = kept;
    else if (gmres_set_column(s, j - 1) < 0)
        return;
    double shrink = 1 / sqrt(square);
    set_shares(j, s->with_u, s->in_u);
    set_shares(j, s->with_w, s->in_w);
    begin_column(j, s->with_w, shrink, s->latest);
    s->latest[j] = overlap / kept * shrink;
    s->scalars->u_in_w = narrow(overlap / kept);
    s->scalars->shrink_u = 1 / kept;
    s->scalars->shrink_w = s->shrink_z[j] = shrink;
}
PM_MAP(gmres_project, gmres_state, PM_PLAIN, gmres_is_running);

STEP bool gmres_load_shrinks(gmres_state *s)
{
    s->shrink_u = (real)s->scalars->shrink_u;
    s->shrink_w = (real)s->scalars->shrink_w;
    s->u_in_w = s->scalars->u_in_w;
    return is_running(&s->cycle);
}

/* The CPU cannot follow so many vectors by itself. */
STEP void prefetch_later_bundle(const scalar *v)
{
    pm_prefetch((const char *)v + 1024, PM_BUNDLE * sizeof *v);
}

STEP void subtract_multiple(scalar *__restrict__ from, scalar share, const scalar *__restrict__ v)
{
    for (int i = 0; i < PM_BUNDLE; i++)
        from[i] -= share * v[i];
}

/* A bundle may reach into the vectors' padding, whose values never count. */
STEP void gmres_orthogonalise_row(const gmres_state *s, pm_index bundle, double *sum)
{
    pm_index first = bundle * PM_BUNDLE;
    scalar *stored_u = basis_vector(s, s->j) + first;
    scalar *stored_w = basis_vector(s, s->j + 1) + first;
    pm_index rows = pm_min(PM_BUNDLE, s->cycle.rows - first);
    scalar u[PM_BUNDLE];
    scalar w[PM_BUNDLE];
    scalar factor[PM_BUNDLE];
    for (int i = 0; i < PM_BUNDLE; i++) {
        u[i] = stored_u[i];
        w[i] = stored_w[i];
        factor[i] = i < rows ? precondition(&s->cycle.M, first + i, from_real(1)) : from_real(0);
    }
    PM_UNROLL(2)
    for (int group = 0; group < s->j; group += GMRES_GROUP) {
        PM_UNROLL_FULLY
        for (int member = 0; member < GMRES_GROUP; member++) {
            const scalar *v = basis_vector(s, pm_min(group + member, s->j - 1)) + first;
            prefetch_later_bundle(v);
            subtract_multiple(u, s->in_u[group + member], v);
            subtract_multiple(w, s->in_w[group + member], v);
        }
    }
    for (int i = 0; i < PM_BUNDLE; i++) {
        stored_u[i] = u[i] * s->shrink_u;
        stored_w[i] = w[i] = (w[i] - s->u_in_w * (u[i] * s->shrink_u)) * s->shrink_w;
    }
    for (int i = 0; i < PM_BUNDLE && s->j + 1 < s->cycle.restart; i++)
        search_vector(s, s->j + 1)[first + i] = factor[i] * w[i];
    for (int i = 0; i < rows; i++)
        sum[0] += abs2(w[i]);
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
    for (int k = 0; k < s->count; k++) {
        prefetch_later_bundle(search_vector(s, k) + first);
        subtract_multiple(e, -s->in_w[k], search_vector(s, k) + first);
    }
    for (int i = 0; i < PM_BUNDLE; i++)
        cycle_vector(&s->cycle, CORRECTION)[first + i] = e[i];
}
PM_MAP(gmres_combine, gmres_state, PM_PLAIN, gmres_load_count);

#endif
