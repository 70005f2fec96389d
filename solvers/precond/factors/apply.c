/* Applying the factors: a solve with a unit triangle below the diagonal, and one with D and a unit
 * triangle above it. The adjoint has the same shapes, with the values of the other factor. */
#include "solvers/precond/factors/apply_steps.h"

enum { WORK_VECTORS = 3 };

static scalar *work_vector(const pm_incomplete *M, int number)
{
    return M->work + number * pm_padded_length(M->factors.pattern.rows);
}

static bool needs_own_solvers(const pm_incomplete *M, bool adjoint)
{
    return adjoint && M->factors.symmetry != W_IS_CONJUGATE_L;
}

/* The values of a solver's triangle, transposed if that is above the diagonal. */
static pm_csr values_for(const pm_factors *f, bool adjoint, bool above, bool *conjugated)
{
    pm_csr lower = f->pattern;
    bool of_u = above != adjoint;
    lower.value = of_u ? f->w : f->l;
    *conjugated = PM_COMPLEX && adjoint != (of_u && f->symmetry == W_IS_CONJUGATE_L);
    return lower;
}

static pm_operator *pack_triangle(pm_job *job, const pm_factors *f, bool adjoint, bool above)
{
    bool conjugated;
    pm_csr lower = values_for(f, adjoint, above, &conjugated);
    pm_csr upper = {0};
    pm_csr back = {0};
    if (above || conjugated)
        upper = PM(transposed_csr)(job, &lower, conjugated);
    if (!above && conjugated)
        lower = back = PM(transposed_csr)(job, &upper, false);
    pm_csr_facts facts = PM(inspect_csr)(job, above ? &upper : &lower);
    pm_operator *packed = PM(pack)(job, above ? &upper : &lower, &facts);
    PM(release_csr)(job, &upper);
    PM(release_csr)(job, &back);
    return packed;
}

static void release_operators(pm_job *job, triangle_solver *solver)
{
    pm_destroy_operator(job, solver->strict);
    pm_destroy_operator(job, solver->inverse);
    *solver = (triangle_solver){.value = solver->value};
}

static void load_exact(pm_job *job, pm_incomplete *M, bool adjoint, bool above)
{
    triangle_solver *solver = &M->solvers[adjoint][above];
    bool conjugated;
    pm_csr lower = values_for(&M->factors, adjoint, above, &conjugated);
    const pm_triangle *T = above ? &M->above : &M->below;
    if (!above && !adjoint && !T->order && !T->needs.least_length)
        return;
    if (!solver->value)
        solver->value = pm_allocate(job, T->entries, sizeof *solver->value);
    PM(load_triangle)(job, T, &lower, conjugated, solver->value);
}

static void load_direction(pm_job *job, pm_incomplete *M, bool adjoint)
{
    pm_factors inverses = {0};
    if (M->trisolver == BY_INVERSES)
        inverses = PM(approximate_inverses)(job, &M->factors);
    for (int above = 0; above < 2; above++) {
        triangle_solver *solver = &M->solvers[adjoint][above];
        if (M->trisolver == BY_SUBSTITUTION)
            load_exact(job, M, adjoint, above);
        else if (M->relaxations > 0)
            solver->strict = pack_triangle(job, &M->factors, adjoint, above);
        if (M->trisolver == BY_INVERSES)
            solver->inverse = pack_triangle(job, &inverses, adjoint, above);
        solver->loaded = !job->status;
    }
    PM(release_values)(job, &inverses);
}

static size_t count_bytes(const pm_incomplete *M)
{
    const pm_factors *f = &M->factors;
    size_t values = f->pattern.entries * sizeof(scalar);
    size_t bytes =
        f->pattern.entries * (sizeof(int) + !!f->sides) + values * (1 + (f->w != f->l)) +
        f->pattern.rows * (sizeof(int) + sizeof(scalar) * (1 + WORK_VECTORS * !!M->work)) +
        PM(triangle_bytes)(&M->below) + PM(triangle_bytes)(&M->above);
    for (int k = 0; k < 4; k++) {
        const triangle_solver *s = &M->solvers[k / 2][k % 2];
        size_t in_order = (k % 2 ? M->above : M->below).entries * sizeof(scalar);
        bytes += (s->value ? in_order : 0) + (s->strict ? s->strict->bytes : 0) +
                 (s->inverse ? s->inverse->bytes : 0);
    }
    return bytes;
}

void PM(load_solvers)(pm_job *job, pm_incomplete *M, bool adjoint)
{
    if (M->trisolver != BY_SUBSTITUTION && !M->work) {
        size_t length = WORK_VECTORS * pm_padded_length(M->factors.pattern.rows) + 1;
        M->work = pm_allocate(job, length, sizeof *M->work);
        pm_fill_bytes(job, M->work, 0, length * sizeof *M->work);
    }
    for (int k = 0; k < 4; k++)
        release_operators(job, &M->solvers[k / 2][k % 2]);
    load_direction(job, M, false);
    if (needs_own_solvers(M, adjoint))
        load_direction(job, M, true);
    M->base.bytes = count_bytes(M);
}

void PM(release_solvers)(pm_job *job, pm_incomplete *M)
{
    for (int k = 0; k < 4; k++) {
        release_operators(job, &M->solvers[k / 2][k % 2]);
        pm_release(job, M->solvers[k / 2][k % 2].value);
    }
    pm_release(job, M->work);
}

/* y = N b and then y += N (b - (I + T) y), where N is the approximate inverse or else I. This is a
 * polynomial whose adjoint is the same one in N' and T', so a Hermitian M stays Hermitian. */
static void relax(pm_job *job, const pm_incomplete *M, const triangle_solver *solver,
                  pm_substitution operands)
{
    pm_index rows = M->factors.pattern.rows;
    scalar *b = work_vector(M, 0);
    scalar *r = work_vector(M, 1);
    scalar *t = work_vector(M, 2);
    scalar *y = operands.y;
    const int *stopped = operands.stopped ? operands.stopped : (int *)work_vector(M, WORK_VECTORS);
    const pm_operator *N = solver->inverse;
    const pm_operator *T = solver->strict;
    pm_substitution b_to_y = {b, y, .stopped = stopped};
    pm_substitution b_to_r = {b, r, .stopped = stopped};
    pm_substitution y_to_y = {y, y, .stopped = stopped};
    operands.y = b;
    pm_run(job, &combine_vectors, rows, &(relaxing){.operands = operands});
    if (N) {
        N->multiply(job, N, &(pm_product){b, t, .stopped = stopped});
        pm_run(job, &combine_vectors, rows, &(relaxing){b_to_y, t, NULL, 1});
    }
    for (int step = 0; step < M->relaxations && !job->status; step++) {
        T->multiply(job, T, &(pm_product){N || step ? y : b, t, .stopped = stopped});
        pm_run(job, &combine_vectors, rows, &(relaxing){N ? b_to_r : b_to_y, t, N ? y : NULL, -1});
        if (N) {
            N->multiply(job, N, &(pm_product){r, t, .stopped = stopped});
            pm_run(job, &combine_vectors, rows, &(relaxing){y_to_y, r, t, 1});
        }
    }
}

static void solve_triangle(pm_job *job, const pm_incomplete *M, bool adjoint, bool above,
                           pm_substitution operands)
{
    const triangle_solver *solver = &M->solvers[needs_own_solvers(M, adjoint)][above];
    operands.scale = above ? M->factors.inverse_pivot : NULL;
    operands.conjugate_scale = adjoint;
    if (!solver->loaded)
        pm_job_fail(job, MAGMA_ERR_UNEXPECTED, "the factors are not set up for this solve");
    else if (M->trisolver != BY_SUBSTITUTION)
        relax(job, M, solver, operands);
    else
        PM(substitute)(job, above ? &M->above : &M->below,
                       solver->value ? solver->value : M->factors.l, &operands);
}

static void apply_both(pm_job *job, const pm_incomplete *M, bool adjoint, const pm_product *p)
{
    solve_triangle(job, M, adjoint, false, (pm_substitution){p->x, p->y, .stopped = p->stopped});
    solve_triangle(job, M, adjoint, true, (pm_substitution){p->y, p->y, .stopped = p->stopped});
    PM(sum_product)(job, M->factors.pattern.rows, p);
}

static void apply(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    apply_both(job, (const pm_incomplete *)M, false, product);
}

static void apply_adjoint(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    apply_both(job, (const pm_incomplete *)M, true, product);
}

void PM(connect_solvers)(pm_incomplete *M)
{
    M->base.apply = apply;
    M->base.apply_adjoint = apply_adjoint;
}

bool PM(has_factors)(const pm_preconditioner *M)
{
    return M && M->apply == apply;
}

void PM(apply_factor)(pm_job *job, pm_preconditioner *base, pm_factor factor, bool adjoint,
                      const scalar *x, scalar *y)
{
    pm_incomplete *M = (pm_incomplete *)base;
    pm_index rows = M->factors.pattern.rows;
    bool above = (factor == PM_FACTOR_U) != adjoint;
    if (needs_own_solvers(M, adjoint) && !M->solvers[true][true].loaded) {
        release_operators(job, &M->solvers[true][false]);
        release_operators(job, &M->solvers[true][true]);
        load_direction(job, M, true);
    }
    if (above)
        pm_run(job, &share_pivots, rows, &(sharing){M->shares, adjoint, true, x, y});
    solve_triangle(job, M, adjoint, above, (pm_substitution){above ? y : x, .y = y});
    if (!above)
        pm_run(job, &share_pivots, rows, &(sharing){M->shares, adjoint, false, y, y});
}

int PM(unstable_row)(pm_job *job, const pm_incomplete *M, const pm_csr *A, double limit)
{
    double largest = 0;
    double from_end = 0;
    /* Half of A's exponent leaves the vector and its solution the most room. */
    probing s = {*A, sqrt(M->rule.largest), .vector = pm_allocate(job, A->rows, sizeof(scalar))};
    scalar *solution = pm_allocate(job, A->rows, sizeof *solution);
    pm_reduce(job, &make_probe, A->rows, &s, &largest);
    apply_both(job, M, false, &(pm_product){s.vector, .y = solution});
    PM(csr_product)(job, A, 1, solution, 0, s.vector);
    s.limit = fmin(limit * largest, REAL_MAX);
    pm_reduce(job, &judge_probe, A->rows, &s, &from_end);
    pm_release(job, s.vector);
    pm_release(job, solution);
    return from_end > 0 ? A->rows - (int)from_end : -1;
}
