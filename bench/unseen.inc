interface_programs = bench/sinterfaces bench/dinterfaces bench/cinterfaces bench/zinterfaces
interface_sources = bench/interfaces.c bench/measure.c bench/measure.h bench/problem_file.h
EXTRA_PROGRAMS += $(interface_programs)
bench_sinterfaces_SOURCES = $(interface_sources)
bench_sinterfaces_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=s
bench_sinterfaces_LDADD = libpumice.la
bench_dinterfaces_SOURCES = $(interface_sources)
bench_dinterfaces_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=d
bench_dinterfaces_LDADD = libpumice.la
bench_cinterfaces_SOURCES = $(interface_sources)
bench_cinterfaces_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=c
bench_cinterfaces_LDADD = libpumice.la
bench_zinterfaces_SOURCES = $(interface_sources)
bench_zinterfaces_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=z
bench_zinterfaces_LDADD = libpumice.la

EXTRA_DIST += bench/unseen.py bench/interfaces.f90
CLEANFILES += bench/finterfaces

if WITH_FORTRAN
fortran_bench = bench/finterfaces
endif
bench/finterfaces: bench/interfaces.f90 libpumice_fortran.a libpumice.la
	$(AM_V_GEN)$(LIBTOOL) $(AM_V_lt) --tag=CC --mode=link $(FC) -Ifortran $(FCFLAGS) -o $@ $^

.PHONY: bench-unseen
bench-unseen: $(EXTRA_PROGRAMS) $(fortran_bench)
	python3 -B $(srcdir)/bench/unseen.py bench $(petsc_arguments) $(BENCH_FLAGS)
