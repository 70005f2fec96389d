shared_sources += solvers/reason.c

typed_sources += \
	solvers/catalogue.c \
	solvers/drive.c \
	solvers/drive_steps.h \
	solvers/magma_setup.c \
	solvers/magma_solvers.c \
	solvers/precond/preconditioner.h \
	solvers/precond/scaling.c \
	solvers/precond/scaling.h \
	solvers/precond/scaling_steps.h \
	solvers/prepare.c \
	solvers/solver.h

typed_kernels += solvers/kernels.cu

include solvers/amg/Makefile.inc
include solvers/eigen/Makefile.inc
include solvers/krylov/Makefile.inc
include solvers/precond/factors/Makefile.inc
