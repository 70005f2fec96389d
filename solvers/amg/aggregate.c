/* Aggregation by repeated pairing. */
#include "solvers/amg/hierarchy.h"
#include "solvers/amg/pairing_steps.h"

enum { ROUNDS = 3, USUAL_PASSES = 3, MOST_PASSES = 10 };

static groups new_groups(pm_job *job, int count)
{
    return (groups){count, pm_allocate(job, count, sizeof(int)),
                    pm_allocate(job, count, sizeof(real)), pm_allocate(job, count, 1)};
}

static void release_groups(pm_job *job, const groups *g)
{
    pm_release(job, g->head);
    pm_release(job, g->lightness);
    pm_release(job, g->standard);
}

/* Returns the number of couplings between the groups as they were. */
static double pair_groups(pm_job *job, pairing *s)
{
    int count = s->now.count;
    double couplings = 0;
    double leaders = 0;
    pm_reduce(job, s->pass == 0 && s->block == 1 ? &survey_rows : &survey_groups, count, s,
              &couplings);
    for (s->round = 1; s->round <= ROUNDS; s->round++) {
        pm_run(job, &propose, count, s);
        pm_run(job, &accept_offers, count, s);
    }
    pm_reduce(job, &mark_leaders, count, s, &leaders);
    pm_scan(job, s->number, count);
    s->merged = new_groups(job, (int)leaders);
    pm_run(job, &merge_groups, count, s);
    pm_run(job, &relabel, s->A.rows, s);
    release_groups(job, &s->now);
    s->now = s->merged;
    return couplings;
}

static void pair_repeatedly(pm_job *job, pairing *s, int enough)
{
    double first_couplings = 0;
    for (s->pass = 0; s->pass < MOST_PASSES && !job->status; s->pass++) {
        int before = s->now.count;
        double couplings = pair_groups(job, s);
        first_couplings = s->pass == 0 ? couplings : first_couplings;
        bool is_sparse = couplings <= 0.55 * first_couplings;
        if (s->now.count <= enough || s->now.count > 0.9 * before ||
            (s->pass + 1 >= USUAL_PASSES && is_sparse))
            break;
    }
}

static pm_csr restriction(pm_job *job, pairing *s)
{
    int rows = s->now.count * s->block;
    int entries = 0;
    s->row_start = pm_allocate(job, (size_t)rows + 1, sizeof(int));
    pm_fill_bytes(job, s->row_start, 0, ((size_t)rows + 1) * sizeof(int));
    pm_run(job, &list_members, rows, s);
    pm_scan(job, s->row_start, (pm_index)rows + 1);
    if (s->row_start)
        pm_download(job, &entries, s->row_start + rows, sizeof entries);
    s->member = pm_allocate(job, entries, sizeof(int));
    pm_run(job, &list_members, rows, s);
    return (pm_csr){rows, s->A.rows, entries, s->row_start, s->member, NULL};
}

transfer PM(aggregate)(pm_job *job, const pm_csr *A, const unknowns *fine, const level *at,
                       const real *mass, int enough)
{
    int nodes = A->rows / fine->block;
    pairing s = {.A = *A,
                 .damping = at->damping,
                 .mass = mass,
                 .vectors = fine->vectors,
                 .size = fine->vectors.count ? pm_allocate(job, A->rows, sizeof(real)) : NULL,
                 .block = fine->block,
                 .by_modulus = fine->block > 1 || fine->vectors.count > 0,
                 .label = pm_allocate(job, A->rows, sizeof(int)),
                 .next = pm_allocate(job, nodes, sizeof(int)),
                 .now = new_groups(job, nodes),
                 .nearer = A->entries > 8.0 * A->rows ? UINT32_MAX : 0,
                 .shortlists = pm_allocate(job, nodes, sizeof(shortlist)),
                 .best_offer = pm_allocate(job, nodes, sizeof(uint64_t)),
                 .proposal = pm_allocate(job, nodes, sizeof(int)),
                 .partner = pm_allocate(job, nodes, sizeof(int))};
    s.number = s.proposal;
    while (1 << s.shift < s.block)
        s.shift++;
    pm_run(job, &start_groups, nodes, &s);
    pair_repeatedly(job, &s, enough);
    transfer down = {.R = restriction(job, &s), .label = s.label};
    void *arrays[] = {s.size, s.next, s.shortlists, s.best_offer, s.proposal, s.partner};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        pm_release(job, arrays[k]);
    release_groups(job, &s.now);
    return down;
}
