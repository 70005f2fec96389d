dnl Finds OpenBLAS for the benchmarks to compare with.
AC_DEFUN([PUMICE_CHECK_PEER_BLAS], [
  AC_CHECK_HEADER([cblas.h], [AC_CHECK_LIB([openblas], [cblas_zaxpy], [
    PEER_BLAS_CPPFLAGS=-DPEER_OPENBLAS
    PEER_BLAS_LIBS=-lopenblas
  ])])
  AC_SUBST([PEER_BLAS_CPPFLAGS])
  AC_SUBST([PEER_BLAS_LIBS])
])
