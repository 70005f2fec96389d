batched_row_sources = bench/batch_peers.h bench/batch_rows.c bench/matrix_rows.c
batched_row_archives = bench/librows_s.a bench/librows_d.a bench/librows_c.a bench/librows_z.a
EXTRA_LIBRARIES += $(batched_row_archives)
bench_librows_s_a_SOURCES = $(batched_row_sources)
bench_librows_s_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=s
bench_librows_d_a_SOURCES = $(batched_row_sources)
bench_librows_d_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=d
bench_librows_c_a_SOURCES = $(batched_row_sources)
bench_librows_c_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=c
bench_librows_z_a_SOURCES = $(batched_row_sources)
bench_librows_z_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=z

EXTRA_PROGRAMS += bench/batched
bench_batched_SOURCES = bench/batched.c bench/batched.h bench/measure.c bench/measure.h
bench_batched_LDADD = $(batched_row_archives) libpumice.la
if WITH_CUDA
bench_batched_LDADD += $(CUDA_LDFLAGS) -lcusolver -lcublas
endif

.PHONY: bench-batched
bench-batched: bench/batched$(EXEEXT)
	bench/batched $(BATCHED_FLAGS)
