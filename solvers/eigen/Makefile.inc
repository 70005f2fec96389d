typed_sources += \
	solvers/eigen/blocks.c \
	solvers/eigen/blocks.h \
	solvers/eigen/entries.c \
	solvers/eigen/hermitian.c \
	solvers/eigen/hermitian.h \
	solvers/eigen/hermitian_steps.h \
	solvers/eigen/lobpcg.c \
	solvers/eigen/lobpcg.h \
	solvers/eigen/pairs.c \
	solvers/eigen/pairs.h \
	solvers/eigen/pairs_steps.h \
	solvers/eigen/ritz.c \
	solvers/eigen/ritz.h \
	solvers/eigen/shifting.c \
	solvers/eigen/shifting.h \
	solvers/precond/block_jacobi.c \
	solvers/precond/block_jacobi.h \
	solvers/precond/block_jacobi_steps.h \
	solvers/precond/chebyshev.c \
	solvers/precond/chebyshev.h \
	solvers/precond/chebyshev_steps.h

typed_kernels += solvers/eigen/kernels.cu
