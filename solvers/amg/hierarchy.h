/* Aggregation multigrid: the levels, and the parts of their set-up. See docs/architecture.md. */
#ifndef PM_AMG_HIERARCHY_H
#define PM_AMG_HIERARCHY_H

#include "solvers/amg/level.h"
#include "solvers/precond/preconditioner.h"
#include "sparse/distributed/gather.h"

enum { MOST_LEVELS = 32 };

/* With fewer, the GPU waits for launches. */
enum { LEAST_BUSY_NODES = 100000 };

/* A level with so few rows is inverted, whatever its rank. */
enum { FEW_DENSE_ROWS = 200 };

/* Tells the CPU's launcher what a row does, and so how many rows are worth threads. */
static inline pm_step costing(pm_step step, int elements)
{
    step.row_cost = elements;
    return step;
}

/* To the next coarser level and back. */
typedef struct {
    /* Without near-null vectors, R's entries are ones, and `label` stands for P. */
    pm_csr R, P;
    int *label;     /* each row's coarse unknown, or LEFT_OUT */
    int width;      /* the entries in a row of P that has any */
    pm_csr AP, RAP; /* only their patterns stay, for updates */
} transfer;

/* On a shared job a level has the rank's rows, perhaps none, and its counts are of all ranks. */
typedef struct {
    int rows;
    double all_rows, entries;
    const pm_operator *A; /* the finest level's is the solver's */
    scalar *damping;      /* the smoother's approximation to the inverse of A, a diagonal */
    double coupled_rows;  /* that were not left out */
    transfer down;        /* empty on the last level */
    scalar *inverse;      /* dense, if this is the last level and small */
    bool is_planar_flow;
    int visits; /* for each visit to the level above: 1 or 2 */
    scalar *vectors;
    /* Unless it is NULL, the transfer from above or the caller gives other rows, which then move
     * here. */
    pm_gathering *gathering;
    scalar *ungathered; /* room for a vector of those */
} level;

typedef struct {
    pm_preconditioner base;
    double skewness; /* of the finest matrix */
    real weight;     /* of each of two visits */
    int most_dense_rows;
    int count;
    level levels[MOST_LEVELS];
} hierarchy;

/* The unknowns of a level, in nodes of `block` each. */
typedef struct {
    int block;
    near_null vectors;
} unknowns;

/* From the options where they tell, and else from A. The vectors go to pm_release. */
unknowns PM(finest_unknowns)(pm_job *job, const pm_csr *A, const pm_precond_options *options);

typedef struct {
    int enough; /* so few aggregates end the pairing */
    int dense;  /* so few make a dense level */
    bool finest;
    pm_csr border; /* of A, if ranks share it */
} aim;

/* Gives `label`, and an R of ones. */
transfer PM(aggregate)(pm_job *job, const pm_csr *A, const unknowns *fine, const level *at,
                       const real *mass, aim goal);

/* The same for a scalar problem on the CPU, where each row joins a heavier neighbour. */
transfer PM(aggregate_stars)(pm_job *job, const pm_csr *A, const pm_csr *border, const real *mass);

/* Turns that into a transfer that reproduces the near-null vectors, which become the coarse ones.
 */
void PM(fit_near_null)(pm_job *job, transfer *down, unknowns *u);

/* The inverse by rows, as a square of dense_stride(). If A is singular to rounding it gives a
 * pseudo-inverse, or false for more than FEW_DENSE_ROWS. Waits. */
bool PM(invert_coarsest)(pm_job *job, const pm_csr *A, const double *bulk, scalar *inverse);

/* The next three are collective. The first gives the border of R A P. */
pm_border PM(coarse_border)(pm_job *job, const transfer *down, const pm_border *fine);

/* Whether a level with so many rows on this rank is too small for the ranks that have any. */
bool PM(is_spread_thin)(pm_job *job, double rows);

/* A level's move to fewer or better ranks, or NULL if it needs none. The entries of the finest
 * level are 0 if this is it. */
pm_gathering *PM(plan_gathering)(pm_job *job, const pm_csr *A, const pm_border *border, int block,
                                 double finest_entries);

/* Gives a level its work space, and returns the bytes. */
size_t PM(equip_level)(pm_job *job, level *at, bool finest);

void PM(multigrid_cycle)(pm_job *job, const pm_preconditioner *M, const pm_product *product);

pm_precond_builder PM(multigrid);

#endif
