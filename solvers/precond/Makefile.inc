typed_sources += \
	solvers/precond/block_jacobi.c \
	solvers/precond/block_jacobi.h \
	solvers/precond/block_jacobi_steps.h \
	solvers/precond/blockwise.c \
	solvers/precond/blockwise.h \
	solvers/precond/chebyshev.c \
	solvers/precond/chebyshev.h \
	solvers/precond/chebyshev_steps.h \
	solvers/precond/preconditioner.h \
	solvers/precond/relaxation.c \
	solvers/precond/relaxation.h \
	solvers/precond/relaxation_steps.h \
	solvers/precond/sample.c \
	solvers/precond/sample.h \
	solvers/precond/sample_steps.h \
	solvers/precond/scaling.c \
	solvers/precond/scaling.h \
	solvers/precond/scaling_steps.h \
	solvers/precond/survey.c \
	solvers/precond/survey.h \
	solvers/precond/survey_steps.h

typed_kernels += solvers/precond/kernels.cu

include solvers/precond/factors/Makefile.inc
