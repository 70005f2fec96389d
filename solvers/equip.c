/* What a stage of the plan needs beside A: its preconditioner, A's adjoint and the work space. */
#include "blas1/norm.h"
#include "solvers/direct/direct.h"
#include "solvers/drive_steps.h"
#include "solvers/precond/blockwise.h"
#include "solvers/solver.h"
#include "sparse/algebra.h"
#include "sparse/distributed/given.h"

static const pm_stage *stage_of(const pm_solver *solver)
{
    return &solver->plan.stages[solver->plan.current];
}

static void drop_preconditioner(pm_job *job, pm_solver *solver)
{
    pm_destroy_preconditioner(job, solver->M);
    pm_release(job, solver->factors);
    solver->M = NULL;
    solver->factors = NULL;
}

static void drop_adjoint(pm_job *job, pm_solver *solver)
{
    pm_destroy_operator(job, solver->adjoint);
    solver->adjoint = NULL;
}

static void release_cycle(pm_job *job, const pm_cycle *cycle)
{
    pm_release(job, cycle->vectors);
    pm_release(job, cycle->scalars);
    pm_release(job, cycle->progress);
}

void PM(unequip)(pm_job *job, pm_solver *solver)
{
    pm_forget_loop(job, &solver->loop);
    drop_preconditioner(job, solver);
    drop_adjoint(job, solver);
    while (solver->cycle_count > 0)
        release_cycle(job, &solver->cycles[--solver->cycle_count]);
}

/* The methods take one uniform factor for that of all rows, and so of all ranks. */
static bool is_uniform(pm_job *job, pm_scaling *scaling, int rows)
{
    double shared[] = {scaling->factors != NULL, real_part(scaling->uniform),
                       imag_part(scaling->uniform)};
    bool same = pm_ranks_concur(job, shared, 3, rows > 0);
    scaling->uniform = make_scalar((real)shared[1], (real)shared[2]);
    return same && shared[0] == 0;
}

static pm_scaling jacobi_scaling(pm_job *job, pm_solver *solver, const pm_source *A)
{
    pm_ranks *ranks = pm_leave_ranks(job);
    drop_preconditioner(job, solver);
    solver->factors = pm_allocate(job, A->csr.rows, sizeof *solver->factors);
    PM(invert_diagonal)(job, &A->csr, &A->facts, solver->factors);
    pm_scaling scaling = PM(scaling_by)(job, A->csr.rows, solver->factors);
    job->ranks = ranks;
    if (is_uniform(job, &scaling, A->csr.rows))
        drop_preconditioner(job, solver);
    scaling.factors = solver->factors;
    return scaling;
}

static pm_preconditioner *build_matched(pm_job *job, const pm_precond_request *request)
{
    return PM(matched)(job, request, PM(build_preconditioner));
}

/* A kind that multiplies by A does so across the ranks. The others work on each rank's block. */
static pm_preconditioner *build(pm_job *job, const pm_stage *stage,
                                const pm_precond_request *request)
{
    pm_precond_builder *builder = stage->is_matched  ? build_matched
                                  : stage->is_damped ? PM(pseudo_inverse)
                                                     : PM(build_preconditioner);
    if (!job->ranks || PM(find_preconditioner)(job, request->options->solver)->multiplies)
        return builder(job, request);
    return PM(blockwise)(job, request, builder);
}

static void build_general(pm_job *job, pm_solver *solver, const pm_source *A,
                          magma_solver_type kind)
{
    const pm_stage *stage = stage_of(solver);
    unsigned traits = solver->system.method->traits;
    pm_precond_options options = solver->settings.precond;
    options.solver = kind;
    options.format = stage->format ? stage->format : options.format;
    options.atol = stage->fill > 0 ? (real)stage->fill : options.atol;
    options.rtol = stage->drop > 0 ? (real)stage->drop : options.rtol;
    pm_precond_request request = {A->csr,
                                  A->facts,
                                  solver->A,
                                  &options,
                                  traits & METHOD_USES_ADJOINT,
                                  traits & METHOD_NEEDS_HERMITIAN_M,
                                  stage->most_work,
                                  A->border};
    if (solver->M && solver->M->update && solver->M->update(job, solver->M, &request))
        return;
    drop_preconditioner(job, solver);
    solver->M = build(job, stage, &request);
}

/* Jacobi, and no preconditioner, are scalings that the methods fuse into their steps. */
static void set_up_preconditioner(pm_job *job, pm_solver *solver, const pm_source *A,
                                  magma_solver_type kind)
{
    const pm_settings *settings = &solver->settings;
    solver->scaling = (pm_scaling){.uniform = 1};
    if (!kind || kind == Magma_NONE)
        solver->scaling = PM(neutral_scaling)(&A->facts);
    else if (solver->rows != solver->columns && stage_of(solver)->method != PUMICE_DIRECT)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "A has %d rows and %d columns, but a preconditioner needs a square matrix",
                    solver->rows, solver->columns);
    else if (settings->given_factors)
        solver->scaling = PM(scaling_by)(job, solver->rows, settings->given_factors);
    else if (!settings->given && solver->function.apply && kind != Magma_FUNCTION)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "preconditioner %d needs the entries of A, which is a function: choose "
                    "Magma_NONE or Magma_FUNCTION",
                    (int)kind);
    else if (kind == Magma_JACOBI)
        solver->scaling = jacobi_scaling(job, solver, A);
    else if (!settings->given)
        build_general(job, solver, A, kind);
    solver->system.M = settings->given ? settings->given : solver->M;
}

static pm_operator *adjoint_of(pm_job *job, const pm_solver *solver, const pm_source *A)
{
    if (solver->function.apply)
        return PM(callback_operator)(job, &solver->function, true);
    return PM(pack_shared_adjoint)(job, &A->csr, A->border);
}

static void add_cycle(pm_job *job, pm_solver *solver)
{
    const pm_system *system = &solver->system;
    pm_index vectors = system->method->vectors(system);
    pm_cycle cycle = system->cycles[0];
    cycle.vectors = pm_allocate(job, vectors, cycle.stride * sizeof(scalar));
    /* The system hands out the CPU's pages at their first use. GMRES may never need all of its own.
     */
    if (!job->on_gpu && !(system->method->traits & METHOD_RESTARTS))
        for (pm_index k = 0; k < vectors && cycle.vectors; k++)
            pm_fill_bytes(job, cycle_vector(&cycle, k), 0, cycle.stride * sizeof(scalar));
    cycle.scalars =
        cycle.vectors ? pm_allocate(job, 1, system->method->scalar_bytes(system)) : NULL;
    cycle.progress = pm_allocate(job, 1, sizeof *cycle.progress);
    if (job->status)
        release_cycle(job, &cycle);
    else
        solver->cycles[solver->cycle_count++] = cycle;
}

/* Only the first cycle is needed, so a lack of memory for the others is no failure. */
static void add_cycles(pm_job *job, pm_solver *solver, int count)
{
    pm_failure earlier = pm_last_failure();
    while (solver->cycle_count < count && !job->status)
        add_cycle(job, solver);
    if (solver->cycle_count > 0 && pm_lacks_memory(job->status)) {
        pm_restore_failure(&earlier);
        job->status = MAGMA_SUCCESS;
    }
}

int PM(reserve_cycles)(pm_job *job, pm_solver *solver, int count)
{
    if (solver->cycle_count < count && !job->status)
        add_cycles(job, solver, count);
    for (int k = 0; k < solver->cycle_count; k++) {
        solver->cycles[k].M = solver->scaling;
        /* On the CPU the flag is the calling thread's, which need not be the creator. */
        solver->cycles[k].stop_flag = pm_stop_flag(job);
    }
    return job->status ? count : (int)pm_min(count, solver->cycle_count);
}

/* The power method approaches ||A|| from below, so a test against its figure is never too lax. */
static double estimate_norm(pm_job *job, const pm_solver *solver)
{
    enum { PRODUCTS = 8 };
    const pm_cycle *cycle = solver->cycles;
    scalar *x = cycle_vector(cycle, RESIDUAL);
    scalar *y = cycle_vector(cycle, CORRECTION);
    double norm = 0;
    pm_fill_bytes(job, cycle->progress, 0, sizeof *cycle->progress);
    pm_run(job, &rescale, solver->columns, &(power_step){NULL, y, 1});
    for (int k = 0; k <= PRODUCTS; k++) {
        pm_index length = k % 2 ? solver->rows : solver->columns;
        double latest = PM(norm)(job, length, y, 1);
        if (!isnormal(latest))
            break;
        norm = k ? latest : 0;
        pm_run(job, &rescale, length, &(power_step){y, x, 1 / latest});
        if (k < PRODUCTS)
            PM(multiply)(job, &solver->system,
                         (cycle_product){RESIDUAL, CORRECTION, .adjoint = k % 2});
    }
    return norm;
}

static void iterate(pm_job *job, const void *context, int iteration)
{
    const pm_system *system = context;
    system->method->iterate(job, system, iteration);
}

static void start_system(pm_solver *solver, const pm_method *method)
{
    int asked = stage_of(solver)->restart;
    /* A longer cycle than this cannot be filled. */
    pm_index longest = pm_max(pm_min(solver->all_rows, solver->settings.maxiter), 1);
    solver->system = (pm_system){
        .method = method,
        .A = solver->A,
        .unknowns = solver->columns,
        .count = 1,
        .cycles = {{.rows = solver->rows,
                    .restart = (int)pm_min(asked > 0 ? asked : method->usual_restart, longest),
                    .stride = pm_padded_length(pm_max(solver->rows, solver->columns))}}};
    solver->loop = (pm_loop){.iterate = iterate, .context = &solver->system};
}

static void equip(pm_job *job, pm_solver *solver, const pm_source *A, bool same_pattern)
{
    if (!same_pattern)
        PM(unequip)(job, solver);
    pm_forget_loop(job, &solver->loop);
    drop_adjoint(job, solver);
    const pm_stage *stage = stage_of(solver);
    const pm_variant *variant = job->status ? NULL : PM(find_variant)(job, stage->method);
    if (!variant)
        return;
    pm_system *system = &solver->system;
    unsigned traits = variant->method->traits;
    if (solver->rows != solver->columns && !(traits & METHOD_TAKES_RECTANGLES))
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "A has %d rows and %d columns, but %s needs a square matrix: choose LSQR",
                    solver->rows, solver->columns, variant->method->name);
    start_system(solver, variant->method);
    set_up_preconditioner(job, solver, A, stage->preconditioner);
    if (traits & METHOD_USES_ADJOINT || solver->rows != solver->columns)
        system->adjoint = solver->adjoint = adjoint_of(job, solver, A);
    PM(reserve_cycles)(job, solver, 1);
    if (job->status)
        return;
    system->cycles[0] = solver->cycles[0];
    if (solver->rows != solver->columns)
        solver->norm = estimate_norm(job, solver);
    solver->loop.is_long = system->M && !(traits & METHOD_ALTERNATES);
    if (!(traits & METHOD_UNEVEN) && !solver->function.apply && !(system->M && system->M->waits))
        pm_record_loop(job, &solver->loop);
}

void PM(equip)(pm_job *job, pm_solver *solver, const pm_source *A, bool same_pattern)
{
    equip(job, solver, A, same_pattern);
    pm_agree(job);
}
