/* Batches of padded matrices for tests, each with its expected state on the host. */
#ifndef PUMICE_TESTS_BATCHES_H
#define PUMICE_TESTS_BATCHES_H

#include "dense/libraries.h"
#include "tests/typed.h"

typedef struct {
    int m, n, ld, count;
    size_t stride;
    scalar *host;
    public_scalar *device;
    public_scalar **members;
} test_batch;

static inline scalar *entry(const test_batch *b, int k, int i, int j)
{
    return b->host + k * b->stride + i + (size_t)j * b->ld;
}

/* Random, on the host only. With padding there is also a gap between the members. */
static inline test_batch random_batch(int m, int n, int padding, int count)
{
    test_batch b = {m, n, (int)pm_max(m + padding, 1), .count = count};
    b.stride = (size_t)b.ld * n + padding;
    b.host = random_scalars(b.stride * count);
    return b;
}

static inline void upload(test_batch *b)
{
    b->device = test_copy_to(Magma_DEV, b->host, b->stride * b->count, sizeof(scalar));
    public_scalar **members = test_memory(b->count, sizeof(void *));
    for (int k = 0; k < b->count; k++)
        members[k] = b->device + k * b->stride;
    b->members = test_copy_to(Magma_DEV, members, b->count, sizeof(void *));
}

static inline test_batch uploaded_batch(int m, int n, int padding, int count)
{
    test_batch b = random_batch(m, n, padding, count);
    upload(&b);
    return b;
}

static inline const public_scalar *const *read_only(const test_batch *b)
{
    return (const public_scalar *const *)b->members;
}

static inline test_batch download(test_batch b)
{
    CHECK_OK(pumice_take_status());
    b.host = test_copy_from(Magma_DEV, b.device, b.stride * b.count, sizeof(scalar));
    return b;
}

static inline bool in_part(magma_uplo_t part, int i, int j)
{
    return part == MagmaFull || (part == MagmaLower ? i >= j : i <= j);
}

static inline bool same_bits(const scalar *a, const scalar *b)
{
    return !memcmp((const char *)a, (const char *)b, sizeof *a);
}

/* Within `part`, the device must be near the host's values; elsewhere it must have their bits. */
static inline void check_batch(const test_batch *b, magma_uplo_t part, double tolerance)
{
    const scalar *result = download(*b).host;
    for (size_t at = 0; at < b->stride * b->count; at++) {
        if (same_bits(result + at, b->host + at))
            continue;
        int i = (int)(at % b->stride % b->ld);
        int j = (int)(at % b->stride / b->ld);
        CHECK(i < b->m && j < b->n && in_part(part, i, j));
        CHECK_AT_MOST(largest_part(result[at] - b->host[at]), tolerance);
    }
}

/* Puts NaN where a routine may not look: outside `part`, and on the diagonal if that is implied. */
static inline void poison_outside(test_batch *b, magma_uplo_t part, magma_diag_t diag)
{
    for (int k = 0; k < b->count; k++)
        for (int j = 0; j < b->n; j++)
            for (int i = 0; i < b->ld; i++)
                if (i >= b->m || !in_part(part, i, j) || (i == j && diag == MagmaUnit))
                    *entry(b, k, i, j) = make_scalar(NAN, NAN);
}

/* Runs a call that returns nothing, which must refuse the argument at `position`. */
#define CHECK_REFUSES(call, position) CHECK_EQUAL(((call), pumice_take_status()), -(position))

#endif
