/* What the runtime needs of a back end. Private to runtime/, whose wrappers check the arguments. */
#ifndef PM_BACKEND_H
#define PM_BACKEND_H

#include "runtime/job.h"
#include "runtime/loop.h"
#include "runtime/ranks.h"

/* A back end's own queue starts with this. */
struct magma_queue {
    const struct pm_backend *backend;
    magma_device_t device;
};

typedef enum { PM_DEVICE_MEMORY, PM_PINNED_MEMORY } pm_memory_kind;

/* `lines` runs of `bytes` bytes each, a pitch apart. */
typedef struct {
    void *to;
    size_t to_pitch;
    const void *from;
    size_t from_pitch;
    size_t bytes;
    size_t lines;
} pm_transfer;

typedef struct pm_backend {
    const char *name;

    /* Devices. `start` fails with the cause if the back end cannot run on this machine. */
    magma_int_t (*start)(void);
    void (*stop)(void);
    int (*device_count)(void);
    magma_device_t (*current_device)(void);
    void (*select_device)(magma_device_t device);
    magma_int_t (*architecture)(void);

    /* Queues and events. */
    magma_queue_t (*create_queue)(magma_device_t device);
    void (*destroy_queue)(magma_queue_t queue);
    magma_event_t (*create_event)(void);
    void (*destroy_event)(magma_event_t event);
    void (*record_event)(pm_job *job, magma_event_t event);
    /* Makes the job's queue wait, or the host if `job` is NULL. */
    void (*await_event)(pm_job *job, magma_event_t event);

    /* The caller's memory. */
    magma_int_t (*allocate_lasting)(pm_memory_kind kind, void **memory, size_t bytes);
    magma_int_t (*free_lasting)(pm_memory_kind kind, void *memory);
    magma_int_t (*memory_info)(size_t *free_bytes, size_t *total_bytes);
    magma_int_t (*is_device_pointer)(const void *memory);
    bool (*is_reachable)(magma_location_t location, const void *memory); /* NULL if all memory is */

    /* Jobs. */
    void (*begin_job)(pm_job *job);
    void *(*allocate)(pm_job *job, size_t bytes);
    void (*release)(pm_job *job, void *memory);
    void (*fill)(pm_job *job, void *memory, int byte, size_t bytes);
    void (*transfer)(pm_job *job, const pm_transfer *transfer);
    void (*wait)(pm_job *job);
    /* On a shared job, `run` leaves a reduction's totals in pm_shared_totals, and `finish` runs its
     * `end` with what is there then. */
    void (*run)(pm_job *job, const pm_step *step, pm_index count, int columns, const void *state,
                double *total);
    void (*finish)(pm_job *job, const pm_step *step, int columns, const void *state);
    void (*scan)(pm_job *job, int *values, pm_index count);
    void (*sort_pairs)(pm_job *job, uint64_t **keys, int **values, int count, int low_bit,
                       int high_bit);

    /* Loops. */
    volatile int *(*stop_flag)(pm_job *job);
    void (*record_loop)(pm_job *job,
                        pm_loop *loop); /* NULL, like forget_loop, if there is no gain */
    void (*repeat)(pm_job *job, pm_loop *loop, int first, int count);
    void (*forget_loop)(pm_loop *loop);
} pm_backend;

extern const pm_backend pm_cpu_backend;
extern const pm_backend pm_cuda_backend;

/* The back end in use. A program that skips magma_init gets the one that it would have picked;
 * if that fails, this is NULL and the failure is recorded. */
const pm_backend *pm_active_backend(void);

/* The same for calls that cannot report a failure: they then speak of the CPU. */
const pm_backend *pm_any_backend(void);

/* The back end in use, or NULL if none has been chosen yet. */
const pm_backend *pm_started_backend(void);

/* A job that only waits, marks or transfers, and so leaves the current device as it is. */
pm_job pm_queue_job(magma_queue_t queue);

void pm_transfer_lines(pm_job *job, const pm_transfer *transfer);

/* Starts iteration number `iteration` of a loop. */
void pm_loop_once(pm_job *job, const pm_loop *loop, int iteration);

void pm_cpu_run(pm_job *job, const pm_step *step, pm_index count, int columns, const void *state,
                double *total);
void pm_cpu_finish(pm_job *job, const pm_step *step, int columns, const void *state);

#endif
