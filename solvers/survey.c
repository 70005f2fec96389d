#include "solvers/survey.h"

#include "solvers/survey_steps.h"

pm_survey PM(survey)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts)
{
    double total[SURVEY_SUMS];
    pm_reduce(job, &survey_rows, A->rows, &(surveying){*A, 1 / fmax(facts->largest, DBL_MIN)},
              total);
    double rounding = (PM_DOUBLE ? 1e-12 : 1e-7) * LEAST_WEIGHT * sqrt(total[SQUARES]);
    double rows = fmax(A->rows, 1);
    bool mirrors = A->rows == A->columns && fabs(total[REAL_SKEW]) <= rounding;
    return (pm_survey){.rows = A->rows,
                       .entries = A->entries,
                       .longest_row = facts->longest_row,
                       .is_known = true,
                       .hermitian = mirrors && fabs(total[IMAGINARY_MIRROR]) <= rounding,
                       .symmetric = mirrors && fabs(total[IMAGINARY_SKEW]) <= rounding,
                       .positive = (int)total[POSITIVE_DIAGONALS],
                       .negative = (int)total[NEGATIVE_DIAGONALS],
                       .zero = (int)total[ZERO_DIAGONALS],
                       .dominant = (int)total[DOMINANT_ROWS],
                       .slack = (int)total[SLACK_ROWS],
                       .leak = total[LEAKS] / rows,
                       .contrast = total[DIAGONALS] / rows * (total[INVERSE_DIAGONALS] / rows),
                       .pattern = {total[PATTERN_HASH], total[PATTERN_HASH + 1]}};
}
