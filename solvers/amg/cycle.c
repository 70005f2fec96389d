/* A W-cycle whose two visits to a level are both weighted. That makes up for the small corrections
 * of plain aggregates as well as two Krylov steps would, but is linear and needs no sums. */
#include "solvers/amg/cycle_steps.h"
#include "solvers/amg/hierarchy.h"

/* Plain aggregates correct too little. The finest level takes this share of the visits' excess
 * weight as well, which keeps the cycle definite whatever its size. */
#define BOOST_SHARE 0.3

/* The finest level has only the first two. */
enum { X, AX, B, FIRST_X, LEVEL_VECTORS };

static scalar *vector_of(const level *at, int which)
{
    return at->vectors + which * pm_padded_length(at->rows);
}

size_t PM(equip_level)(pm_job *job, level *at, bool finest)
{
    size_t count = (finest ? B : LEVEL_VECTORS) * pm_padded_length(at->rows);
    at->vectors = pm_allocate(job, count, sizeof(scalar));
    return count * sizeof(scalar);
}

static visiting visit_to(const level *at, const pm_product *asked)
{
    return (visiting){.asked = *asked,
                      .rows = at->rows,
                      .damping = at->damping,
                      .inverse = at->inverse,
                      .x = vector_of(at, X),
                      .Ax = vector_of(at, AX)};
}

static void multiply(pm_job *job, const level *at, const visiting *s, const scalar *x)
{
    at->A->multiply(job, at->A, &(pm_product){x, s->Ax, .stopped = s->asked.stopped});
}

static void correct(pm_job *job, const hierarchy *h, int k, const visiting *fine);

/* All of a visit to level k between the smoother's two steps. */
static void visit(pm_job *job, const hierarchy *h, int k, const visiting *s)
{
    if (k + 1 < h->count) {
        multiply(job, &h->levels[k], s, s->x);
        correct(job, h, k + 1, s);
    }
    multiply(job, &h->levels[k], s, s->x);
}

/* A level that is gathered has other rows than the transfer gives, so b and x are made in two goes.
 */
static void restrict_to(pm_job *job, const level *at, visiting s)
{
    int rows = s.transfer.rows;
    pm_step restriction =
        costing(restrict_residual, 2 + 2 * (s.transfer.entries / (int)pm_max(rows, 1)));
    if (!at->gathering) {
        pm_run(job, &restriction, rows, &s);
        return;
    }
    visiting before = s;
    before.b = at->ungathered;
    before.x = NULL;
    pm_run(job, &restriction, rows, &before);
    pm_copy(job, s.b, pm_moved(job, &at->gathering->there, before.b), at->rows * sizeof *s.b);
    pm_run(job, &begin_finest, at->rows, &s);
}

/* Adds level k's correction to the x of the level above, whose Ax is at hand. */
static void correct(pm_job *job, const hierarchy *h, int k, const visiting *fine)
{
    const level *at = &h->levels[k];
    const transfer *down = &h->levels[k - 1].down;
    visiting s = visit_to(at, &fine->asked);
    s.b = vector_of(at, B);
    s.first_x = vector_of(at, FIRST_X);
    s.weight = at->visits == 2 ? h->weight : 1;
    s.boost = k == 1 && at->visits == 2 ? 1 + (real)BOOST_SHARE * (h->weight - 1) : 1;
    s.transfer = down->R;
    s.label = down->label;
    s.fine_b = fine->b;
    s.fine_Ax = fine->Ax;
    s.fine_x = fine->x;
    restrict_to(job, at, s);
    if (at->inverse) {
        pm_run(job, &multiply_by_inverse, pm_teams(job, at->rows), &s);
    } else {
        visit(job, h, k, &s);
        pm_run(job, &end_first_visit, at->rows, &s);
        if (at->visits == 2) {
            multiply(job, at, &s, s.first_x);
            pm_run(job, &begin_second_visit, at->rows, &s);
            visit(job, h, k, &s);
            if (job->on_gpu && s.label && !at->gathering && fine->rows < LEAST_BUSY_NODES) {
                pm_run(job, &end_and_prolong, fine->rows, &s);
                return;
            }
            pm_run(job, &end_second_visit, at->rows, &s);
        }
        s.x = s.first_x;
    }
    if (at->gathering)
        s.x = pm_moved(job, &at->gathering->back, s.x);
    s.transfer = down->P;
    pm_step prolongation = s.label ? costing(prolong_by_labels, 2) : prolong_by_matrix;
    pm_run(job, &prolongation, fine->rows, &s);
}

void PM(multigrid_cycle)(pm_job *job, const pm_preconditioner *M, const pm_product *product)
{
    const hierarchy *h = (const hierarchy *)M;
    visiting s = visit_to(h->levels, product);
    s.b = (scalar *)product->x;
    /* One vector fewer goes through the caches. */
    s.Ax = product->y == product->x ? s.Ax : product->y;
    if (s.inverse)
        pm_run(job, &multiply_by_inverse, pm_teams(job, s.rows), &s);
    else
        pm_run(job, &begin_finest, s.rows, &s);
    visit(job, h, 0, &s);
    /* Sums that nobody wants need not cross the ranks. */
    pm_ranks *ranks = product->with ? job->ranks : pm_leave_ranks(job);
    pm_run(job, &end_finest, s.rows, &s);
    job->ranks = ranks;
}
