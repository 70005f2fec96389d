#include "dense/lapack/blas_threads.h"

#include "dense/blas_room.h"

#include <cblas.h>
#include <omp.h>
#include <pthread.h>

/* Common builds of OpenBLAS have buffers for this many callers, and complain beyond. */
enum { MOST_THREADS = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int serial_users, usual_threads;

static int allowed_threads(void)
{
    if (omp_in_parallel())
        return 1;
    if (openblas_get_parallel() == OPENBLAS_OPENMP)
        return (int)pm_min(omp_get_max_threads(), MOST_THREADS);
    pthread_mutex_lock(&lock);
    int threads = serial_users ? usual_threads : openblas_get_num_threads();
    pthread_mutex_unlock(&lock);
    return (int)pm_min(threads, omp_get_max_threads());
}

int pm_blas_threads(void)
{
    return pm_blas_callers(allowed_threads());
}

void pm_begin_serial_blas(void)
{
    if (openblas_get_parallel() != OPENBLAS_THREAD)
        return;
    pthread_mutex_lock(&lock);
    if (serial_users++ == 0) {
        usual_threads = openblas_get_num_threads();
        openblas_set_num_threads(1);
    }
    pthread_mutex_unlock(&lock);
}

void pm_end_serial_blas(void)
{
    if (openblas_get_parallel() != OPENBLAS_THREAD)
        return;
    pthread_mutex_lock(&lock);
    if (--serial_users == 0)
        openblas_set_num_threads(usual_threads);
    pthread_mutex_unlock(&lock);
}

int pm_begin_one_blas_thread(void)
{
    int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    pm_begin_serial_blas();
    return threads;
}

void pm_end_one_blas_thread(int threads)
{
    pm_end_serial_blas();
    omp_set_num_threads(threads);
}
