shared_sources += solvers/reason.c

typed_sources += \
	solvers/catalogue.c \
	solvers/drive.c \
	solvers/drive_steps.h \
	solvers/krylov/bicgstab.c \
	solvers/krylov/bicgstab_steps.h \
	solvers/krylov/cg.c \
	solvers/krylov/cg_steps.h \
	solvers/krylov/gmres.c \
	solvers/krylov/gmres_steps.h \
	solvers/krylov/method.h \
	solvers/magma_setup.c \
	solvers/magma_solvers.c \
	solvers/precond/scaling.c \
	solvers/precond/scaling.h \
	solvers/precond/scaling_steps.h \
	solvers/prepare.c \
	solvers/solver.h

typed_kernels += solvers/kernels.cu
