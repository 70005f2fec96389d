#ifndef PM_VECTOR_STEPS_H
#define PM_VECTOR_STEPS_H

#include "runtime/scalar.h"
#include "runtime/step.h"

typedef struct {
    scalar_field value;
    scalar *x;
} vinit_state;

STEP void vinit_constant_row(const vinit_state *s, pm_index i)
{
    s->x[i] = s->value;
}
PM_MAP(vinit_constant, vinit_state, PM_SIMD, pm_always);

/* Element `position` of a fixed sequence in [-1, 1]: SplitMix64 (Steele, Lea and Flood, 2014),
 * which needs no state, and so gives the same numbers in any order and on either back end. */
STEP real random_at(pm_index position)
{
    uint64_t bits = ((uint64_t)position + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    bits ^= bits >> 31;
    return (real)((double)(int64_t)(bits >> 11) * 0x1p-52 - 1);
}

STEP void vinit_random_row(const vinit_state *s, pm_index i)
{
    s->x[i] = make_scalar(random_at(PM_PARTS * i), random_at(PM_PARTS * i + 1));
}
PM_MAP(vinit_random, vinit_state, PM_PLAIN, pm_always);

#endif
