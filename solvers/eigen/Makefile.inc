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
	solvers/eigen/shifting.h

typed_kernels += solvers/eigen/kernels.cu
