if WITH_MPI
EXTRA_PROGRAMS += bench/ranks
endif
bench_ranks_SOURCES = bench/ranks.c bench/measure.c bench/measure.h
bench_ranks_CPPFLAGS = $(libpumice_mpi_la_CPPFLAGS)
bench_ranks_LDADD = libpumice_mpi.la libpumice.la $(MPI_LIBS)

EXTRA_DIST += bench/ranks.py

.PHONY: bench-ranks
bench-ranks: bench/ranks $(filter bench/petsc_peer,$(EXTRA_PROGRAMS))
	python3 -B $(srcdir)/bench/ranks.py bench/ranks --launcher '$(MPIEXEC)' $(petsc_arguments) $(RANKS_FLAGS)
