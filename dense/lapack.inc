# BLAS 2 and 3, factorizations and eigenproblems.
shared_sources += \
	dense/arguments.c \
	dense/arguments.h \
	dense/blas_room.c \
	dense/blas_room.h \
	dense/lapack/blas_threads.c \
	dense/lapack/blas_threads.h \
	dense/lapack/call.c \
	dense/lapack/call.h \
	dense/libraries.h \
	dense/view.h

typed_sources += \
	dense/blas/level2.c \
	dense/blas/level3.c \
	dense/blas/level3.h \
	dense/blas/level3_calls.c \
	dense/blas/wrappers.h \
	dense/lapack/block_sizes.c \
	dense/lapack/cholesky.c \
	dense/lapack/eigen.c \
	dense/lapack/entries.c \
	dense/lapack/entries_steps.h \
	dense/lapack/lu.c \
	dense/lapack/lu_factors.c \
	dense/lapack/mixed.c \
	dense/lapack/mixed_steps.h \
	dense/lapack/parts.h \
	dense/lapack/qr.c \
	dense/lapack/reflector_steps.h \
	dense/lapack/reflectors.c \
	dense/lapack/routines.h \
	dense/lapack/svd.c \
	dense/lapack/tile_cholesky.c \
	dense/lapack/triangular.c \
	dense/subnormal.h

if WITH_CUDA
typed_sources += dense/lapack/cusolver.c
endif

typed_kernels += dense/lapack/kernels.cu
