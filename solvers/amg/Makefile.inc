typed_sources += \
	solvers/amg/across.c \
	solvers/amg/across_steps.h \
	solvers/amg/aggregate.c \
	solvers/amg/coarsest.c \
	solvers/amg/coarsest_steps.h \
	solvers/amg/cycle.c \
	solvers/amg/cycle_steps.h \
	solvers/amg/hierarchy.c \
	solvers/amg/hierarchy.h \
	solvers/amg/level.h \
	solvers/amg/links_steps.h \
	solvers/amg/near_null.c \
	solvers/amg/near_null_steps.h \
	solvers/amg/operand.c \
	solvers/amg/operand.h \
	solvers/amg/operand_steps.h \
	solvers/amg/owners.c \
	solvers/amg/owners_steps.h \
	solvers/amg/pairing.h \
	solvers/amg/pairing_steps.h \
	solvers/amg/pool.h \
	solvers/amg/stars.c

typed_kernels += solvers/amg/kernels.cu
