/* Between MAGMA's constants and the words and letters that LAPACK takes.
 *
 * A constant that is not of the kind gives "" or '\0', and an unknown letter gives 0; both are
 * recorded for pumice_last_error(). As in LAPACK, any uplo but U and L means the full matrix. */
#ifndef MAGMA_LETTERS_H
#define MAGMA_LETTERS_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

const char *lapack_const_str(int constant);
const char *lapack_bool_const(magma_bool_t constant);
const char *lapack_order_const(magma_order_t constant);
const char *lapack_trans_const(magma_trans_t constant);
const char *lapack_uplo_const(magma_uplo_t constant);
const char *lapack_diag_const(magma_diag_t constant);
const char *lapack_side_const(magma_side_t constant);
const char *lapack_norm_const(magma_norm_t constant);
const char *lapack_dist_const(magma_dist_t constant);
const char *lapack_vec_const(magma_vec_t constant);
const char *lapack_range_const(magma_range_t constant);
const char *lapack_vect_const(magma_vect_t constant);
const char *lapack_direct_const(magma_direct_t constant);
const char *lapack_storev_const(magma_storev_t constant);

magma_bool_t magma_bool_const(char letter);
magma_order_t magma_order_const(char letter);
magma_trans_t magma_trans_const(char letter);
magma_uplo_t magma_uplo_const(char letter);
magma_diag_t magma_diag_const(char letter);
magma_side_t magma_side_const(char letter);
magma_norm_t magma_norm_const(char letter);
magma_dist_t magma_dist_const(char letter);
magma_vec_t magma_vec_const(char letter);
magma_range_t magma_range_const(char letter);
magma_vect_t magma_vect_const(char letter);
magma_direct_t magma_direct_const(char letter);
magma_storev_t magma_storev_const(char letter);

#define lapacke_const(constant) ((char)*lapack_const_str(constant))
#define lapacke_bool_const(constant) ((char)*lapack_bool_const(constant))
#define lapacke_order_const(constant) ((char)*lapack_order_const(constant))
#define lapacke_trans_const(constant) ((char)*lapack_trans_const(constant))
#define lapacke_uplo_const(constant) ((char)*lapack_uplo_const(constant))
#define lapacke_diag_const(constant) ((char)*lapack_diag_const(constant))
#define lapacke_side_const(constant) ((char)*lapack_side_const(constant))
#define lapacke_norm_const(constant) ((char)*lapack_norm_const(constant))
#define lapacke_dist_const(constant) ((char)*lapack_dist_const(constant))
#define lapacke_vec_const(constant) ((char)*lapack_vec_const(constant))
#define lapacke_range_const(constant) ((char)*lapack_range_const(constant))
#define lapacke_vect_const(constant) ((char)*lapack_vect_const(constant))
#define lapacke_direct_const(constant) ((char)*lapack_direct_const(constant))
#define lapacke_storev_const(constant) ((char)*lapack_storev_const(constant))

#ifdef __cplusplus
}
#endif

#endif
