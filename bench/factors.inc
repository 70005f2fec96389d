EXTRA_DIST += bench/factors.py

.PHONY: bench-factors
bench-factors: $(EXTRA_PROGRAMS)
	python3 -B $(srcdir)/bench/factors.py bench/solve $(petsc_arguments) $(BENCH_FLAGS)
