#ifndef PM_SURVEY_STEPS_H
#define PM_SURVEY_STEPS_H

#include "runtime/mixing.h"
#include "runtime/step.h"
#include "sparse/distributed/border.h"

typedef struct {
    pm_csr A;
    double shrink; /* to entries of about 1 */
    pm_csr border;
    int64_t first_row;
    const int64_t *ghost_row;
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
    LEAKS,
    DIAGONALS,
    INVERSE_DIAGONALS,
    PATTERN_HASH,
    SURVEY_SUMS = PATTERN_HASH + 2
};

enum { LEAST_WEIGHT = 1 << 29 };

typedef struct {
    scalar diagonal;
    double total, moduli; /* of the real parts, and of the entries */
    double real_skew, imaginary_skew, imaginary_mirror;
    uint32_t hash;
} row_summary;

/* Few rows are long enough to vectorise, so each entry must take few instructions. */
STEP void summarise_entry(const surveying *s, row_summary *row, pm_index i, pm_index j,
                          scalar value)
{
    double re = real_part(value) * s->shrink;
    uint32_t tag = pm_spread((uint32_t)i + (uint32_t)j);
    int weight = (int)((tag >> 2 ^ (uint32_t)(i ^ j) >> 2) | LEAST_WEIGHT);
    double skew = i < j ? weight : i > j ? -weight : 0;
    row->hash = (row->hash << 7 | row->hash >> 25) + tag;
    row->total += re;
    row->real_skew += skew * re;
    if (!PM_COMPLEX) {
        row->moduli += fabs(re);
    } else {
        double im = imag_part(value) * s->shrink;
        row->moduli += sqrt(re * re + im * im);
        row->imaginary_skew += skew * im;
        row->imaginary_mirror += weight * im;
    }
    if (i == j)
        row->diagonal += value;
}

STEP row_summary summarise_row(const surveying *s, int i)
{
    row_summary row = {from_real(0), 0, 0, 0, 0, 0, (uint32_t)i};
    PM_UNROLL(2)
    for (int k = s->A.row_start[i]; k < s->A.row_start[i + 1]; k++)
        summarise_entry(s, &row, i, s->A.column[k], s->A.value[k]);
    for (int k = border_start(&s->border, i); k < border_start(&s->border, i + 1); k++)
        summarise_entry(s, &row, s->first_row + i, s->ghost_row[s->border.column[k]],
                        s->border.value[k]);
    return row;
}

STEP void survey_rows_row(const surveying *s, pm_index i, double *sum)
{
    enum { HASH_BITS = 21 }; /* 2^31 of them add up exactly */
    row_summary row = summarise_row(s, (int)i);
    uint64_t hash = pm_random_bits((uint64_t)row.hash << 32 | (uint32_t)s->A.row_start[i]);
    double re = real_part(row.diagonal);
    double size =
        PM_COMPLEX ? sqrt(abs2(narrow(widen(row.diagonal) * s->shrink))) : fabs(re * s->shrink);
    double rest = row.moduli - size;
    double inverse = size > 0 ? 1 / size : 0;
    bool is_real = fabs((double)imag_part(row.diagonal)) <= 8 * REAL_EPSILON * fabs(re);
    sum[REAL_SKEW] += row.real_skew;
    sum[IMAGINARY_SKEW] += row.imaginary_skew;
    sum[IMAGINARY_MIRROR] += row.imaginary_mirror;
    sum[SQUARES] += rest * rest;
    sum[POSITIVE_DIAGONALS] += is_real && re > 0;
    sum[NEGATIVE_DIAGONALS] += is_real && re < 0;
    sum[ZERO_DIAGONALS] += is_zero(row.diagonal);
    sum[DOMINANT_ROWS] += size > 0.999 * rest;
    sum[SLACK_ROWS] += size > 1.01 * rest;
    sum[LEAKS] += fabs(row.total) * inverse;
    sum[DIAGONALS] += size;
    sum[INVERSE_DIAGONALS] += inverse;
    sum[PATTERN_HASH] += (double)(int)(hash >> (64 - HASH_BITS));
    sum[PATTERN_HASH + 1] += (double)(int)(hash >> HASH_BITS & ((1U << HASH_BITS) - 1));
}
PM_REDUCTION(survey_rows, surveying, PM_WALKS_ROWS, pm_always, pm_nothing, SURVEY_SUMS, 0);

#endif
