dnl Finds PETSc, which only the benchmarks use, as their peer on the CPU.
AC_DEFUN([PUMICE_CHECK_PETSC], [
  AC_ARG_WITH([petsc], [AS_HELP_STRING([--with-petsc@<:@=PREFIX@:>@],
    [benchmark beside PETSc @<:@default: if pkg-config finds it, or in PETSC_DIR@:>@])],
    [], [with_petsc=check])
  AS_CASE([$with_petsc], [yes|no|check], [petsc_prefix=$PETSC_DIR], [petsc_prefix=$with_petsc])
  petsc_config() {
    PKG_CONFIG_PATH="${petsc_prefix:+$petsc_prefix/lib/pkgconfig:}$PKG_CONFIG_PATH" \
      pkg-config "$[]@" 2>/dev/null
  }

  petsc_summary=no
  AS_IF([test "$with_petsc" != no && petsc_config --exists PETSc], [
    dnl PETSc's own entry leaves out the MPI that it was built with, whose launcher it names.
    PETSC_MPIEXEC=`petsc_config --variable=mpiexec PETSc`
    : "${PETSC_MPIEXEC:=mpiexec}"
    petsc_libdir=`petsc_config --variable=libdir PETSc`
    petsc_mpi=PETSc
    for module in "$petsc_libdir/pkgconfig/mpich.pc" "$petsc_libdir/pkgconfig/ompi.pc" mpi; do
      AS_IF([petsc_config --exists "$module"], [petsc_mpi=$module; break])
    done
    PETSC_CPPFLAGS=`petsc_config --cflags-only-I PETSc "$petsc_mpi" | sed 's/\(^\| \)-I/ -isystem /g'`
    PETSC_LIBS="`petsc_config --libs PETSc` `petsc_config --libs-only-L "$petsc_mpi"` -lmpi"
    PETSC_LIBS="$PETSC_LIBS -Wl,-rpath,$petsc_libdir"
    petsc_summary=`petsc_config --modversion PETSc`
  ], [AS_CASE([$with_petsc], [no|check], [], [AC_MSG_ERROR([pkg-config does not find PETSc])])])
  AM_CONDITIONAL([WITH_PETSC], [test "$petsc_summary" != no])
  AC_SUBST([PETSC_CPPFLAGS])
  AC_SUBST([PETSC_LIBS])
  AC_SUBST([PETSC_MPIEXEC])
])
