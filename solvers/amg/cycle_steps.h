/* The steps of a cycle, between its products. Whichever step makes a right-hand side b also takes
 * the smoother's step from zero, which needs no product. */
#ifndef PM_AMG_CYCLE_STEPS_H
#define PM_AMG_CYCLE_STEPS_H

#include "runtime/team.h"
#include "solvers/amg/level.h"
#include "sparse/operator.h"

/* One visit to a level, which improves x for the right-hand side b. */
typedef struct {
    pm_product asked; /* of the whole cycle */
    int rows;
    const scalar *damping, *inverse;
    scalar *b, *x, *Ax;
    scalar *first_x; /* what the first of two visits gave */
    real weight;     /* of each of two visits */
    real boost;      /* of the right-hand side */
    /* The way to the level above, and its vectors. */
    pm_csr transfer;
    const int *label;
    const scalar *fine_b, *fine_Ax;
    scalar *fine_x;
} visiting;

STEP bool is_cycling(visiting *s)
{
    return !*s->asked.stopped;
}

STEP scalar smoothed(const visiting *s, pm_index i)
{
    return s->x[i] + s->damping[i] * (s->b[i] - s->Ax[i]);
}

STEP void begin_finest_row(const visiting *s, pm_index i)
{
    s->x[i] = s->damping[i] * s->b[i];
}
PM_MAP(begin_finest, visiting, PM_SIMD, is_cycling);

STEP void end_finest_row(const visiting *s, pm_index i, double *sum)
{
    scalar y = smoothed(s, i);
    add_product_sums(sum, (s->asked.with ? s->asked.with : s->b)[i], y);
    s->asked.y[i] = y;
}

STEP void store_cycle_sums(const visiting *s, const double *total)
{
    store_product_sums(&s->asked, total);
}
PM_REDUCTION(end_finest, visiting, PM_SIMD, is_cycling, store_cycle_sums, PRODUCT_SUMS, 0);

/* The CPU cannot foresee which rows the next aggregates hold, and the GPU would wait for each. */
enum { MEMBERS_AHEAD = 192, MEMBERS_AT_ONCE = PM_BUNDLE > 1 ? 1 : 8 };

STEP void restrict_residual_row(const visiting *s, pm_index unknown)
{
    const pm_csr *R = &s->transfer;
    scalar sum = from_real(0);
    for (pm_index k = R->row_start[unknown], end = R->row_start[unknown + 1]; k < end;
         k += MEMBERS_AT_ONCE) {
        scalar residual[MEMBERS_AT_ONCE];
        PM_UNROLL(8)
        for (int u = 0; u < MEMBERS_AT_ONCE; u++) {
            int i = R->column[u > 0 ? pm_min(k + u, end - 1) : k];
            residual[u] = s->fine_b[i] - s->fine_Ax[i];
        }
        PM_UNROLL(8)
        for (int u = 0; u < MEMBERS_AT_ONCE; u++)
            if (k + u < end)
                sum += R->value ? R->value[k + u] * residual[u] : residual[u];
        int later = R->column[pm_min(k + MEMBERS_AHEAD, R->entries - 1)];
        pm_prefetch(s->fine_b + later, 1);
        pm_prefetch(s->fine_Ax + later, 1);
    }
    sum *= s->boost;
    s->b[unknown] = sum;
    if (s->x)
        s->x[unknown] = s->damping[unknown] * sum;
}
PM_MAP(restrict_residual, visiting, PM_PLAIN, is_cycling);

STEP void end_first_visit_row(const visiting *s, pm_index i)
{
    s->first_x[i] = s->weight * smoothed(s, i);
}
PM_MAP(end_first_visit, visiting, PM_SIMD, is_cycling);

STEP void begin_second_visit_row(const visiting *s, pm_index i)
{
    scalar b = s->b[i] - s->Ax[i];
    s->b[i] = b;
    s->x[i] = s->damping[i] * b;
}
PM_MAP(begin_second_visit, visiting, PM_SIMD, is_cycling);

STEP scalar after_two_visits(const visiting *s, pm_index i)
{
    return s->first_x[i] + s->weight * smoothed(s, i);
}

STEP void end_second_visit_row(const visiting *s, pm_index i)
{
    s->first_x[i] = after_two_visits(s, i);
}
PM_MAP(end_second_visit, visiting, PM_SIMD, is_cycling);

/* A team's members, or a bundle's lanes, take a row's entries in turn. */
STEP void multiply_by_inverse_row(const visiting *s, pm_index item)
{
    const scalar *entries = s->inverse + item / PM_TEAM * dense_stride(s->rows);
    scalar of_lane[PM_BUNDLE];
    scalar sum = from_real(0);
    int j = pm_member();
    for (int lane = 0; lane < PM_BUNDLE; lane++)
        of_lane[lane] = from_real(0);
    PM_UNROLL(8)
    for (; j + PM_BUNDLE <= s->rows; j += PM_TEAM * PM_BUNDLE) {
        pm_stay_scalar();
        for (int lane = 0; lane < PM_BUNDLE; lane++)
            of_lane[lane] += entries[j + lane] * s->b[j + lane];
    }
    for (; j < s->rows; j++)
        sum += entries[j] * s->b[j];
    for (int lane = 0; lane < PM_BUNDLE; lane++)
        sum += of_lane[lane];
    sum = pm_group_sum(sum, PM_TEAM);
    if (pm_member() == 0)
        s->x[item / PM_TEAM] = sum;
}
PM_MAP(multiply_by_inverse, visiting, PM_PLAIN, is_cycling);

STEP void prolong_by_labels_row(const visiting *s, pm_index i)
{
    if (s->label[i] != LEFT_OUT)
        s->fine_x[i] += s->x[s->label[i]];
}
PM_MAP(prolong_by_labels, visiting, PM_PLAIN, is_cycling);

/* Each member repeats its aggregate's work, to spare a launch. */
STEP void end_and_prolong_row(const visiting *s, pm_index i)
{
    if (s->label[i] != LEFT_OUT)
        s->fine_x[i] += after_two_visits(s, s->label[i]);
}
PM_MAP(end_and_prolong, visiting, PM_PLAIN, is_cycling);

STEP void prolong_by_matrix_row(const visiting *s, pm_index i)
{
    const pm_csr *P = &s->transfer;
    scalar sum = from_real(0);
    for (int k = P->row_start[i]; k < P->row_start[i + 1]; k++)
        sum += P->value[k] * s->x[P->column[k]];
    s->fine_x[i] += sum;
}
PM_MAP(prolong_by_matrix, visiting, PM_PLAIN, is_cycling);

#endif
