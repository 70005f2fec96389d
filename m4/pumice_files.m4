dnl Numbers in files are read and written by the C++ library.
AC_DEFUN([PUMICE_CHECK_CHARCONV], [
  AC_MSG_CHECKING([whether $CXX has std::from_chars for floating point])
  AC_LANG_PUSH([C++])
  saved_CXXFLAGS=$CXXFLAGS
  CXXFLAGS="-std=c++17 $CXXFLAGS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <charconv>]],
      [[char text[8] = "1"; double x = 0; return !std::from_chars(text, text + 1, x).ptr;]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no]); AC_MSG_ERROR([the C++ library of GCC 11 or later is needed])])
  CXXFLAGS=$saved_CXXFLAGS
  AC_LANG_POP([C++])
])

dnl Finds CHOLMOD, which only the tests link.
AC_DEFUN([PUMICE_CHECK_CHOLMOD], [
  AC_ARG_WITH([cholmod], [AS_HELP_STRING([--with-cholmod@<:@=DIR@:>@],
    [test against SuiteSparse's CHOLMOD, installed in DIR @<:@default: if it is found@:>@])],
    [], [with_cholmod=check])
  cholmod_summary=no
  AS_IF([test "$with_cholmod" != no], [
    AS_CASE([$with_cholmod],
      [yes|check], [CHOLMOD_CPPFLAGS="-isystem /usr/include/suitesparse" CHOLMOD_LIBS=-lcholmod],
      [CHOLMOD_CPPFLAGS="-isystem $with_cholmod/include/suitesparse -idirafter $with_cholmod/include"
       CHOLMOD_LIBS="-L$with_cholmod/lib -Wl,-rpath,$with_cholmod/lib -lcholmod"])
    saved_CPPFLAGS=$CPPFLAGS
    saved_LIBS=$LIBS
    CPPFLAGS="$CPPFLAGS $CHOLMOD_CPPFLAGS"
    LIBS="$CHOLMOD_LIBS $LIBS"
    AC_MSG_CHECKING([for CHOLMOD])
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <cholmod.h>]],
        [[cholmod_common common; return !cholmod_start(&common);]])],
      [cholmod_summary="yes, for the tests"])
    AC_MSG_RESULT([$cholmod_summary])
    CPPFLAGS=$saved_CPPFLAGS
    LIBS=$saved_LIBS
  ])
  AS_IF([test "$cholmod_summary" != no],
    [AC_DEFINE([HAVE_CHOLMOD], [1], [Define to test against CHOLMOD.])], [
    AS_CASE([$with_cholmod], [no|check], [], [AC_MSG_ERROR([CHOLMOD was not found])])
    CHOLMOD_CPPFLAGS= CHOLMOD_LIBS=
  ])
  AC_SUBST([CHOLMOD_CPPFLAGS])
  AC_SUBST([CHOLMOD_LIBS])
])
