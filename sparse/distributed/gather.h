/* Moving rows to other ranks, where they get new numbers. Ranks that are left with none take part
 * in nothing but votes and reductions. */
#ifndef PM_GATHER_H
#define PM_GATHER_H

#include "sparse/distributed/border.h"

typedef struct {
    int rows_before, rows;
    pm_exchange there, back; /* of a vector's rows, which arrive as ghosts */
} pm_gathering;

/* The first three are collective. */

/* `owner` has each row's new rank, and is work memory that is used up. NULL on failure. */
pm_gathering *PM(new_gathering)(pm_job *job, int *owner, int rows);

/* The new block, which goes to PM(release_csr), and its border. */
pm_csr PM(gather_rows)(pm_job *job, const pm_gathering *g, const pm_csr *block,
                       const pm_border *border, pm_border *new_border);

/* Brings `moved` back as the product's y, with its sums. */
void PM(finish_moved_product)(pm_job *job, const pm_gathering *g, const scalar *moved,
                              const pm_product *product);

/* NULL is fine. */
void PM(destroy_gathering)(pm_job *job, pm_gathering *g);

/* pm_fetch_ghosts that uses up `own`, which is work memory. */
static inline void *pm_gathered_array(pm_job *job, const pm_halo *halo, void *own, size_t size)
{
    void *gathered = pm_fetch_ghosts(job, halo, own, size);
    pm_release(job, own);
    return gathered;
}

/* A vector `there` or `back`. The result lasts until the next move that way. */
static inline scalar *pm_moved(pm_job *job, const pm_exchange *way, const scalar *x)
{
    pm_start_exchange(job, way, x);
    return (scalar *)pm_finish_exchange(job, way);
}

#endif
