dnl Sets ARITHMETIC_CFLAGS: fused multiply-adds, and complex products without a library call.
dnl Never -ffast-math, because NaN must be seen.
AC_DEFUN([PUMICE_CHECK_ARITHMETIC], [
  PUMICE_ACCEPTED_FLAGS([ARITHMETIC_CFLAGS], [-ffp-contract=fast -fcx-fortran-rules \
    -fno-math-errno -fno-trapping-math -fno-semantic-interposition])
  PUMICE_ACCEPTED_FLAGS([UNSWITCH_CFLAGS], [--param=max-unswitch-insns=500])
])

dnl PUMICE_ACCEPTED_FLAGS(VARIABLE, FLAGS) sets the variable to those that the compiler takes.
AC_DEFUN([PUMICE_ACCEPTED_FLAGS], [
  $1=
  saved_CFLAGS=$CFLAGS
  for flag in $2; do
    AC_MSG_CHECKING([whether $CC takes $flag])
    CFLAGS="$saved_CFLAGS -Werror $flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([int unused;])],
      [$1="$$1 $flag"; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
  done
  CFLAGS=$saved_CFLAGS
  AC_SUBST([$1])
])

dnl Defines PM_CLONE_TARGETS, the instruction sets among which the loader picks.
AC_DEFUN([PUMICE_CHECK_SIMD], [
  AC_ARG_ENABLE([simd-dispatch], [AS_HELP_STRING([--disable-simd-dispatch],
    [compile for the instruction set of CFLAGS alone])])
  simd_summary="as CFLAGS say"
  AS_IF([test "$enable_simd_dispatch" != no], [
    AC_MSG_CHECKING([for run-time choice of SIMD])
    saved_CFLAGS=$CFLAGS
    CFLAGS="$CFLAGS -Werror"
    for targets in '"arch=x86-64-v4", "arch=x86-64-v3"' '"avx512f", "fma"'; do
      AC_LINK_IFELSE([AC_LANG_SOURCE([[
          static __attribute__((target_clones($targets, "default"))) int zero(void) { return 0; }
          int main(void) { return zero(); }]])],
        [AC_DEFINE_UNQUOTED([PM_CLONE_TARGETS], [$targets, "default"],
           [The instruction sets that hot loops are compiled for.])
         simd_summary="AVX-512, AVX2 or SSE2, chosen at run time"
         break])
    done
    CFLAGS=$saved_CFLAGS
    AC_MSG_RESULT([$simd_summary])
  ])
])
