/* CUB's radix sort, for C. */
#ifndef PM_CUDA_SORT_H
#define PM_CUDA_SORT_H

#include <cuda_runtime_api.h>
#include <stdint.h>

/* The sort moves the pairs to and fro; `current` says where they are. */
typedef struct {
    uint64_t *keys[2];
    int *values[2];
    int current;
} pm_sort_buffers;

#ifdef __cplusplus
extern "C"
#endif
    cudaError_t
    pm_cub_sort(void *work, size_t *work_bytes, pm_sort_buffers *buffers, int count, int low_bit,
                int high_bit, cudaStream_t stream);

#endif
