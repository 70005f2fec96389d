#include "solvers/eigen/shifting.h"

#include "runtime/ranks.h"
#include "solvers/catalogue.h"
#include "solvers/precond/scaling.h"
#include "sparse/algebra.h"

enum {
    REVIEW_INTERVAL = 12,
    /* A new shift is worth a set-up if it is this many times nearer. */
    LEAST_APPROACH = 8,
    SMALL_ENTRIES = 500000,
    ENTRIES_AN_ITERATION = 25000,
    USUAL_ITERATIONS = 30,
    /* What a stalled iteration may spend on them, in iterations. */
    LAST_RESORT = 2000
};

/* A preconditioner to build. `most_work` is that of pm_precond_request. */
typedef struct {
    magma_solver_type kind;
    double shift, most_work;
} choice;

static bool is_automatic(const pm_shifting *s)
{
    return s->options.solver == PUMICE_AUTO;
}

/* Even the forecast of exact factors is dear for a large matrix, which seldom can afford them. */
static int first_factoring(const pm_hermitian *A)
{
    return A->source.csr.entries <= SMALL_ENTRIES ? 0
                                                  : A->source.csr.entries / ENTRIES_AN_ITERATION;
}

static bool is_fixed(const pm_shifting *s)
{
    magma_solver_type kind = s->options.solver;
    return s->given || s->given_factors || !kind || kind == Magma_NONE || kind == Magma_FUNCTION ||
           kind == Magma_CUSTOMILU || kind == Magma_CUSTOMIC;
}

void PM(end_shifting)(pm_job *job, pm_shifting *s)
{
    pm_destroy_preconditioner(job, s->M);
    pm_destroy_operator(job, s->shifted);
    s->M = NULL;
    s->shifted = NULL;
}

/* After a failure, the earlier preconditioner is still there. */
static void build(pm_job *job, pm_shifting *s, const pm_hermitian *A, choice c)
{
    pm_precond_options options = s->options;
    options.solver = c.kind;
    const pm_precond_kind *found = PM(find_preconditioner)(job, c.kind);
    pm_csr csr = PM(shifted_csr)(job, A, c.shift);
    pm_csr_facts facts = PM(inspect_finite_csr)(job, &csr);
    pm_operator *shifted = found && found->multiplies ? PM(pack)(job, &csr, &facts) : NULL;
    pm_precond_request request = {
        csr, facts, shifted, &options, false, true, .most_work = c.most_work};
    pm_preconditioner *M = PM(build_preconditioner)(job, &request);
    PM(release_csr)(job, &csr);
    if (!M) {
        pm_destroy_operator(job, shifted);
        return;
    }
    PM(end_shifting)(job, s);
    s->kind = c.kind;
    s->shift = c.shift;
    s->M = M;
    s->shifted = shifted;
}

/* Forgives a kind that does not exist for this matrix, in this build or in this much memory. */
static bool try_to_build(pm_job *job, pm_shifting *s, const pm_hermitian *A, choice c)
{
    if (job->status)
        return false;
    pm_failure earlier = pm_last_failure();
    build(job, s, A, c);
    magma_int_t status = job->status;
    if (pm_is_setback(status))
        pm_recover(job, &earlier);
    return !status;
}

/* Gershgorin's shift leaves a dominant diagonal, for which each kind exists. */
static void build_for_any_spectrum(pm_job *job, pm_shifting *s, const pm_hermitian *A)
{
    magma_solver_type automatic = A->is_diffusive ? PUMICE_AMG : Magma_JACOBI;
    build(job, s, A, (choice){is_automatic(s) ? automatic : s->options.solver, A->lowest, 0});
}

/* Exact factors are made if they cost no more than the iterations so far and a usual run besides.
 */
static bool try_to_factor(pm_job *job, pm_shifting *s, const pm_hermitian *A, double shift,
                          double vectors, int iteration)
{
    if (!is_automatic(s) || s->kind == PUMICE_DIRECT || iteration < s->next_factoring)
        return false;
    s->next_factoring = (int)pm_min(2 * ((pm_index)iteration + REVIEW_INTERVAL), INT32_MAX);
    double work = 4 * vectors * (A->source.csr.entries + vectors * A->source.csr.rows);
    return try_to_build(
        job, s, A, (choice){PUMICE_DIRECT, shift, work * ((double)iteration + USUAL_ITERATIONS)});
}

void PM(begin_shifting)(pm_job *job, pm_shifting *s, const pm_hermitian *A, int vectors)
{
    s->next_factoring = first_factoring(A);
    s->kind = s->options.solver ? s->options.solver : Magma_NONE;
    s->next_review = REVIEW_INTERVAL;
    /* Multigrid on a singular A itself leaves out the null space, whose eigenvectors are wanted. */
    if (s->kind == PUMICE_AMG)
        s->given = NULL;
    if (s->given || s->given_factors)
        return;
    if (is_fixed(s)) {
        s->M = PM(build_preconditioner)(job, &(pm_precond_request){A->source.csr, A->source.facts,
                                                                   A->packed, &s->options,
                                                                   .hermitian = true});
        return;
    }
    choice hopeful = {is_automatic(s) ? PUMICE_AMG : s->kind, fmax(A->lowest, 0), 0};
    if (!A->may_be_semidefinite ||
        !(try_to_factor(job, s, A, hopeful.shift, vectors, 0) || try_to_build(job, s, A, hopeful)))
        build_for_any_spectrum(job, s, A);
}

/* An eigenvalue lies within the residual of the lowest Ritz value. A shift that is nearer than the
 * block is wide would gain little more, and one next to a repeated value magnifies rounding. */
static double nearest_shift(const pm_pairs *pairs)
{
    double lowest = pairs->values[0];
    double width = pairs->values[pairs->count - 1] - lowest;
    if (width < sqrt(REAL_EPSILON) * fabs(lowest))
        width = fabs(lowest);
    return lowest - fmax(fmax(width / 2, 2 * pairs->residuals[0]), 4 * pairs->blurs[0]);
}

bool PM(review_shifting)(pm_job *job, pm_shifting *s, const pm_hermitian *A, const pm_pairs *pairs,
                         int iteration, bool stalled)
{
    double lowest = pairs->values[0];
    if (is_fixed(s))
        return false;
    if (s->shift > A->lowest && lowest < s->shift - 4 * pairs->blurs[0]) {
        build_for_any_spectrum(job, s, A);
        s->next_review = (int)pm_min(2 * (pm_index)iteration + REVIEW_INTERVAL, INT32_MAX);
        s->next_factoring = first_factoring(A);
        return true;
    }
    if (iteration < s->next_review && !stalled)
        return false;
    s->next_review = iteration + REVIEW_INTERVAL;
    double nearest = nearest_shift(pairs);
    bool moves = lowest - s->shift > LEAST_APPROACH * (lowest - nearest);
    if (try_to_factor(job, s, A, fmax(nearest, s->shift), pairs->count,
                      stalled ? (int)pm_max(iteration, LAST_RESORT) : iteration))
        return true;
    if (!moves || try_to_build(job, s, A, (choice){s->kind, nearest, 0}))
        return moves;
    s->next_review += iteration;
    return false;
}

void PM(apply_shifting)(pm_job *job, const pm_shifting *s, int rows, const pm_product *product)
{
    const pm_preconditioner *M = s->given ? s->given : s->M;
    if (s->given_factors)
        PM(scale_by)(job, rows, s->given_factors, product, false);
    else if (M)
        M->apply(job, M, product);
    else
        pm_copy(job, product->y, product->x, rows * sizeof(scalar));
}
