EXTRA_PROGRAMS += bench/multigrid
bench_multigrid_SOURCES = bench/measure.c bench/measure.h bench/multigrid.c bench/problem_file.h
bench_multigrid_LDADD = libpumice.la

EXTRA_DIST += bench/multigrid.py

.PHONY: bench-multigrid
bench-multigrid: bench/multigrid
	python3 -B $(srcdir)/bench/multigrid.py bench/multigrid $(MULTIGRID_FLAGS)
