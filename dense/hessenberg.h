/* The least-squares problem min ||beta e1 - H y|| for a Hessenberg matrix that grows a column at a
 * time, solved by Givens rotations. It runs inside a step, on either back end. */
#ifndef PM_HESSENBERG_H
#define PM_HESSENBERG_H

#include "runtime/scalar.h"

/* What rotation j leaves behind. */
typedef struct {
    wide_field cosine, sine;
    wide_field right_side; /* element j, which no later rotation changes */
    wide_field remainder;  /* element j + 1, whose modulus is the residual */
} hessenberg_rotation;

typedef struct {
    hessenberg_rotation *rotations;
    wide *triangle; /* R, packed by columns */
} pm_hessenberg;

STEP pm_index triangle_size(pm_index columns)
{
    return columns * (columns + 1) / 2;
}

/* Applies the first j rotations to a column. Returns element j; `size` measures those before it. */
STEP wide rotate_column(const hessenberg_rotation *__restrict__ rotations, int j,
                        const wide *__restrict__ column, wide *__restrict__ r, double *size)
{
    wide upper = column[0];
    PM_UNROLL(4)
    for (int i = 0; i < j; i++) {
        wide cosine = rotations[i].cosine;
        wide sine = rotations[i].sine;
        wide rotated = wide_conjugate(cosine) * upper + wide_conjugate(sine) * column[i + 1];
        upper = cosine * column[i + 1] - sine * upper;
        *size = pm_larger(*size, fabs(real_part(rotated)) + fabs((double)imag_part(rotated)));
        r[i] = rotated;
    }
    return upper;
}

/* Sets column j, which has j + 2 elements, for the first time or again; later columns are void.
 * Returns the residual, or -1 if the column depends on the earlier ones to within `tolerance`. */
STEP double set_hessenberg_column(const pm_hessenberg *H, int j, const wide *column, double beta,
                                  double tolerance)
{
    wide *r = H->triangle + triangle_size(j);
    double size = 0;
    wide upper = rotate_column(H->rotations, j, column, r, &size);
    double length = hypot(wide_abs(upper), wide_abs(column[j + 1]));
    if (!(length > tolerance * size) || !isfinite(length))
        return -1;
    wide remainder = j ? (wide)H->rotations[j - 1].remainder : make_wide(beta, 0);
    hessenberg_rotation g;
    g.cosine = upper / length;
    g.sine = column[j + 1] / length;
    g.right_side = wide_conjugate(g.cosine) * remainder;
    g.remainder = -g.sine * remainder;
    H->rotations[j] = g;
    r[j] = make_wide(length, 0);
    return wide_abs(g.remainder);
}

STEP void solve_hessenberg(const pm_hessenberg *H, int columns, wide *y)
{
    for (int i = columns - 1; i >= 0; i--) {
        wide sum = H->rotations[i].right_side;
        for (int j = i + 1; j < columns; j++)
            sum -= H->triangle[triangle_size(j) + i] * y[j];
        y[i] = sum / real_part(H->triangle[triangle_size(i) + i]);
    }
}

#endif
