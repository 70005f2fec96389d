EXTRA_LIBRARIES += bench/libdense_d.a bench/libdense_z.a
CLEANFILES += $(EXTRA_LIBRARIES)
bench_libdense_d_a_SOURCES = bench/dense_routines.c
bench_libdense_d_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=d
bench_libdense_z_a_SOURCES = bench/dense_routines.c
bench_libdense_z_a_CPPFLAGS = $(AM_CPPFLAGS) -DPM_LETTER=z

EXTRA_PROGRAMS += bench/dense
bench_dense_SOURCES = bench/dense.c bench/dense.h bench/dense_timing.c bench/dense_timing.h \
	bench/measure.c bench/measure.h
bench_dense_LDADD = bench/libdense_d.a bench/libdense_z.a libpumice.la
if WITH_CUDA
bench_dense_LDADD += $(CUDA_LDFLAGS) -lcusolver -lcublas
endif

# ROWS selects some, as in ROWS='dpotrf_gpu:1024,8192 zhegvd:512'.
.PHONY: bench-dense
bench-dense: bench/dense$(EXEEXT)
	bench/dense $(ROWS)
