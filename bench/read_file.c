/* Reads one Matrix Market file for files.py. Prints the seconds that it took, the bytes by which it
 * raised the process's peak memory, the bytes of the CSR arrays, and the entries. */
#include "bench/measure.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    magma_d_matrix A = {.storage_type = Magma_CSR};
    double before = peak_bytes();
    double start = magma_wtime();
    if (argc != 2 || pumice_dread_sparse(argv[1], &A)) {
        fprintf(stderr, "%s\n", argc == 2 ? pumice_last_error() : "usage: read_file A.mtx");
        return 1;
    }
    double seconds = magma_wtime() - start;
    size_t csr_bytes = A.nnz * (sizeof *A.val + sizeof *A.col) + (A.num_rows + 1UL) * sizeof *A.row;
    printf("%.6f %.0f %zu %d\n", seconds, peak_bytes() - before, csr_bytes, A.nnz);
    magma_dmfree(&A, NULL);
    return 0;
}
