shared_sources += solvers/precond/factors/strands.c solvers/precond/factors/strands.h

typed_sources += \
	solvers/precond/factors/apply.c \
	solvers/precond/factors/apply_steps.h \
	solvers/precond/factors/elimination.c \
	solvers/precond/factors/elimination.h \
	solvers/precond/factors/elimination_steps.h \
	solvers/precond/factors/exchange.c \
	solvers/precond/factors/exchange_steps.h \
	solvers/precond/factors/factors.h \
	solvers/precond/factors/fill.c \
	solvers/precond/factors/fill.h \
	solvers/precond/factors/fill_steps.h \
	solvers/precond/factors/incomplete.c \
	solvers/precond/factors/incomplete.h \
	solvers/precond/factors/pattern.c \
	solvers/precond/factors/pattern.h \
	solvers/precond/factors/pattern_steps.h \
	solvers/precond/factors/pivots.h \
	solvers/precond/factors/sorted_rows.h \
	solvers/precond/factors/substitution.c \
	solvers/precond/factors/threshold.c \
	solvers/precond/factors/triangle.c \
	solvers/precond/factors/triangle.h \
	solvers/precond/factors/triangle_steps.h \
	solvers/precond/factors/wavefronts.cuh

typed_kernels += solvers/precond/factors/kernels.cu
