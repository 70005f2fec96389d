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
    TILE_ENTRIES = TILE_ROOM - TILE_SLACK,
    /* Loads start on a multiple of this many entries, and so take no sector twice. */
    TILE_ALIGNMENT = 32
};

/* A tile's sums for the shared rows that end and start in it. All zero between products. */
typedef struct {
    scalar_field continued, started;
    unsigned arrivals; /* for the row that starts here */
} tile_record;

typedef struct {
    int row, entry;
    bool shares_row;
} tile_edge;

STEP int count_tiles(const pm_csr *A)
{
    return (int)pm_max(pm_ceil_div(A->entries, TILE_ENTRIES), 1);
}

/* Searches eight ways, since each round costs one trip to memory however many it loads. */
STEP tile_edge find_edge(const pm_csr *A, int tile)
{
    tile_edge edge = {tile ? A->rows : 0, tile ? A->entries : 0, false};
    if (tile == 0 || tile == count_tiles(A))
        return edge;
    int entry = tile * TILE_ENTRIES;
    unsigned row = 0;
    for (unsigned width = A->rows; width > 1;) {
        unsigned passed = 0;
        width = (width + 7) / 8;
        PM_UNROLL_FULLY
        for (unsigned k = 1; k < 8; k++)
            passed += A->row_start[pm_min(row + k * width, A->rows)] <= entry;
        row += passed * width;
    }
    int start = A->row_start[row];
    bool is_long = A->row_start[row + 1] - start > TILE_SLACK;
    edge.row = (int)row;
    edge.entry = is_long ? entry : start;
    edge.shares_row = is_long && start < entry;
    return edge;
}

typedef struct {
    pm_csr A;
    tile_edge *edges;   /* NULL if each block is to find its own */
    const int *stopped; /* as in pm_product, or NULL */
    const scalar *x;
    scalar *y;
    tile_record *records; /* NULL if they fit the launcher's zeros */
    scalar_field alpha, beta;
} csr_product_state;

STEP void store_row(const csr_product_state *s, pm_index row, scalar sum)
{
    s->y[row] = is_zero(s->beta) ? s->alpha * sum : s->alpha * sum + s->beta * s->y[row];
}

STEP void find_edges_row(const csr_product_state *s, pm_index tile)
{
    s->edges[tile] = find_edge(&s->A, (int)tile);
}

#ifndef __CUDACC__
/* Allocates and fills `edges`, and `records` if they are needed; the caller releases both. */
void PM(plan_tiles)(pm_job *job, csr_product_state *s);

/* On the GPU only. */
void PM(multiply_tiles)(pm_job *job, const csr_product_state *s);
#endif

#endif
