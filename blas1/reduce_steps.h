/* The BLAS 1 routines that give a number, apart from the 2-norm. */
#ifndef PM_REDUCE_STEPS_H
#define PM_REDUCE_STEPS_H

#include "runtime/scalar.h"
#include "runtime/step.h"

#include <string.h>

typedef struct {
    const scalar *x, *y;
    pm_index x_stride, y_stride;
} dot_parts_state;

enum { DOT_PARTS = PM_PARTS * PM_PARTS };

/* Keeps the products of the parts apart, so that one step serves dotc and dotu. */
STEP void add_part_products(double *sum, scalar x, scalar y)
{
    sum[0] += (double)real_part(x) * real_part(y);
#if PM_COMPLEX
    sum[1] += (double)imag_part(x) * imag_part(y);
    sum[2] += (double)real_part(x) * imag_part(y);
    sum[3] += (double)imag_part(x) * real_part(y);
#endif
}

STEP void dot_parts_unit_row(const dot_parts_state *s, pm_index i, double *sum)
{
    add_part_products(sum, s->x[i], s->y[i]);
}
PM_REDUCTION(dot_parts_unit, dot_parts_state, PM_SIMD, pm_always, pm_nothing, DOT_PARTS, 0);

STEP void dot_parts_strided_row(const dot_parts_state *s, pm_index i, double *sum)
{
    add_part_products(sum, s->x[i * s->x_stride], s->y[i * s->y_stride]);
}
PM_REDUCTION(dot_parts_strided, dot_parts_state, PM_PLAIN, pm_always, pm_nothing, DOT_PARTS, 0);

typedef struct {
    const scalar *x;
    pm_index stride;
    int n;
    int smallest; /* whether small magnitudes rank high */
    double best;
} magnitude_state;

/* In the working precision, so that ties are the reference BLAS's. */
STEP double abs1(scalar a)
{
    real re = (real)fabs(real_part(a));
    return PM_COMPLEX ? re + (real)fabs(imag_part(a)) : re;
}

STEP void asum_unit_row(const magnitude_state *s, pm_index i, double *sum)
{
    sum[0] += abs1(s->x[i]);
}
PM_REDUCTION(asum_unit, magnitude_state, PM_SIMD, pm_always, pm_nothing, 1, 0);

STEP void asum_strided_row(const magnitude_state *s, pm_index i, double *sum)
{
    sum[0] += abs1(s->x[i * s->stride]);
}
PM_REDUCTION(asum_strided, magnitude_state, PM_PLAIN, pm_always, pm_nothing, 1, 0);

/* Steps find only maxima of numbers from 0 up. Those numbers are ordered as their bit patterns
 * are, so subtracting a pattern from infinity's reverses the order exactly. NaN is kept. */
STEP double rank_of(const magnitude_state *s, scalar a)
{
    const int64_t infinity = (int64_t)0x7ff << 52;
    double magnitude = abs1(a);
    int64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    bits = infinity - (bits & INT64_MAX);
    double reversed;
    memcpy(&reversed, &bits, sizeof reversed);
    return s->smallest && magnitude == magnitude ? reversed : magnitude;
}

STEP void best_rank_unit_row(const magnitude_state *s, pm_index i, double *sum)
{
    sum[0] = pm_larger(sum[0], rank_of(s, s->x[i]));
}
PM_REDUCTION(best_rank_unit, magnitude_state, PM_SIMD, pm_always, pm_nothing, 0, 1);

STEP void best_rank_strided_row(const magnitude_state *s, pm_index i, double *sum)
{
    sum[0] = pm_larger(sum[0], rank_of(s, s->x[i * s->stride]));
}
PM_REDUCTION(best_rank_strided, magnitude_state, PM_PLAIN, pm_always, pm_nothing, 0, 1);

/* The first of the best elements is the one that is farthest from the end. */
STEP void note_if_best(const magnitude_state *s, pm_index i, scalar a, double *sum)
{
    double rank = rank_of(s, a);
    double from_end = s->n - (int)i;
    sum[0] = pm_larger(sum[0], rank == s->best || rank != rank ? from_end : 0);
}

STEP void first_best_unit_row(const magnitude_state *s, pm_index i, double *sum)
{
    note_if_best(s, i, s->x[i], sum);
}
PM_REDUCTION(first_best_unit, magnitude_state, PM_SIMD, pm_always, pm_nothing, 0, 1);

STEP void first_best_strided_row(const magnitude_state *s, pm_index i, double *sum)
{
    note_if_best(s, i, s->x[i * s->stride], sum);
}
PM_REDUCTION(first_best_strided, magnitude_state, PM_PLAIN, pm_always, pm_nothing, 0, 1);

#endif
