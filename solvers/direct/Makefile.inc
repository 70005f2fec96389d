shared_sources += \
	solvers/direct/lu.c \
	solvers/direct/lu.h \
	solvers/direct/matching.c \
	solvers/direct/matching.h

typed_sources += \
	solvers/direct/direct.c \
	solvers/direct/direct.h \
	solvers/direct/matched.c \
	solvers/direct/matched_steps.h \
	solvers/direct/pseudo_inverse.c \
	solvers/direct/substitution.c \
	solvers/direct/substitution_steps.h
