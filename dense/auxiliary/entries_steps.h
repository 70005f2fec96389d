/* The bodies of lacpy, laset, geadd and the conversions between precisions. */
#ifndef PM_ENTRIES_STEPS_H
#define PM_ENTRIES_STEPS_H

#include "dense/auxiliary/batch.h"
#include "dense/auxiliary/entry_step.h"

typedef struct {
    entry_range range;
    batch A, B;
    scalar_field alpha, beta;
} entries_state;

STEP scalar *entry_of(const batch *b, place at)
{
    return member(b, at.member) + at.row + at.column * b->ld;
}

/* The CPU copies with memmove. */
#ifdef __CUDACC__
STEP scalar *copy_matrix_entry(const entries_state *s, place at, scalar *value, double *largest)
{
    (void)largest;
    *value = *entry_of(&s->A, at);
    return entry_of(&s->B, at);
}
ENTRY_STEP(copy_matrix, entries_state, scalar, 0);
#endif

STEP scalar *set_matrix_entry(const entries_state *s, place at, scalar *value, double *largest)
{
    (void)largest;
    *value = at.row == at.column ? s->beta : s->alpha;
    return entry_of(&s->B, at);
}
ENTRY_STEP(set_matrix, entries_state, scalar, 0);

/* A complex product with 1 would turn an infinite part into NaN. */
STEP scalar scaled_entry(scalar by, const batch *b, place at)
{
    if (is_zero(by))
        return from_real(0);
    scalar a = *entry_of(b, at);
    return PM_COMPLEX && is_zero(by - from_real(1)) ? a : by * a;
}

STEP scalar *add_matrix_entry(const entries_state *s, place at, scalar *value, double *largest)
{
    (void)largest;
    *value = scaled_entry(s->alpha, &s->A, at) + scaled_entry(s->beta, &s->B, at);
    return entry_of(&s->B, at);
}
ENTRY_STEP(add_matrix, entries_state, scalar, 0);

#if PM_DOUBLE
/* A complex matrix is taken as a real one with twice the rows. */
typedef struct {
    entry_range range;
    double *doubles;
    float *floats;
    pm_index doubles_ld, floats_ld;
} precision_state;

STEP float *to_single_entry(const precision_state *s, place at, float *value, double *overflowed)
{
    double a = s->doubles[at.row + at.column * s->doubles_ld];
    *overflowed = fabs(a) > FLT_MAX ? 1 : *overflowed;
    *value = (float)a;
    return s->floats + at.row + at.column * s->floats_ld;
}
ENTRY_STEP(to_single, precision_state, float, 1);

STEP double *to_double_entry(const precision_state *s, place at, double *value, double *largest)
{
    (void)largest;
    *value = s->floats[at.row + at.column * s->floats_ld];
    return s->doubles + at.row + at.column * s->doubles_ld;
}
ENTRY_STEP(to_double, precision_state, double, 0);
#endif

#endif
