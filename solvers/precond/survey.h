/* What one pass tells about a matrix, for the automatic choice and for reuse of the set-up. */
#ifndef PM_SURVEY_H
#define PM_SURVEY_H

#include "runtime/job.h"
#include "sparse/distributed/border.h"

typedef struct {
    pm_index rows, entries;
    int longest_row;
    bool is_distributed;
    bool is_known;                     /* false for a function */
    bool hermitian, symmetric;         /* to rounding */
    pm_index positive, negative, zero; /* diagonal entries; one that is not real is none of these */
    pm_index dominant;                 /* rows whose diagonal is no less than the rest together */
    pm_index slack;                    /* rows where it exceeds the rest by 1% */
    double leak;                       /* the mean of a row's sum over its diagonal, in modulus */
    double contrast;                   /* the diagonal's arithmetic mean over its harmonic one */
    bool is_irregular;                 /* its packed form needs indices; set by who packs it */
    double pattern[2];                 /* a hash of the row starts and columns */
} pm_survey;

/* Waits. On a shared job it tells of the whole matrix; otherwise `border` is NULL. */
pm_survey PM(survey)(pm_job *job, const pm_csr *A, const pm_csr_facts *facts,
                     const pm_border *border);

static inline bool pm_same_pattern(const pm_survey *a, const pm_survey *b)
{
    return a->is_known && b->is_known && a->entries == b->entries &&
           a->pattern[0] == b->pattern[0] && a->pattern[1] == b->pattern[1];
}

#endif
