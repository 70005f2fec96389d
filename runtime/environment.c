/* What the library says about itself. */
#include "runtime/backend.h"

#include <omp.h>
#include <pumice.h>
#include <stdio.h>

void magma_version(magma_int_t *major, magma_int_t *minor, magma_int_t *micro)
{
    if (major)
        *major = MAGMA_VERSION_MAJOR;
    if (minor)
        *minor = MAGMA_VERSION_MINOR;
    if (micro)
        *micro = MAGMA_VERSION_MICRO;
}

void magma_print_environment(void)
{
    const pm_backend *backend = pm_any_backend();
    printf("%% Pumice %s, with the interface of MAGMA %d.%d.%d and a 32-bit magma_int_t\n",
           PUMICE_VERSION, MAGMA_VERSION_MAJOR, MAGMA_VERSION_MINOR, MAGMA_VERSION_MICRO);
    printf("%% back end: %s; OpenMP threads: %d\n", backend->name, omp_get_max_threads());
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    if (!magma_mem_info(&free_bytes, &total_bytes))
        printf("%% device %d of %d: architecture %d, %zu MiB of memory, %zu MiB free\n",
               backend->current_device(), backend->device_count(), backend->architecture(),
               total_bytes >> 20, free_bytes >> 20);
}
