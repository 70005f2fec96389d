#ifndef PM_SURVEY_STEPS_H
#define PM_SURVEY_STEPS_H

#include "runtime/step.h"
#include "sparse/csr.h"

typedef struct {
    pm_csr A;
    double shrink; /* to entries of about 1 */
} surveying;

/* Mirrored entries get the same weight, so each of the three skew sums cancels if the matrix has
 * the symmetry in question. */
enum {
    REAL_SKEW,
    IMAGINARY_SKEW,
    IMAGINARY_MIRROR,
    SQUARES,
    POSITIVE_DIAGONALS,
    NEGATIVE_DIAGONALS,
    ZERO_DIAGONALS,
    DOMINANT_ROWS,
    SLACK_ROWS,
    PATTERN_HASH,
    SURVEY_SUMS = PATTERN_HASH + 2
};

STEP uint64_t mixed(uint64_t word)
{
    word *= 0x9e3779b97f4a7c15U;
    return word ^ word >> 29;
}

STEP void survey_rows_row(const surveying *s, pm_index i, double *sum)
{
    enum { HASH_BITS = 21 }; /* 2^31 of them add up exactly */
    uint64_t hash = mixed((uint64_t)i + 1);
    scalar diagonal = from_real(0);
    double rest = 0;
    for (int k = s->A.row_start[i]; k < s->A.row_start[i + 1]; k++) {
        pm_index j = s->A.column[k];
        uint64_t pair = mixed((uint64_t)((i + j) << 31 ^ (i ^ j)));
        double weight = (double)(int)(pair >> 44) * 0x1p-20 + 0.5;
        double re = real_part(s->A.value[k]) * s->shrink;
        double im = imag_part(s->A.value[k]) * s->shrink;
        double skew = (double)((i < j) - (j < i)) * weight;
        hash += pair * (uint64_t)(2 * k + 1);
        sum[REAL_SKEW] += skew * re;
        if (PM_COMPLEX) {
            sum[IMAGINARY_SKEW] += skew * im;
            sum[IMAGINARY_MIRROR] += weight * im;
        }
        diagonal += i == j ? s->A.value[k] : from_real(0);
        rest += i == j ? 0 : PM_COMPLEX ? sqrt(re * re + im * im) : fabs(re);
    }
    double size = wide_abs(widen(diagonal) * s->shrink);
    bool is_real =
        fabs((double)imag_part(diagonal)) <= 8 * REAL_EPSILON * fabs((double)real_part(diagonal));
    sum[SQUARES] += rest * rest;
    sum[POSITIVE_DIAGONALS] += is_real && real_part(diagonal) > 0;
    sum[NEGATIVE_DIAGONALS] += is_real && real_part(diagonal) < 0;
    sum[ZERO_DIAGONALS] += is_zero(diagonal);
    sum[DOMINANT_ROWS] += size > 0.999 * rest;
    sum[SLACK_ROWS] += size > 1.01 * rest;
    hash = mixed(hash);
    sum[PATTERN_HASH] += (double)(int)(hash >> (64 - HASH_BITS));
    sum[PATTERN_HASH + 1] += (double)(int)(hash >> HASH_BITS & ((1U << HASH_BITS) - 1));
}
PM_REDUCTION(survey_rows, surveying, PM_WALKS_ROWS, pm_always, pm_nothing, SURVEY_SUMS, 0);

#endif
