/* The choice of back end, and its devices. */
#include "runtime/backend.h"

#include <pthread.h>
#include <pumice.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int users;
/* Outlasts magma_finalize, after which destructors still free what it allocated. */
static _Atomic(const pm_backend *) active;

static magma_int_t activate(const pm_backend *backend)
{
    if (users > 0 && backend != active)
        return pm_fail(MAGMA_ERR_REINITIALIZED,
                       "the %s back end is in use, so %s cannot be chosen before magma_finalize",
                       active->name, backend->name);
    magma_int_t status = backend->start();
    if (!status)
        active = backend;
    return status;
}

#ifdef HAVE_CUDA
static bool can_start(const pm_backend *backend)
{
    pm_failure earlier = pm_last_failure();
    bool starts = !backend->start();
    pm_restore_failure(&earlier);
    return starts;
}
#endif

static magma_int_t choose(const char *name)
{
    if (!name && users > 0)
        return MAGMA_SUCCESS;
    if (!name)
        name = getenv("PUMICE_BACKEND");
    bool any = !name || !*name;
#ifdef HAVE_CUDA
    if (any ? can_start(&pm_cuda_backend) : !strcasecmp(name, "cuda"))
        return activate(&pm_cuda_backend);
#endif
    if (any || !strcasecmp(name, "cpu"))
        return activate(&pm_cpu_backend);
    if (!strcasecmp(name, "cuda"))
        return pm_fail(MAGMA_ERR_NOT_SUPPORTED, "this Pumice was built without CUDA");
    return pm_fail(MAGMA_ERR_ILLEGAL_VALUE, "unknown back end '%s': choose cpu or cuda", name);
}

magma_int_t pumice_init(const char *backend)
{
    pthread_mutex_lock(&lock);
    magma_int_t status = choose(backend);
    users += !status;
    pthread_mutex_unlock(&lock);
    return status;
}

magma_int_t magma_init(void)
{
    return pumice_init(NULL);
}

magma_int_t magma_finalize(void)
{
    magma_int_t status = MAGMA_SUCCESS;
    pthread_mutex_lock(&lock);
    if (users == 0)
        status = pm_fail(MAGMA_ERR_NOT_INITIALIZED, "magma_finalize without magma_init");
    else if (--users == 0)
        active->stop();
    pthread_mutex_unlock(&lock);
    return status;
}

const pm_backend *pm_active_backend(void)
{
    if (!active) {
        pthread_mutex_lock(&lock);
        choose(NULL);
        pthread_mutex_unlock(&lock);
    }
    return active;
}

const pm_backend *pm_started_backend(void)
{
    return active;
}

const pm_backend *pm_any_backend(void)
{
    const pm_backend *backend = pm_active_backend();
    return backend ? backend : &pm_cpu_backend;
}

const char *pumice_backend(void)
{
    return pm_any_backend()->name;
}

magma_int_t magma_num_gpus(void)
{
    const char *text = getenv("MAGMA_NUM_GPUS");
    long wanted = text ? strtol(text, NULL, 10) : 1;
    return (magma_int_t)pm_max(
        1, pm_min(wanted, pm_min(pm_any_backend()->device_count(), MagmaMaxGPUs)));
}

void magma_getdevices(magma_device_t *devices, magma_int_t size, magma_int_t *count)
{
    if (!count || (size > 0 && !devices)) {
        pm_fail(MAGMA_ERR_INVALID_PTR, "magma_getdevices: a destination is NULL");
        return;
    }
    *count = (magma_int_t)pm_max(0, pm_min(size, pm_any_backend()->device_count()));
    for (magma_int_t i = 0; i < *count; i++)
        devices[i] = i;
}

void magma_getdevice(magma_device_t *device)
{
    if (device)
        *device = pm_any_backend()->current_device();
    else
        pm_fail(MAGMA_ERR_INVALID_PTR, "magma_getdevice: the destination is NULL");
}

void magma_setdevice(magma_device_t device)
{
    pm_any_backend()->select_device(device);
}

magma_int_t magma_getdevice_arch(void)
{
    return pm_any_backend()->architecture();
}
