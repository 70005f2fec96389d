EXTRA_PROGRAMS += bench/read_file
bench_read_file_SOURCES = bench/measure.c bench/measure.h bench/read_file.c
bench_read_file_LDADD = libpumice.la
bench_read_file_LDFLAGS = -static

EXTRA_DIST += bench/files.py

.PHONY: bench-files
bench-files: bench/read_file
	python3 -B $(srcdir)/bench/files.py bench/read_file
