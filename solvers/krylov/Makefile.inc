typed_sources += \
	solvers/krylov/bicg.c \
	solvers/krylov/bicg_steps.h \
	solvers/krylov/bicgstab.c \
	solvers/krylov/bicgstab_steps.h \
	solvers/krylov/bombardment.c \
	solvers/krylov/bombardment_steps.h \
	solvers/krylov/cg.c \
	solvers/krylov/cg1.c \
	solvers/krylov/cg1_steps.h \
	solvers/krylov/cg_steps.h \
	solvers/krylov/cgs.c \
	solvers/krylov/cgs_steps.h \
	solvers/krylov/cocg.c \
	solvers/krylov/cocg_steps.h \
	solvers/krylov/gmres.c \
	solvers/krylov/gmres_steps.h \
	solvers/krylov/idr.c \
	solvers/krylov/idr_steps.h \
	solvers/krylov/lsqr.c \
	solvers/krylov/lsqr_steps.h \
	solvers/krylov/method.c \
	solvers/krylov/method.h \
	solvers/krylov/methods.h \
	solvers/krylov/minres.c \
	solvers/krylov/minres_steps.h \
	solvers/krylov/recurrence.h \
	solvers/krylov/richardson.c \
	solvers/krylov/richardson_steps.h \
	solvers/krylov/smoothing.h \
	solvers/krylov/tfqmr.c \
	solvers/krylov/tfqmr_steps.h

typed_kernels += solvers/krylov/kernels.cu

# Complex loops are vectorised only if the test for a uniform scaling is taken out of them.
solvers/krylov/%.lo: AM_CFLAGS += $(UNSWITCH_CFLAGS)
