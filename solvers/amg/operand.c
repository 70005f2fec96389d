#include "solvers/amg/operand.h"

#include "solvers/amg/operand_steps.h"
#include "sparse/algebra.h"
#include "sparse/times.h"

static row_sizes new_sizes(pm_job *job, int rows)
{
    return (row_sizes){pm_allocate(job, rows, sizeof(double)),
                       pm_allocate(job, rows, sizeof(real))};
}

void PM(release_sizes)(pm_job *job, const row_sizes *sizes)
{
    pm_release(job, sizes->bulk);
    pm_release(job, sizes->mass);
}

/* The counts are of all ranks, and the faults this one's. */
static void weigh_once(pm_job *job, const weighing *s, double *total)
{
    pm_ranks *ranks = pm_leave_ranks(job);
    pm_reduce(job, &weigh_rows, s->A.rows, s, total);
    job->ranks = ranks;
    pm_sum_over_ranks(job, total, weigh_rows.sums);
}

/* Sets the smoother, and returns the number of rows that it cannot solve by itself. */
static double weigh(pm_job *job, const level *at, const operand *op, bool finest)
{
    double total[WEIGHING_RESULTS];
    weighing s = {op->A, finest, op->sizes, at->damping, .border = op->border.A};
    weigh_once(job, &s, total);
    if (total[UNBALANCED_ROWS] > 0.01 * at->all_rows) {
        s.scale = pm_allocate(job, at->rows, sizeof(real));
        pm_run(job, &find_scales, at->rows, &s);
        if (job->ranks)
            s.ghost_scale = pm_fetch_ghosts(job, op->border.halo, s.scale, sizeof(real));
        weigh_once(job, &s, total);
        pm_release(job, s.scale);
        pm_release(job, s.ghost_scale);
    }
    if (total[ZERO_DIAGONAL_FROM_END] > 0)
        pm_job_fail(
            job, MAGMA_ERR_BADPRECOND,
            "multigrid needs a nonzero diagonal, but that of row %d (counted from 0) is zero",
            at->rows - (int)total[ZERO_DIAGONAL_FROM_END]);
    if (total[OVERFLOWED] > 0)
        pm_job_fail(job, MAGMA_ERR_BADPRECOND,
                    "multigrid overflows on entries so near the limits of the precision");
    return total[COUPLED_ROWS];
}

static void drop_values(pm_job *job, pm_csr *A)
{
    pm_release(job, (void *)A->value);
    A->value = NULL;
}

/* Gives C its values, and its pattern unless it has one. False if they do not fit. */
static bool multiply_into(pm_job *job, pm_multiplicands factors, pm_csr *C)
{
    if (!C->row_start) {
        *C = PM(product_of)(job, &factors);
        return !job->status;
    }
    C->value = pm_allocate(job, C->entries, sizeof(scalar));
    return PM(product_values)(job, &factors, C);
}

static bool galerkin_product(pm_job *job, transfer *down, pm_csr A)
{
    if (down->label) {
        A.columns = down->R.rows;
        return multiply_into(job, (pm_multiplicands){down->R, A, down->label}, &down->RAP);
    }
    bool fits = multiply_into(job, (pm_multiplicands){.A = A, .B = down->P}, &down->AP) &&
                multiply_into(job, (pm_multiplicands){.A = down->R, .B = down->AP}, &down->RAP);
    drop_values(job, &down->AP);
    return fits;
}

void PM(release_operand)(pm_job *job, hierarchy *h, int k, operand *op)
{
    if (k > 0)
        drop_values(job, &h->levels[k - 1].down.RAP);
    if (k > 0 || op->is_gathered)
        PM(release_border)(job, &op->border);
    if (op->is_gathered)
        PM(release_csr)(job, &op->A);
}

void PM(gather_operand)(pm_job *job, hierarchy *h, int k, operand *op)
{
    const level *at = &h->levels[k];
    operand gathered = {.is_gathered = true};
    /* A fault must name the caller's row. */
    if (k == 0) {
        level given = {op->A.rows, INFINITY,
                       .damping = pm_allocate(job, op->A.rows, sizeof(scalar))};
        weigh(job, &given, op, true);
        pm_release(job, given.damping);
    }
    gathered.A = PM(gather_rows)(job, at->gathering, &op->A, &op->border, &gathered.border);
    gathered.sizes = (row_sizes){
        pm_gathered_array(job, at->gathering->there.halo, op->sizes.bulk, sizeof(double)),
        pm_allocate(job, gathered.A.rows, sizeof(real))};
    pm_release(job, op->sizes.mass);
    PM(release_operand)(job, h, k, op);
    *op = gathered;
}

bool PM(descend)(pm_job *job, hierarchy *h, int k, operand *op)
{
    transfer *down = &h->levels[k].down;
    row_sizes sizes = new_sizes(job, down->R.rows);
    pm_run(job, &restrict_bulk, down->R.rows, &(bulk_state){down->R, op->sizes.bulk, sizes.bulk});
    PM(release_sizes)(job, &op->sizes);
    pm_border border = job->ranks ? PM(coarse_border)(job, down, &op->border) : (pm_border){0};
    pm_ranks *ranks = pm_leave_ranks(job);
    bool fits = galerkin_product(job, down, op->A);
    job->ranks = ranks;
    fits = pm_total(job, !fits) == 0;
    PM(release_operand)(job, h, k, op);
    *op = (operand){down->RAP, sizes, border, false};
    if (fits && h->levels[k + 1].gathering)
        PM(gather_operand)(job, h, k + 1, op);
    return fits;
}

/* A level that cannot be inverted is like any other. */
static void invert_level(pm_job *job, level *at, const operand *op)
{
    pm_ranks *ranks = pm_leave_ranks(job);
    if (!PM(invert_coarsest)(job, &op->A, op->sizes.bulk, at->inverse)) {
        pm_release(job, at->inverse);
        at->inverse = NULL;
    }
    job->ranks = ranks;
}

double PM(fill_level)(pm_job *job, hierarchy *h, int k, const operand *op)
{
    level *at = &h->levels[k];
    double coupled_rows = weigh(job, at, op, k == 0);
    if (at->inverse && at->rows > 0)
        invert_level(job, at, op);
    if (!at->inverse && (k > 0 || at->gathering))
        at->A = PM(repack)(job, (pm_operator *)at->A, &op->A, NULL, &op->border);
    return coupled_rows;
}

operand PM(finest_operand)(pm_job *job, const pm_precond_request *request)
{
    return (operand){request->A, new_sizes(job, request->A.rows),
                     request->border ? *request->border : (pm_border){.halo = NULL}, false};
}
