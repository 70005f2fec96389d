/* What the CPU and GPU code for a product with plain CSR share. */
#ifndef PM_CSR_PRODUCT_H
#define PM_CSR_PRODUCT_H

#include "runtime/step.h"
#include "sparse/csr.h"

/* A block of GPU threads takes a tile of entries. A tile's edge moves back to the start of the row
 * that it falls in, unless that row is longer than the slack; then the tiles share the row. */
enum {
    ENTRIES_A_THREAD = sizeof(scalar) > 8 ? 4 : 8,
    TILE_ROOM = ENTRIES_A_THREAD * PM_BLOCK_THREADS,
    TILE_SLACK = TILE_ROOM / 8,
    TILE_ENTRIES = TILE_ROOM - TILE_SLACK
};

/* A tile's sums for the shared rows that end and start in it. All zero between products. */
typedef struct {
    scalar_field continued, started;
    unsigned arrivals; /* for the row that starts here */
} tile_record;

typedef struct {
    pm_csr A;
    const scalar *x;
    scalar *y;
    tile_record *records; /* NULL if they fit the launcher's zeros */
    scalar_field alpha, beta;
} csr_product_state;

STEP void store_row(const csr_product_state *s, pm_index row, scalar sum)
{
    s->y[row] = is_zero(s->beta) ? s->alpha * sum : s->alpha * sum + s->beta * s->y[row];
}

#endif
