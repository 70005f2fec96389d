/* Reading and writing in one precision; see each_precision.h. Results go to magma_?mfree. */

/* Gives host CSR with both triangles, sorted rows, and duplicates summed in the file's order. */
magma_int_t PUMICE_NAME(pumice_, read_sparse)(const char *path, PUMICE_MATRIX *A);

/* Gives a column-major DENSE block on the host, from a file of any layout. */
magma_int_t PUMICE_NAME(pumice_, read_dense)(const char *path, PUMICE_MATRIX *x);

/* The same for an open file, which the caller still closes. */
magma_int_t PUMICE_NAME(pumice_, file_read_sparse)(pumice_file *file, PUMICE_MATRIX *A);
magma_int_t PUMICE_NAME(pumice_, file_read_dense)(pumice_file *file, PUMICE_MATRIX *x);

/* Writes a DENSE block as an array and a sparse matrix as a coordinate file, from the host or the
 * device, with the shortest digits that read back exactly. A path that ends in .gz is compressed.
 * A failure leaves an earlier file whole. */
magma_int_t PUMICE_NAME(pumice_, write_file)(const char *path, PUMICE_MATRIX A,
                                             magma_queue_t queue);

/* Gives the CSR that a file of these entries would. They are on the host, count from 0 and may be
 * in any order. Of `shape` this reads rows, columns, entries and symmetry. */
magma_int_t PUMICE_NAME(pumice_, csr_from_entries)(const pumice_header *shape,
                                                   const magma_index_t *row,
                                                   const magma_index_t *column,
                                                   const PUMICE_T *value, PUMICE_MATRIX *A);
