/* A panel of Householder reflectors as the matrices V and S of H = I - V inv(S) V'. */
#ifndef PM_REFLECTOR_STEPS_H
#define PM_REFLECTOR_STEPS_H

#include "runtime/scalar.h"
#include "runtime/step.h"

/* Reflector j of the panel has zeros before its element j, and 1 there. */
typedef struct {
    int column;
    const scalar *stored; /* element i of reflector j is at i * element_step + j * reflector_step */
    pm_index element_step, reflector_step;
    bool conjugates;
    pm_index direction; /* 1 or -1: of tau, and of the elements in a column of V */
    const scalar *tau;
    scalar *V, *S;
    pm_index V_ld, S_ld;
} panel_state;

/* Where tau is 0, H is the identity: a column of zeros gives that without a division by 0. */
STEP void unpack_panel_row(const panel_state *s, pm_index i)
{
    pm_index j = s->column;
    scalar value = from_real(0);
    if (i >= j && !is_zero(s->tau[j * s->direction]))
        value = i == j ? from_real(1) : s->stored[i * s->element_step + j * s->reflector_step];
    s->V[i * s->direction + j * s->V_ld] = s->conjugates ? conjugate(value) : value;
}
PM_MAP(unpack_panel, panel_state, PM_BY_COLUMN, pm_always);

/* S is the upper triangle of V'V, with 1 / tau on the diagonal. */
STEP void set_panel_diagonal_row(const panel_state *s, pm_index j)
{
    scalar tau = s->tau[j * s->direction];
    s->S[j * (s->S_ld + 1)] = is_zero(tau) ? from_real(1) : from_real(1) / tau;
}
PM_MAP(set_panel_diagonal, panel_state, PM_PLAIN, pm_always);

#endif
