#include "runtime/cuda/sort.h"

#include <cub/device/device_radix_sort.cuh>

cudaError_t pm_cub_sort(void *work, size_t *work_bytes, pm_sort_buffers *buffers, int count,
                        int low_bit, int high_bit, cudaStream_t stream)
{
    cub::DoubleBuffer<uint64_t> keys(buffers->keys[0], buffers->keys[1]);
    cub::DoubleBuffer<int> values(buffers->values[0], buffers->values[1]);
    cudaError_t status = cub::DeviceRadixSort::SortPairs(work, *work_bytes, keys, values, count,
                                                         low_bit, high_bit, stream);
    buffers->current = keys.selector;
    return status;
}
