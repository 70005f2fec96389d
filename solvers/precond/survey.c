#include "solvers/precond/survey.h"

#include "solvers/precond/survey_steps.h"

pm_survey PM(survey)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts,
                     const pm_border *border)
{
    double total[SURVEY_SUMS];
    surveying s = {*A, 1 / fmax(facts->largest, DBL_MIN), .border = pm_entries_of(border)};
    if (border && border->halo) {
        s.first_row = border->halo->first_row;
        s.ghost_row = border->halo->name;
    }
    pm_reduce(job, &survey_rows, A->rows, &s, total);
    double sizes[] = {A->rows, (double)A->entries + s.border.entries};
    double longest_row = facts->longest_row;
    pm_sum_over_ranks(job, sizes, 2);
    pm_maximum_over_ranks(job, &longest_row, 1);
    double rounding = (PM_DOUBLE ? 1e-12 : 1e-7) * LEAST_WEIGHT * sqrt(total[SQUARES]);
    double rows = fmax(sizes[0], 1);
    bool mirrors = A->rows == A->columns && fabs(total[REAL_SKEW]) <= rounding;
    return (pm_survey){.rows = (pm_index)sizes[0],
                       .entries = (pm_index)sizes[1],
                       .longest_row = (int)longest_row,
                       .is_distributed = job->ranks != NULL,
                       .is_known = true,
                       .hermitian = mirrors && fabs(total[IMAGINARY_MIRROR]) <= rounding,
                       .symmetric = mirrors && fabs(total[IMAGINARY_SKEW]) <= rounding,
                       .positive = (pm_index)total[POSITIVE_DIAGONALS],
                       .negative = (pm_index)total[NEGATIVE_DIAGONALS],
                       .zero = (pm_index)total[ZERO_DIAGONALS],
                       .dominant = (pm_index)total[DOMINANT_ROWS],
                       .slack = (pm_index)total[SLACK_ROWS],
                       .leak = total[LEAKS] / rows,
                       .contrast = total[DIAGONALS] / rows * (total[INVERSE_DIAGONALS] / rows),
                       .pattern = {total[PATTERN_HASH], total[PATTERN_HASH + 1]}};
}
