/* The transposes and symmetrize. */
#include "dense/auxiliary/mirror.h"

#include "dense/arguments.h"
#include "dense/auxiliary/auxiliary.h"
#include "dense/libraries.h"

#include <magmablas.h>

static void mirror_tile(mirror_state s, tile_place corner)
{
    for (pm_index i = corner.row; i < corner.row + MIRROR_SIDE; i++)
        for (pm_index j = corner.column; j < corner.column + MIRROR_SIDE; j++) {
            if (!is_mirrored(&s, i, j))
                continue;
            scalar image = mirror_image(&s, i, j);
            if (s.kind == SWAP_TRIANGLES)
                s.from[i + j * s.from_ld] = s.to[j + i * s.to_ld];
            s.to[j + i * s.to_ld] = image;
        }
}

static bool mirror_tiles(const void *state, PM_UNUSED int column, pm_index first, pm_index last,
                         PM_UNUSED double *results)
{
    for (pm_index task = task_at(first); task < task_at(last); task++)
        mirror_tile(*(const mirror_state *)state, mirror_corner(state, task));
    return true;
}

PM_IMPORT_KERNEL(mirror);
static const pm_step mirror = {.state_size = sizeof(mirror_state),
                               .row_cost = MIRROR_SIDE * MIRROR_SIDE / PM_BLOCK_THREADS,
                               .span = mirror_tiles,
                               .kernel = PM_KERNEL(mirror)};

void PM(transpose)(pm_job *job, bool conjugated, pm_index m, pm_index n, const scalar *A,
                   pm_index lda, scalar *B, pm_index ldb)
{
    pm_index tiles = pm_ceil_div(m, MIRROR_SIDE) * pm_ceil_div(n, MIRROR_SIDE);
    pm_run(job, &mirror, task_count(tiles),
           &(mirror_state){(scalar *)A, B, lda, ldb, m, n, MIRROR_ALL, conjugated});
}

static void transpose(const char *call, bool conjugated, int m, int n, const public_scalar *dA,
                      int ldda, public_scalar *dAT, int lddat, magma_queue_t queue)
{
    pm_arguments check = {.call = call};
    PM_CHECK_SIZE(&check, 1, m);
    PM_CHECK_SIZE(&check, 2, n);
    PM_CHECK_MATRIX(&check, 3, dA, ldda, m, n);
    PM_CHECK_MATRIX(&check, 5, dAT, lddat, n, m);
    if (check.info)
        return;
    pm_job job = pm_job_at(Magma_DEV, queue);
    PM(transpose)(&job, conjugated, m, n, (const scalar *)dA, ldda, (scalar *)dAT, lddat);
}

void MAGMABLAS(transpose)(magma_int_t m, magma_int_t n, const public_scalar *dA, magma_int_t ldda,
                          public_scalar *dAT, magma_int_t lddat, magma_queue_t queue)
{
    transpose(__func__, false, m, n, dA, ldda, dAT, lddat, queue);
}

#if PM_COMPLEX
void MAGMABLAS(transpose_conj)(magma_int_t m, magma_int_t n, const public_scalar *dA,
                               magma_int_t ldda, public_scalar *dAT, magma_int_t lddat,
                               magma_queue_t queue)
{
    transpose(__func__, true, m, n, dA, ldda, dAT, lddat, queue);
}
#endif

static void mirror_square(pm_job *job, mirror_kind kind, pm_index n, scalar *A, pm_index lda)
{
    mirror_state s = {A, A, lda, lda, n, n, kind, kind != SWAP_TRIANGLES};
    pm_run(job, &mirror, task_count(triangle_size(pm_ceil_div(n, MIRROR_SIDE))), &s);
}

void PM(transpose_in_place)(pm_job *job, pm_index n, scalar *A, pm_index lda)
{
    mirror_square(job, SWAP_TRIANGLES, n, A, lda);
}

void PM(symmetrize)(pm_job *job, magma_uplo_t uplo, pm_index n, scalar *A, pm_index lda)
{
    mirror_square(job, uplo == MagmaLower ? MIRROR_LOWER : MIRROR_UPPER, n, A, lda);
}

/* `position` is that of n. */
static void mirror_in_place(pm_arguments *check, int position, mirror_kind kind, int n,
                            public_scalar *dA, int ldda, magma_queue_t queue)
{
    PM_CHECK_SIZE(check, position, n);
    PM_CHECK_MATRIX(check, position + 1, dA, ldda, n, n);
    if (check->info)
        return;
    pm_job job = pm_job_at(Magma_DEV, queue);
    mirror_square(&job, kind, n, (scalar *)dA, ldda);
}

void MAGMABLAS(transpose_inplace)(magma_int_t n, public_scalar *dA, magma_int_t ldda,
                                  magma_queue_t queue)
{
    mirror_in_place(&(pm_arguments){.call = __func__}, 1, SWAP_TRIANGLES, n, dA, ldda, queue);
}

void MAGMABLAS(symmetrize)(magma_uplo_t uplo, magma_int_t n, public_scalar *dA, magma_int_t ldda,
                           magma_queue_t queue)
{
    pm_arguments check = {.call = __func__};
    pm_check_uplo(&check, 1, uplo);
    mirror_in_place(&check, 2, uplo == MagmaLower ? MIRROR_LOWER : MIRROR_UPPER, n, dA, ldda,
                    queue);
}
