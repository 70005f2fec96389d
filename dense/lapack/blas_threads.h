/* Sharing the cores between OpenBLAS's threads and Pumice's own. */
#ifndef PM_DENSE_BLAS_THREADS_H
#define PM_DENSE_BLAS_THREADS_H

/* The threads that OpenMP, OpenBLAS and a cap on memory allow; 1 inside a parallel region. */
int pm_blas_threads(void);

/* Between these two, a call of OpenBLAS from a parallel region stays on its thread. Its OpenMP
 * build does that anyway; in its pthread build, the setting holds for the whole process. */
void pm_begin_serial_blas(void);
void pm_end_serial_blas(void);

/* OpenBLAS rounds differently on more threads, so it gets one between these two. The second takes
 * what the first returns. */
int pm_begin_one_blas_thread(void);
void pm_end_one_blas_thread(int threads);

#endif
