#include "dense/lapack/call.h"

#include "dense/blas_room.h"
#include "runtime/backend.h"
#ifdef HAVE_CUDA
#include "runtime/cuda/backend.h"
#endif

#include <cblas.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

enum {
    /* Of the host on which `crossover` was measured. */
    MEASURED_THREADS = 16,
    /* A triangle travels as this many rectangles, unless they would be narrower than the least. */
    STRIPS = 8,
    LEAST_STRIP = 256,
    COLUMN_ALIGNMENT = 32
};

/* The orders, real and complex, from which an H100 beats the host, transfers included. */
static const int crossover[][2] = {
    [PM_LU] = {768, 512},  [PM_CHOLESKY] = {1024, 768},   [PM_INVERSE] = {768, 512},
    [PM_QR] = {384, 256},  [PM_APPLY_Q] = {256, 192},     [PM_EIGEN] = {256, 192},
    [PM_SVD] = {192, 192}, [PM_DIVIDED_SVD] = {1024, 768}};

static pthread_once_t offload_read = PTHREAD_ONCE_INIT;
static pm_offload offload;
static bool offload_is_unknown;

static void read_offload(void)
{
    const char *rule = getenv("PUMICE_OFFLOAD");
    if (!rule || !*rule || !strcasecmp(rule, "auto"))
        offload = PM_OFFLOAD_AUTO;
    else if (!strcasecmp(rule, "always"))
        offload = PM_OFFLOAD_ALWAYS;
    else if (!strcasecmp(rule, "never"))
        offload = PM_OFFLOAD_NEVER;
    else
        offload_is_unknown = true;
}

void pm_set_offload(pm_offload rule)
{
    pthread_once(&offload_read, read_offload);
    offload = rule;
}

bool pm_has_all_of_lapack(const pm_job *job)
{
    return !job->on_gpu && !job->status && offload != PM_OFFLOAD_ALWAYS;
}

pm_call *pm_open_call(pm_call *call)
{
    pthread_once(&offload_read, read_offload);
    if (offload_is_unknown)
        call->check.info =
            pm_fail(MAGMA_ERR_ILLEGAL_VALUE, "PUMICE_OFFLOAD must be auto, always or never");
#ifdef HAVE_CUDA
    if (!call->check.info)
        call->check.info = pm_cuda_await_queues();
#endif
    return call;
}

magma_int_t pm_check_workspace(pm_call *call, int position, const char *name, const void *work,
                               const char *length_name, magma_int_t length, pm_index least,
                               pm_index best)
{
    /* A formula can outgrow an int, and the work is never done in the caller's array. */
    least = pm_min(pm_max(least, 1), INT_MAX);
    pm_check_pointer(&call->check, position, name, work, true);
    if (!call->is_query)
        pm_check_at_least(&call->check, position + 1, length_name, length, least);
    return (magma_int_t)pm_min(pm_max(least, best), INT_MAX);
}

void pm_check_pivots(pm_arguments *check, int position, const int *ipiv, int n)
{
    PM_CHECK_POINTER(check, position, ipiv, n > 0);
    for (int i = 0; i < n && !check->info; i++)
        if (ipiv[i] < 1 || ipiv[i] > n)
            pm_check_that(check, position, "an element of ipiv", ipiv[i], false, "from 1 to n");
}

static bool gains_from_gpu(const pm_call *call, pm_family family, int m, int n)
{
    double order = crossover[family][call->is_complex];
    double least = (double)pm_min(m, n);
    /* The work for each element that travels grows with the shorter side. */
    if (2 * least < order || pm_any_backend() == &pm_cpu_backend)
        return false;
    double hosts = fmax((double)openblas_get_num_threads() / MEASURED_THREADS, 1);
    return (double)m * n * least >= order * order * order * hosts;
}

static void begin_attempt(pm_call *call, bool travels)
{
    call->is_running = true;
    call->travels = travels;
    call->info = 0;
    call->job = pm_job_at(travels ? Magma_DEV : call->home, NULL);
    pm_need_blas_buffer(&call->job);
}

static void copy_part(pm_job *job, pm_view to, pm_view from, size_t size, magma_uplo_t part)
{
    int width = part == MagmaFull ? from.columns
                                  : (int)pm_max(pm_ceil_div(from.columns, STRIPS), LEAST_STRIP);
    for (pm_index first = 0; part && first < from.columns && !job->status; first += width) {
        int columns = (int)pm_min(width, from.columns - first);
        int top = part == MagmaLower ? (int)first : 0;
        int rows = (part == MagmaUpper ? (int)first + columns : from.rows) - top;
        pm_copy_matrix(job, pm_block_of(to, size, top, (int)first, rows, columns),
                       pm_block_of(from, size, top, (int)first, rows, columns), size);
    }
}

/* False if the job failed before anything came back. */
static bool end_attempt(pm_call *call)
{
    bool is_sound = !pm_wait(&call->job);
    for (int k = 0; k < call->staged_count; k++) {
        const pm_staged *s = &call->staged[k];
        /* After a numerical failure, a pure output may never have been written. */
        if (call->info == 0 || (call->info > 0 && s->access.read))
            copy_part(&call->job, s->original, s->copy, s->size, s->access.written);
        pm_release(&call->job, s->copy.data);
    }
    if (call->staged_count)
        pm_wait(&call->job);
    call->staged_count = 0;
    return is_sound;
}

bool pm_next_attempt(pm_call *call, pm_family family, int m, int n)
{
    /* Too large for a pm_call, which the smallest calls must clear. Calls do not nest. */
    static _Thread_local pm_failure earlier_failure;
    if (call->is_running) {
        if (end_attempt(call) || !call->travels || offload == PM_OFFLOAD_ALWAYS)
            return false;
        pm_restore_failure(&earlier_failure);
        begin_attempt(call, false);
        return true;
    }
    if (call->check.info || call->is_query || m == 0 || n == 0)
        return false;
    bool travels = call->home == Magma_CPU && offload != PM_OFFLOAD_NEVER &&
                   (offload == PM_OFFLOAD_ALWAYS || gains_from_gpu(call, family, m, n));
    if (travels)
        earlier_failure = pm_last_failure();
    begin_attempt(call, travels);
    return true;
}

static pm_view stage(pm_call *call, pm_view A, size_t size, pm_access access)
{
    pm_view copy = pm_allocate_matrix(&call->job, A.rows, A.columns, size);
    copy_part(&call->job, copy, A, size, access.read);
    call->staged[call->staged_count++] = (pm_staged){A, copy, size, access};
    return copy;
}

pm_view pm_stage(pm_call *call, pm_view A, pm_access access)
{
    /* Some of LAPACK's and cuSOLVER's code for small matrices has 32-bit offsets. */
    bool is_scattered = pm_reaches_far(A) && A.rows <= A.ld / 2;
    bool needs_spare = call->uses_rows && call->is_complex && !call->job.on_gpu;
    return call->travels || is_scattered || needs_spare ? stage(call, A, call->scalar_size, access)
                                                        : A;
}

void *pm_stage_array(pm_call *call, const void *array, int count, size_t size, pm_access access)
{
    pm_view column = pm_column_of(array, count);
    return (call->travels || call->job.on_gpu ? stage(call, column, size, access) : column).data;
}

magma_int_t pm_conclude(const pm_call *call, magma_int_t *info)
{
    magma_int_t result = call->check.info   ? call->check.info
                         : call->job.status ? call->job.status
                                            : call->info;
    if (info)
        *info = result;
    return result;
}

pm_view pm_allocate_matrix(pm_job *job, int rows, int columns, size_t size)
{
    pm_index padded = pm_ceil_div(rows, COLUMN_ALIGNMENT) * COLUMN_ALIGNMENT;
    int ld = (int)pm_max(rows > COLUMN_ALIGNMENT && padded <= INT_MAX ? padded : rows, 1);
    size_t spare = !job->on_gpu && columns > 1; /* see pm_call's uses_rows */
    return pm_view_of(pm_allocate(job, (size_t)ld * (columns + spare), size), rows, columns, ld);
}

void pm_copy_matrix(pm_job *job, pm_view to, pm_view from, size_t size)
{
    pm_transfer_lines(job, &(pm_transfer){to.data, to.ld * size, from.data, from.ld * size,
                                          from.rows * size, (size_t)from.columns});
}
