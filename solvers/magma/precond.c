/* MAGMA's calls that build and apply a preconditioner. */
#include "solvers/magma/prepared.h"
#include "solvers/precond/factors/factors.h"
#include "solvers/solver.h"

typedef MAGMA(_solver_par) parameters;

/* The factors are computed where A is, and then go to the device, where MAGMA keeps them. */
static magma_int_t set_up_jacobi(pm_job *job, const pm_matrix *A, pm_matrix *d)
{
    pm_source source = PM(open_source)(job, A);
    pm_matrix factors = PM(new_matrix)(job, (pm_matrix){.storage_type = Magma_DENSE,
                                                        .memory_location = A->memory_location,
                                                        .num_rows = source.csr.rows,
                                                        .num_cols = 1,
                                                        .major = MagmaColMajor});
    PM(invert_diagonal)(job, &source.csr, &source.facts, (scalar *)factors.val);
    PM(close_source)(job, &source);
    if (job->status || A->memory_location == Magma_DEV)
        return PM(conclude)(job, d, factors);
    magma_int_t status = MAGMA(mtransfer)(factors, d, Magma_CPU, Magma_DEV, job->queue);
    PM(discard)(&factors);
    return status;
}

/* Copies for the program to look at; the solves do not read them. Its own factors stay. */
static void show_factors(pm_job *job, pm_precond_options *precond)
{
    const pm_prepared *p = job->status ? NULL : PM(find_prepared)(job, precond);
    if (!p || !PM(has_factors)(p->M) || p->kind == Magma_CUSTOMILU || p->kind == Magma_CUSTOMIC)
        return;
    for (pm_factor factor = PM_FACTOR_L; factor <= PM_FACTOR_U; factor++) {
        bool left = factor == PM_FACTOR_L;
        pm_matrix shape = {.storage_type = Magma_CSR,
                           .memory_location = Magma_DEV,
                           .fill_mode = left ? MagmaLower : MagmaUpper};
        PM(conclude)(job, left ? &precond->L : &precond->U,
                     PM(adopted)(job, PM(factor_csr)(job, p->M, factor), shape));
    }
}

static magma_int_t set_up_on_device(const pm_matrix *A, const parameters *par,
                                    pm_precond_options *precond, magma_queue_t queue)
{
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_matrix moved = {0};
    if (job.on_gpu && A->memory_location == Magma_CPU) {
        moved = PM(copied)(&job, A, Magma_DEV);
        A = &moved;
    }
    pm_source source = PM(open_source)(&job, A);
    pm_precond_options options = PM(precond_inputs)(precond);
    unsigned traits = par ? PM(traits_of)(par->solver) : 0;
    PM(prepare_preconditioner)(&job,
                               (pm_precond_request){source.csr, source.facts, NULL, &options,
                                                    traits & METHOD_USES_ADJOINT,
                                                    traits & METHOD_NEEDS_HERMITIAN_M, 0, NULL},
                               precond);
    PM(close_source)(&job, &source);
    PM(discard)(&moved);
    show_factors(&job, precond);
    return job.status;
}

/* The other kinds are settled by the solve itself. */
static bool is_built_ahead(magma_solver_type kind)
{
    return kind && kind != Magma_NONE && kind != PUMICE_AUTO && !PM(is_inner_solver)(kind);
}

magma_int_t MAGMA(_precondsetup)(pm_matrix A, PM_UNUSED pm_matrix b, parameters *par,
                                 pm_precond_options *precond, magma_queue_t queue)
{
    if (!precond)
        return pm_fail(MAGMA_ERR_INVALID_PTR, "the preconditioner is NULL");
    double start = magma_wtime();
    pm_job job = PM(job_for)(&A, "A", queue);
    if (!job.status && A.num_rows != A.num_cols)
        precond->solver = Magma_NONE;
    bool is_function = A.storage_type == Magma_SPMVFUNCTION && precond->solver == Magma_FUNCTION;
    magma_int_t status = job.status;
    if (!status && is_built_ahead(precond->solver) && !is_function)
        status = precond->solver == Magma_JACOBI ? set_up_jacobi(&job, &A, &precond->d)
                                                 : set_up_on_device(&A, par, precond, queue);
    precond->setuptime = magma_wtime() - start;
    return status;
}

static void apply_part(pm_job *job, const pm_precond_options *precond, magma_side_t side,
                       magma_trans_t trans, magma_location_t location, int rows,
                       const pm_product *product)
{
    const pm_prepared *p = PM(find_prepared)(job, precond);
    bool adjoint = trans != MagmaNoTrans;
    if (is_built_ahead(precond->solver) && precond->solver != Magma_JACOBI &&
        (!p || p->rows != rows))
        pm_job_fail(job, MAGMA_ERR_BADPRECOND,
                    "_precondsetup has built no preconditioner %d with %d rows where b is",
                    (int)precond->solver, rows);
    else if (precond->solver == PUMICE_AUTO || PM(is_inner_solver)(precond->solver))
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED, "preconditioner %d exists only within a solve",
                    (int)precond->solver);
    else if (p && PM(has_factors)(p->M))
        PM(apply_factor)(job, p->M, side == MagmaLeft ? PM_FACTOR_L : PM_FACTOR_U, adjoint,
                         product->x, product->y);
    else if (side == MagmaRight || !is_built_ahead(precond->solver))
        pm_copy(job, product->y, product->x, product->x == product->y ? 0 : rows * sizeof(scalar));
    else if (precond->solver == Magma_JACOBI)
        PM(scale_by)(
            job, rows,
            PM(vector_view)(job, &precond->d, "the Jacobi preconditioner's d", location, rows),
            product, adjoint);
    else if (adjoint && !p->M->apply_adjoint)
        pm_job_fail(job, MAGMA_ERR_NOT_SUPPORTED,
                    "preconditioner %d was built without its transpose", (int)precond->solver);
    else
        (adjoint ? p->M->apply_adjoint : p->M->apply)(job, p->M, product);
}

static magma_int_t apply_side(magma_side_t side, magma_trans_t trans, const pm_matrix *b,
                              const pm_matrix *x, pm_precond_options *precond, magma_queue_t queue)
{
    pm_job job = PM(job_for)(b, "b", queue);
    PM(check_pointer)(&job, x, "x");
    PM(check_pointer)(&job, precond, "the preconditioner");
    if (trans != MagmaNoTrans && trans != MagmaTrans && trans != MagmaConjTrans)
        pm_job_fail(&job, MAGMA_ERR_ILLEGAL_VALUE, "trans is %d", (int)trans);
    if (job.status)
        return job.status;
    const scalar *from = PM(dense_view)(&job, b, "b", b->memory_location);
    scalar *to = PM(dense_view)(&job, x, "x", b->memory_location);
    if (x->num_rows != b->num_rows || x->num_cols != b->num_cols ||
        (b->num_cols > 1 && (b->major == MagmaRowMajor || x->major == MagmaRowMajor)))
        pm_job_fail(&job, MAGMA_ERR_ILLEGAL_VALUE,
                    "b and x must be column-major blocks of one shape");
    double start = magma_wtime();
    int *running = pm_allocate(&job, 1, sizeof *running);
    pm_fill_bytes(&job, running, 0, sizeof *running);
    for (pm_index k = 0; k < b->num_cols && !job.status; k++)
        apply_part(&job, precond, side, trans, b->memory_location, b->num_rows,
                   &(pm_product){from + k * b->num_rows, to + k * b->num_rows, .stopped = running});
    pm_release(&job, running);
    pm_wait(&job);
    precond->runtime += magma_wtime() - start;
    return job.status;
}

magma_int_t MAGMA(_applyprecond_left)(magma_trans_t trans, PM_UNUSED pm_matrix A, pm_matrix b,
                                      pm_matrix *x, pm_precond_options *precond,
                                      magma_queue_t queue)
{
    return apply_side(MagmaLeft, trans, &b, x, precond, queue);
}

magma_int_t MAGMA(_applyprecond_right)(magma_trans_t trans, PM_UNUSED pm_matrix A, pm_matrix b,
                                       pm_matrix *x, pm_precond_options *precond,
                                       magma_queue_t queue)
{
    return apply_side(MagmaRight, trans, &b, x, precond, queue);
}
