/* Quasi-minimal residual smoothing (L. Zhou and H. Walker, SIAM J. Sci. Comput. 15, 1994), which
 * turns BiCG into QMR and CGS into TFQMR.
 *
 * Each new iterate of the rough method enters a running mean with the weight 1 / ||r||^2. Beside
 * the mean e, the method keeps the mean's residual, and the gap from e to the rough iterate. */
#ifndef PM_SMOOTHING_H
#define PM_SMOOTHING_H

#include "solvers/krylov/recurrence.h"

/* The shares of the old mean and the new iterate. Neither is computed from the other, since either
 * may be tiny. */
typedef struct {
    real old, latest;
} mean_shares;

STEP mean_shares no_share(void)
{
    mean_shares shares = {1, 0};
    return shares;
}

/* `tau` is the inverse of the weights' sum so far, and `square` the new ||r||^2. */
STEP mean_shares take_into_mean(double *tau, double square)
{
    double total = *tau + square;
    mean_shares shares = {(real)(square / total), (real)(*tau / total)};
    *tau *= square / total;
    return total > 0 ? shares : no_share();
}

STEP scalar mean_of(mean_shares shares, scalar old, scalar latest)
{
    return shares.old * old + shares.latest * latest;
}

/* The rough iterate has moved by `step`. Returns how far the mean moves. */
STEP scalar follow(mean_shares shares, scalar *gap, scalar step)
{
    scalar ahead = *gap + step;
    *gap = shares.old * ahead;
    return shares.latest * ahead;
}

/* Past the ceiling the rough method is lost, though the mean is as good as ever. */
STEP bool is_within_ceiling(const pm_cycle *cycle, double square)
{
    return sqrt(square) <= cycle->progress->ceiling;
}

#endif
