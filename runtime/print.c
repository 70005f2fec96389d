/* Listings of dense matrices. */
#include "runtime/print.h"

#include "runtime/backend.h"
#include "runtime/public_scalar.h"

#include <magma_v2.h>
#include <stdio.h>

enum { PART_WIDTH = 12 };

void PM(print_scalar)(scalar a)
{
    char text[4 * PART_WIDTH];
    if (PM_COMPLEX)
        snprintf(text, sizeof text, "%.6g%+.6gi", (double)real_part(a), (double)imag_part(a));
    else
        snprintf(text, sizeof text, "%.6g", (double)real_part(a));
    printf(" %*s", PM_PARTS * PART_WIDTH, text);
}

static bool is_printable(magma_int_t m, magma_int_t n, const void *A, magma_int_t lda)
{
    if (m < 0 || n < 0 || lda < m)
        return !pm_fail(MAGMA_ERR_ILLEGAL_VALUE,
                        "print: no matrix is %d x %d with a leading dimension of %d", m, n, lda);
    if (!A && m > 0 && n > 0)
        return !pm_fail(MAGMA_ERR_INVALID_PTR, "print: the matrix is NULL");
    return true;
}

void MAGMA(print)(magma_int_t m, magma_int_t n, const public_scalar *A, magma_int_t lda)
{
    if (!is_printable(m, n, A, lda))
        return;
    printf("[\n");
    for (pm_index i = 0; i < m; i++) {
        for (pm_index j = 0; j < n; j++)
            PM(print_scalar)(((const scalar *)A)[i + j * lda]);
        printf("\n");
    }
    printf("];\n");
}

void MAGMA(print_gpu)(magma_int_t m, magma_int_t n, const public_scalar *dA, magma_int_t ldda,
                      magma_queue_t queue)
{
    public_scalar *A = NULL;
    if (!is_printable(m, n, dA, ldda) || MAGMA(malloc_cpu)(&A, (size_t)m * n))
        return;
    size_t column_bytes = m * sizeof *A;
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_transfer_lines(
        &job, &(pm_transfer){A, column_bytes, dA, ldda * sizeof *A, column_bytes, (size_t)n});
    if (!pm_wait(&job))
        MAGMA(print)(m, n, A, m);
    magma_free_cpu(A);
}
