/* Arrays of pointers to the members of a batch. */
#include "dense/arguments.h"
#include "dense/batched/batched.h"
#include "dense/batched/pointer_steps.h"
#include "dense/libraries.h"

#include <magmablas.h>

void *PM(list_unless_failed)(pm_job *job, batch b, pm_index count, const int *infos,
                             scalar *stand_in)
{
    pm_index size = sizeof(scalar);
    pointer_state s = {pm_allocate(job, count, sizeof(void *)),
                       (char *const *)b.members,
                       (char *)b.first,
                       b.stride * size,
                       b.offset * size,
                       infos,
                       (char *)stand_in};
    pm_run(job, &list_pointers, count, &s);
    return s.result;
}

void *PM(list_of)(pm_job *job, batch b, pm_index count)
{
    if (b.members && b.offset == 0)
        return (void *)b.members;
    return PM(list_unless_failed)(job, b, count, NULL, NULL);
}

/* `last` is the position of batchCount. */
static void fill_pointers(const char *call, int last, pointer_state s, int batchCount,
                          magma_queue_t queue)
{
    pm_arguments check = {.call = call};
    pm_check_pointer(&check, 1, "output_array", s.result, batchCount > 0);
    pm_check_pointer(&check, 2, "input", s.members ? (const void *)s.members : s.first,
                     batchCount > 0);
    PM_CHECK_SIZE(&check, last, batchCount);
    if (check.info)
        return;
    pm_job job = pm_job_at(Magma_DEV, queue);
    pm_run(&job, &list_pointers, batchCount, &s);
}

static void set_pointer(const char *call, pm_index size, void *output_array, void *input,
                        pm_index offset, int stride, int batchCount, magma_queue_t queue)
{
    pointer_state s = {output_array, .first = input, .stride = stride * size,
                       .offset = offset * size};
    fill_pointers(call, 7, s, batchCount, queue);
}

void MAGMA(set_pointer)(public_scalar **output_array, public_scalar *input, magma_int_t lda,
                        magma_int_t row, magma_int_t column, magma_int_t batch_offset,
                        magma_int_t batchCount, magma_queue_t queue)
{
    set_pointer(__func__, sizeof *input, output_array, input, row + (pm_index)column * lda,
                batch_offset, batchCount, queue);
}

/* It has no precision, and so is compiled with one of them. */
#if PM_DOUBLE && !PM_COMPLEX
void magma_iset_pointer(magma_int_t **output_array, magma_int_t *input, magma_int_t lda,
                        magma_int_t row, magma_int_t column, magma_int_t batch_offset,
                        magma_int_t batchCount, magma_queue_t queue)
{
    set_pointer(__func__, sizeof *input, output_array, input, row + (pm_index)column * lda,
                batch_offset, batchCount, queue);
}
#endif

void MAGMA(displace_pointers)(public_scalar **output_array, public_scalar **input_array,
                              magma_int_t lda, magma_int_t row, magma_int_t column,
                              magma_int_t batchCount, magma_queue_t queue)
{
    pointer_state s = {(char **)output_array, (char **)input_array,
                       .offset = (row + (pm_index)column * lda) * (pm_index)sizeof(scalar)};
    fill_pointers(__func__, 6, s, batchCount, queue);
}
