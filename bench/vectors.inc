EXTRA_PROGRAMS += bench/vectors
bench_vectors_SOURCES = bench/measure.c bench/measure.h bench/vectors.c
bench_vectors_CPPFLAGS = $(AM_CPPFLAGS) $(PEER_BLAS_CPPFLAGS)
bench_vectors_LDADD = libpumice.la $(PEER_BLAS_LIBS)
if WITH_CUDA
bench_vectors_LDADD += $(CUDA_LDFLAGS) -lcublas
endif
