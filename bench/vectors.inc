EXTRA_PROGRAMS += bench/vectors
bench_vectors_SOURCES = bench/measure.c bench/measure.h bench/vectors.c
bench_vectors_LDADD = libpumice.la
if WITH_CUDA
bench_vectors_LDADD += $(CUDA_LDFLAGS) -lcublas
endif

EXTRA_PROGRAMS += bench/largest
bench_largest_SOURCES = bench/largest.c bench/measure.c bench/measure.h
bench_largest_LDADD = libpumice.la
