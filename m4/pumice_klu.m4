dnl Finds SuiteSparse's KLU, the sparse direct solver, and adds it to LIBS.
AC_DEFUN([PUMICE_CHECK_KLU], [
  AC_ARG_WITH([klu], [AS_HELP_STRING([--with-klu@<:@=DIR@:>@],
    [solve directly with SuiteSparse's KLU, installed in DIR @<:@default: if it is found@:>@])],
    [], [with_klu=check])
  klu_summary="no, so direct solves are dense"
  AS_IF([test "$with_klu" != no], [
    saved_CPPFLAGS=$CPPFLAGS
    saved_LIBS=$LIBS
    LIBS="-lklu -lbtf -lamd -lcolamd -lsuitesparseconfig $LIBS"
    AS_CASE([$with_klu],
      [yes|check], [CPPFLAGS="$CPPFLAGS -isystem /usr/include/suitesparse"],
      [CPPFLAGS="$CPPFLAGS -isystem $with_klu/include/suitesparse -idirafter $with_klu/include"
       LIBS="-L$with_klu/lib -Wl,-rpath,$with_klu/lib $LIBS"])
    AC_MSG_CHECKING([for KLU])
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <klu.h>]],
        [[klu_common common; return !klu_defaults(&common);]])],
      [klu_summary=yes
       AC_DEFINE([HAVE_KLU], [1], [Define to solve directly with KLU.])],
      [CPPFLAGS=$saved_CPPFLAGS
       LIBS=$saved_LIBS
       AS_IF([test "$with_klu" != check], [AC_MSG_ERROR([KLU was not found])])])
    AC_MSG_RESULT([$klu_summary])
  ])
])
