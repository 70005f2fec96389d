#include "solvers/automatic.h"

#include "solvers/catalogue.h"

/* Patience, in iterations: about what the next stage would cost. */
enum {
    MULTIGRID_COST = 240,
    IRREGULAR_MULTIGRID_COST = 160,
    IRREGULAR_GPU_MULTIGRID_COST = 110,
    BEFORE_FACTORS = 600,
    WITH_MULTIGRID = 160,
    WITH_FACTORS = 200,
    WITH_EXACT_FACTORS = 24,
    BEFORE_LARGE_FACTORS = 3000,
    AT_THE_END = 6000,
    WITH_LSQR = 12000
};

enum {
    REFINEMENT_CYCLE = 8,
    LONG_CYCLE = 100,
    TINY_ROWS = 250,
    /* Below this many rows, exact factors are nearly always quick. */
    SMALL_ROWS = 60000,
    /* Up to this many, it takes little to find out what exact factors would cost. */
    QUICK_ROWS = 250000,
    /* A row this many times longer than the average makes the matrix's graph a small world. */
    HUB_LENGTHS = 50,
    /* Jacobi's iterations grow slowly there, and pass multigrid's cost at about this size. */
    SMALL_WORLD_ROWS = 150000,
    /* With fewer entries, exact factors are the quickest way to a null vector too. */
    FEW_ENTRIES = 10000,
    ROWS_A_STRAY_ZERO = 1000
};

/* KLU does 1e9 to 2e9 operations a second. */
#define QUICK_WORK 3e9
#define DAMPED_WORK 1e10
#define AFFORDABLE_WORK 1e11
#define AFFORDABLE_WORK_AN_ENTRY 3e4

static void add(pm_plan *plan, pm_stage stage)
{
    plan->stages[plan->count++] = stage;
}

/* The refinement's steps are combined as in GMRES, so none of them can make things worse. */
static void plan_refinement(pm_plan *plan, pm_stage stage)
{
    if (!stage.preconditioner || stage.preconditioner == Magma_NONE ||
        stage.preconditioner == PUMICE_AUTO)
        stage.preconditioner = Magma_PGMRES;
    stage.restart = REFINEMENT_CYCLE;
    stage.label = "an inner solve in single precision";
    add(plan, stage);
    stage.format = Magma_DOUBLE;
    stage.label = "one in double";
    if (PM_DOUBLE && PM(is_inner_solver)(stage.preconditioner))
        add(plan, stage);
}

static double affordable_work(const pm_survey *A)
{
    return fmax(AFFORDABLE_WORK, AFFORDABLE_WORK_AN_ENTRY * (double)A->entries);
}

static bool has_one_sign(const pm_survey *A)
{
    return A->positive == A->rows || A->negative == A->rows;
}

static bool may_be_definite(const pm_survey *A)
{
    return A->hermitian && has_one_sign(A);
}

/* The method with the cheapest iteration that suits A. */
static magma_solver_type short_recurrence(const pm_survey *A)
{
    return may_be_definite(A) ? Magma_CG
           : A->hermitian     ? PUMICE_MINRES
           : A->symmetric     ? PUMICE_COCG
                              : Magma_BICGSTAB;
}

/* The preconditioner is given. It may not be definite, and only GMRES copes with one that varies.
 */
static void plan_methods(pm_plan *plan, pm_stage stage, const pm_survey *A)
{
    magma_solver_type kind = stage.preconditioner;
    bool is_scaling = !kind || kind == Magma_NONE || kind == Magma_JACOBI;
    bool is_foreign = kind == Magma_FUNCTION || kind == Magma_CUSTOMILU;
    stage.method =
        is_scaling || (may_be_definite(A) && !is_foreign) ? short_recurrence(A) : Magma_BICGSTAB;
    stage.patience = is_foreign ? BEFORE_FACTORS : AT_THE_END;
    if (kind != PUMICE_DIRECT && !PM(is_inner_solver)(kind))
        add(plan, stage);
    stage.method = Magma_GMRES;
    stage.patience = AT_THE_END;
    add(plan, stage);
}

/* On a mesh, rows sum to zero except at the boundary, so the mean leak is about one over the width,
 * and the iterations go with the width. Varying coefficients and couplings of the wrong sign add
 * more. */
static double expected_jacobi_iterations(const pm_survey *A)
{
    return 2.5 / A->leak * cbrt(A->contrast) * (A->dominant > A->rows / 2 ? 1 : 3);
}

static bool has_hubs(const pm_survey *A)
{
    return A->longest_row > HUB_LENGTHS * pm_ceil_div(A->entries, pm_max(A->rows, 1));
}

/* What a solve with multigrid costs, in Jacobi iterations; BiCGSTAB's are twice the work. On the
 * GPU its set-up also has a few milliseconds of launches and waits, in which a small matrix is
 * iterated on many times. */
static int multigrid_cost(const pm_survey *A, bool on_gpu)
{
    /* The GPU's set-up gives a hub's row to one warp. */
    if (on_gpu && has_hubs(A))
        return BEFORE_LARGE_FACTORS;
    int irregular = on_gpu ? IRREGULAR_GPU_MULTIGRID_COST : IRREGULAR_MULTIGRID_COST;
    int cost = A->is_irregular ? irregular : MULTIGRID_COST;
    return (A->hermitian ? cost : cost / 2) +
           (on_gpu ? (int)(300 / (1 + (double)A->entries / 4e6)) : 0);
}

/* NULL if multigrid should come first. */
static const char *case_for_jacobi(const pm_survey *A, bool on_gpu)
{
    if (A->slack == A->rows)
        return " that dominates each row";
    if (has_hubs(A) && (on_gpu || A->rows < SMALL_WORLD_ROWS))
        return " and hub rows";
    if (A->rows < TINY_ROWS || expected_jacobi_iterations(A) < multigrid_cost(A, on_gpu))
        return ", and looks too easy to repay multigrid";
    return NULL;
}

/* With more than a few zeros on the diagonal, only a Hermitian A has a method that is sure to make
 * progress. */
static bool suits_scaling(const pm_survey *A)
{
    return A->zero <= A->rows / ROWS_A_STRAY_ZERO || A->hermitian;
}

static bool suits_multigrid(const pm_survey *A)
{
    return may_be_definite(A) || (has_one_sign(A) && A->dominant > A->rows / 2);
}

static void add_cheap_stages(pm_plan *plan, magma_solver_type method, const pm_survey *A,
                             bool on_gpu)
{
    if (!suits_multigrid(A)) {
        if (suits_scaling(A))
            add(plan,
                (pm_stage){method, A->zero ? Magma_NONE : Magma_JACOBI, A->zero ? NULL : "Jacobi",
                           .patience = BEFORE_FACTORS, .seeks_null = A->entries >= FEW_ENTRIES});
        return;
    }
    const char *why = case_for_jacobi(A, on_gpu);
    if (why) {
        PM(tell)(plan, "%s", why);
        add(plan,
            (pm_stage){method, Magma_JACOBI, "Jacobi", .patience = multigrid_cost(A, on_gpu)});
    }
    add(plan, (pm_stage){method, PUMICE_AMG, "multigrid",
                         .patience = A->rows < SMALL_ROWS ? WITH_MULTIGRID : BEFORE_FACTORS,
                         .seeks_null = A->entries >= FEW_ENTRIES});
}

static void add_strong_stages(pm_plan *plan, magma_solver_type cheap, magma_solver_type general,
                              const pm_survey *A)
{
    if (may_be_definite(A))
        add(plan, (pm_stage){cheap, Magma_ICC, "IC(0)", .patience = BEFORE_FACTORS});
    if (PM(traits_of)(general) & METHOD_NEEDS_HERMITIAN_M)
        return;
    add(plan,
        (pm_stage){general, Magma_ILUT, "matching and ILUT", true, LONG_CYCLE / 2, WITH_FACTORS,
                   .fill = 3, .drop = 1e-3, .seeks_null = A->entries >= FEW_ENTRIES});
    add(plan, (pm_stage){general, Magma_ILUT, "a fuller ILUT", true, LONG_CYCLE, 2 * WITH_FACTORS,
                         .fill = 10, .drop = 1e-4});
}

/* The stages come in the order of what they may cost. Exact factors never fail, so they are tried
 * early too, if they take little work and need not gather A from several ranks. */
static void plan_preconditioners(pm_plan *plan, pm_stage asked, const pm_survey *A, bool on_gpu)
{
    bool is_free = asked.method == PUMICE_AUTO;
    magma_solver_type cheap = is_free ? short_recurrence(A) : asked.method;
    magma_solver_type general = is_free ? Magma_GMRES : asked.method;
    bool takes_exact = (may_be_definite(A) && general != PUMICE_MINRES) ||
                       !(PM(traits_of)(general) & METHOD_NEEDS_HERMITIAN_M);
    pm_stage exact = {general, PUMICE_DIRECT, "exact factors", .patience = WITH_EXACT_FACTORS,
                      .most_work = QUICK_WORK};
    /* A may be indefinite whatever its diagonal, and on waves many cheap iterations do best. */
    pm_stage patient = {is_free && A->hermitian ? PUMICE_MINRES : cheap,
                        A->zero ? Magma_NONE : Magma_JACOBI, A->zero ? NULL : "Jacobi",
                        .patience = BEFORE_LARGE_FACTORS, .seeks_null = A->hermitian};
    if (A->rows <= QUICK_ROWS || suits_multigrid(A))
        add_cheap_stages(plan, cheap, A, on_gpu);
    bool may_be_quick = takes_exact && A->rows <= QUICK_ROWS;
    if (may_be_quick && !A->is_distributed)
        add(plan, exact);
    if (suits_scaling(A))
        add(plan, patient);
    add_strong_stages(plan, cheap, general, A);
    /* A may be skew. No method then beats LSQR, though it is slow to start. */
    if (is_free && A->zero == A->rows && !A->hermitian)
        add(plan, (pm_stage){Magma_LSQR, Magma_NONE, .patience = WITH_LSQR, .seeks_null = true});
    if (may_be_quick && A->is_distributed)
        add(plan, exact);
    exact.most_work = affordable_work(A);
    if (takes_exact)
        add(plan, exact);
    patient.patience = AT_THE_END;
    add(plan, patient);
    for (pm_stage *stage = plan->stages; stage < plan->stages + plan->count; stage++)
        if (asked.restart > 0 || stage->method != Magma_GMRES)
            stage->restart = asked.restart;
}

static void plan_least_squares(pm_plan *plan, pm_stage stage, const pm_survey *A, bool may_factor)
{
    stage.method = stage.preconditioner == PUMICE_DIRECT ? PUMICE_DIRECT : Magma_LSQR;
    if (may_factor) {
        add(plan, (pm_stage){Magma_LSQR, Magma_NONE, .patience = BEFORE_LARGE_FACTORS});
        add(plan, (pm_stage){PUMICE_DIRECT, PUMICE_DIRECT, "exact factors",
                             .patience = WITH_EXACT_FACTORS, .most_work = affordable_work(A)});
    }
    add(plan, stage);
}

bool PM(has_quick_factors_ahead)(const pm_plan *plan)
{
    for (int k = plan->current + 1; k < plan->count; k++)
        if (plan->stages[k].most_work == QUICK_WORK)
            return true;
    return false;
}

void PM(plan_damped_factors)(pm_plan *plan, const pm_survey *A, bool is_singular)
{
    pm_stage stage = plan->stages[plan->current];
    if (!*plan->story)
        PM(tell_first_stage)(plan);
    stage.label = "factors for least squares";
    stage.is_damped = true;
    stage.seeks_null = is_singular;
    stage.most_work = !is_singular          ? QUICK_WORK
                      : stage.most_work > 0 ? fmax(stage.most_work, DAMPED_WORK)
                                            : affordable_work(A);
    plan->count = plan->current + 1;
    add(plan, stage);
}

pm_plan PM(plan)(pm_stage asked, const pm_survey *A, pm_index columns, bool on_gpu)
{
    pm_plan plan = {0};
    bool is_square = A->is_distributed || A->rows == columns;
    bool picks_method = asked.method == PUMICE_AUTO;
    bool picks_preconditioner = asked.preconditioner == PUMICE_AUTO;
    if (picks_preconditioner && (!is_square || !A->is_known))
        asked.preconditioner = Magma_NONE;
    if (asked.method == Magma_ITERREF) {
        plan_refinement(&plan, asked);
    } else if (picks_method && !is_square) {
        PM(tell)(&plan, "A is rectangular");
        plan_least_squares(&plan, asked, A, picks_preconditioner && A->is_known);
    } else if (asked.preconditioner == PUMICE_AUTO) {
        PM(tell_properties)(&plan, A);
        plan_preconditioners(&plan, asked, A, on_gpu);
    } else if (picks_method) {
        PM(tell_properties)(&plan, A);
        plan_methods(&plan, asked, A);
    } else {
        add(&plan, asked);
    }
    if (*plan.story || plan.count > 1)
        PM(tell_first_stage)(&plan);
    return plan;
}
