/* The peer on the GPU: cuSPARSE's CSR product, and the methods written with it and cuBLAS. */
#ifndef PUMICE_BENCH_CUDA_PEER_H
#define PUMICE_BENCH_CUDA_PEER_H

#include <pumice.h>

typedef struct {
    double product, iteration; /* seconds */
} peer_times;

/* `method` is "cg", "bicgstab" or "gmres", each with Jacobi. */
peer_times time_cuda_peer(magma_d_matrix A, magma_d_matrix b, const char *method,
                          magma_queue_t queue);

#endif
