/* Listings of a dense matrix on standard output, as Matlab reads them; see each_precision.h. */

void PUMICE_NAME(magma_, print)(magma_int_t m, magma_int_t n, const PUMICE_T *A, magma_int_t lda);
void PUMICE_NAME(magma_, print_gpu)(magma_int_t m, magma_int_t n, const PUMICE_T *dA,
                                    magma_int_t ldda, magma_queue_t queue);
