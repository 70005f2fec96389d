/* A vector's rows lie on the ranks in order. A halo is the list of rows, its ghosts, that a rank
 * wants from any of them, and an exchange brings their values. */
#ifndef PM_HALO_H
#define PM_HALO_H

#include "runtime/ranks.h"

/* Each rank's first row, and then the number of all rows; for free(). NULL on failure. Collective.
 */
int64_t *pm_partition(pm_job *job, int rows);

typedef struct {
    int rank, count;
} pm_peer;

typedef struct pm_halo {
    int users;
    int64_t first_row, all_rows;
    int ghosts, sent;
    /* These three are in the job's memory. */
    int64_t *name; /* each ghost's row among all, rising; NULL if the senders chose the rows */
    int *sent_row; /* NULL if all go, in their order */
    int *arrival;  /* the place at which each ghost comes in; NULL if that is its own */
    int sources, targets;
    pm_peer *peers; /* the sources, and then the targets */
} pm_halo;

/* The next five are collective, and give NULL on failure. */

/* The halo of the rows in `wanted`, which is work memory and is used up. Unless it is NULL, `ghost`
 * takes the number of each one's ghost, or -1 for a row past the last. */
pm_halo *pm_halo_of_list(pm_job *job, const int64_t *partition, uint64_t *wanted, int count,
                         int *ghost);

/* Takes each row to the rank that `owner` names, which is work memory and is used up. The rows keep
 * their order among those of the same owner. */
pm_halo *pm_halo_to_owners(pm_job *job, int *owner, int rows);

/* Brings them back. */
pm_halo *pm_halo_back(pm_job *job, const pm_halo *there);

/* Takes the entries of the sent rows along. `start` has the row starts in the order of sending. */
pm_halo *pm_halo_of_entries(pm_job *job, const pm_halo *of_rows, const int *start);

/* The ghosts of x, whose elements are `size` bytes of whole words, in new work memory. */
void *pm_fetch_ghosts(pm_job *job, const pm_halo *halo, const void *x, size_t size);

/* The same between host arrays, from the owners' `sent` values or `backward` to them. Collective.
 */
void pm_swap_on_host(pm_job *job, const pm_halo *halo, void *ghosts, void *sent, size_t size,
                     bool backward);

/* The last user frees it. NULL is fine. */
void pm_drop_halo(pm_job *job, pm_halo *halo);

/* The buffers for exchanges that allocate nothing and have no vote (see runtime/ranks.h). */
typedef struct {
    pm_halo *halo;
    size_t size;
    char *outbox, *inbox; /* for MPI */
    void *staged;         /* the inbox's copy on a GPU that MPI cannot reach, or NULL */
    void *ordered;        /* the ghosts, if they arrive in another order */
    void *requests;
} pm_exchange;

/* Becomes one of the halo's users. It goes to pm_drop_exchange even if the job fails. */
pm_exchange pm_new_exchange(pm_job *job, pm_halo *halo, size_t size);
void pm_drop_exchange(pm_job *job, pm_exchange *exchange);

/* Work between these two overlaps the messages. The ghosts last until the next start. */
void pm_start_exchange(pm_job *job, const pm_exchange *exchange, const void *x);
const void *pm_finish_exchange(pm_job *job, const pm_exchange *exchange);

#endif
