/* `pumice eig`. */
#ifndef CLI_EIG_H
#define CLI_EIG_H

#include "cli/solve.h"

int run_eig(const options *chosen);

/* Checks the matrix's shape against the number of pairs, and makes room for their results. */
bool settle_pairs(solve_run *run);

#endif
