typed_sources += \
	solvers/krylov/bicgstab.c \
	solvers/krylov/bicgstab_steps.h \
	solvers/krylov/cg.c \
	solvers/krylov/cg_steps.h \
	solvers/krylov/gmres.c \
	solvers/krylov/gmres_steps.h \
	solvers/krylov/method.c \
	solvers/krylov/method.h
