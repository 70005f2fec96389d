/* Names from earlier releases of MAGMA. */
#ifndef MAGMASPARSE_OLDER_NAMES_H
#define MAGMASPARSE_OLDER_NAMES_H

#define magma_s_mtransfer magma_smtransfer
#define magma_d_mtransfer magma_dmtransfer
#define magma_c_mtransfer magma_cmtransfer
#define magma_z_mtransfer magma_zmtransfer

#define magma_s_vtransfer magma_smtransfer
#define magma_d_vtransfer magma_dmtransfer
#define magma_c_vtransfer magma_cmtransfer
#define magma_z_vtransfer magma_zmtransfer

#define magma_s_mfree magma_smfree
#define magma_d_mfree magma_dmfree
#define magma_c_mfree magma_cmfree
#define magma_z_mfree magma_zmfree

#define magma_s_vfree magma_smfree
#define magma_d_vfree magma_dmfree
#define magma_c_vfree magma_cmfree
#define magma_z_vfree magma_zmfree

#define magma_s_mconvert magma_smconvert
#define magma_d_mconvert magma_dmconvert
#define magma_c_mconvert magma_cmconvert
#define magma_z_mconvert magma_zmconvert

#define magma_s_vinit magma_svinit
#define magma_d_vinit magma_dvinit
#define magma_c_vinit magma_cvinit
#define magma_z_vinit magma_zvinit

#define magma_s_mtranspose magma_smtranspose
#define magma_d_mtranspose magma_dmtranspose
#define magma_c_mtranspose magma_cmtranspose
#define magma_z_mtranspose magma_zmtranspose

#define magma_s_vread magma_svread
#define magma_d_vread magma_dvread
#define magma_c_vread magma_cvread
#define magma_z_vread magma_zvread

#define magma_s_mvisu magma_sprint_matrix
#define magma_d_mvisu magma_dprint_matrix
#define magma_c_mvisu magma_cprint_matrix
#define magma_z_mvisu magma_zprint_matrix

#define magma_s_vvisu magma_sprint_vector
#define magma_d_vvisu magma_dprint_vector
#define magma_c_vvisu magma_cprint_vector
#define magma_z_vvisu magma_zprint_vector

#define write_s_csrtomtx magma_swrite_csrtomtx
#define write_d_csrtomtx magma_dwrite_csrtomtx
#define write_c_csrtomtx magma_cwrite_csrtomtx
#define write_z_csrtomtx magma_zwrite_csrtomtx

#define write_s_csr_mtx magma_swrite_csr_mtx
#define write_d_csr_mtx magma_dwrite_csr_mtx
#define write_c_csr_mtx magma_cwrite_csr_mtx
#define write_z_csr_mtx magma_zwrite_csr_mtx

#endif
