#include <cub/device/device_scan.cuh>

extern "C" cudaError_t pm_cub_scan(void *work, size_t *work_bytes, int *values, int64_t count,
                                   cudaStream_t stream)
{
    return cub::DeviceScan::ExclusiveSum(work, *work_bytes, values, count, stream);
}
