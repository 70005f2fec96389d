shared_sources += \
	solvers/option_table.c \
	solvers/option_table.h \
	solvers/reason.c \
	solvers/words.c \
	solvers/words.h

typed_sources += \
	solvers/analyse.c \
	solvers/automatic.c \
	solvers/automatic.h \
	solvers/callback.c \
	solvers/callback.h \
	solvers/callback_steps.h \
	solvers/catalogue.c \
	solvers/catalogue.h \
	solvers/drive.c \
	solvers/drive_steps.h \
	solvers/equip.c \
	solvers/escalate.c \
	solvers/escalate_steps.h \
	solvers/inner_solve.c \
	solvers/inner_solve.h \
	solvers/inner_solve_steps.h \
	solvers/null_vector.c \
	solvers/null_vector.h \
	solvers/null_vector_steps.h \
	solvers/options.c \
	solvers/prepare.c \
	solvers/settings.c \
	solvers/solve.c \
	solvers/solver.h \
	solvers/story.c \
	solvers/stretch.c \
	solvers/stretch.h

typed_kernels += solvers/kernels.cu

include solvers/amg/Makefile.inc
include solvers/direct/Makefile.inc
include solvers/eigen/Makefile.inc
include solvers/krylov/Makefile.inc
include solvers/magma/Makefile.inc
include solvers/precond/Makefile.inc
