EXTRA_PROGRAMS += bench/formats
bench_formats_SOURCES = bench/formats.c bench/measure.c bench/measure.h bench/problem_file.h
bench_formats_LDADD = libpumice.la

EXTRA_DIST += bench/formats.py

.PHONY: bench-formats
bench-formats: bench/formats
	python3 -B $(srcdir)/bench/formats.py bench/formats bench/problems
