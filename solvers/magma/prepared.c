#include "solvers/magma/prepared.h"

#include "solvers/catalogue.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pm_prepared *living;
/* Far from the small numbers and the addresses that lie about in memory. */
static uint64_t next_number = 0x9c5ec1a7d3b20000;

static pm_prepared *look_up(uint64_t number, bool removes)
{
    pthread_mutex_lock(&lock);
    pm_prepared **link = &living;
    while (*link && (*link)->number != number)
        link = &(*link)->next;
    pm_prepared *found = *link;
    if (found && removes)
        *link = found->next;
    pthread_mutex_unlock(&lock);
    return found;
}

static void destroy(pm_job *job, pm_prepared *p)
{
    pm_destroy_preconditioner(job, p->M);
    pm_destroy_operator(job, p->packed);
    free(p);
}

void PM(prepare_preconditioner)(pm_job *job, pm_precond_request request,
                                pm_precond_options *precond)
{
    const pm_precond_kind *kind = PM(find_preconditioner)(job, precond->solver);
    pm_prepared *p = pm_allocate_host(job, sizeof *p);
    if (!p)
        return;
    *p = (pm_prepared){.kind = precond->solver,
                       .rows = request.A.rows,
                       .on_gpu = job->on_gpu,
                       .hermitian = request.hermitian,
                       .adjoint = request.adjoint};
    if (kind->multiplies)
        request.packed = p->packed = PM(pack)(job, &request.A, &request.facts);
    p->M = PM(build_preconditioner)(job, &request);
    if (pm_wait(job)) {
        destroy(job, p);
        return;
    }
    PM(free_prepared)(precond, job->queue);
    pthread_mutex_lock(&lock);
    precond->prepared = p->number = next_number++;
    p->next = living;
    living = p;
    pthread_mutex_unlock(&lock);
}

const pm_prepared *PM(find_prepared)(const pm_job *job, const pm_precond_options *precond)
{
    const pm_prepared *p = look_up(precond->prepared, false);
    return p && p->kind == precond->solver && p->on_gpu == job->on_gpu ? p : NULL;
}

void PM(free_prepared)(pm_precond_options *precond, magma_queue_t queue)
{
    pm_prepared *p = look_up(precond->prepared, true);
    precond->prepared = 0;
    if (p) {
        pm_job job = pm_job_at(p->on_gpu ? Magma_DEV : Magma_CPU, queue);
        destroy(&job, p);
    }
}
