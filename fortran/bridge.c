/* Brings a Fortran program's arrays to the back end in use, and x back. */
#include "fortran/bridge.h"

#include "solvers/solver.h"
#include "sparse/distributed/given.h"
#include "sparse/matrix.h"

#include <limits.h>
#include <stdlib.h>

enum { LEAST_FOR_THREADS = 1 << 16 };

struct pm_fortran_solver {
    PUMICE(solver) * prepared;
    magma_queue_t queue;
    pm_fortran_shape shape; /* of the first matrix */
    bool has_matrix;
    pumice_report report;
};

/* A rank that has failed alone must not leave the others in a collective call. */
static magma_int_t agree(pm_job *job, const pm_fortran_shape *shape)
{
    if (shape->transport)
        job->status = pumice_agree_through(shape->transport, shape->comm, job->status);
    return job->status;
}

/* The same through the solver's own communicator, which spares each solve two duplicates. */
static magma_int_t agree_within(pm_job *job, PUMICE(solver) * prepared)
{
    pm_job shared = pm_solver_job(prepared);
    shared.status = job->status ? job->status : shared.status;
    return job->status = pm_agree(&shared);
}

/* The CPU works on the program's own array. */
static void *place(pm_job *job, const void *host, size_t count, size_t size)
{
    if (!job->on_gpu)
        return (void *)host;
    void *copy = pm_allocate(job, count, size);
    pm_copy(job, copy, host, count * size);
    return copy;
}

static void release(pm_job *job, void *placed, const void *host)
{
    if (placed != host)
        pm_release(job, placed);
}

static int *place_from_zero(pm_job *job, const int *indices, pm_index count)
{
    pm_job host = pm_job_at(Magma_CPU, NULL);
    int *lowered = job->status ? NULL : pm_allocate(&host, count, sizeof *lowered);
    if (!lowered) {
        job->status = job->status ? job->status : host.status;
        return NULL;
    }
#pragma omp parallel for simd if (parallel : count > LEAST_FOR_THREADS)
    for (pm_index k = 0; k < count; k++)
        lowered[k] = indices[k] - (indices[k] > INT_MIN);
    if (!job->on_gpu)
        return lowered;
    int *placed = place(job, lowered, count, sizeof *lowered);
    pm_wait(job);
    pm_release(&host, lowered);
    return placed;
}

/* The library checks the rest. */
static int count_entries(pm_job *job, const int *row, const pm_fortran_shape *shape)
{
    if (shape->row_size < 1 || shape->row_size > INT_MAX)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "row has %lld elements, but must have one more than the matrix has rows",
                    (long long)shape->row_size);
    if (job->status)
        return 0;
    int end = row[shape->row_size - 1];
    if (row[0] != 1 || end < 1)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "row runs from %d to %d, but must rise from 1 to one past the last entry",
                    row[0], end);
    else if (end - 1 > pm_min(shape->col_size, shape->val_size))
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE,
                    "row counts %d entries, but col has %lld elements and val %lld", end - 1,
                    (long long)shape->col_size, (long long)shape->val_size);
    return job->status ? 0 : end - 1;
}

/* Creates the prepared solver if there are options, and otherwise updates it. */
static magma_int_t take_matrix(pm_job *job, pm_fortran_solver *solver, const int *row,
                               const void *col, const public_scalar *val,
                               const pm_fortran_shape *shape, const MAGMA(opts) *opts)
{
    int entries = count_entries(job, row, shape);
    pm_index starts = job->status ? 0 : shape->row_size;
    pm_matrix A = {.storage_type = Magma_CSR,
                   .memory_location = Magma_DEV,
                   .num_rows = (int)starts - 1,
                   .num_cols = shape->columns,
                   .nnz = entries,
                   .val = place(job, val, entries, sizeof *val)};
    void *columns = NULL;
    if (shape->transport) {
        A.row = place(job, row, starts, sizeof *row);
        columns = place(job, col, entries, sizeof(int64_t));
        pm_placement placement = {shape->transport, shape->comm, 1, columns};
        PUMICE(csrset_through)(placement, A.num_rows, A.row, A.val, Magma_DEV, &A);
    } else {
        A.row = place_from_zero(job, row, starts);
        A.col = columns = place_from_zero(job, col, entries);
    }
    if (!agree(job, &solver->shape))
        job->status = opts ? PUMICE(solver_create)(A, opts, &solver->prepared, solver->queue)
                           : PUMICE(solver_update)(solver->prepared, A);
    release(job, A.row, row);
    release(job, columns, col);
    release(job, A.val, val);
    solver->has_matrix = !job->status;
    return job->status;
}

magma_int_t PUMICE(fortran_create)(pm_fortran_solver **solver, const int *row, const void *col,
                                   const public_scalar *val, const pm_fortran_shape *shape,
                                   const char *options)
{
    PUMICE(fortran_destroy)(solver);
    magma_queue_t queue = NULL;
    magma_queue_create(magma_queue_get_device(NULL), &queue);
    pm_job job = pm_job_at(queue ? Magma_DEV : Magma_CPU, queue);
    if (!queue)
        job.status = pm_last_failure().code;
    MAGMA(opts) opts;
    PUMICE(opts_init)(&opts);
    if (!job.status)
        job.status = PUMICE(opts_parse)(&opts, options);
    *solver = pm_allocate_host(&job, sizeof **solver);
    if (!*solver) {
        magma_queue_destroy(queue);
        return agree(&job, shape);
    }
    **solver = (pm_fortran_solver){.queue = queue, .shape = *shape};
    if (take_matrix(&job, *solver, row, col, val, shape, &opts))
        PUMICE(fortran_destroy)(solver);
    return job.status;
}

static magma_int_t refuse_empty_solver(void)
{
    return pm_fail(MAGMA_ERR_UNALLOCATED,
                   "the solver has no matrix: it was not created, or its last update failed");
}

magma_int_t PUMICE(fortran_update)(pm_fortran_solver *solver, const int *row, const void *col,
                                   const public_scalar *val, const pm_fortran_shape *shape)
{
    if (!solver)
        return refuse_empty_solver();
    pm_job job = pm_job_at(Magma_DEV, solver->queue);
    if (shape->transport != solver->shape.transport)
        pm_job_fail(&job, MAGMA_ERR_ILLEGAL_VALUE,
                    "col must have the kind of integer with which the solver was created");
    pm_fortran_shape known = *shape;
    known.columns = solver->shape.columns;
    known.comm = solver->shape.comm;
    return take_matrix(&job, solver, row, col, val, &known, NULL);
}

static pm_matrix place_vectors(pm_job *job, const char *name, const public_scalar *values,
                               const int64_t *size, int64_t rows)
{
    if (size[0] != rows)
        pm_job_fail(job, MAGMA_ERR_ILLEGAL_VALUE, "%s has %lld rows, but the matrix calls for %lld",
                    name, (long long)size[0], (long long)rows);
    if (size[1] > INT_MAX / pm_max(rows, 1))
        pm_job_fail(job, MAGMA_ERR_INTERNAL_LIMIT, "%s has over %d elements", name, INT_MAX);
    if (job->status)
        return (pm_matrix){0};
    pm_matrix v = {.storage_type = Magma_DENSE,
                   .memory_location = Magma_DEV,
                   .num_rows = (int)rows,
                   .num_cols = (int)size[1],
                   .major = MagmaColMajor,
                   .val = place(job, values, rows * size[1], sizeof *values)};
    pm_describe_dense(&v);
    return v;
}

static pm_fortran_report for_fortran(const pumice_report *r)
{
    return (pm_fortran_report){r->iterations,
                               r->products,
                               r->b_norm,
                               r->initial_residual,
                               r->residual,
                               r->relative_residual,
                               r->normal_residual,
                               r->setup_seconds,
                               r->solve_seconds,
                               pumice_reason_name(r->reason),
                               pumice_solver_name(r->method),
                               pumice_solver_name(r->preconditioner),
                               r->choice};
}

magma_int_t PUMICE(fortran_solve)(pm_fortran_solver *solver, const public_scalar *b,
                                  public_scalar *x, const int64_t sizes[4],
                                  pm_fortran_report *report)
{
    static const pumice_report failed = {.reason = PUMICE_FAILED};
    *report = for_fortran(&failed);
    if (!solver || !solver->has_matrix)
        return refuse_empty_solver();
    pm_job job = pm_job_at(Magma_DEV, solver->queue);
    pm_matrix sides = place_vectors(&job, "b", b, sizes, solver->shape.row_size - 1);
    pm_matrix guesses = place_vectors(&job, "x", x, sizes + 2, solver->shape.columns);
    magma_int_t status = agree_within(&job, solver->prepared);
    if (!status) {
        status = PUMICE(solve)(solver->prepared, sides, &guesses, &solver->report);
        if (job.on_gpu)
            pm_download(&job, x, guesses.val, guesses.nnz * sizeof *x);
        if (!agree_within(&job, solver->prepared))
            *report = for_fortran(&solver->report);
    }
    release(&job, sides.val, b);
    release(&job, guesses.val, x);
    return job.status ? job.status : status;
}

void PUMICE(fortran_destroy)(pm_fortran_solver **solver)
{
    if (!*solver)
        return;
    PUMICE(solver_destroy)((*solver)->prepared);
    magma_queue_destroy((*solver)->queue);
    free(*solver);
    *solver = NULL;
}
