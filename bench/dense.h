/* The routines of the dense benchmark, which dense_routines.c defines for d and for z. */
#ifndef PUMICE_BENCH_DENSE_H
#define PUMICE_BENCH_DENSE_H

#include "bench/measure.h"

/* n x n matrices. With `lwork` -1, a routine that has workspace only gives its length: in work[0],
 * or for cuSOLVER in `lwork`. */
typedef struct {
    int n;
    bool on_device;
    void *A, *B, *C;
    void *values; /* pivots, tau or eigenvalues */
    void *work, *rwork;
    int lwork, lrwork;
    int *iwork;
    int liwork;
    magma_queue_t queue;
    void *cublas, *cusolver;
} operands;

typedef int dense_call(operands *o);

/* What A holds. B is always definite. */
typedef enum { INDEFINITE, DEFINITE, REFLECTORS } input;

typedef struct {
    const char *name;
    double flops; /* over n^3, in real precisions */
    input holds;
    bool has_host_form, has_device_form;
    dense_call *ours, *lapack, *cuda;
} dense_routine;

/* Each ends with a name of NULL. */
extern const dense_routine pm_d_routines[], pm_z_routines[];

#endif
