typed_sources += \
	solvers/magma/eigenpairs.c \
	solvers/magma/entries.c \
	solvers/magma/listing.c \
	solvers/magma/options.c \
	solvers/magma/precond.c \
	solvers/magma/prepared.c \
	solvers/magma/prepared.h \
	solvers/magma/setup.c \
	solvers/magma/solvers.c \
	solvers/magma/solvers.h
